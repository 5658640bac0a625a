package store

import (
	"errors"
	"fmt"
	"time"
)

// clockSlack is how far the clock may step back unmended, as when two processes tell the time one after the other.
const clockSlack = 10 * time.Minute

// NoteTime follows the clock. A step back is taken for a fast clock being put right. If the
// clock makes that step up in one jump before it has caught up, it was the slow time that was wrong.
func (t *Tx) NoteTime(now time.Time) error {
	var latest, fellTo time.Time
	var fall time.Duration
	err := t.one(columns{instant{&latest}, instant{&fellTo}, span{&fall}}, `SELECT latest_at, fell_at, fell_by FROM installation`)
	switch step := now.Sub(latest); {
	case err != nil:
		return err
	case step <= -clockSlack:
		return t.fallBack(now, -step)
	case latest.Before(fellTo.Add(fall)) && step >= max(fall-time.Minute, clockSlack):
		return t.makeUp(fellTo, fall, now)
	case step > time.Minute:
		return t.exec(`UPDATE installation SET latest_at = ?`, millis(now))
	}
	return nil
}

// fallBack leaves nothing in the future that was written since now: a wait keeps what it had left, and all else happened now.
func (t *Tx) fallBack(now time.Time, fall time.Duration) error {
	past, err := t.forEachPastTime(`UPDATE %[1]s SET %[2]s = ?1 WHERE %[2]s > ?1`)
	return errors.Join(err, t.execAll(append([]string{
		`UPDATE timers SET due_at = due_at - ?2, wake_at = wake_at - ?2 WHERE set_at > ?1`,
		`UPDATE timers SET wake_at = due_at WHERE wake_at > due_at`,
		`UPDATE people SET digest_at = iif(digest_at > ?1, NULL, digest_at), back_at = iif(back_at > ?1 + ?2, back_at - ?2, back_at),
			leave_at = iif(leave_at > ?1 + ?2, leave_at - ?2, leave_at)`,
		`UPDATE installation SET fell_at = ?1, fell_by = ?2`,
	}, past...), millis(now), span{&fall}))
}

// makeUp undoes that, and moves on whatever was written in the slow time.
func (t *Tx) makeUp(fellTo time.Time, fall time.Duration, now time.Time) error {
	past, err := t.forEachPastTime(`UPDATE %[1]s SET %[2]s = min(%[2]s + ?2, ?3) WHERE %[2]s >= ?1`)
	return errors.Join(err, t.execAll(append(append([]string{
		`UPDATE timers SET due_at = due_at + ?2, wake_at = wake_at + ?2 WHERE set_at >= ?1`,
		`UPDATE people SET back_at = iif(back_at > ?1, back_at + ?2, back_at), leave_at = iif(leave_at > ?1, leave_at + ?2, leave_at)`,
	}, past...), `UPDATE installation SET latest_at = ?3, fell_at = NULL`), millis(fellTo), span{&fall}, millis(now)))
}

// forEachPastTime fills a statement in with each table and column that says when something happened.
func (t *Tx) forEachPastTime(statement string) (statements []string, err error) {
	type column struct{ table, name string }
	past, err := all(t, func(c *column) columns { return columns{&c.table, &c.name} },
		`SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
		 WHERE t.type = 'table' AND c.name GLOB '*_at' AND c.name NOT IN ('due_at', 'wake_at', 'leave_at', 'back_at', 'morning_at')`)
	for _, c := range past {
		statements = append(statements, fmt.Sprintf(statement, c.table, c.name))
	}
	return statements, err
}
