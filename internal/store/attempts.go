package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// An attempt to read a mail is recorded as an empty file beside the database, which stays
// only if the process dies. A row would not do: it could not be taken back while the
// database was locked or the disk full, and that outage would count as a death.

// Attempt is one try at reading a mail.
type Attempt struct {
	// Deaths is how many earlier ones never ended.
	Deaths int
	stem   string
}

// BeginAttempt records a try at the mail with a fingerprint.
func (t *Tx) BeginAttempt(fingerprint []byte) (Attempt, error) {
	var database string
	if err := t.one(columns{&database}, `SELECT file FROM pragma_database_list WHERE name = 'main'`); err != nil {
		return Attempt{}, err
	}
	for a := (Attempt{stem: fmt.Sprintf("%s.reading-%.8x", database, fingerprint)}); ; a.Deaths++ {
		file, err := os.OpenFile(a.file(a.Deaths), os.O_CREATE|os.O_EXCL, 0o600)
		if err == nil {
			return a, file.Close()
		} else if !errors.Is(err, fs.ErrExist) {
			return a, err
		}
	}
}

func (a Attempt) file(number int) string { return fmt.Sprintf("%s-%d", a.stem, number) }

// Withdraw takes back a try that ended with the mail still to be read.
func (a Attempt) Withdraw() error { return os.Remove(a.file(a.Deaths)) }

// Finish forgets every try, now that the mail has been dealt with.
func (a Attempt) Finish() (err error) {
	for number := a.Deaths; number >= 0; number-- {
		err = errors.Join(err, os.Remove(a.file(number)))
	}
	return err
}
