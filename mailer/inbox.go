package mailer

import (
	"cmp"
	"context"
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
	soundConnection = 10 * time.Second
)

// A Folder is one of the two places where mail is looked for.
type Folder int

// The folders.
const (
	InboxFolder Folder = iota
	JunkFolder
)

// A Cursor is a place in a folder: a UID, and the UIDVALIDITY that it is good for.
type Cursor struct{ Validity, UID uint32 }

// A Delivery is one mail as the server holds it.
type Delivery struct {
	Folder   Folder
	UID      uint32
	Cursor   Cursor    // where to resume once this mail is handled
	Arrived  time.Time // by the server's clock (INTERNALDATE)
	Raw      []byte
	TooLarge bool // over MaxSize: Raw holds only the header
}

// A Handler takes the mail of an Inbox and remembers how far it got. Its
// methods are called from one goroutine. A mail can be offered again, as when
// UIDVALIDITY changes, and the Handler must know it by its bytes.
type Handler interface {
	// Cursor returns that of the last delivery committed from a folder.
	Cursor(ctx context.Context, folder Folder) (Cursor, error)
	// Handle takes one or more mails of one folder, in UID order, and returns
	// the UIDs of those that were meant for it. After an error the same mails
	// are offered again later.
	Handle(ctx context.Context, batch ...Delivery) (ours []uint32, err error)
	// CaughtUp reports that all mail that had arrived by asOf has been handled.
	CaughtUp(ctx context.Context, asOf time.Time) error
}

// An Inbox reads the INBOX of an IMAP account, and never alters it.
type Inbox struct {
	Account Account
	Poll    time.Duration    // the longest time between looks; 0 means a minute
	Since   time.Time        // mail that arrived before it is never downloaded
	Now     func() time.Time // nil means time.Now
	Nudge   <-chan struct{}  // optional: look now
	Log     *slog.Logger     // optional
}

// ReadOnce connects, hands h all the mail after its cursor, and logs out.
func (in Inbox) ReadOnce(ctx context.Context, h Handler) error {
	if err := in.Account.validate(); err != nil {
		return fmt.Errorf("IMAP: %w", err)
	}
	s, err := in.withDefaults().open(ctx, h)
	if err != nil {
		return err
	}
	defer s.mailbox.close(ctx)
	return s.catchUp(ctx)
}

// Watch hands h mail as it arrives, reconnecting after any failure, and returns
// nil when ctx ends. Its only error is an Account that can never work.
func (in Inbox) Watch(ctx context.Context, h Handler) error {
	if err := in.Account.validate(); err != nil {
		return fmt.Errorf("IMAP: %w", err)
	}
	in = in.withDefaults()
	for backoff := shortestBackoff; ; backoff = max(shortestBackoff, min(2*backoff, longestBackoff, in.Poll)) {
		began := time.Now() // not in.Now, which may stand still
		err := in.watchConnection(ctx, h)
		level := slog.LevelWarn
		if time.Since(began) >= soundConnection+in.Account.timeout() {
			level, backoff = slog.LevelInfo, shortestBackoff
		}
		if ctx.Err() == nil {
			in.Log.Log(ctx, level, "reading the inbox stopped; will reconnect", "error", err, "after", backoff)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(backoff):
		}
	}
}

func (in Inbox) withDefaults() Inbox {
	if in.Poll <= 0 {
		in.Poll = defaultPoll
	}
	if in.Now == nil {
		in.Now = time.Now
	}
	in.Since = in.Since.Truncate(time.Second) // as INTERNALDATE is
	in.Log = cmp.Or(in.Log, slog.New(slog.DiscardHandler))
	return in
}

// watchConnection reads on one connection until something fails.
func (in Inbox) watchConnection(ctx context.Context, h Handler) error {
	s, err := in.open(ctx, h)
	if err != nil {
		return err
	}
	defer s.mailbox.close(ctx)
	idle, lastUID := shortestIdle, s.position
	for {
		if err := s.catchUp(ctx); err != nil {
			return err
		}
		if s.position != lastUID {
			idle, lastUID = shortestIdle, s.position
		}
		patience := in.Poll
		if s.mailbox.canIdle {
			patience = min(patience, idle)
			idle = min(idle*idleGrowth, longestIdle)
		}
		announced, err := s.mailbox.wait(ctx, patience, in.Nudge)
		if err == nil && announced {
			err = s.readNew(ctx) // ahead of catchUp, which costs a round trip more
		}
		if err != nil {
			return err
		}
	}
}
