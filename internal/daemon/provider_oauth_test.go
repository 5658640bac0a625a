package daemon_test

import (
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"casefile/internal/config"
	"casefile/internal/config/oauth"
	"casefile/internal/config/oauth/oauthtest"
	"casefile/internal/daemon/checkup"
	"casefile/internal/test/mailrig"
)

func TestARunningDaemonPicksUpANewLogin(t *testing.T) {
	t.Parallel()
	s, rig, provider, dir := &mailSite{T: t}, mailrig.Start(t), oauthtest.Start(t, time.Minute), t.TempDir()
	name := strings.ToLower(rand.Text())
	path, logPath, player := filepath.Join(dir, "casefile.toml"), filepath.Join(dir, "log"), name+".ann"
	s.must(config.Create(path, fmt.Sprintf(`address = %[1]q
host = "host@example.org"
imap = {server = "127.0.0.1:%[2]s", username = %[1]q, ca_file = %[4]q, poll = "200ms"}
smtp = {server = "127.0.0.1:%[3]s", username = %[1]q, ca_file = %[4]q}
oauth2 = {client_id = "app", token_url = "%[5]s/token", device_url = "%[5]s/device"}
`, name+"@example.org", rig.IMAPSPort, rig.SMTPSPort, rig.CAFile, provider.URL)))
	s.must(os.WriteFile(filepath.Join(dir, "casefile.token"), []byte(`{"refresh_token": "dead-token"}`), 0o600))
	settings, err := config.Load(path)
	s.must(err)
	logFile, err := os.Create(logPath)
	s.must(err)
	t.Cleanup(func() { logFile.Close() })
	logged := func(text string) bool {
		log, err := os.ReadFile(logPath)
		return err == nil && strings.Contains(string(log), text)
	}
	s.open(settings, slog.New(slog.NewTextHandler(logFile, nil)))
	s.newGame(player, name+".bob", name+".cat")
	s.serve()
	s.await("the advice", func() bool { return logged("run `casefile login`") })

	client, err := settings.IMAP.OAuth()
	s.must(err)
	s.must(oauth.Login{Client: client, Out: io.Discard}.ByDevice(t.Context()))
	var report strings.Builder
	if err := (&checkup.Checkup{ConfigPath: path, Wait: sitePatience, Out: &report}).Run(t.Context()); err != nil {
		t.Errorf("a check beside the daemon:\n%s", &report)
	}
	s.await("the briefing", func() bool {
		mails, err := rig.Mailbox(player + "@example.org")
		return err == nil && len(mails) > 0
	})
	s.must(rig.Deliver(player+"@example.org", name+"@example.org", s.tokenless(player+"@example.org", "\r\nHello?")))
	s.await("reading", func() bool { return len(s.stored()) > 0 })
	s.expectStored(player + " answered")
	if logged("dead-token") {
		t.Error("the log holds a token")
	}
}
