package outbox

import (
	"context"
	"errors"
	"time"

	"casefile/internal/store"
)

const (
	firstRetry  = time.Minute
	slowest     = 4 * time.Hour
	giveUpAfter = 5 * 24 * time.Hour
	// unrecorded bounds the letters that a crash can make us send again. It lets
	// the lanes go on while a batch of orders holds the database.
	unrecorded = 200
)

// attempt is what the server said to one letter.
type attempt struct {
	letter  store.Letter
	at      time.Time
	refusal error
	// putOff is set if the refusal was for now, and this letter's alone.
	putOff bool
}

// ledger records attempts beside the sending of more.
type ledger struct {
	attempts chan attempt
	closed   chan error
}

// openLedger calls halt if the database fails.
func (o *Outbox) openLedger(ctx context.Context, halt func()) *ledger {
	l := &ledger{attempts: make(chan attempt, unrecorded), closed: make(chan error)}
	go func() {
		var err error
		for first := range l.attempts {
			// After a failure the rest wait for the next Flush, rather than each for the database.
			if o.pending = append(o.pending, first); err == nil {
				if err = o.record(context.WithoutCancel(ctx), l.attempts); err != nil {
					halt()
				}
			}
		}
		l.closed <- err
	}()
	return l
}

// close waits until every attempt has been recorded.
func (l *ledger) close() error {
	close(l.attempts)
	return <-l.closed
}

// record commits the pending attempts, and any more that pile up while it waits
// for the database. Until that works they stay pending and nothing else is
// sent, or a full disk would send the same letters again and again.
func (o *Outbox) record(ctx context.Context, more <-chan attempt) error {
	failed := false
	err := o.Store.Update(ctx, func(tx *store.Tx) error {
		for range len(more) {
			o.pending = append(o.pending, <-more)
		}
		var errs []error
		for _, a := range o.pending {
			switch {
			case a.refusal == nil:
				errs = append(errs, tx.MarkSent(a.letter.ID, a.at))
			case a.putOff && a.at.Sub(a.letter.QueuedAt) < giveUpAfter:
				wait := min(firstRetry<<min(a.letter.Attempts, 10), slowest)
				o.Log.Warn("a letter was put off", "to", a.letter.To, "retry_in", wait, "error", a.refusal)
				errs = append(errs, tx.Postpone(a.letter.ID, a.at.Add(wait), a.refusal.Error()))
			default:
				failed = true
				errs = append(errs, tx.MarkFailed(a.letter.ID, a.at, a.refusal.Error()))
			}
		}
		return errors.Join(errs...)
	})
	if err != nil {
		return err
	}
	if o.pending = nil; failed {
		return o.Failed(ctx)
	}
	return nil
}
