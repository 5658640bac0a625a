package referee

import (
	"context"
	"errors"
	"slices"
	"time"

	"casefile/internal/store"
)

// readAtPrecision saves a commit on most looks at the inbox.
const readAtPrecision = time.Minute

// CaughtUp runs the timers that were due by asOf, now that all the mail that
// had arrived by then has been read (D6).
func (r *Referee) CaughtUp(ctx context.Context, asOf time.Time) error {
	if err := r.tellPutBack(ctx); err != nil {
		return err
	}
	restored, err := r.noteRead(ctx, asOf)
	for err == nil {
		var due []store.Timer
		due, err = store.Get(ctx, r.Store, func(tx *store.Tx) ([]store.Timer, error) { return tx.Timers(asOf, 1) })
		if len(due) == 0 {
			break
		}
		err = r.runTimer(ctx, due[0], asOf, restored)
	}
	return err
}

// noteRead returns when the inbox was last read after an outage or a jump of the clock.
func (r *Referee) noteRead(ctx context.Context, asOf time.Time) (restored time.Time, err error) {
	self, err := store.Get(ctx, r.Store, (*store.Tx).Installation)
	if err != nil || asOf.Sub(self.ReadAt).Abs() < readAtPrecision {
		return self.RestoredAt, err
	}
	if !self.ReadAt.IsZero() && asOf.Sub(self.ReadAt) > r.Outage {
		self.RestoredAt = asOf
	}
	self.ReadAt = asOf
	return self.RestoredAt, r.Store.Update(ctx, func(tx *store.Tx) error {
		return errors.Join(tx.SaveInstallation(self), tx.SetTrouble(store.Reading, store.Trouble{}))
	})
}

// runTimer runs one timer. One that fails is put off, so that it holds up no other.
func (r *Referee) runTimer(ctx context.Context, timer store.Timer, asOf, restored time.Time) error {
	err := safely(func() error {
		return r.transact(ctx, func(x *transaction) error { return x.runTimer(timer, asOf, restored) })
	})
	if err == nil || store.Unavailable(err) {
		return err
	}
	r.Log.Error("a deadline could not be run", "game", timer.Game, "league", timer.League, "error", err)
	return r.Store.Update(ctx, func(tx *store.Tx) error { return tx.Snooze(timer, later(asOf, r.Now()).Add(time.Minute)) })
}

func (x *transaction) runTimer(timer store.Timer, asOf, restored time.Time) error {
	x.now = later(x.now, asOf.In(x.Zone)) // or a clock that steps back would run it again
	if timer.Proposal != "" {
		return x.endHold(timer.Proposal)
	}
	if timer.Invitation != "" {
		return x.tickInvitation(timer, asOf)
	}
	if timer.League != "" {
		return x.tickLeague(timer, asOf)
	}
	t, err := x.table(timer.Game)
	if err != nil {
		return err
	}
	if deferred, err := x.deferIfUnsent(timer, t.Awaited(), t.Terms.Grace); deferred || err != nil {
		return err
	}
	if seat := t.Seat(t.Play.Waiting().Seat); seat != nil {
		if deferred, err := x.deferForHolds(timer, asOf, seat.Token); deferred {
			return err
		}
	}
	t.Tick(asOf, restored)
	return nil
}

func (x *transaction) tickLeague(timer store.Timer, asOf time.Time) error {
	l, err := x.league(timer.League)
	if err != nil {
		return err
	}
	if deferred, err := x.deferIfUnsent(timer, l.Awaited(), l.FillTime); deferred || err != nil {
		return err
	}
	var tokens []string
	for _, address := range l.Awaited() {
		tokens = append(tokens, l.Person(address).Token)
	}
	if deferred, err := x.deferForHolds(timer, asOf, tokens...); deferred {
		return err
	}
	delays := map[string]time.Duration{}
	for address, queued := range l.UntimedQuestions() {
		if delays[address], err = x.tx.SendingDelay(address, l.Name, queued); err != nil {
			return err
		}
	}
	l.MakeUpFor(delays)
	l.Tick(asOf)
	return nil
}

// deferIfUnsent puts a timer off while mail to the awaited people is stuck in our
// outbox: it may be the very refusal that they need.
func (x *transaction) deferIfUnsent(timer store.Timer, awaited []string, scale time.Duration) (deferred bool, err error) {
	for _, address := range awaited {
		if unsent, err := x.tx.HasUnsent(address); unsent || err != nil {
			x.discard()
			return true, errors.Join(err, x.tx.Snooze(timer, x.now.Add(min(max(scale/4, time.Second/4), 5*time.Minute))))
		}
	}
	return false, nil
}

func later(a, b time.Time) time.Time { return slices.MaxFunc([]time.Time{a, b}, time.Time.Compare) }
