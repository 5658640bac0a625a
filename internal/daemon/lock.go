package daemon

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// Files beside the database. A daemon locks both, and a digest only the second.
const (
	serveLock = ".serve-lock"
	sendLock  = ".send-lock"
)

var errLocked = errors.New("another casefile is already serving this database")

// lock keeps two processes from sending every letter twice. The system releases
// it however the process ends.
func lock(database, suffix string) (unlock func(), err error) {
	file, err := os.OpenFile(realPath(database)+suffix, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		file.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			err = errLocked
		}
		return nil, fmt.Errorf("%s: %w", database, err)
	}
	return func() { file.Close() }, nil
}

// lockBoth refuses to be a second daemon, but waits for a digest to finish sending.
func lockBoth(ctx context.Context, database string) (unlock func(), err error) {
	stopServing, err := lock(database, serveLock)
	if errors.Is(err, errLocked) { // perhaps only by Running, for an instant
		time.Sleep(100 * time.Millisecond)
		stopServing, err = lock(database, serveLock)
	}
	if err != nil {
		return nil, err
	}
	for {
		stopSending, err := lock(database, sendLock)
		if err == nil {
			return func() { stopSending(); stopServing() }, nil
		}
		if !errors.Is(err, errLocked) || ctx.Err() != nil {
			stopServing()
			return nil, err
		}
		time.Sleep(100 * time.Millisecond)
	}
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
	file, err := os.Open(realPath(database) + serveLock)
	if err != nil {
		return false
	}
	defer file.Close()
	return errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
