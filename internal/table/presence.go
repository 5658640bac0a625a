package table

import (
	"errors"
	"time"

	"casefile/game"
	"casefile/internal/store"
	"casefile/internal/when"
)

func (t *Table) control(seat *store.Seat) game.Control {
	return t.Play.PublicView().Player(seat.Number).Control
}

func (t *Table) over() bool { return t.Play.Waiting().Seat == 0 }

func (t *Table) handOver(seat *store.Seat, to game.Control, why game.Cause) {
	seat.Timeouts, seat.AwayUntil = 0, time.Time{}
	t.Play.HandOver(seat.Number, to, why)
	t.settle(false)
}

// leaving checks an away, a resign or a stop (D3, D4), and returns what carries it out.
func (t *Table) leaving(seat *store.Seat, order game.Order, now time.Time) (func(*store.Member) Effect, error) {
	switch {
	case order.Verb == game.Stop:
		return func(member *store.Member) Effect { return t.stop(seat, member) }, nil
	case t.wasOver:
		return nil, game.ErrOver
	case t.control(seat) == game.Bot:
		return nil, errors.New(`you have resigned already; to take your seat again, reply "back"`)
	case order.Verb == game.Resign:
		return func(*store.Member) Effect {
			t.handOver(seat, game.Bot, game.Departure)
			return Progress
		}, nil
	}
	until, err := when.Until(order.Text, now)
	return func(*store.Member) Effect {
		if t.over() { // an accusation in the same mail
			return Nothing
		}
		effect := Aside
		if t.control(seat) == game.Person {
			t.handOver(seat, game.StandIn, game.Absence)
			effect = Progress
		}
		seat.AwayUntil = until
		return effect
	}, err
}

// stop ends a member's mail. A seat with no address left resigns (D4).
func (t *Table) stop(seat *store.Seat, member *store.Member) Effect {
	member.Stopped = true
	if len(reachable(seat)) > 0 || t.over() || t.control(seat) == game.Bot {
		return Aside
	}
	t.handOver(seat, game.Bot, game.Departure)
	return Progress
}

// comeBack undoes a silence, an absence, a resignation or a stop, and wakes a
// parked game (D3-D5, D7).
func (t *Table) comeBack(seat *store.Seat, member *store.Member) Effect {
	effect := Nothing
	if member.Stopped {
		member.Stopped, effect = false, Aside
	}
	if !t.over() && t.control(seat) != game.Person {
		t.handOver(seat, game.Person, game.Return)
		effect = Progress
	}
	if t.unpark() {
		effect = Progress
	}
	return effect
}

// SetStopped carries a stop, or the back that undoes it, over from a mail
// about something else.
func (t *Table) SetStopped(address string, stopped bool) {
	seat, member := t.Member(address)
	switch {
	case member.Stopped == stopped:
		return
	case stopped:
		t.stop(seat, member)
	default:
		t.comeBack(seat, member)
		t.answeredElsewhere = address
	}
	t.advance()
}
