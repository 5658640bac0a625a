package referee

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"casefile/internal/league"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/table"
)

// desk is the work of one transaction. Whatever it changes and all the mail
// that follows commit together, or not at all.
type desk struct {
	*Referee
	tx      *store.Tx
	now     time.Time
	tables  []*table.Table
	leagues []*league.League
	digests []letter.Notice
	// allowance is whether the sender of the mail in hand may be answered.
	allowance allowance
	press     *press
}

// transact runs the steps in one transaction, each at a fresh desk.
func (r *Referee) transact(ctx context.Context, steps ...func(*desk) error) error {
	var p press
	err := r.Store.Update(ctx, func(tx *store.Tx) error {
		p.tx = tx
		for _, work := range steps {
			d := &desk{Referee: r, tx: tx, now: r.Now().In(r.Zone), press: &p}
			if err := work(d); err != nil {
				return err
			}
			if err := d.clear(); err != nil {
				return err
			}
		}
		return p.queueUntil(0)
	})
	if err == nil && p.queued > 0 && r.Queued != nil {
		r.Queued()
	}
	return err
}

// table loads a game, once a transaction.
func (d *desk) table(id string) (*table.Table, error) {
	for _, t := range d.tables {
		if t.ID == id {
			return t, nil
		}
	}
	record, err := d.tx.Game(id)
	if err != nil {
		return nil, err
	}
	t := table.Open(record, d.Address.Email, d.now)
	d.tables = append(d.tables, t)
	return t, nil
}

// league loads a league, once a transaction.
func (d *desk) league(name string) (*league.League, error) {
	for _, l := range d.leagues {
		if strings.EqualFold(l.Name, name) {
			return l, nil
		}
	}
	record, err := d.tx.League(name)
	if err != nil {
		return nil, err
	}
	l := league.Open(record, d.Address.Email, d.now)
	d.leagues = append(d.leagues, l)
	return l, nil
}

// discard forgets every change that has not been saved.
func (d *desk) discard() { d.tables, d.leagues = nil, nil }

// clear saves every table and league, and queues their letters.
func (d *desk) clear() error {
	if err := d.turnLeagues(); err != nil {
		return err
	}
	notices, silent := d.digests, d.allowance == usedUp
	if silent {
		notices = nil
	}
	var errs []error
	for _, t := range d.tables {
		notices = append(notices, t.Notices(silent)...)
		errs = append(errs, d.tx.SaveGame(t.Game))
	}
	for _, l := range d.leagues {
		for _, notice := range l.Notices(silent) {
			notices = merge(notices, notice)
		}
		errs = append(errs, d.tx.SaveLeague(l.League))
	}
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("save: %w", err)
	}
	// The sender is the one who is waiting.
	if i := slices.IndexFunc(notices, func(n letter.Notice) bool { return n.Answer.Direct }); i > 0 {
		notices = slices.Concat(notices[i:i+1], notices[:i], notices[i+1:])
	}
	for _, notice := range notices {
		notice.Answer.LastToday = notice.Answer.Direct && d.allowance == lastOne
		if err := d.queue(notice); err != nil {
			return err
		}
	}
	return nil
}

// turnLeagues hands finished games to their leagues, and starts those that are ready.
func (d *desk) turnLeagues() error {
	for _, t := range d.tables {
		if t.League != "" && t.Ended() {
			l, err := d.league(t.League)
			if err != nil {
				return err
			}
			l.Finish(t)
		}
	}
	for _, l := range d.leagues {
		if plan, ok := l.Kickoff(); ok {
			t, err := d.start(plan)
			if err != nil {
				return err
			}
			l.Began(t)
		}
	}
	return nil
}
