// Package work runs the transactions of one database. A mail, a timer, a command
// and a digest are each a Unit of work, which loads what it is about, changes that
// in memory, and saves it together with one letter for each person to be told.
package work

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"casefile/game"
	"casefile/internal/letter"
	"casefile/internal/lobby"
	"casefile/internal/order"
	"casefile/internal/store"
	"casefile/mailer"
	"casefile/parser"
	"casefile/parser/language"
)

// Runner has what all units share.
type Runner struct {
	Store  *store.Store
	Writer *letter.Writer
	// Address is the daemon's own.
	Address mailer.Address
	// Lobby names the host of new games, and who else may start one by mail.
	Lobby lobby.Settings
	Zone  *time.Location
	// Outage is how long the inbox must go unread to count as a fault of ours.
	Outage time.Duration
	Now    func() time.Time
	Log    *slog.Logger
	// Queued, if set, is called after a commit that queued mail.
	Queued func()
	// Serving, if set, reports whether a daemon is running.
	Serving func() bool

	parsers sync.Map // by box, of which the store keeps one a theme
}

// Transact runs each piece of work as a unit of its own, and commits them all at once. A panic is
// returned as an error, so that one bad mail or game stops no other.
func (r *Runner) Transact(ctx context.Context, pieces ...func(*Unit) error) error {
	var letters letterQueue
	err := Safely(func() error {
		return r.Store.Update(ctx, func(tx *store.Tx) error {
			letters = letterQueue{tx: tx, writer: r.Writer}
			if err := tx.NoteTime(r.Now()); err != nil {
				return err
			}
			for _, work := range pieces {
				now := r.Now().In(r.Zone)
				u := &Unit{Runner: r, Tx: tx.Piece(now), At: now}
				if err := work(u); err != nil {
					return err
				}
				if err := u.finish(&letters); err != nil {
					return err
				}
			}
			return letters.flush(0)
		})
	})
	if err == nil && letters.queued > 0 && r.Queued != nil {
		r.Queued()
	}
	return err
}

// Safely turns a panic into an error.
func Safely(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return work()
}

// Parser reads a box's names and some roles' orders. With no box, it knows no names.
func (r *Runner) Parser(box *game.Box, roles order.Role) *parser.Parser {
	made, ok := r.parsers.Load(box)
	if !ok {
		var theme game.Theme
		if box != nil {
			theme = box.Theme()
		}
		made, _ = r.parsers.LoadOrStore(box, parser.New(language.English(), theme, 0))
	}
	return made.(*parser.Parser).For(roles)
}
