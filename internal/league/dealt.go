package league

import (
	"slices"

	"casefile/game"
	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/mailer"
)

// Who has each seat once the cards are dealt. Until the first move, a team may still withdraw and another take its hand.

// IsDealt reports whether the game has its cards, and waits for its first move.
func (l *League) IsDealt() bool {
	return l.Phase == Playing && l.Table != nil && l.Table.AwaitsFirstMove()
}

// MayWithdraw reports whether a person's no would give up their team's seat.
func (l *League) MayWithdraw(p *people.Person) bool {
	team := l.TeamOf(p)
	if team == nil || team.Entry.Reply != Yes || !l.IsDealt() {
		return false
	}
	seat, _ := l.Table.Member(p)
	return seat == nil || seat.Number == team.Entry.Place
}

// PlacesFor lists the vacancies that a team could take. Nobody who has seen one hand of a deal may have another.
func (l *League) PlacesFor(team *Team) []game.Seat {
	return slices.DeleteFunc(l.Vacancies(), func(place game.Seat) bool {
		return team.Number != 0 && team.Number != place || l.Phase == Playing && slices.ContainsFunc(team.Members, func(p *people.Person) bool {
			return l.Table.RefuseAddress(l.Table.Seat(place), mailer.Address{Email: p.Address}) != nil
		})
	})
}

// vacate takes a team's seat away. With no set start, a bot would make the first move at once, so the game waits for a replacement.
func (l *League) vacate(team *Team) {
	t, place := l.Table, team.Entry.Place
	if l.Night.At.IsZero() && t.OpensAt.IsZero() && t.Play.Waiting().Seat == place {
		t.StartAt(l.Now.Add(l.FillTime))
	}
	_ = t.Reseat(t.Seat(place), "", nil) // only a newcomer can be refused
	l.tell(Happening{Kind: Withdrew, Night: l.revisedEvent(), Off: true}, team.Members...)
	l.tell(Happening{Kind: Declined, Team: team.Name, Place: place}, l.Keeper)
}

// takeSeat is a team's yes after the deal. The character comes with the hand.
func (l *League) takeSeat(team *Team, pick game.Card) error {
	place, open := team.Entry.Place, l.PlacesFor(team)
	switch {
	case team.Entry.Reply == Yes, slices.Contains(open, place):
	case len(open) > 0:
		place = open[0]
	case team.Number != 0 && l.holder(team.Number) != nil:
		return reason.Reason{Kind: reason.PlaceTaken}
	case team.Number != 0 && !slices.Contains(l.Vacancies(), team.Number):
		return reason.Reason{Kind: reason.PlacesSettled}
	case len(l.Vacancies()) == 0:
		return reason.Reason{Kind: reason.NoPlaceOpen}
	default:
		return reason.Reason{Kind: reason.KnowsCards, Name: team.Name}
	}
	if character := l.CharacterAt(place); pick != "" && pick != character {
		return reason.Reason{Kind: reason.CharacterTaken, Name: string(pick), Items: []string{string(character)}}
	} else if team.Entry.Reply == Yes {
		return nil
	}
	team.Entry = Entry{Reply: Yes, Place: place, Character: l.CharacterAt(place)}
	l.tell(Happening{Kind: Filled, Team: team.Name, Place: place}, l.Manager, l.Keeper)
	l.tell(Happening{Kind: Seated, Night: l.revisedEvent()}, team.Members...)
	return l.Table.Reseat(l.Table.Seat(place), team.Name, l.reachable(team))
}

// CharacterAt is the one that has been dealt a place's hand.
func (l *League) CharacterAt(place game.Seat) game.Card {
	return l.Table.Play.PublicView().Player(place).Character
}

// FollowGame takes in what this transaction has done to the running game.
func (l *League) FollowGame() {
	t := l.Table
	if t == nil {
		return
	}
	for _, event := range t.NewEvents() {
		if over, ok := event.Fact.(game.HandedOver); ok && over.Why == game.Exchange {
			l.credit(t.Seat(over.Seat))
		}
	}
	if l.Night.At.IsZero() && !t.OpensAt.IsZero() && l.IsDealt() && !slices.Contains(t.Vacancies(), t.Play.Waiting().Seat) {
		t.Begin() // it was waiting only for a replacement
	}
	if t.Outcome().StartNews == table.Begun && !l.SetStart().IsZero() {
		l.moveNight(l.Now)
	}
	if l.fill(); t.Ended() {
		l.Finish(t)
	} else if t.Outcome().StartNews == table.Begun {
		for _, member := range l.People {
			if member.Subscriber || l.IsOfficer(member.Person) {
				l.tell(Happening{Kind: Begun}, member.Person)
			}
		}
	}
}

// credit finds the team whose result a seat's will be, now that the host has replaced its players.
// Outsiders play under a name of their own. A team that played before a bot took over keeps the game in its record.
func (l *League) credit(seat *table.Seat) {
	old, next := l.holder(seat.Number), (*Team)(nil)
	for _, member := range seat.Members {
		if team := l.teamAt(member.Address); team != nil && (team == old || next == nil && team.Entry.Reply != Yes) {
			next = team
		}
	}
	if old != nil && (old == next || len(seat.Members) == 0 && !l.IsDealt()) {
		return
	}
	if seat.Team = ""; old != nil {
		old.Entry.Reply = No
	}
	if next != nil {
		seat.Team, next.Entry = next.Name, Entry{Reply: Yes, Place: seat.Number, Character: l.CharacterAt(seat.Number)}
	} else if len(seat.Members) > 0 {
		seat.Team = l.unusedName(seat.Members[0].Name())
	}
}
