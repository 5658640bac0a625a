// Package referee runs every game and league in one database. A mail, a timer, a
// command and a digest each get a transaction, which loads what they are about,
// changes it, and saves it together with one letter for each person to be told.
package referee

import (
	"log/slog"
	"time"

	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/table/rules"
	"casefile/mailer"
)

// Referee has what all transactions share.
type Referee struct {
	Store  *store.Store
	Writer *letter.Writer
	// Address is the daemon's own, and HostAddress that of the person who hosts new games.
	Address     mailer.Address
	HostAddress string
	// OpenTo is who else may start a game by mail (T1), and Games has the defaults for its rules.
	OpenTo []string
	Games  rules.Choices
	// Mailbox names the inbox whose cursor is kept.
	Mailbox string
	// AuthServer, if set, must vouch for the sender of every order.
	AuthServer string
	Zone       *time.Location
	// Outage is how long the inbox must go unread to count as a fault of ours (D6).
	Outage time.Duration
	Now    func() time.Time
	Log    *slog.Logger
	// Queued, if set, is called after a commit that queued mail.
	Queued func()
	// Serving, if set, reports whether a daemon is running.
	Serving func() bool

	parsers parsers
}
