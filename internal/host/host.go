// Package host is the referee's desk. It works out who sent a mail, opens the
// transaction, passes the orders to the right table, and queues one letter for
// each person who is to be told something.
package host

import (
	"context"
	"log/slog"
	"time"

	"casefile/game"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
)

// Host runs every game in one database.
type Host struct {
	Store  *store.Store
	Writer *letter.Writer
	// Address is the daemon's own, and HostAddress that of the person who hosts new games.
	Address     mailer.Address
	HostAddress string
	// Mailbox names the inbox whose cursor is kept.
	Mailbox string
	// AuthServer, if set, must vouch for the sender of every order.
	AuthServer string
	Zone       *time.Location
	Now        func() time.Time
	Log        *slog.Logger
	// Queued, if set, is called after a commit that queued mail.
	Queued func()
}

// NewGame starts a game, queues its briefings and returns its id.
func (h *Host) NewGame(ctx context.Context, plan table.Plan) (id string, err error) {
	err = h.transact(ctx, func(d *desk) error {
		plan.Host = h.HostAddress
		t, err := d.start(plan)
		if err == nil {
			id = t.ID
		}
		return err
	})
	return id, err
}

func (d *desk) start(plan table.Plan) (*table.Table, error) {
	id := token.NewID()
	if taken, err := d.tx.HasGame(id); err != nil {
		return nil, err
	} else if taken {
		return d.start(plan)
	}
	t, err := table.Start(id, plan, d.Address.Email, d.now)
	if err != nil {
		return nil, Refused{err}
	}
	d.tables = append(d.tables, t)
	return t, nil
}

// Do carries out a host's action on a game.
func (h *Host) Do(ctx context.Context, id string, order game.Order) error {
	return h.transact(ctx, func(d *desk) error {
		t, err := d.table(id)
		if err != nil {
			return err
		}
		return t.Do(order)
	})
}

// Refused marks an error as a fault in what was asked for.
type Refused struct{ Err error }

func (r Refused) Error() string { return r.Err.Error() }

// Unwrap returns the fault.
func (r Refused) Unwrap() error { return r.Err }
