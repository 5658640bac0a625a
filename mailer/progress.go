package mailer

import (
	"context"
	"fmt"
	"time"

	"github.com/emersion/go-imap/v2"
)

const (
	// maxTries is how many connections may fail on one thing before reading goes past it.
	maxTries = 5
	// retryEvery is how many catch-ups pass between later tries at a withheld mail.
	retryEvery = 5
	// withheldLifetime is how long after its arrival a withheld mail outlives a
	// restart, at the price of reading all later mail again.
	withheldLifetime = 7 * 24 * time.Hour
)

// A countedFailure has been counted against its cause, so that
// trying again cannot go on for ever.
type countedFailure struct{ error }

func (s countedFailure) Unwrap() error { return s.error }

// progress is how far one folder has been read.
type progress struct {
	folder     Folder
	validity   uint32
	position   imap.UID // all mail up to here is handled, withheld, too old or gone
	singlyUpTo imap.UID // a batch that ended here failed, so its mails are fetched singly
	failures   int      // at fetching the mail after position
	ours       []uint32 // handled, and not yet moved

	withheld []listing // listed by the server, but never handed over
	retryIn  int       // catch-ups to go before the next try at them
}

func (p *progress) advanceTo(uid imap.UID) {
	if uid > p.position {
		p.position, p.failures = uid, 0
	}
}

// resumeAfter returns where a new process should start once uid is handled.
func (p *progress) resumeAfter(uid imap.UID) Cursor {
	resume := max(p.position, uid)
	for _, w := range p.withheld {
		if w.uid != uid && time.Since(w.arrived) < withheldLifetime {
			resume = min(resume, w.uid-1)
		}
	}
	return Cursor{p.validity, uint32(resume)}
}

// noteFailedFetch narrows a failure down to one mail, and in the end goes past that.
func (s *scan) noteFailedFetch(ctx context.Context, batch []listing, why error) error {
	if ctx.Err() != nil {
		return why
	}
	last := batch[len(batch)-1]
	if len(batch) > 1 {
		s.at.singlyUpTo = last.uid
	} else if s.at.failures++; s.at.failures == maxTries {
		s.Log.ErrorContext(ctx, "the server will not hand over a mail; going past it, and will try it again",
			"folder", s.mailbox.folder, "uid", last.uid, "arrived", last.arrived, "error", why)
		s.at.withheld = append(s.at.withheld, last)
		s.at.postponeRetry()
		s.at.advanceTo(last.uid)
	}
	return countedFailure{why}
}

// retryWithheld tries the open folder's withheld mails again. As a try may cost
// the connection, the first failure ends the round, and that mail goes last.
func (s *scan) retryWithheld(ctx context.Context) error {
	p := s.at
	for p.retryIsDue() {
		l := p.withheld[0]
		deliveries, err := s.mailbox.fetch(ctx, []listing{l})
		if err != nil {
			p.withheld = append(p.withheld[1:], l)
			p.postponeRetry()
			return countedFailure{fmt.Errorf("trying a withheld mail again: %w", err)}
		}
		if err := s.deliver(ctx, deliveries...); err != nil {
			return err
		}
		p.withheld = p.withheld[1:]
	}
	return nil
}

func (p *progress) retryIsDue() bool { return len(p.withheld) > 0 && p.retryIn == 0 }

func (p *progress) postponeRetry() { p.retryIn = retryEvery }
