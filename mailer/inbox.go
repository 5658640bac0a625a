package mailer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"
)

const (
	defaultPoll = time.Minute
	// Providers drop a longer IDLE without a word.
	longestIdle = 5 * time.Minute

	// Some servers never announce mail that came just as IDLE began. That is
	// likeliest right after other mail, so IDLE starts short and lengthens.
	shortestIdle = 250 * time.Millisecond
	idleGrowth   = 4

	shortestBackoff = 250 * time.Millisecond
	longestBackoff  = 30 * time.Second
	// Losing a connection that outlasted a timeout by this much is routine.
	stableConnection = 10 * time.Second

	// Some providers ban an address after ten failed logins in an hour. These allow six.
	shortestLockout = 15 * time.Second
	lockoutGrowth   = 8
	longestLockout  = 15 * time.Minute
	askMendedEvery  = 500 * time.Millisecond
)

// An Inbox reads the INBOX and the junk folder of an IMAP account. It alters
// nothing unless MoveTo is set.
type Inbox struct {
	Account  Account
	JunkName string           // "" means the folder that the server marks, or one of the usual names
	SkipJunk bool             // read only the INBOX
	MoveTo   string           // optional: a folder for the mail that the Handler calls its own
	Poll     time.Duration    // the longest time between looks; 0 means a minute
	Since    time.Time        // mail that arrived before it is passed over
	Now      func() time.Time // nil means time.Now
	Nudge    <-chan struct{}  // optional: look now
	Log      *slog.Logger     // optional
	// Failed, if set, is told why each time Watch has to reconnect.
	Failed func(context.Context, error)
	// LoginMended, if set, is asked twice a second while Watch waits after a
	// refused login, which it does for up to 15 minutes. True ends the wait.
	LoginMended func(context.Context) bool
}

// ReadOnce connects, hands h all the mail after its cursors, and logs out.
func (in Inbox) ReadOnce(ctx context.Context, h Handler) error {
	r := newReader(in, h)
	for {
		err := r.connected(ctx, (*scan).catchUp)
		if _, bounded := errors.AsType[countedFailure](err); !bounded {
			return err
		}
	}
}

// Watch hands h mail as it arrives, reconnecting after any failure, and returns
// nil when ctx ends. Its only error is an Account that can never work.
func (in Inbox) Watch(ctx context.Context, h Handler) error {
	if err := in.Account.validate(); err != nil {
		return fmt.Errorf("IMAP: %w", err)
	}
	r := newReader(in, h)
	for backoff := shortestBackoff; ctx.Err() == nil; backoff = max(shortestBackoff, min(2*backoff, longestBackoff, r.Poll)) {
		began := time.Now() // not in.Now, which may stand still
		err := r.connected(ctx, (*scan).watch)
		level := slog.LevelWarn
		if time.Since(began) >= stableConnection+in.Account.timeout() {
			level, backoff = slog.LevelInfo, shortestBackoff
		}
		wait, refused := backoff, errors.Is(err, ErrLogin)
		if refused {
			r.lockout = nextLockout(r.lockout)
			wait = r.lockout
		}
		if ctx.Err() == nil {
			r.Log.Log(ctx, level, "reading the inbox stopped; will reconnect", "error", err, "after", wait)
			if in.Failed != nil {
				in.Failed(ctx, err)
			}
		}
		in.pause(ctx, wait, refused)
	}
	return nil
}

func nextLockout(last time.Duration) time.Duration {
	return min(max(last*lockoutGrowth, shortestLockout), longestLockout)
}

func (in Inbox) pause(ctx context.Context, wait time.Duration, refused bool) {
	var ticks <-chan time.Time
	if refused && in.LoginMended != nil {
		ticks = time.Tick(askMendedEvery)
	}
	for over := time.After(wait); ; {
		select {
		case <-ctx.Done():
			return
		case <-over:
			return
		case <-ticks:
			if in.LoginMended(ctx) {
				return
			}
		}
	}
}

// A reader is what an Inbox remembers from one connection to the next.
type reader struct {
	Inbox
	handler      Handler
	inbox, junk  progress
	finder       junkFinder
	junkFailures int           // running
	lockout      time.Duration // the last wait after a refused login; 0 once one has worked
}

func newReader(in Inbox, h Handler) *reader {
	if in.Poll <= 0 {
		in.Poll = defaultPoll
	}
	if in.Now == nil {
		in.Now = time.Now
	}
	in.Since = in.Since.Truncate(time.Second) // as INTERNALDATE is
	in.Log = cmp.Or(in.Log, slog.New(slog.DiscardHandler))
	return &reader{Inbox: in, handler: h, finder: junkFinder{chosen: in.JunkName},
		inbox: progress{folder: InboxFolder}, junk: progress{folder: JunkFolder}}
}

// connected runs work on a new connection, with the INBOX open.
func (r *reader) connected(ctx context.Context, work func(*scan, context.Context) error) error {
	open := openMailbox
	if r.lockout > 0 { // every dial may count toward a ban
		open = dialMailbox
	}
	m, err := open(ctx, r.Account)
	if err != nil {
		return err
	}
	defer m.close(ctx)
	r.lockout = 0
	s := &scan{reader: r, mailbox: m}
	if err := s.openFolder(ctx, &r.inbox, inboxName); err != nil {
		return err
	}
	return work(s, ctx)
}

// watch reads on one connection until something fails.
func (s *scan) watch(ctx context.Context) error {
	var nextPoll time.Time
	idle, lastUID := shortestIdle, s.inbox.position
	for reason := nudged; ; {
		var err error
		switch {
		case reason == announced && time.Now().Before(nextPoll):
			err = s.readAnnounced(ctx)
		case reason == timedOut && time.Now().Before(nextPoll):
			err = s.readArrived(ctx)
		default:
			err = s.catchUp(ctx)
			nextPoll = time.Now().Add(s.Poll)
		}
		if err != nil {
			return err
		}
		s.moveOurs(ctx)
		if s.inbox.position != lastUID {
			idle, lastUID = shortestIdle, s.inbox.position
		}
		timeout := time.Until(nextPoll)
		if s.mailbox.canIdle {
			timeout = min(timeout, idle)
			idle = min(idle*idleGrowth, longestIdle)
		}
		if reason, err = s.mailbox.wait(ctx, timeout, s.Nudge); err != nil {
			return err
		}
	}
}
