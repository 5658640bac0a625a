package store

import (
	"context"
	"errors"
	"time"

	"casefile/internal/when"
)

// TimerKind says what a timer belongs to. The values are the database's format.
type TimerKind string

// The kinds.
const (
	GameTimer       TimerKind = "game"
	LeagueTimer     TimerKind = "league"
	InvitationTimer TimerKind = "invitation"
	QuestionTimer   TimerKind = "question"
)

// Due is a record with a timer that has come.
type Due struct {
	Kind TimerKind
	ID   string
}

func (t *Tx) loadTimers(kind TimerKind, id string, timers []when.Timer) error {
	stored, err := all(t, func(timer *when.Timer) columns {
		timer.At = new(time.Time)
		return columns{&timer.Name, instant{timer.At}}
	}, `SELECT name, due_at FROM timers WHERE kind = ? AND subject = ?`, kind, id)
	for _, found := range stored {
		for _, timer := range timers {
			if timer.Name == found.Name {
				*timer.At = *found.At
			}
		}
	}
	return err
}

func (t *Tx) saveTimers(kind TimerKind, id string, timers []when.Timer) (err error) {
	set := []string{}
	for _, timer := range timers {
		if !timer.At.IsZero() {
			set = append(set, timer.Name)
			err = errors.Join(err, t.exec(`INSERT INTO timers VALUES (?1, ?2, ?3, ?4, iif(?5, NULL, ?4), ?6)
				ON CONFLICT DO UPDATE SET due_at = ?4, wake_at = excluded.wake_at, set_at = iif(due_at = ?4, set_at, ?6)`,
				kind, id, timer.Name, millis(*timer.At), timer.Quiet, millis(t.now)))
		}
	}
	return errors.Join(err, t.exec(`DELETE FROM timers WHERE kind = ? AND subject = ? AND name NOT IN (SELECT value FROM json_each(?))`,
		kind, id, document[[]string]{&set}))
}

// NextDue returns the record whose timer came first, or ErrNotFound if none has come by a time.
func (t *Tx) NextDue(by time.Time) (due Due, err error) {
	err = t.one(columns{&due.Kind, &due.ID}, `SELECT kind, subject FROM timers WHERE wake_at <= ? ORDER BY wake_at LIMIT 1`, millis(by))
	return due, err
}

// Snooze puts off the look at a record's timers, without moving any deadline.
func (t *Tx) Snooze(due Due, until time.Time) error {
	return t.exec(`UPDATE timers SET wake_at = ?1 WHERE kind = ?2 AND subject = ?3 AND wake_at < ?1`, millis(until), due.Kind, due.ID)
}

// Pending is what waits for the daemon: a timer that is due, queued mail, or a
// failed letter that its host has not heard of.
type Pending struct{ Timer, Mail, Failure bool }

// Pending is asked all day long, so it is one statement with no transaction.
func (s *Store) Pending(ctx context.Context, now time.Time) (p Pending, err error) {
	err = s.reader.QueryRowContext(context.WithoutCancel(ctx), `SELECT
		EXISTS (SELECT 1 FROM timers WHERE wake_at <= ?),
		EXISTS (SELECT 1 FROM outbox WHERE state = 'queued'),
		EXISTS (SELECT 1 FROM outbox INDEXED BY outbox_unreported WHERE state = 'failed' AND NOT reported)`,
		millis(now)).Scan(&p.Timer, &p.Mail, &p.Failure)
	return p, err
}
