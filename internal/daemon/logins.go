package daemon

import (
	"context"
	"errors"
	"time"

	"casefile/internal/store"
	"casefile/mailer"
)

// TryLoginsAgain ends the wait after a refusal by either server, for a running daemon or the next `serve --once`.
func TryLoginsAgain(tx *store.Tx) error {
	reading, err := tx.Trouble(store.Reading)
	if err != nil {
		return err
	}
	// The trouble stays until the inbox has been read, so that the asker can see what came of it.
	reading.Paused = false
	return errors.Join(tx.SetTrouble(store.Reading, reading), tx.SetTrouble(store.Sending, store.Trouble{}), tx.SetLockout(store.Lockout{}))
}

func (d *Daemon) trouble(ctx context.Context, side store.Side) (store.Trouble, error) {
	return store.Get(ctx, d.Store, func(tx *store.Tx) (store.Trouble, error) { return tx.Trouble(side) })
}

// cannotRead records why the inbox could not be read, for Health to say. If
// even that fails, the log already has the first error.
func (d *Daemon) cannotRead(ctx context.Context, why error) (recorded bool) {
	return d.Store.Update(ctx, func(tx *store.Tx) error {
		return tx.SetTrouble(store.Reading, store.Trouble{Why: why.Error(), Since: d.Now(), Paused: errors.Is(why, mailer.ErrLogin)})
	}) == nil
}

// A reading is the daemon as its inbox sees it. It keeps the record of the inbox's trouble.
type reading struct {
	*Daemon
	edition  string // of the password or token
	recorded bool   // whether the database may hold a trouble
}

// watchInbox reads until ctx ends.
func (d *Daemon) watchInbox(ctx context.Context, in mailer.Inbox) error {
	r := &reading{Daemon: d, edition: d.config.IMAP.Edition(), recorded: true}
	in.Failed = func(ctx context.Context, why error) { r.recorded = d.cannotRead(ctx, why) }
	in.LoginMended = r.loginMended
	return in.Watch(ctx, r)
}

// loginMended reports whether the password or the token has changed, or the host has asked.
func (r *reading) loginMended(ctx context.Context) bool {
	before := r.edition
	r.edition = r.config.IMAP.Edition()
	trouble, err := r.trouble(ctx, store.Reading)
	return r.edition != before || r.recorded && err == nil && !trouble.Paused
}

// CaughtUp clears a trouble at once, where the referee would take up to a minute.
func (r *reading) CaughtUp(ctx context.Context, asOf time.Time) error {
	if r.recorded {
		r.recorded = r.Store.Update(ctx, func(tx *store.Tx) error { return tx.SetTrouble(store.Reading, store.Trouble{}) }) != nil
	}
	return r.Daemon.CaughtUp(ctx, asOf)
}

// watchSending ends the outbox's pause when its password or token changes.
func (d *Daemon) watchSending(ctx context.Context) {
	edition := d.config.SMTP.Edition()
	for ticks := time.Tick(lookEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		if trouble, _ := d.trouble(ctx, store.Sending); !trouble.Paused { // the outbox reports a failing database
			continue
		}
		resume := func(tx *store.Tx) error { return tx.SetTrouble(store.Sending, store.Trouble{}) }
		if now := d.config.SMTP.Edition(); now != edition && d.Store.Update(ctx, resume) == nil {
			edition = now
		}
	}
}
