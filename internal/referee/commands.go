package referee

import (
	"context"
	"errors"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
)

// NewGame starts a game, queues its briefings and returns its id.
func (r *Referee) NewGame(ctx context.Context, plan table.Plan) (id string, err error) {
	err = r.transact(ctx, func(x *transaction) error {
		plan.Host = r.HostAddress
		t, err := x.start(plan)
		if err == nil {
			id = t.ID
		}
		return err
	})
	return id, err
}

func (x *transaction) start(plan table.Plan) (*table.Table, error) {
	id := token.NewID()
	if taken, err := x.tx.HasGame(id); err != nil {
		return nil, err
	} else if taken {
		return x.start(plan)
	}
	t, err := table.Start(id, plan, x.Address.Email, x.now)
	if err != nil {
		return nil, Refused{err}
	}
	x.tables = append(x.tables, t)
	return t, nil
}

// Do carries out a host's action on a game. It returns the id of the game that
// results, which is a new one after a rematch.
func (r *Referee) Do(ctx context.Context, id string, order game.Order) (result string, err error) {
	err = r.transact(ctx, func(x *transaction) error {
		t, err := x.table(id)
		if err == nil {
			t, err = x.do(t, order)
		}
		if err == nil {
			result = t.ID
		}
		return err
	})
	return result, err
}

func (x *transaction) do(t *table.Table, order game.Order) (*table.Table, error) {
	if order.Verb != game.Rematch {
		return t, t.Do(order)
	}
	plan, err := t.RematchPlan()
	if err != nil {
		return nil, err
	}
	next, err := x.start(plan)
	if err == nil {
		t.Rematch = next.ID
	}
	return next, err
}

// NewLeague makes a league, and writes to its keeper and its manager.
func (r *Referee) NewLeague(ctx context.Context, plan league.Plan) (l *league.League, err error) {
	err = r.transact(ctx, func(x *transaction) error {
		if taken, err := x.tx.League(plan.Name); err == nil {
			return reason.Reason{Kind: reason.LeagueExists, Name: taken.Name}
		} else if !errors.Is(err, store.ErrNotFound) {
			return err
		}
		if l, err = league.Found(plan, r.Address.Email, x.now); err != nil {
			return Refused{err}
		}
		x.leagues = append(x.leagues, l)
		return nil
	})
	return l, err
}

// ChangeLeague makes a change to a league, with all the mail that follows from it.
func (r *Referee) ChangeLeague(ctx context.Context, name string, change func(*league.League) error) error {
	return r.transact(ctx, func(x *transaction) error {
		l, err := x.league(name)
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
