package table

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"casefile/game"
	"casefile/internal/store"
	"casefile/internal/token"
	"casefile/mailer"
)

// Limits on a seat, well above what people use.
const (
	maxMembers    = 20
	maxNameLength = 80
)

// reachable lists the members who have not stopped their mail.
func reachable(seat *store.Seat) []*store.Member {
	return slices.DeleteFunc(slices.Clone(seat.Members), func(m *store.Member) bool { return m.Stopped })
}

// formerSeat returns the seat from which the host has replaced an address, or nil.
func (t *Table) formerSeat(address string) *store.Seat {
	for _, seat := range t.Seats {
		if slices.ContainsFunc(seat.Former, func(m *store.Member) bool { return SameMailbox(m.Address, address) }) {
			return seat
		}
	}
	return nil
}

// seatSharing returns a seat other than own that gets its mail in an address's mailbox, or nil.
func (t *Table) seatSharing(address string, own *store.Seat) *store.Seat {
	for _, seat := range t.Seats {
		if seat != own && slices.ContainsFunc(seat.Members, func(m *store.Member) bool { return SameMailbox(m.Address, address) }) {
			return seat
		}
	}
	return nil
}

// admit adds an address to a seat. Its first letter will be the briefing, with
// all that the seat has seen.
func (t *Table) admit(seat *store.Seat, who mailer.Address) error {
	if err := t.refuseAddress(seat, who); err != nil {
		return err
	}
	seat.Former = slices.DeleteFunc(seat.Former, func(m *store.Member) bool { return m.Address == who.Email })
	seat.Members = append(seat.Members, &store.Member{Address: who.Email, Name: who.Name, UpdatesAll: t.Terms.UpdatesAll})
	return nil
}

// refuseAddress says why an address cannot join a seat (C3, C13).
func (t *Table) refuseAddress(seat *store.Seat, who mailer.Address) error {
	taken, _ := t.Member(who.Email)
	had := t.formerSeat(who.Email)
	switch {
	case SameMailbox(who.Email, t.own):
		return fmt.Errorf("%s is casefile's own mailbox, so it cannot play", who.Email)
	case taken != nil:
		return fmt.Errorf("%s already has seat %d, and an address holds one seat a game", who.Email, taken.Number)
	case t.HostSeen > 0 && t.seatSharing(who.Email, seat) != nil: // the game has begun
		return fmt.Errorf("%s shares a mailbox with seat %d, and has been sent its secrets", who.Email, t.seatSharing(who.Email, seat).Number)
	case had != nil && had != seat:
		return fmt.Errorf("%s played seat %d, and has been sent its secrets", who.Email, had.Number)
	case SameMailbox(who.Email, t.Host) && !t.Play.PublicView().Rules.HostPlays:
		return fmt.Errorf("%s is the host, who has been sent this game's secrets", who.Email)
	case len(seat.Members) == maxMembers:
		return fmt.Errorf("seat %d already has %d addresses, which is the most", seat.Number, maxMembers)
	}
	return CheckTeam([]mailer.Address{who})
}

// CheckTeam says why some people could not share a seat in any game.
func CheckTeam(people []mailer.Address) error {
	if len(people) > maxMembers {
		return fmt.Errorf("a team has at most %d addresses", maxMembers)
	}
	for i, who := range people {
		if utf8.RuneCountInString(who.Name) > maxNameLength {
			return fmt.Errorf("the name for %s is longer than %d characters", who.Email, maxNameLength)
		}
		if slices.ContainsFunc(people[:i], func(other mailer.Address) bool { return other.Email == who.Email }) {
			return fmt.Errorf("%s is given twice", who.Email)
		}
	}
	return nil
}

// join adds people to a seat of a running game, and tells the table.
func (t *Table) join(seat *store.Seat, people []mailer.Address) error {
	for _, who := range people {
		if err := t.admit(seat, who); err != nil {
			return err
		}
		t.Play.Join(seat.Number, NameOf(who))
	}
	return nil
}

// replace gives a seat to other people or, with none, to a bot.
func (t *Table) replace(seat *store.Seat, people []mailer.Address) error {
	seat.Former, seat.Members = append(seat.Former, seat.Members...), nil
	seat.Token = token.New()
	for _, knock := range t.Knocks {
		knock.Open = knock.Open && knock.Seat != seat.Number
	}
	if len(people) == 0 {
		t.handOver(seat, game.Bot, game.Exchange)
		return nil
	}
	t.handOver(seat, game.Person, game.Exchange)
	t.settle(t.asked.Seat == seat.Number) // the newcomer gets a whole clock
	t.unpark()
	return t.join(seat, people)
}
