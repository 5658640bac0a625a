package mailer

import (
	"context"
	"time"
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
	// CaughtUp reports that all mail that had arrived by asOf, in either folder,
	// has been handled. It is called once a Poll, and after every Nudge.
	CaughtUp(ctx context.Context, asOf time.Time) error
}
