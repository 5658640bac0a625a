// Package tick runs every timer: those of games, leagues, invitations and questions.
package tick

import (
	"context"
	"errors"
	"slices"
	"time"

	"casefile/internal/lobby"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/store"
	"casefile/internal/work"
)

// readAtPrecision saves a commit on most looks at the inbox.
const readAtPrecision = time.Minute

// Run runs the timers that were due by asOf, now that all the mail that had arrived by then has been read.
func Run(ctx context.Context, r *work.Runner, asOf time.Time) error {
	restored, err := noteRead(ctx, r, asOf)
	for err == nil {
		var due store.Due
		if due, err = store.Get(ctx, r.Store, func(tx *store.Tx) (store.Due, error) { return tx.NextDue(asOf) }); err != nil {
			break
		}
		err = r.Transact(ctx, func(u *work.Unit) error { return tick{u, due, asOf, restored}.run() })
		if err != nil && !store.Unavailable(err) { // it is put off, so that it holds up no other
			r.Log.Error("a deadline could not be run", string(due.Kind), due.ID, "error", err)
			err = r.Store.Update(ctx, func(tx *store.Tx) error { return tx.Snooze(due, later(asOf, r.Now()).Add(time.Minute)) })
		}
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

// noteRead returns when the inbox was last read after an outage or a jump of the clock.
func noteRead(ctx context.Context, r *work.Runner, asOf time.Time) (restored time.Time, err error) {
	self, err := store.Get(ctx, r.Store, (*store.Tx).Installation)
	if err != nil || asOf.Sub(self.ReadAt).Abs() < readAtPrecision {
		return self.RestoredAt, err
	}
	err = r.Transact(ctx, func(u *work.Unit) error {
		if self, err = u.Tx.Installation(); !self.ReadAt.IsZero() && asOf.Sub(self.ReadAt) > r.Outage { // afresh, in case the clock has been put right
			self.RestoredAt = asOf
		}
		return errors.Join(err, u.Tx.SetReadAt(asOf, self.RestoredAt), u.Tx.SetTrouble(store.Reading, store.Trouble{}))
	})
	return self.RestoredAt, err
}

// tick is one record's timers being run.
type tick struct {
	*work.Unit
	due            store.Due
	asOf, restored time.Time
}

func (t tick) run() error {
	t.At = later(t.At, t.asOf.In(t.Zone)) // or a clock that steps back would run it again
	return map[store.TimerKind]func() error{store.GameTimer: t.game, store.LeagueTimer: t.league,
		store.InvitationTimer: t.invitation, store.QuestionTimer: t.question}[t.due.Kind]()
}

func (t tick) question() error {
	q, err := t.Tx.Question(t.due.ID)
	if err != nil {
		return err
	}
	if q.Kind == question.Move { // a yes that one party has given lapses too
		q.State = question.Open
	}
	q.Close(question.Dropped)
	q.Due = time.Time{}
	return nil
}

func (t tick) game() error {
	g, err := t.Table(t.due.ID)
	if err != nil {
		return err
	}
	if waits, err := t.waitsForOutbox(g.Awaited(), g.Terms.Grace); waits || err != nil {
		return err
	}
	g.Tick(t.asOf, t.restored)
	return nil
}

func (t tick) league() error {
	l, err := t.League(t.due.ID)
	if err != nil {
		return err
	}
	if waits, err := t.waitsForOutbox(l.Awaited(), l.FillTime); waits || err != nil {
		return err
	}
	delays := map[*people.Person]time.Duration{}
	for p, queued := range l.UntimedQuestions() {
		if delays[p], err = t.Tx.SendingDelay(p.Address, l.Name, queued); err != nil {
			return err
		}
	}
	l.MakeUpFor(delays)
	l.Tick(t.asOf)
	return nil
}

func (t tick) invitation() error {
	i, err := t.Invitation(t.due.ID)
	if err != nil {
		return err
	}
	if waits, err := t.waitsForOutbox(i.Awaited(), lobby.AnswerTime); waits || err != nil {
		return err
	}
	var longest time.Duration // that an invitation spent in our outbox, which its guest gets back
	for _, p := range i.Awaited() {
		delay, err := t.Tx.SendingDelay(p.Address, "", i.Due.Add(-lobby.AnswerTime))
		if err != nil {
			return err
		}
		longest = max(longest, delay)
	}
	i.Due = i.Due.Add(longest)
	return t.Advance(i, t.asOf)
}

// waitsForOutbox puts the timers off while mail to the awaited people is stuck in our
// outbox: it may be the very refusal that they need.
func (t tick) waitsForOutbox(awaited []*people.Person, scale time.Duration) (bool, error) {
	for _, p := range awaited {
		if unsent, err := t.Tx.HasUnsent(p.Address); unsent || err != nil {
			t.Discard()
			return true, errors.Join(err, t.Tx.Snooze(t.due, t.At.Add(min(max(scale/4, time.Second/4), 5*time.Minute))))
		}
	}
	return false, nil
}

func later(a, b time.Time) time.Time { return slices.MaxFunc([]time.Time{a, b}, time.Time.Compare) }
