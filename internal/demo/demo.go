// Package demo plays a whole game through embedded mail servers and the real daemon.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/daemon"
	"casefile/internal/loopback"
	"casefile/internal/scripted"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/mailer"
)

const (
	ownAddress  = "casefile@example.org"
	hostAddress = "host@example.org"
	// patience is how long a silence means that the game has stalled.
	patience = 30 * time.Second
)

// Demo is one game among scripted players.
type Demo struct {
	Box  *game.Box
	Seed string
	// Keep is a folder to save every mail in, or "".
	Keep string
	Out  io.Writer
	Now  func() time.Time
	Log  *slog.Logger

	mails int
}

// Run plays the game and prints its thread.
func (d *Demo) Run(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "casefile-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if d.Keep != "" {
		if err := os.MkdirAll(d.Keep, 0o700); err != nil {
			return err
		}
	}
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

	serving, stop := context.WithCancel(ctx)
	served := make(chan error)
	go func() { served <- referee.Serve(serving) }()
	err = d.play(ctx, referee, servers)
	stop()
	return errors.Join(err, <-served)
}

// Config is an installation on the embedded servers, with its database in dir.
func Config(servers *loopback.Servers, dir string) config.Config {
	server := func(a mailer.Account) config.Server {
		return config.Server{Server: a.Server, Security: a.Security, Username: a.Username, Password: a.Password}
	}
	return config.Config{Database: filepath.Join(dir, "casefile.db"), Address: mailer.Address{Name: "Casefile", Email: ownAddress},
		Host: hostAddress, Zone: time.UTC, Poll: time.Second, IMAP: server(servers.IMAP()), SMTP: server(servers.SMTP())}
}

func (d *Demo) play(ctx context.Context, referee *daemon.Daemon, servers *loopback.Servers) error {
	plan := table.Plan{Box: d.Box, Seed: d.Seed, Terms: table.DefaultTerms()}
	for i, name := range []string{"Ann", "Bob", "Cat", "Dev"} {
		plan.Seats = append(plan.Seats, table.SeatPlan{Number: game.Seat(i + 1),
			Members: []mailer.Address{{Name: name, Email: strings.ToLower(name) + "@example.org"}}})
	}
	id, err := referee.NewGame(ctx, plan)
	if err != nil {
		return err
	}
	fmt.Fprintf(d.Out, "Case %s: %d scripted players, by mail through IMAP on %s and SMTP on %s.\n\n",
		id, len(plan.Seats), servers.IMAP().Server, servers.SMTP().Server)
	post, err := mailer.Dial(ctx, servers.SMTP(), "example.org")
	if err != nil {
		return err
	}
	defer post.Close()
	for results := 0; results <= len(plan.Seats); { // each player's, and the host's copy
		letter, err := d.exchange(ctx, servers, post)
		if err != nil {
			return err
		}
		if letter.Closes() {
			results++
		}
	}
	return d.report(ctx, referee, id)
}

// exchange delivers the next letter to its reader, and posts their reply.
func (d *Demo) exchange(ctx context.Context, servers *loopback.Servers, post *mailer.Sender) (scripted.Letter, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	mail, err := servers.Next(ctx)
	if err != nil {
		return scripted.Letter{}, fmt.Errorf("wait for the next letter: %w", err)
	}
	letter, err := scripted.Open(mail.Raw)
	if err := errors.Join(err, d.keep("to", mail.To, mail.Raw)); err != nil {
		return letter, err
	}
	words := scripted.Answer(letter)
	if words == "" {
		return letter, nil
	}
	reply := letter.Reply(words)
	reply.Extra = "Date: " + d.Now().Format(time.RFC1123Z) + "\r\n"
	return letter, errors.Join(d.keep("from", reply.From, reply.Bytes()), post.Send(ctx, reply.From, reply.To, reply.Bytes()))
}

func (d *Demo) keep(direction, address string, raw []byte) error {
	d.mails++
	if d.Keep == "" {
		return nil
	}
	person, _, _ := strings.Cut(address, "@")
	return os.WriteFile(filepath.Join(d.Keep, fmt.Sprintf("%04d-%s-%s.eml", d.mails, direction, person)), raw, 0o600)
}

func (d *Demo) report(ctx context.Context, referee *daemon.Daemon, id string) error {
	record, err := store.Get(ctx, referee.Store, func(tx *store.Tx) (*store.Game, error) { return tx.Game(id) })
	if err != nil {
		return err
	}
	view := record.Play.PublicView()
	thread, err := referee.Writer.Thread(view, 0)
	if err != nil {
		return err
	}
	if view.Winner == 0 {
		return errors.New("the scripted players all went out")
	}
	fmt.Fprintf(d.Out, "%s\n\n", strings.Join(thread, "\n"))
	if d.Keep == "" {
		fmt.Fprintf(d.Out, "That took %d mails. To read them, run the demo with --keep DIR.\n", d.mails)
	} else {
		fmt.Fprintf(d.Out, "That took %d mails, saved in %s.\n", d.mails, d.Keep)
	}
	_, err = fmt.Fprintf(d.Out, "Winner: %s (%s), on turn %d.\n",
		view.Player(view.Winner).Character, record.Seat(view.Winner).Members[0].Name, view.Turn.Number)
	return err
}
