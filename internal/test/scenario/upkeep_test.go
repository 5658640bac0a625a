package scenario_test

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/daemon"
	"casefile/internal/store"
)

func TestABackupOfALiveDatabaseRestoresAndPlaysOn(t *testing.T) {
	w := servedMansion(t, "ann, bob, cat")
	w.reply("ann", "move Lounge")
	backup := filepath.Join(t.TempDir(), "backup.db")
	stop := w.serve()
	must(t, store.Copy(t.Context(), w.config.Database, backup))
	if _, err := daemon.Restore(t.Context(), backup, w.config.Database, w.now); err == nil {
		t.Error("a database was restored under a running daemon")
	}
	stop()
	if info, err := os.Stat(backup); err != nil || info.Mode().Perm() != 0o600 || store.Copy(t.Context(), w.config.Database, backup) == nil {
		t.Errorf("the backup must be private and never overwritten: %v, %v", info, err)
	}
	w.reply("bob", "move Dining Room")

	must(t, w.Close())
	junk := filepath.Join(t.TempDir(), "junk.db")
	must(t, os.WriteFile(junk, bytes.Repeat([]byte("not a database\n"), 999), 0o600))
	if _, err := daemon.Restore(t.Context(), junk, w.config.Database, w.now); err == nil {
		t.Fatal("junk was restored")
	}
	old, err := daemon.Restore(t.Context(), backup, w.config.Database, w.now)
	if _, missing := os.Stat(old); err != nil || missing != nil {
		t.Fatalf("restore: %v; the old database: %v", err, missing)
	}
	w.open()
	w.expectTurn(2)
	w.run().says("bob", `You wrote: "move Dining Room"`)
	w.reply("bob", "move Dining Room")
	w.reply("cat", w.solution()).says("cat", "you solved it")
}

func TestOldMailIsPrunedButStillPlaysOnce(t *testing.T) {
	t.Parallel()
	w := newWorld(t, func(c *config.Config) { c.KeepMail = 7 * day }).served()
	w.start(game.Mansion, "dev, eve, fay")
	w.reply("dev", w.solution())
	w.start(game.Mansion, "ann, busy, cat", slow)
	talk := w.mail.last("ann").Reply("say Old words")
	w.send(talk)
	count := func(query string) (n int) {
		must(t, w.sql().QueryRowContext(t.Context(), "SELECT count(*) FROM "+query).Scan(&n))
		return n
	}
	w.wait(4 * day)
	if kept := count("outbox_bodies WHERE length(raw) > 0"); kept != 1 || count("outbox_bodies") != 13 {
		t.Errorf("after four days, %d letters have their bytes; want only the unsent one, and all 13 texts", kept)
	}
	w.wait(4 * day)
	if texts := count("outbox_bodies JOIN outbox USING (id) WHERE game <> '" + w.id + "'"); texts != 0 || count("inbox WHERE detail <> ''") != 0 {
		t.Errorf("after eight days, the finished game has %d texts, or replies have their words", texts)
	}
	w.unchanged(func() bag { return w.send(talk) }).onlyTo()
}

func TestForgetErasesAPersonFromFinishedGames(t *testing.T) {
	w := mansion(t, "quentin amy, bob, cat")
	w.reply("quentin", "say My cat is called Marzipan\nteam Quentin here\ntimezone Asia/Tokyo")
	w.reply("bob", "say Good luck")
	w.digest()
	w.reply("amy", w.solution())
	finished := w.id
	w.start(game.Mansion, "quentin, dev, eve")
	forget := func() store.Forgotten {
		forgotten, err := w.Store.Forget(t.Context(), "quentin@example.org")
		must(t, err)
		return forgotten
	}
	if got := forget(); got.Games != 1 || len(got.Running) != 1 {
		t.Fatalf("forgot %+v", got)
	}
	w.reply("quentin", w.solution()).says("quentin", "you solved it")
	if got := forget(); got.Games != 1 || got.Running != nil {
		t.Fatalf("forgot %+v", got)
	}
	w.expectNoTrace("quentin", "marzipan", "tokyo")
	w.id = finished
	w.reply("bob", "log").says("bob", "Good luck", "(erased)", "Miss Scarlet (somebody and Amy) named all three")
}

func (w *world) expectNoTrace(traces ...string) {
	w.t.Helper()
	files, err := filepath.Glob(w.config.Database + "*")
	must(w.t, err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		must(w.t, err)
		for _, trace := range traces {
			if at := bytes.Index(bytes.ToLower(data), []byte(trace)); at >= 0 {
				w.t.Errorf("%s still holds %q", file, trace)
			}
		}
	}
}

func TestHealthAndMetricsAreServed(t *testing.T) {
	t.Parallel()
	free, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	must(t, free.Close())
	w := newWorld(t, func(c *config.Config) { c.Metrics = free.Addr().String() }).served()
	w.start(game.Mansion, "ann, nobody, cat")
	defer w.serve()()
	expect := func(path string, status int, wants ...string) {
		t.Helper()
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+w.config.Metrics+path, nil)
		must(t, err)
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		must(t, err)
		for _, want := range wants {
			if response.StatusCode != status || !strings.Contains(string(body), want) {
				t.Errorf("%s gives %d, want %d and %q:\n%s", path, response.StatusCode, status, want, body)
			}
		}
	}
	expect("/healthz", http.StatusOK, "ok")
	expect("/metrics", http.StatusOK, "casefile_games_playing 1\n", "casefile_outbox_failed 1\n", "casefile_troubles 0\n")
	_, err = w.sql().ExecContext(t.Context(), `UPDATE installation SET created_at = 1, read_at = 1;
		CREATE TRIGGER frozen BEFORE UPDATE ON installation BEGIN SELECT raise(IGNORE); END`)
	must(t, err)
	expect("/healthz", http.StatusServiceUnavailable, "The mailbox has not been read")
}
