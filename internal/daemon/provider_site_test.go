package daemon_test

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/daemon"
	"casefile/internal/demo/loopback"
	"casefile/internal/demo/scripted"
	"casefile/internal/table"
	"casefile/mailer"
)

const (
	siteAddress = "clue@example.org"
	// sitePatience only keeps a broken test from hanging.
	sitePatience = 30 * time.Second
)

// A mailSite is a daemon on the embedded servers, each behind a gate.
type mailSite struct {
	*testing.T
	*daemon.Daemon
	servers    *loopback.Servers
	imap, smtp *serverGate
	db         *sql.DB
}

func newMailSite(t *testing.T, moveTo string) *mailSite {
	s := &mailSite{T: t}
	var err error
	s.servers, err = loopback.Start(siteAddress)
	s.must(err)
	t.Cleanup(func() { s.must(s.servers.Close()) })
	s.imap, s.smtp = newServerGate(t, s.servers.IMAP()), newServerGate(t, s.servers.SMTP())
	s.open(config.Config{Database: filepath.Join(t.TempDir(), "casefile.db"), Address: mailer.Address{Email: siteAddress},
		Host: "host@example.org", Zone: time.UTC, Poll: 50 * time.Millisecond, Connections: 1, KeepMail: time.Hour, MoveTo: moveTo,
		IMAP: s.imap.server, SMTP: s.smtp.server}, slog.New(slog.DiscardHandler))
	return s
}

func (s *mailSite) open(c config.Config, log *slog.Logger) {
	var err error
	s.Daemon, err = daemon.Open(s.Context(), c, time.Now, log)
	s.must(err)
	s.db, err = sql.Open("sqlite3", c.Database)
	s.must(err)
	s.Cleanup(func() { s.must(s.db.Close()); s.must(s.Close()) })
}

func (s *mailSite) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *mailSite) newGame(players ...string) {
	s.Helper()
	box, err := game.StandardBox("mansion")
	s.must(err)
	plan := table.Plan{Box: box, Seed: "providers", Terms: table.DefaultTerms()}
	for i, name := range players {
		plan.Seats = append(plan.Seats, table.SeatPlan{Number: game.Seat(i + 1), Members: []mailer.Address{{Email: name + "@example.org"}}})
	}
	_, err = s.NewGame(s.Context(), plan)
	s.must(err)
}

// briefed starts a game, and returns the letter that asks its first player for a turn.
func (s *mailSite) briefed(first string) scripted.Letter {
	s.Helper()
	s.newGame(first, "bob", "cat")
	s.must(s.Once(s.Context()))
	letter := s.letterTo(first)
	s.servers.Drain()
	return letter
}

// letterTo waits for a person's next letter, and discards others' before it.
func (s *mailSite) letterTo(name string) scripted.Letter {
	s.Helper()
	ctx, cancel := context.WithTimeout(s.Context(), sitePatience)
	defer cancel()
	for {
		mail, err := s.servers.Next(ctx)
		if s.must(err); mail.To == name+"@example.org" {
			letter, err := scripted.Open(mail.Raw)
			s.must(err)
			return letter
		}
	}
}

func (s *mailSite) file(folder string, mails ...[]byte) {
	s.Helper()
	for _, raw := range mails {
		s.must(s.servers.File(folder, raw, time.Now()))
	}
}

// serve runs the daemon until stop is called or the test ends.
func (s *mailSite) serve() (stop func()) {
	ctx, cancel := context.WithCancel(s.Context())
	done := make(chan error, 1)
	go func() {
		done <- s.Serve(ctx)
		close(done)
	}()
	stop = func() {
		cancel()
		select {
		case err := <-done:
			s.must(err)
		case <-time.After(sitePatience):
			s.Fatal("the daemon does not stop")
		}
	}
	s.Cleanup(stop)
	return stop
}

func (s *mailSite) await(what string, happened func() bool) {
	s.Helper()
	for began := time.Now(); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > sitePatience {
			s.Fatalf("waited in vain for %s", what)
		}
	}
}

// stored lists the recorded mail, as "ann played".
func (s *mailSite) stored() (mails []string) {
	s.Helper()
	rows, err := s.db.QueryContext(s.Context(), `SELECT replace(sender, '@example.org', '') || ' ' || outcome FROM inbox ORDER BY id`)
	s.must(err)
	defer rows.Close()
	for rows.Next() {
		var mail string
		s.must(rows.Scan(&mail))
		mails = append(mails, mail)
	}
	s.must(rows.Err())
	return mails
}

func (s *mailSite) expectStored(want ...string) {
	s.Helper()
	if got := s.stored(); !slices.Equal(got, want) {
		s.Errorf("stored %q, want %q", got, want)
	}
}

func (s *mailSite) expectSilence() {
	s.Helper()
	for _, mail := range s.servers.Drain() {
		s.Errorf("an unexpected letter to %s", mail.To)
	}
}

// tokenless is a mail that answers no letter. rest is more header lines, a blank line and a body.
func (*mailSite) tokenless(from, rest string) []byte {
	return fmt.Appendf(nil, "From: %s\r\nTo: %s\r\nSubject: Hello\r\n%s\r\n", from, siteAddress, rest)
}
