package daemon

import (
	"context"
	"errors"
	"fmt"
	"time"

	"casefile/internal/outbox"
	"casefile/internal/store"
	"casefile/internal/when"
	"casefile/mailer"
)

// However often cron runs `serve --once`, these allow nine refused logins in an hour.
const (
	freeRefusals = 4
	lockoutWait  = 20 * time.Minute
)

// Once reads the inbox to its end, runs what is due and sends what it can.
func (d *Daemon) Once(ctx context.Context) error {
	return d.connected(ctx, func(in mailer.Inbox, out *outbox.Outbox) error {
		defer out.Close()
		logins, err := d.recallLogins(ctx)
		if err != nil {
			return err
		}
		send := func() error { return d.send(ctx, out) }
		// What is waiting goes first, as no deadline runs while it is unsent.
		sendErr := logins.try(store.Sending, send)
		readErr := logins.try(store.Reading, func() error { return d.readOnce(ctx, in) })
		if sendErr == nil {
			sendErr = logins.try(store.Sending, send)
		}
		d.prune(ctx)
		return errors.Join(readErr, sendErr, logins.save(ctx))
	})
}

func (d *Daemon) readOnce(ctx context.Context, in mailer.Inbox) error {
	if err := in.ReadOnce(ctx, d); err != nil {
		d.cannotRead(ctx, err)
		return fmt.Errorf("read the inbox at %s: %w", in.Account.Server, err)
	}
	return nil
}

// logins carries the wait after refused logins from one run to the next.
type logins struct {
	daemon    *Daemon
	last, now store.Lockout
	waiting   bool
}

func (d *Daemon) recallLogins(ctx context.Context) (*logins, error) {
	last, err := store.Get(ctx, d.Store, (*store.Tx).Lockout)
	l := &logins{daemon: d, last: last, now: store.Lockout{Why: map[store.Side]string{}}}
	if last.Files == d.loginFiles() {
		l.now.Refusals, l.now.At = last.Refusals, last.At
		l.waiting = last.Refusals >= freeRefusals && d.Now().Sub(last.At).Abs() < lockoutWait
	}
	return l, err
}

func (d *Daemon) loginFiles() string { return d.config.IMAP.Modified() + d.config.SMTP.Modified() }

// try does one side's work, unless its server has lately refused the login too often.
func (l *logins) try(side store.Side, work func() error) error {
	if why := l.last.Why[side]; l.waiting && why != "" {
		l.now.Why[side] = why
		return fmt.Errorf("%s; to avoid a ban, it is not tried again until %s, unless you change the password or run `casefile outbox retry`",
			why, when.Stamp(l.last.At.Add(lockoutWait).In(l.daemon.Zone)))
	}
	err := work()
	if errors.Is(err, mailer.ErrLogin) {
		l.now.Why[side], l.now.At = err.Error(), l.daemon.Now()
		l.now.Refusals++
	}
	return err
}

// save looks at the files last, since the run itself may have refreshed a token.
func (l *logins) save(ctx context.Context) error {
	if len(l.now.Why) > 0 {
		l.now.Files = l.daemon.loginFiles()
	} else if l.now = (store.Lockout{}); l.last.Refusals == 0 {
		return nil
	}
	return l.daemon.Store.Update(ctx, func(tx *store.Tx) error { return tx.SetLockout(l.now) })
}
