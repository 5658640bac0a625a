package daemon

import (
	"context"
	"errors"
	"fmt"
	"os"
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
	file, err := os.OpenFile(database+suffix, os.O_CREATE|os.O_RDWR, 0o600)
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

// Running reports whether a daemon is serving the database.
func (d *Daemon) Running() bool {
	unlock, err := lock(d.config.Database, serveLock)
	if err == nil {
		unlock()
	}
	return errors.Is(err, errLocked)
}
