// Package outbox sends the letters that transactions have queued, and retries.
//
// Sending is at least once: a letter is marked only after the server has taken
// it, and a retry sends the same bytes, so a double has the same Message-ID.
//
// A refused letter holds up only its recipient's mail, and package refusal
// decides what becomes of it. Trouble with the connection or the account is
// nobody's fault: all mail is kept, for as long as it takes. When not all of it
// can go, games take turns, and within each the people with a question waiting
// go first. Each person's letters go in the order in which they were queued, unless
// some are of a game that has used its share of the day's limit.
package outbox

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"time"

	"casefile/internal/reason"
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
	// Outage is how late a retry may be before the delay counts as our own.
	Outage time.Duration
	Now    func() time.Time
	Log    *slog.Logger

	connections []*connection
	dialer      dialer
	lastUsed    time.Time
	pending     []attempt // not yet recorded
}

// Run sends until ctx ends. wake must fire from time to time while any mail is queued.
func (o *Outbox) Run(ctx context.Context, wake <-chan struct{}) {
	defer o.Close()
	for wait := (backoff{}); ctx.Err() == nil; {
		if err := o.Flush(ctx); err != nil && ctx.Err() == nil {
			pause := wait.after(err)
			o.Log.Warn("cannot send just now; the mail is kept", "retry_in", pause, "error", err)
			o.waitOut(ctx, pause)
			continue
		}
		if wait = (backoff{}); o.Now().Sub(o.lastUsed).Abs() > keepOpen {
			o.Close()
		}
		select {
		case <-ctx.Done():
		case <-wake:
		case <-time.After(keepOpen):
		}
	}
}

// backoff is the latest wait after each kind of failure. They are kept apart, so
// that a dropped connection does not make refused logins quick again.
type backoff struct{ login, account, outage time.Duration }

func (b *backoff) after(err error) time.Duration {
	switch {
	case errors.Is(err, mailer.ErrLogin): // about ten in an hour get an address banned, and IMAP's count too
		b.login = min(max(15*b.login, 2*time.Minute), 30*time.Minute)
		return b.login
	case mailer.FaultOf(err) == mailer.AccountTrouble:
		b.account = min(max(2*b.account, 10*time.Second), 15*time.Minute)
		return b.account
	}
	b.outage = min(max(2*b.outage, 250*time.Millisecond), 15*time.Second)
	return b.outage
}

// waitOut waits for a backoff to pass, or for the trouble to be cleared, as it
// is by a changed password or `casefile outbox retry`.
func (o *Outbox) waitOut(ctx context.Context, pause time.Duration) {
	recorded := func() bool {
		trouble, err := store.Get(ctx, o.Store, func(tx *store.Tx) (store.Trouble, error) { return tx.Trouble(store.Sending) })
		return err != nil || trouble.Why != ""
	}
	var ticks <-chan time.Time
	if recorded() { // else the database itself is the trouble
		ticks = time.Tick(lookEvery)
	}
	for over := time.After(pause); ; {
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
	if next.letters, err = tx.DueLetters(o.Now(), batchSize, false); err != nil || next.letters == nil {
		return next, err
	}
	today, dayErr := o.budget(tx, o.DailyLimit, 24*time.Hour)
	now, err := o.budget(tx, o.PerMinute, time.Minute)
	if err := errors.Join(dayErr, err); err != nil {
		return next, err
	}
	if today == 0 {
		next.letters, next.trouble = nil, store.Trouble{Paused: true, Why: reason.Reason{Kind: reason.DailyLimit, Limit: o.DailyLimit}.Error()}
		return next, nil
	}
	if due := len(next.letters); !next.before.Paused && due <= now && due <= today-mostReserved(o.DailyLimit) {
		return next, nil
	}
	q, err := o.readQuota(tx, today)
	if err != nil {
		return next, err
	}
	due, err := tx.DueLetters(o.Now(), math.MaxInt, true)
	if next.letters = q.share(due, batchSize); next.letters == nil && due != nil {
		next.trouble = store.Trouble{Paused: true, Why: reason.Reason{Kind: reason.ShareUsed, Name: due[0].Source().Name(), Limit: o.DailyLimit}.Error()}
	}
	next.letters = next.letters[:min(len(next.letters), now)]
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
