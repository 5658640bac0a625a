package daemon

import (
	"errors"
	"fmt"
	"os"
	"syscall"
)

// ErrRunning means that another process is serving the same database.
var ErrRunning = errors.New("another casefile is already serving this database")

// lock keeps a second daemon from sending every letter twice. The system
// releases it however the process ends.
func lock(database string) (unlock func(), err error) {
	file, err := os.OpenFile(database+".lock", os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		file.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			err = ErrRunning
		}
		return nil, fmt.Errorf("%s: %w", database, err)
	}
	return func() { file.Close() }, nil
}
