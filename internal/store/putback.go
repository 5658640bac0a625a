package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"casefile/internal/table"
)

// PutBack is the latest restore. It is zero if there has been none.
type PutBack struct {
	At time.Time
	// Untold is nil once the inbox has been read again, and everyone has been told.
	Untold *Untold
}

// Untold is what a restore leaves to be done. The names in the tags are the database's format.
type Untold struct {
	Games []string `json:"games"` // those that were running, and those that are Dealt
	// Revealed had ended in the replaced database, so their players know the solution.
	Revealed []string `json:"revealed,omitempty"`
	// Dealt have been started by mail that was read again.
	Dealt   []string `json:"dealt,omitempty"`
	Leagues []string `json:"leagues"`
	// Invitations were open. Each has the number of answers that it still lacked in the replaced database, or 0.
	Invitations map[string]int `json:"invitations,omitempty"`
	// Stopped had sent "stop", as the replaced database knew.
	Stopped []string `json:"stopped"`
	// Unsent was in the backup's outbox, and may never have gone.
	Unsent []Unsent `json:"unsent"`
}

// Unsent is a letter that a restore has taken out of the queue.
type Unsent struct {
	ID   int64  `json:"id"`
	To   string `json:"to"`
	Game string `json:"game"`
}

// PutBack reads it.
func (t *Tx) PutBack() (p PutBack, err error) {
	err = t.one(columns{instant{&p.At}, document[*Untold]{&p.Untold}}, `SELECT put_back_at, untold FROM installation`)
	return p, err
}

// SavePutBack stores it.
func (t *Tx) SavePutBack(p PutBack) error {
	return t.exec(`UPDATE installation SET put_back_at = ?, untold = ?`, when(p.At), document[*Untold]{&p.Untold})
}

// stoppedPeople selects everyone who has sent "stop", and is neither back nor seated afresh.
const stoppedPeople = `SELECT address FROM members WHERE stopped AND NOT replaced
	UNION SELECT person.value ->> 'address' FROM leagues, json_each(body, '$.people') AS person WHERE person.value ->> 'stopped'
	EXCEPT ` + seatedPeople

const seatedPeople = `SELECT address FROM members JOIN games ON id = game WHERE NOT stopped AND NOT replaced AND ` + running

// EndPutBack records that everyone is being told. Of the unsent letters, those go after all for
// which that is no substitute. Proposals are dropped, since their letters may never have gone.
func (t *Tx) EndPutBack(untold Untold) error {
	stopped, err := all(t, single[string], stoppedPeople)
	errs := []error{err, t.exec(`UPDATE installation SET untold = 'null'`), t.exec(`UPDATE proposals SET open = false, body = '{}' WHERE open`)}
	for _, letter := range untold.Unsent {
		if slices.Contains(untold.Games, letter.Game) || slices.Contains(stopped, letter.To) || slices.Contains(untold.Stopped, letter.To) {
			continue
		}
		if err := t.Requeue(letter.ID, time.Time{}); !errors.Is(err, ErrNotFound) {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// ForgetUntoldStop is for somebody who is back before their stop has been carried over.
func (t *Tx) ForgetUntoldStop(address string) error {
	back, err := t.PutBack()
	if back.Untold == nil {
		return err
	}
	back.Untold.Stopped = slices.DeleteFunc(back.Untold.Stopped, func(stopped string) bool { return stopped == address })
	return t.SavePutBack(back)
}

// Addressees lists everyone who has had a letter.
func (t *Tx) Addressees() ([]string, error) {
	return all(t, single[string], `SELECT DISTINCT recipient FROM outbox WHERE recipient <> ''`)
}

// MarkPutBack readies a copy of a backup to take the place of a database, which may be lost or damaged.
func MarkPutBack(ctx context.Context, fresh, replaced string, now time.Time) error {
	var since carriedOver
	// Without it, the mailbox is all that tells of a stop. Restore's caller says that it could not be read.
	_ = ReadCopy(ctx, replaced, since.read)
	s, err := Open(ctx, fresh, now)
	if err != nil {
		return err
	}
	return errors.Join(s.Update(ctx, func(tx *Tx) error { return tx.markPutBack(since, now) }), s.Close())
}

func (t *Tx) markPutBack(since carriedOver, now time.Time) error {
	var untold Untold
	var errs [6]error
	untold.Games, errs[0] = all(t, single[string], `SELECT id FROM games WHERE `+running+` ORDER BY rowid`)
	untold.Leagues, errs[1] = t.LeagueNames()
	untold.Invitations, errs[2] = t.Unanswered()
	untold.Stopped, errs[3] = since.stopsIn(t)
	untold.Unsent, errs[4] = all(t, func(u *Unsent) columns { return columns{&u.ID, &u.To, &u.Game} },
		`SELECT id, recipient, coalesce(game, '') FROM outbox WHERE state = 'queued' AND message_id NOT IN
		 (SELECT value FROM json_each(?) WHERE value NOT NULL) ORDER BY id`, document[[]string]{&since.sent})
	untold.Revealed = slices.DeleteFunc(slices.Clone(untold.Games), func(id string) bool { return !slices.Contains(since.ended, id) })
	for id := range untold.Invitations {
		untold.Invitations[id] = since.unanswered[id]
	}
	var earlier PutBack
	if earlier, errs[5] = t.PutBack(); earlier.Untold != nil { // the backup is of a database that had itself just been restored
		untold.Stopped, untold.Unsent = append(untold.Stopped, earlier.Untold.Stopped...), append(earlier.Untold.Unsent, untold.Unsent...)
		untold.Revealed, untold.Dealt = append(untold.Revealed, earlier.Untold.Revealed...), earlier.Untold.Dealt
	}
	return errors.Join(errors.Join(errs[:]...), t.carryBarsOver(since.bars, untold.Stopped),
		t.exec(`UPDATE outbox SET state = 'dropped' WHERE state = 'queued'`), t.SavePutBack(PutBack{At: now, Untold: &untold}))
}

// carryBarsOver leaves out those who are stopped once the mail has been read again: until then, their earlier answers must count.
func (t *Tx) carryBarsOver(bars, stopped []string) error {
	for _, bar := range bars {
		if slices.ContainsFunc(stopped, func(address string) bool { return hashOf(table.MailboxOf(address)) == bar }) {
			continue
		}
		if err := t.exec(`INSERT OR IGNORE INTO bars VALUES (?)`, bar); err != nil {
			return err
		}
	}
	return nil
}

// ReadCopy runs work on a checked copy of a database, in today's format. The database itself is left as it is.
func ReadCopy(ctx context.Context, path string, work func(*Tx) error) error {
	dir, err := os.MkdirTemp(filepath.Dir(path), ".casefile-copy-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	copied := filepath.Join(dir, "copy.db")
	if err := Copy(ctx, path, copied); err != nil {
		return err
	}
	s, err := Open(ctx, copied, time.Time{})
	if err != nil {
		return err
	}
	return errors.Join(s.Read(ctx, work), s.Close())
}

// Whereabouts gives the address in each place that Forget erases one from: a letter, or a
// position on a seat. It is "" once erased.
func (t *Tx) Whereabouts() (map[string]string, error) {
	type entry struct{ place, address string }
	entries, err := all(t, func(e *entry) columns { return columns{&e.place, &e.address} },
		`SELECT message_id, recipient FROM outbox UNION ALL
		 SELECT format('%s %d %d %d', game, seat, position, replaced), iif(address LIKE '%@forgotten.invalid', '', address) FROM members`)
	addresses := make(map[string]string, len(entries))
	for _, e := range entries {
		addresses[e.place] = e.address
	}
	return addresses, err
}
