package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"casefile/game"
	"casefile/mailer"
)

// finish numbers the teams in the file's order if the file numbers none, and makes the checks that need every row.
func (l *loader) finish(header position) (Roster, error) {
	for _, who := range l.unaddressed {
		if who.team.Members == nil && who.team != &l.subscribers {
			return Roster{}, fmt.Errorf("%s: %.80q has no email, nor has anybody else on this team", who.at, who.name)
		}
		if !slices.ContainsFunc(who.team.Members, func(mate mailer.Address) bool { return mate.Name == who.name }) {
			l.note(who.at, "%.80q has no email, and so gets no mail", who.name)
		}
	}
	roster := Roster{Subscribers: l.subscribers.Members}
	numbered := slices.ContainsFunc(l.teams, func(d *draft) bool { return d.Number != 0 && d.Members != nil })
	namedAt, alikeAt := map[string]position{}, map[string]position{}
	for _, team := range l.teams {
		at := team.first.at
		switch team.Name = team.name(); {
		case team.Members == nil:
			continue
		case team.first.role == waiting && team.Name == "":
			return Roster{}, fmt.Errorf("%s: this waiting team needs a name, under team or name", at)
		case team.first.role == waiting:
			roster.Waiting = append(roster.Waiting, team.Team)
		case numbered && team.Number == 0:
			return Roster{}, fmt.Errorf("%s: the team %q is not a number from 1 to 6, as others are: give it a number, or the role waiting", at, team.Name)
		case len(roster.Teams) == game.MaxSeats:
			return Roster{}, fmt.Errorf("%s: this is a seventh team, and a league has six: give the role waiting to those that wait", at)
		case len(roster.Teams) == len(l.theme.Suspects):
			return Roster{}, fmt.Errorf("%s: the theme has characters for only %d teams", at, len(roster.Teams))
		default:
			team.Number = cmp.Or(team.Number, game.Seat(len(roster.Teams)+1))
			team.Name = cmp.Or(team.Name, fmt.Sprintf("Team %d", team.Number))
			roster.Teams = append(roster.Teams, team.Team)
		}
		name, like := strings.ToLower(team.Name), letters(withoutThe(team.Name))
		if other, taken := namedAt[name]; taken {
			return Roster{}, fmt.Errorf("%s: another team is called %q on %s", at, team.Name, other)
		}
		if other, taken := alikeAt[like]; taken && like != "" {
			l.note(at, "%q and the team on %s are read as two teams", team.Name, other)
		}
		namedAt[name], alikeAt[like] = at, at
	}
	if len(roster.Teams) == 0 {
		return Roster{}, fmt.Errorf("%s: no row below this header is a player with an address, on a team from 1 to 6", header)
	}
	slices.SortFunc(roster.Teams, func(a, b Team) int { return cmp.Compare(a.Number, b.Number) })
	roster.Notes = l.notes
	return roster, nil
}
