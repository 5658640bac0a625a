package referee

import (
	"bytes"
	"context"

	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/mailer"
)

const (
	// largeMail is the size above which reading a mail could exhaust a small machine.
	largeMail = 256 << 10
	// maxDeaths is how often the process may die on one mail. Once could be a power cut.
	maxDeaths = 2
)

func isLarge(delivery mailer.Delivery) bool { return len(delivery.Raw) > largeMail }

// handleLarge records the attempt first, and reads only the header of a mail that keeps killing the process.
func (r *Referee) handleLarge(ctx context.Context, delivery mailer.Delivery) (ours []uint32, err error) {
	attempt, err := store.Get(ctx, r.Store, func(tx *store.Tx) (store.Attempt, error) { return tx.BeginAttempt(fingerprint(delivery.Raw)) })
	if err != nil {
		return nil, err
	}
	a := &arrival{delivery: delivery}
	if attempt.Deaths >= maxDeaths {
		a.deadly = reason.Reason{Kind: reason.DiedReading, Count: attempt.Deaths}
	}
	end := attempt.Finish
	if ours, err = r.handle(ctx, a); err != nil {
		end = attempt.Withdraw
	}
	if err := end(); err != nil {
		r.Log.Warn("cannot remove the record of reading a large mail", "error", err)
	}
	return ours, err
}

// headerOf is a mail's header, or as much of it as is safe to read.
func headerOf(raw []byte) []byte {
	header, _, _ := bytes.Cut(raw[:min(len(raw), largeMail)], []byte("\r\n\r\n"))
	return append(bytes.Clone(header), "\r\n\r\n"...)
}
