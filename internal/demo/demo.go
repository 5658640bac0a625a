// Package demo plays a whole game through embedded mail servers and the real
// daemon, among scripted players or with a person at an inbox page.
package demo

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/daemon"
	"casefile/internal/demo/loopback"
	"casefile/internal/table"
	"casefile/internal/work"
	"casefile/mailer"
)

const (
	domain      = "example.org"
	ownAddress  = "casefile@" + domain
	hostAddress = "host@" + domain
	// Three seats make a short game in which a suggestion can still be passed on.
	seats = 3
)

// Demo is one game.
type Demo struct {
	Box   *game.Box
	Seed  string
	Brisk bool
	// Language is that of the letters, or "" for English.
	Language string
	// Notebook is its level, or "" for the one that deduces.
	Notebook string
	// Character is the first seat's, or "".
	Character game.Card
	// Keep is a folder to save every mail in, or "".
	Keep string
	Out  io.Writer
	Now  func() time.Time
	Log  *slog.Logger
}

// Config is an installation on the embedded servers, with its database in dir.
func Config(servers *loopback.Servers, dir string) config.Config {
	server := func(a mailer.Account) config.Server {
		return config.Server{Server: a.Server, Security: a.Security, Username: a.Username, Password: a.Password}
	}
	return config.Config{Database: filepath.Join(dir, "casefile.db"), Address: mailer.Address{Name: "Casefile", Email: ownAddress},
		Host: hostAddress, Zone: time.UTC, Poll: time.Second, IMAP: server(servers.IMAP()), SMTP: server(servers.SMTP())}
}

// plan seats people by name, and bots in the other seats.
func (d Demo) plan(names ...string) table.Plan {
	plan := table.Plan{Box: d.Box, Host: hostAddress, Seed: d.Seed, Terms: table.DefaultTerms(), Seats: make([]table.SeatPlan, seats)}
	plan.Terms.Brisk, plan.Terms.Notebook = d.Brisk, cmp.Or(d.Notebook, table.DeduceNotebook)
	plan.Terms.Language = d.Language
	plan.Rules.Refutation, plan.Seats[0].Character = plan.Terms.UsualRefutation(), d.Character
	for i := range plan.Seats {
		plan.Seats[i].Number = game.Seat(i + 1)
	}
	for i, name := range names {
		plan.Seats[i].Members = []mailer.Address{{Name: name, Email: strings.ToLower(name) + "@" + domain}}
	}
	return plan
}

// host starts the servers and a game, and stops them once play returns.
func (d Demo) host(ctx context.Context, plan table.Plan, start func(*work.Unit, table.Plan) (*table.Table, error),
	play func(context.Context, *playerMail, *reporter) error) error {
	if d.Keep != "" {
		if err := os.MkdirAll(d.Keep, 0o700); err != nil {
			return err
		}
	}
	dir, err := os.MkdirTemp("", "casefile-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	servers, err := loopback.Start(ownAddress)
	if err != nil {
		return err
	}
	defer servers.Close()
	referee, err := daemon.Open(ctx, Config(servers, dir), d.Now, d.Log)
	if err != nil {
		return err
	}
	defer referee.Close()
	players := &playerMail{servers: servers, keep: d.Keep, now: d.Now}
	report := &reporter{referee: referee, players: players, out: d.Out}
	err = referee.Transact(ctx, func(u *work.Unit) error {
		t, err := start(u, plan)
		if err == nil {
			report.game = t.ID
		}
		return err
	})
	if err != nil {
		return err
	}
	return play(ctx, players, report)
}

// changeGame makes a change to a game, with all the mail that follows from it. Like a load, it is never cut short.
func changeGame(ctx context.Context, referee *daemon.Daemon, id string, change func(*table.Table) error) error {
	return referee.Transact(context.WithoutCancel(ctx), func(u *work.Unit) error {
		t, err := u.Table(id)
		if err != nil {
			return err
		}
		return change(t)
	})
}

// together runs some jobs, and stops them all when one ends.
func together(ctx context.Context, jobs ...func(context.Context) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	ended := make(chan error)
	for _, job := range jobs {
		go func() { ended <- job(ctx) }()
	}
	err := <-ended
	stop()
	for range jobs[1:] {
		if later := <-ended; !errors.Is(later, context.Canceled) {
			err = errors.Join(err, later)
		}
	}
	return err
}
