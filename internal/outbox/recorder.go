package outbox

import (
	"context"
	"errors"
	"time"

	"casefile/internal/outbox/refusal"
	"casefile/internal/store"
	"casefile/mailer"
)

// unrecorded bounds the letters that a crash can make us send again. It lets
// the connections go on while a batch of orders holds the database.
const unrecorded = 200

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
			if a.refusal == nil {
				errs = append(errs, tx.MarkSent(a.letter.ID, a.at))
				continue
			}
			o.Log.Warn("a letter was refused", "to", a.letter.To, "for_now", a.putOff, "error", a.refusal)
			errs = append(errs, refusal.Record(tx, refusal.Event{Letter: a.letter.ID, At: a.at, Why: a.refusal.Error(),
				ForNow: a.putOff, MayBeOurs: mailer.FaultOf(a.refusal) == mailer.Unclear, Outage: o.Outage}))
		}
		return errors.Join(errs...)
	})
	if err == nil {
		o.pending = nil
	}
	return err
}
