package table

import (
	"time"

	"casefile/game"
	"casefile/internal/reason"
	"casefile/internal/when"
)

func (t *Table) control(seat *Seat) game.Control {
	return t.Play.PublicView().Player(seat.Number).Control
}

func (t *Table) over() bool { return t.Play.Waiting().Seat == 0 }

func (t *Table) handOver(seat *Seat, to game.Control, why game.Cause) {
	seat.Timeouts, seat.AwayUntil = 0, time.Time{}
	if to == game.Bot {
		seat.Plan = nil
		t.endPauseOf(seat)
	}
	t.Play.HandOver(seat.Number, to, why)
	t.settle(false)
}

// leaving checks an away or a resign (D3, D4), and returns what carries it out.
func (t *Table) leaving(seat *Seat, order game.Order, now time.Time) (func(*Member) Effect, error) {
	switch {
	case t.wasOver:
		return nil, reason.Reason{Kind: reason.GameOver}
	case t.control(seat) == game.Bot:
		return nil, reason.Reason{Kind: reason.ResignedAlready}
	case order.Verb == game.Resign:
		return func(*Member) Effect {
			t.handOver(seat, game.Bot, game.Departure)
			return Progress
		}, nil
	}
	until, err := when.Until(order.Text, now)
	return func(*Member) Effect {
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

// comeBack undoes a silence, an absence, a resignation or a stop, and wakes a
// parked game (D3-D5, D7).
func (t *Table) comeBack(seat *Seat, member *Member) Effect {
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

// Return is for a turn's order that is not played yet, but shows that its sender
// is there: it ends a stand-in's play and wakes a parked game (D3, D5).
func (t *Table) Return(address string) Effect {
	seat, member := t.Member(address)
	if member.Stopped || t.control(seat) == game.Bot {
		return Nothing
	}
	effect := t.comeBack(seat, member)
	t.advance()
	return effect
}

// SetStopped ends or restores a member's mail. A seat with no address left
// resigns, and is taken back by the first to return (D4).
func (t *Table) SetStopped(address string, stopped bool) Effect {
	seat, member := t.Member(address)
	if member.Stopped == stopped {
		return Nothing
	}
	effect := Aside
	if !stopped {
		effect, t.outcome.AnsweredElsewhere = t.comeBack(seat, member), address
	} else if member.Stopped = true; len(reachable(seat)) == 0 && !t.over() && t.control(seat) != game.Bot {
		t.handOver(seat, game.Bot, game.Departure)
		effect = Progress
	}
	t.advance()
	return effect
}
