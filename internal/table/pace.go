package table

import (
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/reason"
)

const (
	// nudgeEvery is the least time between two nudges to one seat.
	nudgeEvery = 12 * time.Hour
	// refusalsForAlert is how many running the host hears of.
	refusalsForAlert = 3
	// Quiet hours hold where a turn has at least quietTurnTime.
	quietTurnTime         = 12 * time.Hour
	quietFrom, quietUntil = 22, 8
)

// The paces, as hosts write them.
const (
	Classic = "classic"
	Brisk   = "brisk"
	Live    = "live"
)

// Pace names the game's.
func (t Terms) Pace() string {
	switch {
	case t.Live:
		return Live
	case t.Brisk:
		return Brisk
	}
	return Classic
}

// UsualRefutation is who answers a poll at the game's pace, unless the host chooses.
func (t Terms) UsualRefutation() game.Refutation {
	if t.Pace() == Classic {
		return game.AskHolder
	}
	return game.AutoAnswer
}

func (t *Table) setPace(pace string) error {
	if t.over() {
		return reason.Reason{Kind: reason.GameOver}
	} else if pace != t.Terms.Pace() {
		t.changePace(game.Paced{Brisk: pace == Brisk, Live: pace == Live})
	}
	return nil
}

// changePace also moves polls to the new pace's usual way, if they were in the old one's.
func (t *Table) changePace(pace game.Paced) {
	before := t.Terms
	t.Terms.Brisk, t.Terms.Live, t.Terms.WasLive = pace.Brisk, pace.Live, before.Live || before.WasLive
	if pace.Refutation = t.Play.PublicView().Rules.Refutation; pace.Refutation == before.UsualRefutation() {
		pace.Refutation = t.Terms.UsualRefutation()
	}
	if t.Play.SetPace(pace); before.Live != pace.Live {
		t.newClock()
		t.noteQuestion()
	}
}

// nudging checks a nudge, and returns what carries it out.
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

// orderingShows checks a "show first", and returns what carries it out.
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
// of the awaited players has set, on to the morning.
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
