// Package daemon wires a config to the loops that read and send.
package daemon

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"strings"
	"sync"
	"time"

	"casefile/internal/config"
	"casefile/internal/digest"
	"casefile/internal/letter"
	"casefile/internal/lobby"
	"casefile/internal/outbox"
	"casefile/internal/referee"
	"casefile/internal/store"
	"casefile/internal/work"
	"casefile/mailer"
)

const (
	// clockSlack allows for a mail server whose clock is behind ours.
	clockSlack = 10 * time.Minute
	lookEvery  = 500 * time.Millisecond
)

// Daemon is one installation: its database and its mailbox. Commands that only
// queue mail use its Referee, and never connect.
type Daemon struct {
	*referee.Referee
	config config.Config
	queued chan struct{}
	// file holds the mark. It stays open until the store is closed, since closing
	// a file drops every lock that SQLite has on it in this process.
	file *os.File
}

// Open opens the config's database.
func Open(ctx context.Context, c config.Config, now func() time.Time, log *slog.Logger) (*Daemon, error) {
	writer, err := letter.NewWriter(letter.Settings{From: c.Address, NoPlus: c.NoPlus, Templates: c.Templates, Language: c.Language, Web: c.Web.URL}, log)
	if err != nil {
		return nil, err
	}
	if err := refuseOtherName(c.Database); err != nil {
		return nil, err
	}
	db, err := store.Open(ctx, c.Database, now(), keepingCopy(ctx, c.Database, now(), log))
	if err != nil {
		return nil, err
	}
	d := &Daemon{config: c, queued: make(chan struct{}, 1)}
	runner := &work.Runner{Store: db, Writer: writer, Address: c.Address, Lobby: lobby.Settings{Host: c.Host, OpenTo: c.OpenTo, Games: c.Games},
		Zone: c.Zone, Outage: time.Hour + c.Poll, Now: now, Log: log, Queued: func() { signal(d.queued) }, Serving: d.Running}
	d.Referee = &referee.Referee{Runner: runner, AuthServer: c.AuthServer, Mailbox: strings.ToLower(c.IMAP.Username + " at " + c.IMAP.Server)}
	return d, nil
}

// OpenWhenFree is Open that waits for as long as another program has the database locked.
func OpenWhenFree(ctx context.Context, c config.Config, now func() time.Time, log *slog.Logger) (*Daemon, error) {
	return whenFree(ctx, log, func() (*Daemon, error) { return Open(ctx, c, now, log) })
}

func whenFree[T any](ctx context.Context, log *slog.Logger, try func() (T, error)) (T, error) {
	for {
		result, err := try()
		if !store.Locked(err) {
			return result, err
		}
		log.Warn("another program has the database locked; waiting for it")
		select {
		case <-ctx.Done():
			return result, ctx.Err()
		case <-time.After(lookEvery):
		}
	}
}

func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// Close closes the database.
func (d *Daemon) Close() error {
	if d.file != nil {
		defer d.file.Close()
	}
	return d.Store.Close()
}

// Serve reads and sends until ctx ends. It rides out trouble with either server.
func (d *Daemon) Serve(ctx context.Context) error {
	return d.connected(ctx, func(in mailer.Inbox, out *outbox.Outbox) error {
		d.Log.Info("serving", "address", d.Address.Email, "imap", in.Account.Server, "smtp", out.Account.Server)
		ctx, stop := context.WithCancel(ctx)
		var loops sync.WaitGroup
		defer loops.Wait()
		defer stop()
		if err := d.startUpkeep(ctx, &loops); err != nil {
			return err
		}
		nudge := make(chan struct{}, 1)
		in.Nudge = nudge
		loops.Go(func() { d.watchSending(ctx) })
		loops.Go(func() { out.Run(ctx, d.queued) })
		loops.Go(func() { d.watchDatabase(ctx, nudge) })
		return d.watchInbox(ctx, in)
	})
}

// watchDatabase wakes the outbox for queued mail, reports letters that it has
// given up, and has the inbox read when a deadline is due, since none runs before
// that. It polls because another process may have made any of them.
func (d *Daemon) watchDatabase(ctx context.Context, nudge chan<- struct{}) {
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		// An error here will be reported by the inbox's own next look.
		pending, _ := d.Store.Pending(ctx, d.Now())
		if pending.Failure {
			if err := d.ReportFailures(ctx); err != nil && ctx.Err() == nil {
				d.Log.Warn("cannot report failed letters just now", "error", err)
			}
		}
		if pending.Timer {
			signal(nudge)
		}
		if pending.Mail {
			signal(d.queued)
		}
	}
}

// send empties the outbox, and then tells hosts of any letter that it gave up.
func (d *Daemon) send(ctx context.Context, out *outbox.Outbox) error {
	for {
		sendErr := out.Flush(ctx)
		pending, err := d.Store.Pending(ctx, d.Now())
		if !pending.Failure {
			return errors.Join(sendErr, err)
		}
		if err := errors.Join(sendErr, d.ReportFailures(ctx)); err != nil {
			return err
		}
	}
}

// SendDigests queues tonight's digests, and sends them itself if no daemon is
// running. Any trouble that needs the host is an error, so that cron reports it.
func (d *Daemon) SendDigests(ctx context.Context) error {
	queueErr := digest.Queue(ctx, d.Runner)
	sendErr := d.sendUnlessServed(ctx)
	report, err := d.Health(ctx)
	return errors.Join(report.Err(), queueErr, sendErr, err)
}

func (d *Daemon) sendUnlessServed(ctx context.Context) error {
	sending := lockFile(d.config.Database, sendLock)
	if locked, err := sending.TryLock(); !locked {
		return err
	}
	defer sending.Close()
	out, err := d.outbox(ctx)
	if err != nil {
		return err
	}
	defer out.Close()
	return d.send(ctx, out)
}

// connected runs serve as the only process that reads and sends for this database.
func (d *Daemon) connected(ctx context.Context, serve func(mailer.Inbox, *outbox.Outbox) error) error {
	unlock, err := d.lockServing(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if unused := letter.UnusedFiles(d.config.Templates); unused != nil {
		d.Log.Warn(letter.UnusedAdvice, "files", strings.Join(unused, ", "))
	}
	imap, imapErr := d.config.IMAP.Account(ctx)
	out, smtpErr := d.outbox(ctx)
	self, err := whenFree(ctx, d.Log, func() (store.Installation, error) { return store.Get(ctx, d.Store, (*store.Tx).Installation) })
	if err := errors.Join(imapErr, smtpErr, err); err != nil {
		return err
	}
	return serve(mailer.Inbox{Account: imap, JunkName: d.config.JunkFolder, SkipJunk: d.config.NoJunk, MoveTo: d.config.MoveTo,
		Poll: d.config.Poll, Since: self.CreatedAt.Add(-clockSlack), Now: d.Now, Log: d.Log}, out)
}

func (d *Daemon) outbox(ctx context.Context) (*outbox.Outbox, error) {
	account, err := d.config.SMTP.Account(ctx)
	return &outbox.Outbox{Store: d.Store, Account: account, From: d.Address.Email, Connections: d.config.Connections,
		DailyLimit: d.config.DailyLimit, PerMinute: d.config.PerMinute, Outage: d.Outage, Now: d.Now, Log: d.Log}, err
}
