package table

import (
	"cmp"
	"time"

	"casefile/game"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/reason"
	"casefile/internal/when"
)

const (
	// timeoutsForStandIn is how many timeouts running bring in a bot.
	timeoutsForStandIn = 2
	// lastChance is the host's time to mend an address that has put our mail off for days.
	lastChance = 12 * time.Hour
)

// newClock gives the open question its whole time, from when it is sent.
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

// isBeforeStart reports whether the game is dealt, but waits for its set start.
// Until then nothing is asked, so no clock runs, and every turn's order is a plan.
func (t *Table) isBeforeStart() bool { return !t.OpensAt.IsZero() }

// open ends that wait.
func (t *Table) open() {
	t.OpensAt, t.Terms.OpenedAt = time.Time{}, t.Now
	t.resetClock(t.Clock.Wait)
	t.noteQuestion()
	if t.callOffIfEmpty(); t.Play.PublicView().State() == game.StatePlaying {
		t.outcome.StartNews = Begun
	}
}

// Due is the deadline to quote. An unsent question's will be no earlier.
func (t *Table) Due() time.Time {
	if t.Clock.Due.IsZero() {
		return t.afterQuietHours(t.Now.Add(t.Clock.Wait))
	}
	return t.afterQuietHours(t.Clock.Due)
}

func (t *Table) pause(why game.Halt) error {
	if err := t.Play.Pause(why); err != nil {
		return asReason(err, reason.Reason{Kind: reason.PausedAlready})
	}
	t.resetClock(max(t.Due().Sub(t.Now), 0))
	return nil
}

func (t *Table) resume() error {
	if err := t.Play.Resume(); err != nil {
		return asReason(err, reason.Reason{Kind: reason.NotPaused})
	}
	t.PauseAt, t.PauseAsks = time.Time{}, 0
	t.resetClock(t.Clock.Wait)
	t.noteQuestion()
	if !t.isBeforeStart() && !t.Terms.OpenedAt.IsZero() && t.AwaitsFirstMove() { // the set start may have passed in the pause
		t.outcome.StartNews = Begun
	}
	t.settle(false)
	return nil
}

func (t *Table) extend(by time.Duration) {
	if t.hasRivalInCharge() {
		t.LateAt = cmp.Or(t.LateAt, t.Now).Add(by)
	}
	if t.Clock.Due.IsZero() {
		t.Clock.Wait += by
	} else {
		t.Clock.Due = t.Due().Add(by)
	}
}

// Awaited lists the people whose answer the game waits for.
func (t *Table) Awaited() (awaited []*people.Person) {
	if seat := t.Seat(t.asked.Seat); seat != nil {
		for _, member := range seat.Reachable() {
			awaited = append(awaited, member.Person)
		}
	}
	return awaited
}

// StopWaiting is for a question that was put off for days, and reached nobody in
// its seat. No reminder would arrive either, so one short wait brings the stand-in.
func (t *Table) StopWaiting() {
	seat := t.Seat(t.asked.Seat)
	if seat == nil || t.Clock.Due.IsZero() {
		return
	}
	seat.Timeouts, t.Clock.Reminded = max(seat.Timeouts, timeoutsForStandIn-1), true
	if soon := t.Now.Add(lastChance); soon.Before(t.Clock.Due) {
		t.Clock.Due = soon
	}
}

// Tick runs what was due by asOf, the time up to which the inbox has been read.
// restored is when the daemon last came back from a long outage.
func (t *Table) Tick(asOf, restored time.Time) {
	passed := func(at time.Time) bool { return !at.IsZero() && !at.After(asOf) }
	if when.Fire(&t.TellAt, asOf) && !t.over() && t.Clock.Due.IsZero() { // or another letter has since asked the open question
		t.AskAfresh()
	}
	if when.Fire(&t.PauseAt, asOf) && !t.over() {
		t.askAboutPause()
	}
	for _, seat := range t.Seats {
		if when.Fire(&seat.AwayFrom, asOf) && seat.AwayUntil.After(asOf) {
			t.Away(seat, time.Time{}, seat.AwayUntil)
		}
		if when.Fire(&seat.AwayUntil, asOf) && !t.over() && t.control(seat) == game.StandIn {
			t.handOver(seat, game.Person, game.Return)
			t.unpark()
			t.honourAbsence(seat)
		}
	}
	if when.Fire(&t.LateAt, asOf); when.Fire(&t.IdleAt, asOf) {
		t.endEvening()
	}
	if passed(t.OpensAt) {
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
		t.Clock.Due, t.Clock.Forgiven = t.Now.Add(t.Terms.Grace), true
	default:
		t.timeOut()
	}
	t.Advance()
}

func (t *Table) remind() {
	t.resetClock(t.Terms.Grace)
	t.Clock.Reminded, t.outcome.Reminding = true, true
}

func (t *Table) timeOut() {
	seat := t.Seat(t.asked.Seat)
	if t.Accusing() {
		t.Play.TimeOutAccusation()
		seat.Accusation.Close(question.Dropped)
		if t.Accusations == 1 { // the turn has its own time yet, and counting this would tell the table of the accusation
			lateAt := t.LateAt
			t.settle(true)
			t.LateAt = lateAt
			return
		}
	}
	if !seat.HasTimedOut {
		seat.HasTimedOut, t.outcome.Alerts = true, append(t.outcome.Alerts, Alert{Seat: seat.Number})
	}
	t.missTurn(seat)
}

// missTurn settles the open question without its seat.
func (t *Table) missTurn(seat *Seat) {
	t.Play.TimeOut()
	t.settle(true)
	if seat.Timeouts++; seat.Timeouts >= timeoutsForStandIn && !t.over() {
		t.handOver(seat, game.StandIn, game.Silence)
	}
}

// AskAfresh is for a game that has been put back to a backup, or whose letters were held.
// Everyone is sent how it stands, and the open question gets its whole time again.
func (t *Table) AskAfresh() {
	t.newClock()
	t.noteQuestion()
	t.TellHost(Answer{Status: true})
	for _, seat := range t.Seats {
		t.TellSeat(seat, Answer{Status: true})
	}
}

// AskToConfirm puts an accusation to a whole seat. Only the first of a turn earns more time, or a turn could last for ever.
func (t *Table) AskToConfirm(seat *Seat, q *question.Question) {
	seat.Accusation.Close(question.Dropped)
	seat.Accusation = q
	t.TellSeat(seat, Answer{Question: q})
	if !t.asks(seat, game.ForTurn) || t.isBeforeStart() {
		return
	}
	if t.Accusations++; t.Accusations == 1 {
		t.accused = true
		t.newClock()
	}
}

// StartClock is for a question that goes in a letter about several games, whose sending starts no clock.
func (t *Table) StartClock() {
	if t.Clock.Due.IsZero() && !t.Terms.Live {
		t.Clock.Due = t.Now.Add(t.Clock.Wait)
	}
}
