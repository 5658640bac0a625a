package referee

import (
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/parser"
)

// seatRole is a member of a seat.
type seatRole struct {
	x    *transaction
	t    *table.Table
	from string
}

func (r seatRole) game() string                              { return r.t.ID }
func (r seatRole) answer(answer table.Answer)                { r.t.Tell(r.from, answer) }
func (r seatRole) freshness(mail table.Mail) table.Freshness { return r.t.Freshness(mail) }
func (r seatRole) hold() (hold, left time.Duration)          { return r.t.Terms.Hold, r.t.TimeLeft() }
func (r seatRole) check(mail table.Mail) error               { return r.t.Check(mail) }

func (r seatRole) seat() *table.Seat {
	seat, _ := r.t.Member(r.from)
	return seat
}

func (r seatRole) stopped() bool {
	_, member := r.t.Member(r.from)
	return member.Stopped
}

func (r seatRole) pass() store.Token {
	return store.Token{Token: r.seat().Token, Role: store.SeatRole, Game: r.t.ID, Seat: r.seat().Number}
}

func (r seatRole) reader(s *parser.Situation) *parser.Parser {
	known := r.t.Play.View(r.seat().Number)
	if known.Asked() == "" && r.t.IsBetweenTurns(r.seat()) {
		known = known.NextTurn()
	}
	s.View, s.Names = known.Untyped(), append(s.Names, namesAt(r.t)...)
	if r.t.Terms.Starter == r.seat().Number {
		s.OtherRoles = append(s.OtherRoles, parser.Starter)
	}
	return r.x.parsers.of(s.View.Box, parser.Player)
}

func (r seatRole) obey(mail table.Mail) (table.Effect, bool, error) {
	if mail.Has(game.Rematch) {
		return r.askRematch(mail)
	}
	effect, taken := r.t.Receive(mail)
	return effect, taken, nil
}

// isConfirming reports whether the rules wait for a sender's yes to an accusation.
func isConfirming(sender role) bool {
	r, seated := sender.(seatRole)
	return seated && r.t.Play.Waiting().Seat == r.seat().Number && r.t.Play.Waiting().For == game.ForConfirmation
}

// asPlan marks a turn's orders as a plan, if their sender is a seat between its turns.
func asPlan(sender role, orders []game.Order) []game.Order {
	first := slices.IndexFunc(orders, table.IsTurnOrder)
	if r, seated := sender.(seatRole); seated && first >= 0 && r.t.IsBetweenTurns(r.seat()) {
		orders = slices.Clone(orders)
		orders[first].Planned = true
	}
	return orders
}
