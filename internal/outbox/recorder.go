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
	// the connections go on while a batch of orders holds the database.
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

// recordAll records attempts until the channel is closed. It calls halt if the database fails.
func (o *Outbox) recordAll(ctx context.Context, attempts <-chan attempt, halt func()) (err error) {
	for first := range attempts {
		// After a failure the rest wait for the next Flush, rather than each for the database.
		if o.pending = append(o.pending, first); err == nil {
			if err = o.record(context.WithoutCancel(ctx), attempts); err != nil {
				halt()
			}
		}
	}
	return err
}

// record commits the pending attempts, and any more that pile up while it waits
// for the database. Until that works they stay pending and nothing else is
// sent, or a full disk would send the same letters again and again.
func (o *Outbox) record(ctx context.Context, more <-chan attempt) error {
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
				errs = append(errs, tx.MarkFailed(a.letter.ID, a.at, a.refusal.Error()))
			}
		}
		return errors.Join(errs...)
	})
	if err == nil {
		o.pending = nil
	}
	return err
}
