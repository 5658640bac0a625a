// Package refusal decides what becomes of a letter that was refused, by the SMTP
// server or in a bounce.
//
// A refusal for good fails the letter, and one for now has it retried for five
// days. But the letter is excused, and so kept whatever was said, while our own
// account may be at fault. Words can be forged and addresses do die, so
// every excuse runs out.
package refusal

import (
	"errors"
	"time"

	"casefile/internal/store"
)

const (
	firstRetry, slowestRetry = time.Minute, 4 * time.Hour
	// A letter that bounced goes again more slowly, as each try uses the quota and might arrive.
	firstResend, slowestResend = time.Hour, 8 * time.Hour

	giveUpAfter = 5 * 24 * time.Hour
	// passing is how long a letter may be put off before that means anything: greylisting is over by then.
	passing = time.Hour
)

// Event is one refusal of one letter.
type Event struct {
	Letter int64
	At     time.Time
	Why    string
	// ForNow and MayBeOurs are what its words say.
	ForNow, MayBeOurs bool
	Bounce            bool
	// Host and Own are the host's address and ours. They may get mail while our account is barred from the world.
	Host, Own string
	// Outage is how late a retry may be before the delay counts as our own.
	Outage time.Duration
}

// Lapsed reports whether a letter was given up because its address puts everything off.
func Lapsed(l store.Letter) bool { return l.Failed && l.PutOffFor >= giveUpAfter }

// Record keeps the letter for another try, or gives it up.
func Record(tx *store.Tx, e Event) error {
	r, err := tx.Refusal(e.Letter)
	if err != nil || r.Dropped || r.Failed || r.Queued && r.RetryAt.After(e.At) { // one try is refused only once
		return err
	}
	waited, err := e.waited(tx, r)
	if err != nil {
		return err
	}
	if r.At, r.Trouble, r.Bounced = e.At, e.Why, e.Bounce; !e.Bounce {
		r.Attempts++
	}
	run, err := joinRun(tx, &r, e)
	if err != nil {
		return err
	}
	if r.Excused = run.excuses(r, e.MayBeOurs); e.ForNow && (!r.Excused || !run.nothingArrives) {
		r.PutOffFor += waited
	}
	if err := errors.Join(tx.SaveRefusal(r), run.takeBackFailures(tx)); err != nil {
		return err
	}
	switch {
	case r.Excused, e.ForNow && r.PutOffFor < giveUpAfter:
		if err := tx.KeepLetter(r.ID, nextTry(r, e.At)); !errors.Is(err, store.ErrNotFound) {
			return err
		}
	case e.ForNow: // the letters behind it have waited for the same address
		return errors.Join(tx.MarkFailed(r.ID, e.At, e.Why), tx.FailWaiting(r.To, e.At, r.PutOffFor, e.Why))
	}
	return tx.MarkFailed(r.ID, e.At, e.Why)
}

// waited is how much longer the recipient has now put a letter off. The time
// before its first refusal is ours, and so is a retry that we made late.
func (e Event) waited(tx *store.Tx, r store.Refusal) (time.Duration, error) {
	switch {
	case r.At.IsZero(): // an address that has used up its five days does not get them again
		before, err := tx.PutOffBefore(r.Letter)
		return min(before, giveUpAfter-passing), err
	case r.RetryAt.IsZero(): // the host asked for this try
		return 0, nil
	case e.At.Sub(r.RetryAt) > e.Outage:
		return max(r.RetryAt.Sub(r.At), 0), nil
	}
	return max(e.At.Sub(r.At), 0), nil
}

func nextTry(r store.Refusal, now time.Time) time.Time {
	first, slowest := firstRetry, slowestRetry
	if r.Bounced {
		first, slowest = firstResend, slowestResend
	}
	return now.Add(min(first<<min(max(r.Attempts-1, 0), 10), slowest))
}
