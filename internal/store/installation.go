package store

import (
	"errors"
	"fmt"
	"time"
)

// Installation is what the database knows of itself.
type Installation struct {
	CreatedAt time.Time
	// ReadAt is when the inbox was last read to its end.
	ReadAt time.Time
	// RestoredAt is when it was first read after a long gap.
	RestoredAt time.Time
	// DigestedAt is the latest night for which `serve` has queued the digests, or else CreatedAt.
	DigestedAt time.Time
}

// Installation reads it.
func (t *Tx) Installation() (i Installation, err error) {
	err = t.one(columns{instant{&i.CreatedAt}, instant{&i.ReadAt}, instant{&i.RestoredAt}, instant{&i.DigestedAt}},
		`SELECT created_at, read_at, restored_at, coalesce(digested_at, created_at) FROM installation`)
	return i, err
}

// SetReadAt records a reading of the inbox to its end.
func (t *Tx) SetReadAt(read, restored time.Time) error {
	return t.exec(`UPDATE installation SET read_at = ?, restored_at = ?`, millis(read), millis(restored))
}

// SetDigestedAt records a night's digests.
func (t *Tx) SetDigestedAt(at time.Time) error {
	return t.exec(`UPDATE installation SET digested_at = ?`, millis(at))
}

// clockSlack is how far the clock may step back unmended, as when two processes tell the time one after the other.
const clockSlack = 10 * time.Minute

// NoteTime follows the clock. If that ran fast and has been put right, nothing that was
// written meanwhile is left in the future: a wait keeps its length, and all else happened now.
func (t *Tx) NoteTime(now time.Time) error {
	var latest time.Time
	switch err := t.one(columns{instant{&latest}}, `SELECT latest_at FROM installation`); {
	case err != nil:
		return err
	case now.Sub(latest) > time.Minute:
		return t.exec(`UPDATE installation SET latest_at = ?`, millis(now))
	case latest.Sub(now) < clockSlack:
		return nil
	}
	type column struct{ table, name string }
	past, err := all(t, func(c *column) columns { return columns{&c.table, &c.name} },
		`SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
		 WHERE t.type = 'table' AND c.name GLOB '*_at' AND c.name NOT IN ('due_at', 'wake_at', 'leave_at', 'back_at', 'morning_at')`)
	statements := []string{
		`UPDATE timers SET due_at = due_at - (set_at - ?1), wake_at = wake_at - (set_at - ?1) WHERE set_at > ?1`,
		`UPDATE timers SET wake_at = due_at WHERE wake_at > due_at`,
		`UPDATE people SET digest_at = iif(digest_at > ?1, NULL, digest_at), back_at = iif(back_at > ?2, back_at - (?2 - ?1), back_at),
			leave_at = iif(leave_at > ?2, leave_at - (?2 - ?1), leave_at)`,
	}
	for _, c := range past {
		statements = append(statements, fmt.Sprintf(`UPDATE %[1]s SET %[2]s = ?1 WHERE %[2]s > ?1`, c.table, c.name))
	}
	return errors.Join(err, t.execAll(statements, millis(now), millis(latest)))
}
