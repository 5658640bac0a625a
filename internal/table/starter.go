package table

import (
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/question"
	"casefile/internal/reason"
)

// A starter who has paused is asked once a week whether to go on. After so many letters with no answer, any player may resume.
const (
	pauseAskEvery = 7 * 24 * time.Hour
	pauseAsks     = 2
)

// MaySteer reports whether a seat has any of the starter's orders.
func (t *Table) MaySteer(seat *Seat) bool {
	return seat.Number == t.Terms.Starter || t.PauseAsks > pauseAsks
}

// steering checks a seat's pause, resume, extend, skip or stand-in. Only the public view is consulted.
func (t *Table) steering(seat *Seat, o order.Typed) (func(*Member) Effect, error) {
	public := t.Play.PublicView()
	switch {
	case o.Verb == order.Start || o.Verb == order.Cancel:
		return nil, reason.Reason{Kind: reason.BegunAlready}
	case seat.Number != t.Terms.Starter && (o.Verb != order.Resume || !t.MaySteer(seat)):
		return nil, reason.Reason{Kind: reason.NotTheStarter, Name: string(o.Verb)}
	case public.Over:
		return nil, reason.Reason{Kind: reason.GameOver}
	case o.Verb == order.Skip || o.Verb == order.StandIn:
		hurry, err := t.hurrying(seat, o)
		return func(*Member) Effect {
			hurry()
			return Progress
		}, err
	case o.Verb == order.Pause && public.Halt == game.ByHost:
		return nil, reason.Reason{Kind: reason.PausedAlready}
	case o.Verb == order.Resume && public.Halt == "":
		return nil, reason.Reason{Kind: reason.NotPaused}
	case o.Verb == order.Resume && public.Halt == game.ByHost && !PausedByStarter(public.Log):
		return nil, reason.Reason{Kind: reason.HostsPause}
	case o.Verb == order.Extend && t.refuseExtension(o) != nil:
		return nil, t.refuseExtension(o)
	}
	return func(*Member) Effect {
		if now := t.Play.PublicView(); now.Over || o.Verb != order.Extend && now.Halt != public.Halt {
			return Nothing // an earlier order in the same mail has seen to it
		}
		steered := game.Steered{Seat: seat.Number, Verb: o.Verb}
		if o.Verb == order.Extend {
			steered.By = o.Length.String()
		}
		if t.Play.Steer(steered); t.do(o) != nil {
			return Nothing
		}
		if t.settle(false); o.Verb == order.Pause {
			t.KeepPaused()
		}
		return Aside
	}, nil
}

// KeepPaused is the starter's word that their pause is to last. They are asked again in a week.
func (t *Table) KeepPaused() { t.PauseAt, t.PauseAsks = t.Now.Add(pauseAskEvery), 0 }

func (t *Table) askAboutPause() {
	if t.PauseAsks++; t.PauseAsks > pauseAsks {
		t.Play.LeavePauseOpen()
		return
	}
	t.PauseAt = t.Now.Add(pauseAskEvery)
	q := question.New(question.Pause, t.Topic(question.Seat, t.Terms.Starter), nil, question.Content{Orders: order.Of(order.Resume)}, t.Now)
	q.Due = time.Time{} // it lasts as long as the pause
	t.TellSeat(t.Seat(t.Terms.Starter), Answer{Question: q, Alone: true})
}

// endPauseOf resumes a game that its starter paused, as they leave it. No other player could.
func (t *Table) endPauseOf(seat *Seat) {
	if seat.Number != t.Terms.Starter || t.over() {
		return
	}
	if public := t.Play.PublicView(); public.Halt == game.ByHost && PausedByStarter(public.Log) {
		t.Play.Steer(game.Steered{Seat: seat.Number, Verb: order.Resume})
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
