package store

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestForgetSaysSoWhileAReaderKeepsTheAddress(t *testing.T) {
	t.Parallel() // it spends its time waiting
	const address = "ann@example.org"
	path := filepath.Join(t.TempDir(), "casefile.db")
	s, err := Open(t.Context(), path, time.Now(), nil)
	must(t, err)
	defer s.Close()
	must(t, s.Update(t.Context(), func(tx *Tx) error { return tx.SetTrouble(Sending, Trouble{Why: address, Since: time.Now()}) }))
	onDisk := func() bool {
		file, err := os.ReadFile(path)
		log, logErr := os.ReadFile(path + "-wal")
		must(t, errors.Join(err, logErr))
		return bytes.Contains(append(file, log...), []byte(address))
	}
	other, err := sql.Open("sqlite3", path)
	must(t, err)
	defer other.Close()
	reader, err := other.BeginTx(t.Context(), nil)
	must(t, err)
	must(t, reader.QueryRowContext(t.Context(), `SELECT count(*) FROM troubles`).Scan(new(int)))
	must(t, s.Update(t.Context(), func(tx *Tx) error { return tx.SetTrouble(Sending, Trouble{}) }))

	if _, err := s.Forget(t.Context(), address); !errors.Is(err, ErrStillInLog) || !onDisk() {
		t.Errorf("beside a reader: %v", err)
	}
	must(t, reader.Rollback())
	if _, err := s.Forget(t.Context(), address); err != nil || onDisk() {
		t.Errorf("the second time: %v; on disk: %v", err, onDisk())
	}
	var wait int64
	if must(t, s.writer.QueryRowContext(t.Context(), `PRAGMA busy_timeout`).Scan(&wait)); wait != lockWait.Milliseconds() {
		t.Errorf("the writer is left waiting %d ms for a lock", wait)
	}
}
