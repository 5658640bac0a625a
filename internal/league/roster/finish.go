package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"casefile/game"
	"casefile/mailer"
)

// finish makes the checks that need every row.
func (b *builder) finish(header position) (Roster, error) {
	if err := b.noteUnaddressed(); err != nil {
		return Roster{}, err
	}
	b.teams = slices.DeleteFunc(b.teams, func(d *draft) bool { return len(d.members) == 0 })
	if err := b.numberTeams(); err != nil {
		return Roster{}, err
	}
	roster := Roster{Subscribers: addressesOf(b.subscribers)}
	namedAt, alike := map[string]position{}, map[string]*draft{}
	for _, team := range b.teams {
		team.Name, team.Members = cmp.Or(team.Name, fmt.Sprintf("Team %d", team.Number)), addressesOf(team.members)
		key, at := strings.ToLower(team.Name), cmp.Or(team.nameAt, team.at)
		if other, taken := namedAt[key]; taken {
			return Roster{}, fmt.Errorf("%s: another team is called %q on %s", at, team.Name, other)
		}
		namedAt[key] = at
		if like := letters(withoutThe(team.Name)); alike[like] != nil && like != "" {
			b.note(at, "%q and %q on %s are read as two teams", team.Name, alike[like].Name, alike[like].at)
		} else {
			alike[like] = team
		}
		switch {
		case team.waits:
			roster.Waiting = append(roster.Waiting, team.Team)
		case len(roster.Teams) == len(b.theme.Suspects):
			return Roster{}, fmt.Errorf("%s: the theme has characters for only %d teams", team.at, len(roster.Teams))
		default:
			roster.Teams = append(roster.Teams, team.Team)
		}
	}
	if len(roster.Teams) == 0 {
		return Roster{}, fmt.Errorf("%s: no row below this header is a player on a team from 1 to 6", header)
	}
	slices.SortFunc(roster.Teams, func(a, b Team) int { return cmp.Compare(a.Number, b.Number) })
	roster.Notes = b.notes
	return roster, nil
}

// noteUnaddressed tells of people with no address, and refuses a team that no mail could reach.
func (b *builder) noteUnaddressed() error {
	for _, who := range b.unaddressed {
		switch {
		case who.team != nil && len(who.team.members) == 0:
			return fmt.Errorf("%s: %.80q has no email, nor has anybody else on %s", who.at, who.Name, who.team)
		case who.team == nil || !slices.ContainsFunc(who.team.members, func(mate *listing) bool { return mate.Name == who.Name }):
			b.note(who.at, "%.80q has no email, and so gets no mail", who.Name)
		}
	}
	return nil
}

// numberTeams numbers the teams of record in the file's order, if the file numbers none.
func (b *builder) numberTeams() error {
	numbered := slices.IndexFunc(b.teams, func(d *draft) bool { return d.Number != 0 })
	var last game.Seat
	for _, team := range b.teams {
		switch {
		case team.waits || team.Number != 0:
		case numbered >= 0:
			return fmt.Errorf("%s: the team %.80q is not a number from 1 to 6, as the one on %s is: give it a number, or the role waiting",
				team.at, cmp.Or(team.label, team.Name), b.teams[numbered].at)
		case last == game.MaxSeats:
			return fmt.Errorf("%s: %.80q is a seventh team, and a league has six: give the role waiting to those that wait", team.at, team.Name)
		default:
			last++
			team.Number = last
		}
	}
	return nil
}

func addressesOf(listings []*listing) []mailer.Address {
	var addresses []mailer.Address
	for _, l := range listings {
		addresses = append(addresses, l.Address)
	}
	return addresses
}
