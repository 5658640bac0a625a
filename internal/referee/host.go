// Package host is the referee's desk. It works out who sent a mail, opens the
// transaction, passes the orders to the right table, and queues one letter for
// each person who is to be told something.
package referee

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
)

// Host runs every game in one database.
type Referee struct {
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
	// Outage is how long the inbox must go unread to count as a fault of ours (D6).
	Outage time.Duration
	Now    func() time.Time
	Log    *slog.Logger
	// Queued, if set, is called after a commit that queued mail.
	Queued func()

	parsers parsers
}

// NewGame starts a game, queues its briefings and returns its id.
func (r *Referee) NewGame(ctx context.Context, plan table.Plan) (id string, err error) {
	err = r.transact(ctx, func(d *desk) error {
		plan.Host = r.HostAddress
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

// Do carries out a host's action on a game. It returns the id of the game that
// results, which is a new one after a rematch.
func (r *Referee) Do(ctx context.Context, id string, order game.Order) (result string, err error) {
	err = r.transact(ctx, func(d *desk) error {
		t, err := d.table(id)
		if err == nil {
			t, err = d.do(t, order)
		}
		if err == nil {
			result = t.ID
		}
		return err
	})
	return result, err
}

func (d *desk) do(t *table.Table, order game.Order) (*table.Table, error) {
	if order.Verb != game.Rematch {
		return t, t.Do(order)
	}
	plan, err := t.RematchPlan()
	if err != nil {
		return nil, err
	}
	next, err := d.start(plan)
	if err == nil {
		t.Rematch = next.ID
	}
	return next, err
}

// NewLeague makes a league, and writes to its keeper and its manager.
func (r *Referee) NewLeague(ctx context.Context, plan league.Plan) (l *league.League, err error) {
	err = r.transact(ctx, func(d *desk) error {
		if taken, err := d.tx.League(plan.Name); err == nil {
			return fmt.Errorf("there is a league called %s already", taken.Name)
		} else if !errors.Is(err, store.ErrNotFound) {
			return err
		}
		if l, err = league.Found(plan, r.Address.Email, d.now); err != nil {
			return Refused{err}
		}
		d.leagues = append(d.leagues, l)
		return nil
	})
	return l, err
}

// ChangeLeague makes a change to a league, with all the mail that follows from it.
func (r *Referee) ChangeLeague(ctx context.Context, name string, change func(*league.League) error) error {
	return r.transact(ctx, func(d *desk) error {
		l, err := d.league(name)
		if err != nil {
			return err
		}
		return change(l)
	})
}

// Refused marks an error as a fault in what was asked for.
type Refused struct{ Err error }

func (r Refused) Error() string { return r.Err.Error() }

// Unwrap returns the fault.
func (r Refused) Unwrap() error { return r.Err }
