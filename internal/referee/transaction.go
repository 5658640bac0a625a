package referee

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"casefile/internal/league"
	"casefile/internal/lobby"
	"casefile/internal/notice"
	"casefile/internal/store"
	"casefile/internal/table"
)

// transaction is one piece of work. Whatever it changes and all the mail that
// follows commit together, or not at all.
type transaction struct {
	*Referee
	tx          *store.Tx
	now         time.Time
	tables      []*table.Table
	leagues     []*league.League
	invitations []*lobby.Invitation
	digests     []notice.Notice
	// allowance is whether the sender of the mail in hand may be answered.
	allowance allowance
	cause     cause
}

// transact runs each piece of work afresh, and commits them all at once.
func (r *Referee) transact(ctx context.Context, pieces ...func(*transaction) error) error {
	var letters letterQueue
	err := r.Store.Update(ctx, func(tx *store.Tx) error {
		letters = letterQueue{tx: tx, writer: r.Writer}
		for _, work := range pieces {
			x := &transaction{Referee: r, tx: tx, now: r.Now().In(r.Zone)}
			if err := work(x); err != nil {
				return err
			}
			if err := x.finish(&letters); err != nil {
				return err
			}
		}
		return letters.flush(0)
	})
	if err == nil && letters.queued > 0 && r.Queued != nil {
		r.Queued()
	}
	return err
}

// safely turns a panic into an error, so that one bad mail or game stops no other.
func safely(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return work()
}

// table loads a game, once a transaction.
func (x *transaction) table(id string) (*table.Table, error) {
	if t := x.loadedTable(id); t != nil {
		return t, nil
	}
	record, err := x.tx.Game(id)
	if err != nil {
		return nil, err
	}
	t := table.Open(record, x.Address.Email, x.now)
	x.tables = append(x.tables, t)
	return t, nil
}

func (x *transaction) loadedTable(id string) *table.Table {
	if at := slices.IndexFunc(x.tables, func(t *table.Table) bool { return t.ID == id }); at >= 0 {
		return x.tables[at]
	}
	return nil
}

// league loads a league, once a transaction.
func (x *transaction) league(name string) (*league.League, error) {
	for _, l := range x.leagues {
		if strings.EqualFold(l.Name, name) {
			return l, nil
		}
	}
	record, err := x.tx.League(name)
	if err != nil {
		return nil, err
	}
	l := league.Open(record, x.Address.Email, x.now)
	x.leagues = append(x.leagues, l)
	return l, nil
}

// loadAllOf loads the running games and the leagues that an address is in.
func (x *transaction) loadAllOf(address string) error {
	ids, gamesErr := x.tx.RunningGamesOf(address)
	names, leaguesErr := x.tx.LeaguesOf(address)
	errs := []error{gamesErr, leaguesErr}
	for _, id := range ids {
		_, err := x.table(id)
		errs = append(errs, err)
	}
	for _, name := range names {
		_, err := x.league(name)
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// discard forgets every change that has not been saved.
func (x *transaction) discard() { x.tables, x.leagues, x.invitations = nil, nil, nil }

// finish saves every table and league, and queues their letters.
func (x *transaction) finish(letters *letterQueue) error {
	x.renameSeats()
	if err := errors.Join(x.advanceLeagues(), x.advanceLobby()); err != nil {
		return err
	}
	if err := x.useChosenNames(); err != nil {
		return err
	}
	notices, err := x.toSend()
	if err != nil {
		return err
	}
	notice.MarkTold(notices...)
	var errs []error
	for _, l := range x.leagues { // before the loaded games are saved, or those would be renamed twice
		errs = append(errs, x.tx.RenameTeams(l.Name, l.Outcome().Renamed))
	}
	for _, t := range x.tables {
		errs = append(errs, x.tx.SaveGame(t.Game))
	}
	for _, l := range x.leagues {
		errs = append(errs, x.tx.SaveLeague(l.State))
	}
	for _, i := range x.invitations {
		errs = append(errs, x.tx.SaveInvitation(i))
	}
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("save: %w", err)
	}
	for _, n := range notices {
		if err := x.post(letters, n); err != nil {
			return err
		}
	}
	return nil
}

// advanceLeagues hands finished games to their leagues, and starts those that are ready.
func (x *transaction) advanceLeagues() error {
	for _, t := range x.tables {
		if t.League == "" || !t.Ended() && !t.Outcome().BeganEarly {
			continue
		}
		l, err := x.league(t.League)
		if err != nil {
			return err
		}
		if t.Ended() {
			l.Finish(t)
		} else {
			l.Night = league.Night{}
		}
	}
	for _, l := range x.leagues {
		if plan, ok := l.NextGame(); ok {
			t, err := x.start(plan)
			if err != nil {
				return err
			}
			l.Began(t)
		}
	}
	return nil
}
