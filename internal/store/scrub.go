package store

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// ErrStillInLog means that rows are deleted, but that their bytes are still on the disk.
var ErrStillInLog = errors.New("the rows are erased, but their bytes are still in the database file and its write-ahead log (-wal), " +
	"because another program is reading the database; close that program, or let its backup finish, and run this again")

const (
	scrubTries = 15
	// scrubWait is short because a checkpoint keeps writers out while it waits.
	scrubWait = 100 * time.Millisecond
)

// scrub rewrites the file and empties the log, in both of which deleted rows linger.
func (s *Store) scrub(ctx context.Context) (err error) {
	conn, err := s.writer.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	const setWait = `PRAGMA busy_timeout = %d`
	defer func() {
		_, resetErr := conn.ExecContext(context.WithoutCancel(ctx), fmt.Sprintf(setWait, lockWait.Milliseconds()))
		err = errors.Join(err, resetErr)
	}()
	if _, err := conn.ExecContext(ctx, fmt.Sprintf(`VACUUM; `+setWait, scrubWait.Milliseconds())); err != nil {
		return fmt.Errorf("the rows are erased, but the file could not be rewritten, so run this again: %w", err)
	}
	for range scrubTries {
		var blocked, pages, copied int
		err := conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &pages, &copied)
		if err != nil {
			return fmt.Errorf("the rows are erased, but the log could not be emptied, so run this again: %w", err)
		} else if blocked == 0 {
			return nil
		}
		time.Sleep(scrubWait)
	}
	return ErrStillInLog
}
