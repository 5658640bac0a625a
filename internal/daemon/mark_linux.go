package daemon

import (
	"errors"
	"os"
	"syscall"
)

// The mark is a lock on one byte of the database itself, far past those that
// SQLite locks, so that it holds under every name that the file has.
const (
	markedByte = 1 << 40
	// Locks that belong to an open file, which SQLite's unlocking leaves alone. Package syscall lacks them.
	getFileLock = 36 // F_OFD_GETLK
	setFileLock = 37 // F_OFD_SETLK
)

func mark(database *os.File) (unmark func(), err error) {
	set := func(kind int16) error {
		return syscall.FcntlFlock(database.Fd(), setFileLock, &syscall.Flock_t{Type: kind, Start: markedByte, Len: 1})
	}
	if err = set(syscall.F_WRLCK); errors.Is(err, syscall.EAGAIN) {
		err = errLocked
	}
	return func() { _ = set(syscall.F_UNLCK) }, err // closing the file unlocks it anyway
}

func isMarked(database *os.File) bool {
	lock := syscall.Flock_t{Type: syscall.F_RDLCK, Start: markedByte, Len: 1}
	return syscall.FcntlFlock(database.Fd(), getFileLock, &lock) == nil && lock.Start == markedByte && lock.Type == syscall.F_WRLCK
}
