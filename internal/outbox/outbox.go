// Package outbox sends the letters that transactions have queued, and retries.
//
// Sending is at least once: a letter is marked only after the server has taken
// it, and a retry sends the same bytes, so a double has the same Message-ID.
//
// A recipient that is refused for now is retried with backoff for five days,
// and holds up nobody else. One that is refused for good fails at once. Trouble
// with the connection or the account is nobody's fault: all mail is kept, for
// as long as it takes, and when sending goes on, people with a question waiting
// go first. Each person's letters always go in the order in which they were queued.
package outbox

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"time"

	"casefile/internal/notice/reason"
	"casefile/internal/store"
	"casefile/mailer"
)

const (
	batchSize = 250
	// longestRun bounds the letters that are sent before the queue is planned afresh.
	longestRun = 5000
	// lookEvery is how soon `casefile outbox retry` is noticed.
	lookEvery = 500 * time.Millisecond
	// keepOpen saves a login when the next letter follows soon.
	keepOpen = 20 * time.Second
)

// Outbox sends one database's mail. One goroutine uses it at a time.
type Outbox struct {
	Store   *store.Store
	Account mailer.Account
	From    string
	// Connections is how many may be open at once; zero means one.
	Connections int
	// DailyLimit and PerMinute cap the letters in any such span; zero means no cap.
	DailyLimit, PerMinute int
	Now                   func() time.Time
	Log                   *slog.Logger

	connections []*connection
	lastUsed    time.Time
	pending     []attempt // not yet recorded
}

// Run sends until ctx ends. wake must fire from time to time while any mail is queued.
func (o *Outbox) Run(ctx context.Context, wake <-chan struct{}) {
	defer o.Close()
	for backoff := time.Duration(0); ctx.Err() == nil; {
		if err := o.Flush(ctx); err != nil && ctx.Err() == nil {
			backoff = nextBackoff(backoff, err)
			o.Log.Warn("cannot send just now; the mail is kept", "retry_in", backoff, "error", err)
			o.waitOut(ctx, backoff)
			continue
		}
		if backoff = 0; o.Now().Sub(o.lastUsed).Abs() > keepOpen {
			o.Close()
		}
		select {
		case <-ctx.Done():
		case <-wake:
		case <-time.After(keepOpen):
		}
	}
}

func nextBackoff(last time.Duration, err error) time.Duration {
	if mailer.FaultOf(err) == mailer.AccountTrouble { // providers lock out a client that keeps trying
		return min(max(2*last, 10*time.Second), 15*time.Minute)
	}
	return min(max(2*last, 250*time.Millisecond), 15*time.Second)
}

// waitOut waits for a backoff to pass, or for `casefile outbox retry` to clear the trouble.
func (o *Outbox) waitOut(ctx context.Context, backoff time.Duration) {
	recorded := func() bool {
		trouble, err := store.Get(ctx, o.Store, func(tx *store.Tx) (store.Trouble, error) { return tx.Trouble(store.Sending) })
		return err != nil || trouble.Why != ""
	}
	var ticks <-chan time.Time
	if recorded() { // else the database itself is the trouble
		ticks = time.Tick(lookEvery)
	}
	for over := time.After(backoff); ; {
		select {
		case <-ctx.Done():
			return
		case <-over:
			return
		case <-ticks:
			if !recorded() {
				return
			}
		}
	}
}

// Flush sends all that is due and that the limits allow.
func (o *Outbox) Flush(ctx context.Context) error {
	if o.pending != nil {
		if err := o.record(ctx, nil); err != nil {
			return err
		}
	}
	for {
		next, err := store.Get(ctx, o.Store, o.plan)
		if err != nil {
			return err
		}
		if len(next.letters) == 0 {
			return o.note(ctx, next.before, next.trouble)
		}
		refusal, err := o.sendAll(ctx, next)
		if err != nil || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
		if refusal != nil {
			refusal = fmt.Errorf("send through %s: %w", o.Account.Server, refusal)
			trouble := store.Trouble{Why: refusal.Error(), Paused: mailer.FaultOf(refusal) == mailer.AccountTrouble}
			return errors.Join(refusal, o.note(ctx, next.before, trouble))
		}
	}
}

// batch is what to send next, and why nothing more can be.
type batch struct {
	letters         []store.Letter
	before, trouble store.Trouble
}

func (o *Outbox) plan(tx *store.Tx) (next batch, err error) {
	if next.before, err = tx.Trouble(store.Sending); err != nil {
		return next, err
	}
	if next.letters, err = tx.DueLetters(o.Now(), batchSize, next.before.Paused); err != nil || next.letters == nil {
		return next, err
	}
	today, dayErr := o.budget(tx, o.DailyLimit, 24*time.Hour)
	now, err := o.budget(tx, o.PerMinute, time.Minute)
	if err := errors.Join(dayErr, err); err != nil {
		return next, err
	}
	if today == 0 {
		next.trouble = store.Trouble{Paused: true, Why: reason.Reason{Kind: reason.DailyLimit, Limit: o.DailyLimit}.Error()}
	}
	if allowed := min(today, now); allowed < len(next.letters) {
		next.letters, err = tx.DueLetters(o.Now(), allowed, true)
	}
	return next, err
}

func (o *Outbox) budget(tx *store.Tx, limit int, span time.Duration) (int, error) {
	if limit == 0 {
		return math.MaxInt, nil
	}
	sent, err := tx.SentSince(o.Now().Add(-span))
	return max(limit-sent, 0), err
}

// note records how sending stands, if that has changed.
func (o *Outbox) note(ctx context.Context, before, now store.Trouble) error {
	if before.Why == now.Why {
		return nil
	}
	now.Since = o.Now()
	return o.Store.Update(ctx, func(tx *store.Tx) error { return tx.SetTrouble(store.Sending, now) })
}

// Close hangs up every connection.
func (o *Outbox) Close() {
	for _, c := range o.connections {
		c.hangUp()
	}
}
