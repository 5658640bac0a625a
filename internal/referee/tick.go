package referee

import (
	"context"
	"errors"
	"time"

	"casefile/internal/store"
)

// readAtPrecision saves a commit on most looks at the inbox.
const readAtPrecision = time.Minute

// CaughtUp runs the timers that were due by asOf, now that all the mail that
// had arrived by then has been read (D6).
func (r *Referee) CaughtUp(ctx context.Context, asOf time.Time) error {
	restored, err := r.noteRead(ctx, asOf)
	for err == nil {
		var due []store.Timer
		due, err = store.Get(ctx, r.Store, func(tx *store.Tx) ([]store.Timer, error) { return tx.Timers(asOf, 1) })
		if len(due) == 0 {
			break
		}
		err = r.ring(ctx, due[0], asOf, restored)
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

// ring runs one timer. One that fails is put off, so that it holds up no other.
func (r *Referee) ring(ctx context.Context, timer store.Timer, asOf, restored time.Time) error {
	err := safely(func() error {
		return r.transact(ctx, func(d *desk) error { return d.ring(timer, asOf, restored) })
	})
	if err == nil || store.Unavailable(err) {
		return err
	}
	r.Log.Error("a deadline could not be run", "game", timer.Game, "league", timer.League, "error", err)
	return r.Store.Update(ctx, func(tx *store.Tx) error { return tx.Snooze(timer, later(asOf, r.Now()).Add(time.Minute)) })
}

func (d *desk) ring(timer store.Timer, asOf, restored time.Time) error {
	d.now = later(d.now, asOf.In(d.Zone)) // or a clock that steps back would ring it again
	if timer.League != "" {
		l, err := d.league(timer.League)
		if err != nil {
			return err
		}
		return d.unlessUnsent(timer, l.Awaited(), l.FillTime, func() error {
			err := l.MakeUpFor(func(address string, queued time.Time) (time.Duration, error) {
				return d.tx.SendingDelay(address, l.Name, queued)
			})
			l.Tick(asOf)
			return err
		})
	}
	t, err := d.table(timer.Game)
	if err != nil {
		return err
	}
	return d.unlessUnsent(timer, t.Awaited(), t.Terms.Grace, func() error { t.Tick(asOf, restored); return nil })
}

// unlessUnsent holds a timer while mail to the awaited people is stuck in our
// outbox: it may be the very refusal that they need.
func (d *desk) unlessUnsent(timer store.Timer, awaited []string, scale time.Duration, tick func() error) error {
	for _, address := range awaited {
		if unsent, err := d.tx.HasUnsent(address); unsent || err != nil {
			d.discard()
			return errors.Join(err, d.tx.Snooze(timer, d.now.Add(min(max(scale/4, time.Second/4), 5*time.Minute))))
		}
	}
	return tick()
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
