package league

import (
	"cmp"
	"slices"

	"casefile/game"
	"casefile/internal/people"
)

// applyDrops removes the dropped teams. Whoever played in the place of a team
// of record inherits it, and so does a kept replacement in an empty one.
func (l *League) applyDrops() {
	var leavers []*people.Person
	for _, team := range l.Teams {
		if team.Kept && !team.Dropped && team.Number == 0 && l.ofRecord(team.Entry.Place) == nil {
			l.promote(team, "")
		}
		if team.Kept = false; !team.Dropped {
			continue
		}
		leavers = append(leavers, team.Members...)
		if heir := l.Heir(team); heir != nil {
			l.promote(heir, team.Character)
		}
	}
	l.Teams = slices.DeleteFunc(l.Teams, func(team *Team) bool { return team.Dropped })
	slices.SortStableFunc(l.Teams, func(a, b *Team) int {
		return int(cmp.Or(a.Number, game.MaxSeats+1) - cmp.Or(b.Number, game.MaxSeats+1))
	})
	l.People = slices.DeleteFunc(l.People, func(p *Member) bool {
		return slices.Contains(leavers, p.Person) && !p.Subscriber && !l.IsOfficer(p.Person)
	})
}

// promote makes a replacement the team of record in its place, with the
// character that it played, or else the fallback, if no other such team has it.
func (l *League) promote(team *Team, fallback game.Card) {
	team.Character = ""
	for _, character := range []game.Card{fallback, team.Entry.Character} {
		if l.find(func(t *Team) bool { return t.Number != 0 && !t.Dropped && t.Character == character }) == nil {
			team.Character = character
		}
	}
	team.Number = team.Entry.Place
}

// Heir returns the team that played in the place of a team of record, or nil.
func (l *League) Heir(team *Team) *Team {
	if holder := l.holder(team.Number); holder != nil && holder != team && !holder.Dropped {
		return holder
	}
	return nil
}
