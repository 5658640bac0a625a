package table

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"casefile/game"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/reason"
	"casefile/mailer"
)

// Limits on a seat, well above what people use.
const (
	maxMembers    = 20
	maxNameLength = 80
)

// Reachable lists the members who have not stopped their mail.
func (s *Seat) Reachable() []*Member {
	return slices.DeleteFunc(slices.Clone(s.Members), func(m *Member) bool { return m.Stopped() })
}

// admit adds somebody to a seat. Their first letter will be the briefing, with all that the seat has seen.
func (t *Table) admit(seat *Seat, who mailer.Address) error {
	if err := t.RefuseAddress(seat, who); err != nil {
		return err
	}
	member, err := people.Join(t.Directory, who)
	if err != nil {
		return err
	}
	seat.Former = slices.DeleteFunc(seat.Former, func(m *Member) bool { return m.Person == member.Person })
	seat.Members = append(seat.Members, &Member{Member: member, UpdatesAll: t.Terms.UpdatesAll})
	return nil
}

// RefuseAddress says why an address cannot join a seat (C3, C13).
func (t *Table) RefuseAddress(seat *Seat, who mailer.Address) error {
	for _, taken := range t.Seats {
		if slices.ContainsFunc(taken.Members, func(m *Member) bool { return m.Address == who.Email }) {
			return reason.Reason{Kind: reason.HasSeat, Name: who.Email, Seat: taken.Number}
		}
	}
	switch {
	case people.SameMailbox(who.Email, t.Own):
		return reason.Reason{Kind: reason.OwnMailbox, Name: who.Email}
	case len(seat.Members) == maxMembers:
		return reason.Reason{Kind: reason.SeatFull, Seat: seat.Number, Limit: maxMembers}
	case !t.Briefed():
		return CheckTeam([]mailer.Address{who})
	}
	return cmp.Or(t.refuseSecrets(seat, who.Email), CheckTeam([]mailer.Address{who}))
}

// refuseSecrets says why an address may not be sent what a seat knows, or with no seat the host's
// copies: its mailbox has been sent other secrets of the game, even if its owner has since moved.
func (t *Table) refuseSecrets(own *Seat, address string) error {
	for _, seat := range t.Seats {
		for _, m := range slices.Concat(seat.Members, seat.Former) {
			switch {
			case seat == own || !m.Reads(address, t.CreatedAt):
			case m.Replacement == 0 && people.SameMailbox(m.Address, address):
				return reason.Reason{Kind: reason.SharesMailbox, Name: address, Seat: seat.Number}
			default:
				return reason.Reason{Kind: reason.HadSeat, Name: address, Seat: seat.Number}
			}
		}
	}
	if own != nil && t.Host.Reads(address, t.CreatedAt) && !t.Play.PublicView().Rules.HostPlays {
		return reason.Reason{Kind: reason.IsHost, Name: address}
	}
	return nil
}

// RefuseMove says why somebody who plays, played or hosts this game could not have another address.
func (t *Table) RefuseMove(p *people.Person, to string) error {
	for _, seat := range t.Seats {
		if slices.ContainsFunc(slices.Concat(seat.Members, seat.Former), func(m *Member) bool { return m.Person == p }) {
			return t.refuseSecrets(seat, to)
		}
	}
	if t.Play.PublicView().Rules.HostPlays { // a host who is sent no secret
		return nil
	}
	return t.refuseSecrets(nil, to)
}

// Moved briefs a player at their new address, whose own record was twin.
func (t *Table) Moved(p, twin *people.Person) {
	if seat, member := t.Member(p); member != nil {
		isTwin := func(m *Member) bool { return m.Person == twin }
		member.Seen, seat.Members, seat.Former = 0, slices.DeleteFunc(seat.Members, isTwin), slices.DeleteFunc(seat.Former, isTwin)
	}
}

// CouldAllow reports whether anybody could admit an unknown address to a seat. One that has left the game is not asked about.
func (t *Table) CouldAllow(seat *Seat, address string) bool {
	left := slices.ContainsFunc(slices.Concat(seat.Members, seat.Former), func(m *Member) bool {
		return m.Reads(address, t.CreatedAt) && (m.Replacement > 0 || !people.SameMailbox(m.Address, address))
	})
	return !t.over() && !left && t.RefuseAddress(seat, mailer.Address{Email: address}) == nil
}

// CheckTeam says why some people could not share a seat in any game.
func CheckTeam(team []mailer.Address) error {
	if len(team) > maxMembers {
		return reason.Reason{Kind: reason.TeamTooLarge, Limit: maxMembers}
	}
	for i, who := range team {
		if utf8.RuneCountInString(who.Name) > maxNameLength {
			return reason.Reason{Kind: reason.NameTooLong, Name: who.Email, Limit: maxNameLength}
		}
		if slices.ContainsFunc(team[:i], func(other mailer.Address) bool { return other.Email == who.Email }) {
			return reason.Reason{Kind: reason.GivenTwice, Name: who.Email}
		}
	}
	return nil
}

// Join adds people to a seat of a running game, and tells the table.
func (t *Table) Join(seat *Seat, newcomers ...mailer.Address) error {
	for _, who := range newcomers {
		if err := t.admit(seat, who); err != nil {
			return err
		}
		t.Play.Join(seat.Number, seat.Members[len(seat.Members)-1].Name())
	}
	return nil
}

// replace gives a seat to other people or, with none, to a bot.
func (t *Table) replace(seat *Seat, newcomers []mailer.Address, why game.Cause) error {
	for _, member := range seat.Members {
		member.Replacement = Replacements(t.Play.PublicView().Log, seat.Number) + 1
	}
	t.outcome.Replaced = append(t.outcome.Replaced, seat.Members...)
	*seat = Seat{Number: seat.Number, Team: seat.Team, Accusation: seat.Accusation, Former: append(seat.Former, seat.Members...)}
	seat.Accusation.Close(question.Dropped)
	if len(newcomers) == 0 {
		t.handOver(seat, game.Bot, why)
		return nil
	}
	t.handOver(seat, game.Person, why)
	t.settle(t.asked.Seat == seat.Number) // the newcomer gets a whole clock
	t.unpark()
	return t.Join(seat, newcomers...)
}

// Replacements counts the times that the host gave a seat to others, in part of a log.
func Replacements(log []game.Entry, seat game.Seat) (count int) {
	for _, entry := range log {
		if isReplacement(entry.Fact, seat) {
			count++
		}
	}
	return count
}

// ReplacedSince reports whether the host has given a topic's seat to others since its letter was written.
func ReplacedSince(events []game.Event, topic question.Topic) bool {
	return slices.ContainsFunc(events[min(topic.Seen, len(events)):], func(e game.Event) bool { return isReplacement(e.Fact, topic.Seat) })
}

func isReplacement(fact game.Fact, seat game.Seat) bool {
	over, ok := fact.(game.HandedOver)
	return ok && over.Seat == seat && (over.Why == game.Exchange || over.Why == game.Vacancy)
}
