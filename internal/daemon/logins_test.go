package daemon_test

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"casefile/internal/config"
	"casefile/internal/daemon"
	"casefile/internal/daemon/checkup"
	"casefile/internal/demo/loopback"
	"casefile/internal/store"
)

// A lockedOutSite is a running daemon, with letters to send, whose password both servers have refused.
type lockedOutSite struct {
	*mailSite
	dir string
}

func lockOut(t *testing.T, source string) lockedOutSite {
	s := withWrongPassword(t, source, time.Now)
	s.serve()
	s.await("both refusals", func() bool { return s.trouble(store.Reading).Paused && s.trouble(store.Sending).Paused })
	return s
}

func withWrongPassword(t *testing.T, source string, now func() time.Time) lockedOutSite {
	t.Parallel()
	s := lockedOutSite{&mailSite{T: t}, t.TempDir()}
	var err error
	s.servers, err = loopback.Start(siteAddress)
	s.must(err)
	t.Cleanup(func() { s.must(s.servers.Close()) })
	s.write("password", "wrong")
	settings, err := config.Load(s.configure("casefile.toml", source))
	s.must(err)
	s.open(settings, slog.New(slog.DiscardHandler))
	s.Now = now
	s.newGame("ann", "bob", "cat")
	return s
}

func (s lockedOutSite) write(name, text string) string {
	s.must(os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o600))
	return filepath.Join(s.dir, name)
}

func (s lockedOutSite) configure(name, source string) string {
	return s.write(name, fmt.Sprintf(`address = %q
host = "host@example.org"
imap = {server = %q, security = "none", username = %[4]q, %[5]s}
smtp = {server = %[3]q, security = "none", username = %[4]q, %[5]s}
`, siteAddress, s.servers.IMAP().Server, s.servers.SMTP().Server, s.servers.IMAP().Username, source))
}

func (s lockedOutSite) rightPassword() string {
	return fmt.Sprintf("password = %q", s.servers.IMAP().Password)
}

func (s lockedOutSite) trouble(side store.Side) store.Trouble {
	trouble, err := store.Get(s.Context(), s.Store, func(tx *store.Tx) (store.Trouble, error) { return tx.Trouble(side) })
	s.must(err)
	return trouble
}

func (s lockedOutSite) expectPlay() {
	s.Helper()
	s.file("INBOX", s.letterTo("ann").Reply("end").Bytes())
	s.await("the order", func() bool { return len(s.stored()) > 0 })
	s.expectStored("ann played")
}

func (s lockedOutSite) check(name string) string {
	var report strings.Builder
	_ = (&checkup.Checkup{ConfigPath: filepath.Join(s.dir, name), Wait: sitePatience, Out: &report}).Run(s.Context()) // the report says
	return report.String()
}

func TestACorrectedPasswordFileIsReadAgain(t *testing.T) {
	s := lockOut(t, `password_file = "password"`)
	s.write("password", s.servers.IMAP().Password)
	s.expectPlay()
}

func TestAPasswordCorrectedInTheConfigIsReadAgain(t *testing.T) {
	s := lockOut(t, `password = "wrong"`)
	s.configure("casefile.toml", s.rightPassword())
	s.expectPlay()
}

func TestAPasswordCommandRunsAgainWhenTheHostAsks(t *testing.T) {
	s := lockOut(t, `password_command = "cat password"`)
	s.write("password", s.servers.IMAP().Password)
	s.must(s.Store.Update(t.Context(), daemon.TryLoginsAgain))
	s.expectPlay()
}

func TestCheckLetsALockedOutDaemonIn(t *testing.T) {
	s := lockOut(t, `password_command = "cat password"`)
	s.write("password", s.servers.IMAP().Password)
	if report := s.check("casefile.toml"); !strings.Contains(report, "got through") || !strings.Contains(report, "All is well") {
		t.Error(report)
	}
	s.expectPlay()
}

func TestCheckFailsWhileTheDaemonStaysLockedOut(t *testing.T) {
	s := lockOut(t, `password = "wrong"`)
	s.configure("other.toml", s.rightPassword())
	if report := s.check("other.toml"); !strings.Contains(report, "FAIL daemon") || strings.Contains(report, "All is well") {
		t.Error(report)
	}
}

// loginsOfOneRun counts the servers that a run of `serve --once` tries.
func (s lockedOutSite) loginsOfOneRun() int {
	s.Helper()
	err := s.Once(s.Context())
	if !strings.Contains(fmt.Sprint(err), "IMAP server") || !strings.Contains(fmt.Sprint(err), "SMTP server") {
		s.Fatalf("want both refusals, got %v", err)
	}
	return 2 - strings.Count(err.Error(), "not tried again until")
}

func TestRunsFromCronBackOffFromARefusedLogin(t *testing.T) {
	for name, mend := range map[string]func(lockedOutSite){
		"the config changes": func(s lockedOutSite) { s.configure("casefile.toml", `password_command = "cat  password"`) },
		"the host asks":      func(s lockedOutSite) { s.must(s.Store.Update(s.Context(), daemon.TryLoginsAgain)) },
		"the host checks":    func(s lockedOutSite) { s.check("casefile.toml") },
	} {
		t.Run(name, func(t *testing.T) {
			now, logins := time.Now(), 0
			s := withWrongPassword(t, `password_command = "cat password"`, func() time.Time { return now })
			for range 60 {
				now, logins = now.Add(time.Minute), logins+s.loginsOfOneRun()
			}
			if logins != 8 {
				t.Errorf("there were %d logins in an hour", logins)
			}
			s.write("password", s.servers.IMAP().Password)
			mend(s)
			s.must(s.Once(t.Context()))
			s.letterTo("ann")
		})
	}
}
