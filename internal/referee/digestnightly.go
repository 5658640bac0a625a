package referee

import (
	"context"
	"errors"
	"time"

	"casefile/internal/store"
)

// DigestOnce queues the digests that fell due at a time, unless that has been
// done. A night that passed while no daemon ran is made up for when one starts.
func (r *Referee) DigestOnce(ctx context.Context, due time.Time) error {
	done, err := store.Get(ctx, r.Store, (*store.Tx).DigestedAt)
	if err != nil || !done.Before(due) {
		return err
	}
	if err = r.Digest(ctx); store.Unavailable(err) {
		return err
	}
	return errors.Join(err, r.Store.Update(ctx, func(tx *store.Tx) error { return tx.SetDigestedAt(due) }))
}
