package league

import (
	"cmp"
	"slices"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/reason"
)

// keepOrDrop settles who is a team of record from the next invitation on.
func (l *League) keepOrDrop(o order.Typed) error {
	teams, err := l.teamsNamed(o)
	everyone := err != nil && o.Verb == order.Keep && o.Text == order.Everyone
	if everyone {
		teams = l.Teams
	} else if err != nil {
		return err
	}
	for _, team := range teams {
		drop, news := o.Verb == order.Drop, Happening{Kind: KeptOn, Team: team.Name, By: l.officer(l.Manager)}
		if drop {
			news.Kind, l.justDropped = Dropped, append(l.justDropped, team.Number)
		}
		if drop != team.Dropped {
			l.tell(news, team.Members...)
		} else if !drop && !everyone && team.Number == 0 {
			if err := l.givePlace(team); err != nil {
				return err
			}
		}
		team.Dropped, team.Kept = drop, !drop && team.Entry.Reply == Yes
	}
	return nil
}

// givePlace finds a waiting team a place for good. That is the one that it played in, or else one that
// the same mail has dropped, or else any dropped team's that has not been promised, or else an empty one.
func (l *League) givePlace(team *Team) error {
	isOpen := func(place game.Seat) bool {
		next := l.successor(place)
		return l.isFree(place) && (next == nil || next == team || next.Given == 0 && !next.Kept)
	}
	if team.Entry.Reply == Yes && team.Given == 0 && isOpen(team.Entry.Place) {
		return nil
	}
	var unclaimed, inherited, empty []game.Seat
	for _, place := range l.places() {
		switch {
		case !isOpen(place):
		case l.ofRecord(place) == nil:
			empty = append(empty, place)
		case l.successor(place) == nil:
			unclaimed = append(unclaimed, place)
		default:
			inherited = append(inherited, place)
		}
	}
	place := cmp.Or(slices.Concat(l.justDropped, []game.Seat{team.Given}, unclaimed, inherited, empty)...)
	if place == 0 {
		return reason.Reason{Kind: reason.NothingToKeep, Name: team.Name}
	}
	l.justDropped = slices.DeleteFunc(l.justDropped, func(other game.Seat) bool { return other == place })
	if rival := l.successor(place); rival != nil && rival != team && rival.Given != 0 {
		l.takeBack(rival)
	}
	if team.Given != place {
		team.Given = place
		l.tell(Happening{Kind: PlaceGiven, Team: team.Name, Place: place, By: l.officer(l.Manager)}, team.Members...)
	}
	return nil
}

// takeBackPlaces is for those that were given away, and whose own teams stay after all.
func (l *League) takeBackPlaces() {
	for _, team := range l.Teams {
		if team.Given != 0 && !l.isFree(team.Given) {
			l.takeBack(team)
		}
	}
}

func (l *League) takeBack(team *Team) {
	l.tell(Happening{Kind: PlaceTakenBack, Team: team.Name, Place: team.Given}, team.Members...)
	team.Given = 0
}

// isFree reports whether a place will have no team of record at the next invitation.
func (l *League) isFree(place game.Seat) bool {
	return l.find(func(team *Team) bool { return team.Number == place && !team.Dropped }) == nil
}

// successor is the waiting team that is to have a free place: the manager's choice, or else
// whoever played in it. In a place that had no team, that one must have been kept.
func (l *League) successor(place game.Seat) *Team {
	waits := func(team *Team) bool { return team.Number == 0 && !team.Dropped }
	return cmp.Or(l.find(func(team *Team) bool { return waits(team) && team.Given == place }),
		l.find(func(team *Team) bool {
			return waits(team) && team.Given == 0 && team == l.holder(place) && (team.Kept || l.ofRecord(place) != nil)
		}))
}

// applyDrops removes the dropped teams, and gives each free place to its successor.
func (l *League) applyDrops() {
	for _, place := range l.places() {
		if l.isFree(place) {
			l.promote(place)
		}
	}
	var leavers []*people.Person
	for _, team := range l.Teams {
		if team.Kept, team.Given = false, 0; team.Dropped {
			leavers = append(leavers, team.Members...)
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

// promote makes a free place's successor, if it has one, a team of record. It has the character
// that it played, or else the dropped team's, if no other such team has it.
func (l *League) promote(place game.Seat) *Team {
	team, old := l.successor(place), cmp.Or(l.ofRecord(place), &Team{})
	if team == nil {
		return nil
	}
	team.Character = ""
	for _, character := range []game.Card{old.Character, team.Entry.Character} {
		if character != "" && l.find(func(t *Team) bool { return t.Number != 0 && !t.Dropped && t.Character == character }) == nil {
			team.Character = character
		}
	}
	if team.Number, team.Given = place, 0; team.Entry.Reply == Awaited { // its offer is now an invitation to its own place
		team.Entry.Place = place
	}
	return team
}

// Heir returns the team that played in the place of a team of record, or nil.
func (l *League) Heir(team *Team) *Team {
	if holder := l.holder(team.Number); holder != nil && holder != team && !holder.Dropped {
		return holder
	}
	return nil
}
