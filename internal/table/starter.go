package table

import (
	"slices"

	"casefile/game"
	"casefile/internal/reason"
	"casefile/internal/when"
)

func isStartersOrder(order game.Order) bool {
	return slices.Contains([]game.Verb{game.Pause, game.Resume, game.Extend, game.Start, game.Cancel}, order.Verb)
}

// steering checks a seat's pause, resume or extend. Only the starter may give them
// (T3), and only the public view is consulted.
func (t *Table) steering(seat *Seat, from string, order game.Order) (func(*Member) Effect, error) {
	public := t.Play.PublicView()
	by, err := when.Duration(order.Text)
	switch {
	case order.Verb == game.Start || order.Verb == game.Cancel:
		return nil, reason.Reason{Kind: reason.BegunAlready}
	case seat.Number != t.Terms.Starter:
		return nil, reason.Reason{Kind: reason.NotTheStarter, Name: string(order.Verb)}
	case public.Over:
		return nil, reason.Reason{Kind: reason.GameOver}
	case order.Verb == game.Pause && public.Halt == game.ByHost:
		return nil, reason.Reason{Kind: reason.PausedAlready}
	case order.Verb == game.Resume && public.Halt == "":
		return nil, reason.Reason{Kind: reason.NotPaused}
	case order.Verb == game.Resume && public.Halt == game.ByHost && !PausedByStarter(public.Log) && from != t.Host:
		return nil, reason.Reason{Kind: reason.HostsPause}
	case order.Verb == game.Extend && err != nil:
		return nil, err
	}
	return func(*Member) Effect {
		if now := t.Play.PublicView(); now.Over || order.Verb != game.Extend && now.Halt != public.Halt {
			return Nothing // an earlier order in the same mail has seen to it
		}
		steered := game.Steered{Seat: seat.Number, Verb: order.Verb}
		if order.Verb == game.Extend {
			steered.By = when.Span(by)
		}
		t.Play.Steer(steered)
		if t.do(order) != nil {
			return Nothing
		}
		t.settle(false)
		return Aside
	}, nil
}

// endPauseOf resumes a game that its starter paused, as they leave it. No other player could.
func (t *Table) endPauseOf(seat *Seat) {
	if seat.Number != t.Terms.Starter || t.over() {
		return
	}
	if public := t.Play.PublicView(); public.Halt == game.ByHost && PausedByStarter(public.Log) {
		t.Play.Steer(game.Steered{Seat: seat.Number, Verb: game.Resume})
		_ = t.resume() // it is paused, and not over
	}
}

// PausedByStarter reports whether a game's latest pause was the starter's, which follows a Steered, and not the host's.
func PausedByStarter(log []game.Entry) bool {
	for i, entry := range slices.Backward(log) {
		if _, paused := entry.Fact.(game.Paused); paused {
			_, steered := log[i-1].Fact.(game.Steered)
			return steered
		}
	}
	return false
}
