package work

import (
	"context"
	"errors"

	"casefile/internal/league"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/table"
)

// NewGame starts a game, queues its briefings and returns its id.
func (r *Runner) NewGame(ctx context.Context, plan table.Plan) (id string, err error) {
	plan.Host = r.Lobby.Host
	err = r.Transact(ctx, func(u *Unit) error {
		t, err := u.Start(plan)
		if err == nil {
			id = t.ID
		}
		return err
	})
	return id, err
}

// NewLeague makes a league, and writes to its keeper and its manager.
func (r *Runner) NewLeague(ctx context.Context, plan league.Plan) (l *league.League, err error) {
	err = r.Transact(ctx, func(u *Unit) error {
		if taken, err := u.Tx.League(plan.Name); err == nil {
			return reason.Reason{Kind: reason.LeagueExists, Name: taken.Name}
		} else if !errors.Is(err, store.ErrNotFound) {
			return err
		}
		if l, err = league.Found(plan, u.Site()); err != nil {
			return Refused{err}
		}
		u.Leagues = append(u.Leagues, l)
		return nil
	})
	return l, err
}

// ChangeLeague makes a change to a league, with all the mail that follows from it.
func (r *Runner) ChangeLeague(ctx context.Context, name string, change func(*league.League) error) error {
	return r.Transact(ctx, inLeague(name, change))
}

// TryOnLeague runs a change to a league, and then undoes it.
func (r *Runner) TryOnLeague(ctx context.Context, name string, change func(*league.League) error) error {
	return r.Transact(ctx, func(u *Unit) error { return u.Rehearse(inLeague(name, change)) })
}

func inLeague(name string, change func(*league.League) error) func(*Unit) error {
	return func(u *Unit) error {
		l, err := u.League(name)
		if err != nil {
			return err
		}
		return change(l)
	}
}

// Refused marks an error as a fault in what was asked for.
type Refused struct{ Err error }

func (r Refused) Error() string { return r.Err.Error() }

// Unwrap returns the fault.
func (r Refused) Unwrap() error { return r.Err }
