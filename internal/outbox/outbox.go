// Package outbox sends the letters that transactions have queued, and retries.
//
// Sending is at least once: a letter is marked only after the server has taken
// it, and a retry sends the same bytes, so a double has the same Message-ID.
//
// A recipient that is refused for now is retried with backoff for five days,
// and holds up nobody else. One that is refused for good fails at once. Trouble
// with the connection or the account is nobody's fault: all mail is kept, for
// as long as it takes.
package outbox

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"casefile/internal/store"
	"casefile/mailer"
)

const (
	batchSize = 50
	// lookEvery is how soon mail queued by another process is noticed.
	lookEvery   = 400 * time.Millisecond
	firstRetry  = time.Minute
	slowest     = 4 * time.Hour
	giveUpAfter = 5 * 24 * time.Hour
	// keepOpen saves a login when the next letter follows soon.
	keepOpen = 20 * time.Second
)

// Outbox sends one database's mail. One goroutine uses it at a time.
type Outbox struct {
	Store   *store.Store
	Account mailer.Account
	From    string
	// DailyLimit is the most letters in any 24 hours, or zero for no limit.
	DailyLimit int
	Now        func() time.Time
	Log        *slog.Logger
	// Failed is called after a letter has been given up.
	Failed func(context.Context) error

	sender   *mailer.Sender
	lastUsed time.Time
}

// Run sends until ctx ends, and looks at once whenever wake fires.
func (o *Outbox) Run(ctx context.Context, wake <-chan struct{}) {
	defer o.Close()
	var backoff time.Duration
	for {
		pause, early := lookEvery, wake
		err := o.Flush(ctx)
		if ctx.Err() != nil {
			return
		}
		if err == nil {
			backoff = 0
		} else {
			backoff = nextBackoff(backoff, err)
			pause, early = backoff, nil
			o.Log.Warn("cannot send just now; the mail is kept", "retry_in", backoff, "error", err)
		}
		if o.Now().Sub(o.lastUsed) > keepOpen {
			o.Close()
		}
		select {
		case <-ctx.Done():
			return
		case <-early:
		case <-time.After(pause):
		}
	}
}

func nextBackoff(last time.Duration, err error) time.Duration {
	if mailer.FaultOf(err) == mailer.AccountTrouble { // providers lock out a client that keeps trying
		return min(max(2*last, 10*time.Second), 15*time.Minute)
	}
	return min(max(2*last, 250*time.Millisecond), 15*time.Second)
}

// Flush sends all that is due and that the daily limit allows.
func (o *Outbox) Flush(ctx context.Context) error {
	for {
		due, err := store.Get(ctx, o.Store, o.due)
		if err != nil || len(due) == 0 {
			return err
		}
		for _, letter := range due {
			sent, err := o.attempt(ctx, letter)
			if err != nil {
				return err
			}
			if !sent {
				break // what is due has changed
			}
		}
	}
}

func (o *Outbox) due(tx *store.Tx) ([]store.Letter, error) {
	due, err := tx.DueLetters(o.Now(), batchSize)
	if err != nil || len(due) == 0 || o.DailyLimit == 0 {
		return due, err
	}
	sent, err := tx.SentSince(o.Now().Add(-24 * time.Hour))
	return due[:min(len(due), max(o.DailyLimit-sent, 0))], err
}

func (o *Outbox) attempt(ctx context.Context, letter store.Letter) (sent bool, err error) {
	refusal := o.send(ctx, letter)
	// What the server has said must be recorded even during a shutdown.
	record := func(change func(*store.Tx) error) error { return o.Store.Update(context.WithoutCancel(ctx), change) }
	now, fault := o.Now(), mailer.FaultOf(refusal)
	switch {
	case refusal == nil:
		return true, record(func(tx *store.Tx) error { return tx.MarkSent(letter.ID, now) })
	case fault == mailer.Deferred && now.Sub(letter.QueuedAt) < giveUpAfter:
		wait := min(firstRetry<<min(letter.Attempts, 10), slowest)
		o.Log.Warn("a letter was put off", "to", letter.To, "retry_in", wait, "error", refusal)
		return false, record(func(tx *store.Tx) error { return tx.Postpone(letter.ID, now.Add(wait), refusal.Error()) })
	case fault == mailer.Deferred, fault == mailer.Rejected:
		if err := record(func(tx *store.Tx) error { return tx.MarkFailed(letter.ID, now, refusal.Error()) }); err != nil {
			return false, err
		}
		return false, o.Failed(ctx)
	}
	o.Close()
	return false, fmt.Errorf("send through %s: %w", o.Account.Server, refusal)
}

func (o *Outbox) send(ctx context.Context, letter store.Letter) error {
	o.lastUsed = o.Now()
	if o.sender != nil {
		err := o.sender.Send(ctx, o.From, letter.To, letter.Raw)
		if err == nil || mailer.FaultOf(err) != mailer.Transient {
			return err
		}
		o.Close() // the server may simply have dropped an idle connection
	}
	_, domain, _ := strings.Cut(o.From, "@")
	sender, err := mailer.Dial(ctx, o.Account, domain)
	if err != nil {
		return err
	}
	o.sender = sender
	return sender.Send(ctx, o.From, letter.To, letter.Raw)
}

// Close hangs up, if there is a connection.
func (o *Outbox) Close() {
	if o.sender != nil {
		_ = o.sender.Close() // the mail was taken or not already
		o.sender = nil
	}
}
