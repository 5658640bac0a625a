package table

import (
	"time"

	"casefile/game"
	"casefile/internal/question"
	"casefile/internal/reason"
)

func (t *Table) control(seat *Seat) game.Control {
	return t.Play.PublicView().Player(seat.Number).Control
}

func (t *Table) over() bool { return t.Play.Waiting().Seat == 0 }

func (t *Table) handOver(seat *Seat, to game.Control, why game.Cause) {
	if seat.Timeouts = 0; seat.AwayFrom.IsZero() || to == game.Bot {
		seat.AwayFrom, seat.AwayUntil = time.Time{}, time.Time{}
	}
	if to == game.Bot {
		seat.Plan = nil
		seat.Accusation.Close(question.Dropped)
		t.endPauseOf(seat)
	}
	t.Play.HandOver(seat.Number, to, why)
	t.settle(false)
}

// resigning checks a resignation, and returns what carries it out.
func (t *Table) resigning(seat *Seat) (func(*Member) Effect, error) {
	return func(*Member) Effect {
		t.handOver(seat, game.Bot, game.Departure)
		return Progress
	}, t.RefuseLeaving(seat)
}

// RefuseLeaving says why a seat has no play to hand to a bot.
func (t *Table) RefuseLeaving(seat *Seat) error {
	switch {
	case t.over():
		return reason.Reason{Kind: reason.GameOver}
	case t.control(seat) == game.Bot:
		return reason.Reason{Kind: reason.ResignedAlready}
	}
	return nil
}

// Away has a bot stand in from one time until another. With no times, it calls off an absence that has not begun.
func (t *Table) Away(seat *Seat, from, until time.Time) {
	if t.RefuseLeaving(seat) != nil {
		return
	}
	if seat.AwayFrom = from; from.After(t.Now) || until.IsZero() {
		t.Return(seat)
	} else if seat.AwayFrom = (time.Time{}); t.control(seat) == game.Person {
		t.handOver(seat, game.StandIn, game.Absence)
	}
	seat.AwayUntil = until
}

// honourAbsence has a bot stand in for a lone player who has told us that they are, or will be, away.
func (t *Table) honourAbsence(seat *Seat) {
	if len(seat.Members) == 1 && seat.Members[0].AwayUntil.After(t.Now) {
		t.Away(seat, seat.Members[0].AwayFrom, seat.Members[0].AwayUntil)
	}
}

// Back undoes a silence, an absence or a resignation, and wakes a parked game.
func (t *Table) Back(seat *Seat) (changed bool) {
	if changed = !t.over() && t.control(seat) != game.Person; changed {
		t.handOver(seat, game.Person, game.Return)
	}
	return t.unpark() || changed
}

// Return is Back for a turn's order, which shows that its sender is there even if it is not played. It ends no resignation.
func (t *Table) Return(seat *Seat) bool { return t.control(seat) != game.Bot && t.Back(seat) }

// Stopped is for a member who has ended their mail. A seat with nobody left resigns.
func (t *Table) Stopped(seat *Seat) {
	if len(seat.Reachable()) == 0 && t.RefuseLeaving(seat) == nil {
		t.handOver(seat, game.Bot, game.Departure)
	}
}
