// Package store holds all SQL, and the stored form of events and themes.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/mattn/go-sqlite3"

	"casefile/internal/people"
	"casefile/internal/question"
)

// ErrNotFound means that no row has the name asked for.
var ErrNotFound = errors.New("not found")

// lockWait is how long one call waits for another process's lock.
const lockWait = 10 * time.Second

// Store is one SQLite file. Several processes may have it open.
type Store struct {
	writer, reader *sql.DB
	boxes          *boxCache
}

// Upgrade is called with a database's older format, while nothing else can write to it. It calls upgrade if that may be changed.
type Upgrade func(format int, upgrade func() error) error

// Open opens the database at path, and makes it if there is none. With no Upgrade, an older one is simply upgraded.
func Open(ctx context.Context, path string, now time.Time, older Upgrade) (*Store, error) {
	s, err := open(ctx, path, now, older)
	if needsToWrite(err) { // SQLite's own words would be about a side file, and may say that it is missing
		return nil, fmt.Errorf("open the database %s: it must be a file that this user can write, in a folder likewise; "+
			"from a read-only disk, copy it with `casefile backup` (%w)", path, err)
	} else if err != nil {
		return nil, fmt.Errorf("open the database %s: %w", path, err)
	}
	return s, nil
}

func open(ctx context.Context, path string, now time.Time, older Upgrade) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// SQLite gives its side files the mode of the database, which holds every hand.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	} else if !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	dsn := (&url.URL{Scheme: "file", Path: path}).String() + fmt.Sprintf("?_busy_timeout=%d&_stmt_cache_size=64", lockWait.Milliseconds())
	s := &Store{boxes: &boxCache{}}
	if s.reader, err = sql.Open("sqlite3", dsn+"&_query_only=on"); err != nil {
		return nil, err
	}
	if s.writer, err = sql.Open("sqlite3", dsn+"&_synchronous=FULL&_foreign_keys=on&_txlock=immediate"); err != nil {
		return nil, errors.Join(err, s.reader.Close())
	}
	s.writer.SetMaxOpenConns(1)
	if err := s.prepare(ctx, now, older); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.reader.Close(), s.writer.Close()) }

// Tx is one transaction, or one piece of it. It keeps the context that it was begun with.
type Tx struct {
	ctx   context.Context
	tx    *sql.Tx
	boxes *boxCache
	now   time.Time

	people    map[people.ID]loaded[people.Person]
	questions map[string]loaded[question.Question]
}

// Piece begins a piece of work at a time. It has loaded nothing, and its caller must Flush it.
func (t *Tx) Piece(now time.Time) *Tx {
	return &Tx{ctx: t.ctx, tx: t.tx, boxes: t.boxes, now: now,
		people: map[people.ID]loaded[people.Person]{}, questions: map[string]loaded[question.Question]{}}
}

// Flush saves the people and the questions that have changed.
func (t *Tx) Flush() (err error) {
	for id, p := range t.people {
		if p.changed() {
			err, t.people[id] = errors.Join(err, t.savePerson(p.now, p.was)), loaded[people.Person]{p.now, *p.now}
		}
	}
	for id, q := range t.questions {
		if q.changed() {
			err, t.questions[id] = errors.Join(err, t.saveQuestion(q.now)), loaded[question.Question]{q.now, *q.now}
		}
	}
	return err
}

// Rehearse runs work on what has been saved so far, and then undoes all that it did.
func (t *Tx) Rehearse(work func(*Tx) error) error {
	if err := t.exec(`SAVEPOINT rehearsal`); err != nil {
		return err
	}
	why := work(t.Piece(t.now))
	return cmp.Or(t.exec(`ROLLBACK TO rehearsal; RELEASE rehearsal`), why)
}

// Update runs work in a transaction, and commits if it returns nil.
func (s *Store) Update(ctx context.Context, work func(*Tx) error) error {
	return s.transact(ctx, s.writer, work)
}

// Read runs work on a consistent snapshot, without holding up writers.
func (s *Store) Read(ctx context.Context, work func(*Tx) error) error {
	return s.transact(ctx, s.reader, work)
}

// Get returns what one query finds on a snapshot.
func Get[T any](ctx context.Context, s *Store, query func(*Tx) (T, error)) (found T, err error) {
	err = s.Read(ctx, func(tx *Tx) error {
		found, err = query(tx)
		return err
	})
	return found, err
}

func (s *Store) transact(ctx context.Context, db *sql.DB, work func(*Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it has nothing to do after a commit
	// The transaction already ends with ctx. Watching it again would cost the driver a goroutine a row.
	whole := (&Tx{ctx: context.WithoutCancel(ctx), tx: tx, boxes: s.boxes}).Piece(time.Time{})
	if err := work(whole); err != nil {
		return err
	}
	if err := whole.Flush(); err != nil {
		return err
	}
	return tx.Commit()
}

// Locked reports whether err says that another connection held a lock for too long.
func Locked(err error) bool {
	failure, ok := errors.AsType[sqlite3.Error](err)
	return ok && failure.Code == sqlite3.ErrBusy
}

// Unavailable reports whether err says that the database cannot be used just
// now, so that the same work may succeed later.
func Unavailable(err error) bool {
	if failure, ok := errors.AsType[sqlite3.Error](err); ok {
		return failure.Code != sqlite3.ErrConstraint && failure.Code != sqlite3.ErrTooBig
	}
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, sql.ErrTxDone)
}
