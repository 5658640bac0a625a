package table

import (
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/reason"
)

const (
	// nudgeEvery is the least time between two nudges to one seat (P8).
	nudgeEvery = 12 * time.Hour
	// refusalsForAlert is how many running the host hears of.
	refusalsForAlert = 3
	// Quiet hours hold where a turn has at least quietTurnTime.
	quietTurnTime         = 12 * time.Hour
	quietFrom, quietUntil = 22, 8
)

// UsualRefutation is who answers a poll at a pace, unless the host chooses (P3).
func UsualRefutation(brisk bool) game.Refutation {
	if brisk {
		return game.AutoAnswer
	}
	return game.AskHolder
}

// setPace also moves polls to the new pace's usual way, if they were in the old one's (P9).
func (t *Table) setPace(brisk bool) error {
	polls := t.Play.PublicView().Rules.Refutation
	switch {
	case t.over():
		return reason.Reason{Kind: reason.GameOver}
	case brisk == t.Terms.Brisk:
		return nil
	case polls == UsualRefutation(t.Terms.Brisk):
		polls = UsualRefutation(brisk)
	}
	t.Terms.Brisk = brisk
	t.Play.SetPace(game.Paced{Brisk: brisk, Refutation: polls})
	return nil
}

// nudging checks a nudge, and returns what carries it out (P8).
func (t *Table) nudging(from *Seat) (func(*Member) Effect, error) {
	awaited := t.Seat(t.asked.Seat)
	switch {
	case awaited == nil:
		return nil, reason.Reason{Kind: reason.GameOver}
	case t.Play.PublicView().Halt != "":
		return nil, reason.Reason{Kind: reason.NudgeInPause}
	case t.isBeforeStart():
		return nil, reason.Reason{Kind: reason.NudgeBeforeStart}
	case awaited == from:
		return nil, reason.Reason{Kind: reason.NudgeSelf}
	case t.Now.Sub(awaited.NudgedAt) < nudgeEvery:
		return nil, reason.Reason{Kind: reason.NudgedAlready, Length: nudgeEvery}
	}
	return func(*Member) Effect {
		awaited.NudgedAt, t.outcome.Nudged = t.Now, awaited.Number
		return Aside
	}, nil
}

// orderingShows checks a "show first", and returns what carries it out (P5).
func (t *Table) orderingShows(seat *Seat, cards []game.Card) (func(*Member) Effect, error) {
	if t.wasOver {
		return nil, reason.Reason{Kind: reason.GameOver}
	}
	hand := t.Play.View(seat.Number).Player(seat.Number).Hand
	for _, card := range cards {
		if !slices.Contains(hand, card) {
			return nil, reason.Reason{Kind: reason.NotYourCard, Name: string(card)}
		}
	}
	return func(*Member) Effect {
		t.Play.SetShowOrder(seat.Number, cards)
		return Aside
	}, nil
}

// autoshowing checks an "autoshow", and returns what carries it out. That may answer a poll.
func (t *Table) autoshowing(seat *Seat, on bool) (func(*Member) Effect, error) {
	if t.wasOver {
		return nil, reason.Reason{Kind: reason.GameOver}
	}
	return func(*Member) Effect {
		before := t.asked
		t.Play.SetAutoshow(seat.Number, on)
		if t.settle(false); t.asked == before {
			return Aside
		}
		seat.Timeouts = 0
		return Progress
	}, nil
}

// countRefusal tells the host of a seat whose mail keeps being refused. A host
// who plays is not told, since a refusal is private (C13).
func (t *Table) countRefusal(seat *Seat) {
	if seat.Refusals++; seat.Refusals == refusalsForAlert && !t.over() && !t.Play.PublicView().Rules.HostPlays {
		t.outcome.Alerts = append(t.outcome.Alerts, Alert{Seat: seat.Number, Refused: true})
	}
}

// waitForMorning applies quiet hours to a deadline that has come. It is moved only
// once, or a player could put it off for ever by changing zones.
func (t *Table) waitForMorning() {
	if due := t.Due(); due.After(t.Clock.Due) {
		t.Clock.Due, t.Seat(t.asked.Seat).Morning = due, due
	}
}

// afterQuietHours moves a deadline that falls in the night, in a zone that one
// of the awaited players has set, on to the morning (P8).
func (t *Table) afterQuietHours(due time.Time) time.Time {
	seat := t.Seat(t.asked.Seat)
	if seat == nil || t.Terms.TurnTime < quietTurnTime || due.Equal(seat.Morning) {
		return due
	}
	for _, member := range seat.Reachable() {
		if member.Zone == "" {
			continue
		}
		if local := member.Local(due); local.Hour() >= quietFrom || local.Hour() < quietUntil {
			day := local.Add((24 - quietFrom) * time.Hour)
			return time.Date(day.Year(), day.Month(), day.Day(), quietUntil, 0, 0, 0, local.Location()).In(due.Location())
		}
		break // one zone only, or a team round the world would never be due
	}
	return due
}
