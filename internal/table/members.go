package table

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"casefile/game"
	"casefile/internal/reason"
	"casefile/internal/token"
	"casefile/mailer"
)

// Limits on a seat, well above what people use.
const (
	maxMembers    = 20
	maxNameLength = 80
)

// reachable lists the members who have not stopped their mail.
func reachable(seat *Seat) []*Member {
	return slices.DeleteFunc(slices.Clone(seat.Members), func(m *Member) bool { return m.Stopped })
}

// otherSeatOf returns a seat, other than own, whose mail goes or went to an address's mailbox.
func (t *Table) otherSeatOf(address string, own *Seat) (present, former *Seat) {
	shares := func(m *Member) bool { return SameMailbox(m.Address, address) }
	for _, seat := range t.Seats {
		if seat != own && slices.ContainsFunc(seat.Members, shares) {
			present = cmp.Or(present, seat)
		}
		if seat != own && slices.ContainsFunc(seat.Former, shares) {
			former = cmp.Or(former, seat)
		}
	}
	return present, former
}

// admit adds an address to a seat. Its first letter will be the briefing, with
// all that the seat has seen.
func (t *Table) admit(seat *Seat, who mailer.Address) error {
	if err := t.refuseAddress(seat, who); err != nil {
		return err
	}
	t.stopAsking(seat, who.Email)
	seat.Former = slices.DeleteFunc(seat.Former, func(m *Member) bool { return m.Address == who.Email })
	seat.Members = append(seat.Members, &Member{Address: who.Email, Name: who.Name, UpdatesAll: t.Terms.UpdatesAll})
	return nil
}

// refuseAddress says why an address cannot join a seat (C3, C13).
func (t *Table) refuseAddress(seat *Seat, who mailer.Address) error {
	taken, _ := t.Member(who.Email)
	shared, had := t.otherSeatOf(who.Email, seat)
	switch {
	case SameMailbox(who.Email, t.own):
		return reason.Reason{Kind: reason.OwnMailbox, Name: who.Email}
	case taken != nil:
		return reason.Reason{Kind: reason.HasSeat, Name: who.Email, Seat: taken.Number}
	case t.Briefed() && shared != nil:
		return reason.Reason{Kind: reason.SharesMailbox, Name: who.Email, Seat: shared.Number}
	case had != nil:
		return reason.Reason{Kind: reason.HadSeat, Name: who.Email, Seat: had.Number}
	case SameMailbox(who.Email, t.Host) && !t.Play.PublicView().Rules.HostPlays:
		return reason.Reason{Kind: reason.IsHost, Name: who.Email}
	case len(seat.Members) == maxMembers:
		return reason.Reason{Kind: reason.SeatFull, Seat: seat.Number, Limit: maxMembers}
	}
	return CheckTeam([]mailer.Address{who})
}

// CheckTeam says why some people could not share a seat in any game.
func CheckTeam(people []mailer.Address) error {
	if len(people) > maxMembers {
		return reason.Reason{Kind: reason.TeamTooLarge, Limit: maxMembers}
	}
	for i, who := range people {
		if utf8.RuneCountInString(who.Name) > maxNameLength {
			return reason.Reason{Kind: reason.NameTooLong, Name: who.Email, Limit: maxNameLength}
		}
		if slices.ContainsFunc(people[:i], func(other mailer.Address) bool { return other.Email == who.Email }) {
			return reason.Reason{Kind: reason.GivenTwice, Name: who.Email}
		}
	}
	return nil
}

// join adds people to a seat of a running game, and tells the table.
func (t *Table) join(seat *Seat, people []mailer.Address) error {
	for _, who := range people {
		if err := t.admit(seat, who); err != nil {
			return err
		}
		t.Play.Join(seat.Number, NameOf(who))
	}
	return nil
}

// replace gives a seat to other people or, with none, to a bot.
func (t *Table) replace(seat *Seat, people []mailer.Address) error {
	seat.Former, seat.Members = append(seat.Former, seat.Members...), nil
	seat.Token, seat.Earlier, seat.Plan, seat.Pacing = token.New(), EarlierLetters{}, nil, Pacing{}
	for _, stranger := range t.Strangers {
		stranger.Open = stranger.Open && stranger.Seat != seat.Number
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
