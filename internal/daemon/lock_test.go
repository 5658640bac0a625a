package daemon_test

import (
	"database/sql"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"casefile/internal/config"
	"casefile/internal/daemon"
	"casefile/mailer"
)

func configOf(database string) config.Config {
	return config.Config{Database: database, Address: mailer.Address{Email: siteAddress}, Zone: time.UTC}
}

func TestASecondDaemonIsRefusedUnderAnyName(t *testing.T) {
	s := newMailSite(t, "")
	var database string
	s.must(s.db.QueryRowContext(t.Context(), `SELECT file FROM pragma_database_list`).Scan(&database))
	s.newGame("ann", "bob", "cat")
	s.serve()
	s.letterTo("ann")
	dir := t.TempDir()
	s.must(os.Symlink(database, filepath.Join(dir, "link.db")))
	s.must(os.Symlink(filepath.Dir(database), filepath.Join(dir, "folder")))
	names := []string{"link.db", "folder/casefile.db"}
	if runtime.GOOS == "linux" {
		s.must(os.Link(database, filepath.Join(dir, "hard.db")))
		names = append(names, "hard.db")
	}
	for _, name := range names {
		second, err := daemon.Open(t.Context(), configOf(filepath.Join(dir, name)), time.Now, s.Daemon.Log)
		if err == nil {
			if !second.Running() {
				t.Errorf("%s: the daemon goes unseen", name)
			}
			err = second.Once(t.Context())
			s.must(second.Close())
		}
		if err == nil || !strings.Contains(err.Error(), "already serving") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if logs, _ := filepath.Glob(filepath.Join(dir, "*-wal")); logs != nil {
		t.Errorf("a second log: %v", logs)
	}
}

// A hook is a log that acts when it is written to.
type hook func()

func (h hook) Write(line []byte) (int, error) { h(); return len(line), nil }

func TestAStartingDaemonWaitsOutALock(t *testing.T) {
	t.Parallel()
	s, database := &mailSite{T: t}, filepath.Join(t.TempDir(), "casefile.db")
	other, err := sql.Open("sqlite3", database+"?_txlock=exclusive")
	s.must(err)
	defer other.Close()
	lock, err := other.BeginTx(t.Context(), nil)
	s.must(err)
	waited := false
	log := slog.New(slog.NewTextHandler(hook(func() { waited = true; s.must(lock.Rollback()) }), nil))
	d, err := daemon.OpenWhenFree(t.Context(), configOf(database), time.Now, log)
	s.must(err)
	if s.must(d.Close()); !waited {
		t.Error("the lock held nothing up")
	}
}

func TestReadingNeedsNoWriteLock(t *testing.T) {
	s := newMailSite(t, "")
	var database string
	s.must(s.db.QueryRowContext(t.Context(), `SELECT file FROM pragma_database_list`).Scan(&database))
	lock, err := s.db.Conn(t.Context())
	s.must(err)
	defer lock.Close()
	_, err = lock.ExecContext(t.Context(), `BEGIN EXCLUSIVE`)
	s.must(err)
	d, err := daemon.Open(t.Context(), configOf(database), time.Now, s.Daemon.Log)
	s.must(err)
	defer d.Close()
	_, err = d.Health(t.Context())
	if s.must(err); d.Running() {
		t.Error("a lock is taken for a daemon")
	}
}
