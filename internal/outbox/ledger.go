package outbox

import (
	"context"
	"errors"
	"time"

	"casefile/internal/store"
	"casefile/mailer"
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
}

// ledger records attempts beside the sending of more.
type ledger struct {
	*Outbox
	attempts chan attempt
	closed   chan error
}

// openLedger calls halt if the database fails.
func (o *Outbox) openLedger(ctx context.Context, halt func()) *ledger {
	l := &ledger{Outbox: o, attempts: make(chan attempt, unrecorded), closed: make(chan error)}
	go func() {
		var err error
		for first := range l.attempts {
			pile := []attempt{first}
			if err != nil { // a locked database is waited for once, not once a letter
				pile = l.gather(pile)
			}
			if failure := l.record(context.WithoutCancel(ctx), pile); failure != nil {
				err = failure
				halt()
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

func (l *ledger) gather(pile []attempt) []attempt {
	for range len(l.attempts) {
		pile = append(pile, <-l.attempts)
	}
	return pile
}

// record commits some attempts, and all that pile up while it waits for the database.
func (l *ledger) record(ctx context.Context, pile []attempt) error {
	failed := false
	err := l.Store.Update(ctx, func(tx *store.Tx) error {
		var errs []error
		for _, a := range l.gather(pile) {
			switch {
			case a.refusal == nil:
				errs = append(errs, tx.MarkSent(a.letter.ID, a.at))
			case mailer.FaultOf(a.refusal) == mailer.Deferred && a.at.Sub(a.letter.QueuedAt) < giveUpAfter:
				wait := min(firstRetry<<min(a.letter.Attempts, 10), slowest)
				l.Log.Warn("a letter was put off", "to", a.letter.To, "retry_in", wait, "error", a.refusal)
				errs = append(errs, tx.Postpone(a.letter.ID, a.at.Add(wait), a.refusal.Error()))
			default:
				failed = true
				errs = append(errs, tx.MarkFailed(a.letter.ID, a.at, a.refusal.Error()))
			}
		}
		return errors.Join(errs...)
	})
	if err != nil || !failed {
		return err
	}
	return l.Failed(ctx)
}
