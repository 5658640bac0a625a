package table

import (
	"time"

	"casefile/game"
	"casefile/internal/reason"
)

const (
	// timeoutsForStandIn is how many timeouts running bring in a bot (D3).
	timeoutsForStandIn = 2
	// lastChance is the host's time to mend an address that has put our mail off for days.
	lastChance = 12 * time.Hour
)

// newClock gives the open question its whole time, from when it is sent (D1).
func (t *Table) newClock() {
	t.Clock = Clock{Serial: t.Clock.Serial}
	t.outcome.Reminding = false
	t.resetClock(t.Terms.TurnTime)
}

// resetClock stops the clock with wait to run. The next letter with the question starts it.
func (t *Table) resetClock(wait time.Duration) {
	t.Clock.Serial++
	t.Clock.Wait, t.Clock.Due = wait, time.Time{}
	t.outcome.Reasked = true
}

// isBeforeStart reports whether the game is dealt, but waits for its set start (L10).
// Until then nothing is asked, so no clock runs, and every turn's order is a plan.
func (t *Table) isBeforeStart() bool { return !t.Terms.OpensAt.IsZero() }

// open ends that wait.
func (t *Table) open() {
	t.Terms.OpensAt, t.Terms.OpenedAt = time.Time{}, t.now
	t.resetClock(t.Clock.Wait)
}

// Due is the deadline to quote. An unsent question's will be no earlier.
func (t *Table) Due() time.Time {
	if t.Clock.Due.IsZero() {
		return t.afterQuietHours(t.now.Add(t.Clock.Wait))
	}
	return t.afterQuietHours(t.Clock.Due)
}

// TimeLeft is the least time before the open question is answered for its seat.
func (t *Table) TimeLeft() time.Duration {
	if t.Clock.Reminded {
		return t.Due().Sub(t.now)
	}
	return t.Due().Sub(t.now) + t.Terms.Grace
}

func (t *Table) pause(why game.Halt) error {
	if err := t.Play.Pause(why); err != nil {
		return asReason(err, reason.Reason{Kind: reason.PausedAlready})
	}
	t.resetClock(max(t.Due().Sub(t.now), 0))
	return nil
}

func (t *Table) resume() error {
	if err := t.Play.Resume(); err != nil {
		return asReason(err, reason.Reason{Kind: reason.NotPaused})
	}
	t.resetClock(t.Clock.Wait)
	t.settle(false)
	return nil
}

func (t *Table) extend(by time.Duration) {
	if t.Clock.Due.IsZero() {
		t.Clock.Wait += by
	} else {
		t.Clock.Due = t.Due().Add(by)
	}
}

// Awaited lists the addresses whose answer the game waits for.
func (t *Table) Awaited() []string {
	var addresses []string
	if seat := t.Seat(t.asked.Seat); seat != nil {
		for _, member := range reachable(seat) {
			addresses = append(addresses, member.Address)
		}
	}
	return addresses
}

// StopWaiting is for a question that was put off for days, and reached nobody in
// its seat. No reminder would arrive either, so one short wait brings the stand-in (D3).
func (t *Table) StopWaiting() {
	seat := t.Seat(t.asked.Seat)
	if seat == nil || t.Clock.Due.IsZero() {
		return
	}
	seat.Timeouts, t.Clock.Reminded = max(seat.Timeouts, timeoutsForStandIn-1), true
	if soon := t.now.Add(lastChance); soon.Before(t.Clock.Due) {
		t.Clock.Due = soon
	}
}

// Tick runs what was due by asOf, the time up to which the inbox has been read
// (D6). restored is when the daemon last came back from a long outage.
func (t *Table) Tick(asOf, restored time.Time) {
	passed := func(at time.Time) bool { return !at.IsZero() && !at.After(asOf) }
	for _, seat := range t.Seats {
		if passed(seat.Pacing.TellAt) {
			t.tellNow()
		}
		if passed(seat.AwayUntil) {
			if seat.AwayUntil = (time.Time{}); !t.over() {
				t.handOver(seat, game.Person, game.Return)
				t.unpark()
			}
		}
	}
	if passed(t.Terms.OpensAt) {
		t.open()
	}
	if passed(t.Clock.Due) {
		t.waitForMorning()
	}
	switch {
	case !passed(t.Clock.Due):
	case !t.Clock.Reminded:
		t.remind()
	case t.Clock.Due.Before(restored) && !t.Clock.Forgiven:
		// The grace ran out while nobody could have had an answer from us, or the clock jumped.
		t.Clock.Due, t.Clock.Forgiven = t.now.Add(t.Terms.Grace), true
	default:
		t.timeOut()
	}
	t.advance()
}

func (t *Table) remind() {
	t.resetClock(t.Terms.Grace)
	t.Clock.Reminded, t.outcome.Reminding = true, true
}

func (t *Table) timeOut() {
	seat, private := t.Seat(t.asked.Seat), t.asked.For == game.ForConfirmation
	t.Play.TimeOut()
	if t.settle(true); private { // counting it would tell the table of the accusation
		if accusedTwice(t.Play.View(seat.Number)) { // the turn's own time has gone too
			t.timeOut()
		}
		return
	}
	if !seat.Pacing.HasTimedOut {
		seat.Pacing.HasTimedOut, t.outcome.Alerts = true, append(t.outcome.Alerts, Alert{Seat: seat.Number})
	}
	if seat.Timeouts++; seat.Timeouts >= timeoutsForStandIn && !t.over() {
		t.handOver(seat, game.StandIn, game.Silence)
	}
}
