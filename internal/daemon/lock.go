package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Files beside the database. A daemon locks both, and a digest only the second. Boards share the third.
const (
	serveLock = ".serve-lock"
	sendLock  = ".send-lock"
	boardLock = ".board-lock"
)

const lockRetry = 100 * time.Millisecond

var errLocked = errors.New("another casefile is already serving this database")

// lockFile keeps two processes from sending every letter twice. The system releases it
// however the process ends. It is opened for writing, which a lock over NFS needs.
func lockFile(database, suffix string) *flock.Flock {
	return flock.New(realPath(database)+suffix, flock.SetFlag(os.O_CREATE|os.O_RDWR))
}

// lockBoth refuses to be a second daemon, but waits for a digest to finish sending.
func lockBoth(ctx context.Context, database string) (unlock func(), err error) {
	serving, sending := lockFile(database, serveLock), lockFile(database, sendLock)
	locked, err := serving.TryLock()
	if !locked && err == nil { // perhaps only Running has it, for an instant
		time.Sleep(lockRetry)
		locked, err = serving.TryLock()
	}
	if !locked {
		return nil, fmt.Errorf("%s: %w", database, cmp.Or(err, errLocked))
	}
	if _, err := sending.TryLockContext(ctx, lockRetry); err != nil {
		serving.Close()
		return nil, fmt.Errorf("%s: %w", database, err)
	}
	return func() { sending.Close(); serving.Close() }, nil
}

// lockServing adds the mark to both locks, for names that lead to other lock files.
func (d *Daemon) lockServing(ctx context.Context) (unlock func(), err error) {
	unlockBoth, err := lockBoth(ctx, d.config.Database)
	if err != nil {
		return nil, err
	}
	if d.file == nil {
		if d.file, err = os.OpenFile(d.config.Database, os.O_RDWR, 0); err != nil {
			unlockBoth()
			return nil, err
		}
	}
	unmark, err := mark(d.file)
	if err != nil {
		unlockBoth()
		return nil, fmt.Errorf("%s: %w", d.config.Database, err)
	}
	return func() { unmark(); unlockBoth() }, nil
}

// HoldForBoard has a restore refused until release, since a board would go on playing in the file that was moved aside.
func (d *Daemon) HoldForBoard() (release func(), err error) {
	lock := lockFile(d.config.Database, boardLock)
	if locked, err := lock.TryRLock(); !locked {
		return nil, fmt.Errorf("%s: %w", d.config.Database, cmp.Or(err, errors.New("a backup is being restored; try again")))
	}
	return func() { lock.Close() }, nil
}

// refuseOtherName fails if a daemon has this file by a hard link or a bind mount.
// SQLite would keep a second log under our name, and the two would damage the file.
func refuseOtherName(database string) error {
	file, err := os.Open(database)
	if err != nil {
		return nil // the store makes it, or says why not
	}
	defer file.Close()
	// The second look is for a daemon that stopped between the first two.
	if isMarked(file) && !isServed(database) && isMarked(file) {
		return fmt.Errorf("%s: %w, under another name; use that name, or stop it", database, errLocked)
	}
	return nil
}

// realPath follows symbolic links, as SQLite does to place its own side files.
func realPath(database string) string {
	if resolved, err := filepath.EvalSymlinks(database); err == nil {
		return resolved
	}
	return database
}

// Running reports whether a daemon is serving the database. It writes nothing, and never waits.
func (d *Daemon) Running() bool { return isServed(d.config.Database) }

func isServed(database string) bool {
	serving := flock.New(realPath(database)+serveLock, flock.SetFlag(os.O_RDONLY))
	defer serving.Close()
	free, err := serving.TryRLock()
	return !free && err == nil
}
