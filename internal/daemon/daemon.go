// Package daemon wires a config to the loops that read and send.
package daemon

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"

	"casefile/internal/config"
	"casefile/internal/host"
	"casefile/internal/letter"
	"casefile/internal/outbox"
	"casefile/internal/store"
	"casefile/mailer"
	"casefile/templates"
)

// clockSlack allows for a mail server whose clock is behind ours.
const clockSlack = 10 * time.Minute

// Daemon is one installation: its database and its mailbox. Commands that only
// queue mail use its Host, and never connect.
type Daemon struct {
	*host.Host
	config config.Config
	queued chan struct{}
}

// Open opens the config's database.
func Open(ctx context.Context, c config.Config, now func() time.Time, log *slog.Logger) (*Daemon, error) {
	writer, err := letter.NewWriter(c.Address, templates.Files())
	if err != nil {
		return nil, err
	}
	db, err := store.Open(ctx, c.Database, now())
	if err != nil {
		return nil, err
	}
	d := &Daemon{config: c, queued: make(chan struct{}, 1)}
	d.Host = &host.Host{Store: db, Writer: writer, Address: c.Address, HostAddress: c.Host, AuthServer: c.AuthServer,
		Mailbox: strings.ToLower(c.IMAP.Username + " at " + c.IMAP.Server), Zone: c.Zone, Now: now, Log: log,
		Queued: func() { signal(d.queued) }}
	return d, nil
}

func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// Close closes the database.
func (d *Daemon) Close() error { return d.Store.Close() }

// Serve reads and sends until ctx ends. It rides out trouble with either server.
func (d *Daemon) Serve(ctx context.Context) error {
	return d.connected(ctx, func(in mailer.Inbox, out *outbox.Outbox) error {
		d.Log.Info("serving", "address", d.Address.Email, "imap", in.Account.Server, "smtp", out.Account.Server)
		ctx, stop := context.WithCancel(ctx)
		var sending sync.WaitGroup
		sending.Go(func() { out.Run(ctx, d.queued) })
		err := in.Watch(ctx, d)
		stop()
		sending.Wait()
		return err
	})
}

// Once reads the inbox to its end and sends what it can.
func (d *Daemon) Once(ctx context.Context) error {
	return d.connected(ctx, func(in mailer.Inbox, out *outbox.Outbox) error {
		defer out.Close()
		err := in.ReadOnce(ctx, d)
		if err != nil {
			err = fmt.Errorf("read the inbox at %s: %w", in.Account.Server, err)
		}
		return errors.Join(err, out.Flush(ctx))
	})
}

// CaughtUp is called each time the inbox has been read to its end.
func (d *Daemon) CaughtUp(context.Context, time.Time) error { return nil }

// connected runs work as the only process that reads and sends for this database.
func (d *Daemon) connected(ctx context.Context, work func(mailer.Inbox, *outbox.Outbox) error) error {
	unlock, err := lock(d.config.Database)
	if err != nil {
		return err
	}
	defer unlock()
	imap, imapErr := d.config.IMAP.Account(ctx)
	smtp, smtpErr := d.config.SMTP.Account(ctx)
	created, err := store.Get(ctx, d.Store, (*store.Tx).CreatedAt)
	// A crash may have come between a letter's failure and its report.
	if err := errors.Join(imapErr, smtpErr, err, d.ReportFailures(ctx)); err != nil {
		return err
	}
	return work(
		mailer.Inbox{Account: imap, Poll: d.config.Poll, Since: created.Add(-clockSlack), Now: d.Now, Log: d.Log},
		&outbox.Outbox{Store: d.Store, Account: smtp, From: d.Address.Email, DailyLimit: d.config.DailyLimit,
			Now: d.Now, Log: d.Log, Failed: d.ReportFailures})
}
