package checkup

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"casefile/internal/daemon"
	"casefile/internal/store"
)

// checkDaemon asks a running daemon that is in trouble to try again, now that
// both logins are known to work, and sees what comes of it.
func (c *Checkup) checkDaemon(ctx context.Context) {
	d, err := daemon.Open(ctx, c.config, time.Now, slog.New(slog.DiscardHandler))
	if err != nil {
		return // checkDatabase has said why
	}
	defer d.Close()
	if !d.Running() {
		if lockout, _ := store.Get(ctx, d.Store, (*store.Tx).Lockout); lockout.Refusals > 0 && d.Store.Update(ctx, daemon.TryLoginsAgain) == nil {
			c.pass("daemon", "the next `serve --once` will try the refused login again")
		}
		return
	}
	before, err := store.Get(ctx, d.Store, standingOf)
	if err == nil && before.err() == nil {
		c.pass("daemon", "running, with no trouble at either server")
		return
	}
	if err == nil {
		err = d.Store.Update(ctx, daemon.TryLoginsAgain)
	}
	if err == nil {
		err = c.awaitRecovery(ctx, d, before)
	}
	if err != nil {
		c.fail("daemon", err, "Both logins work from here. If you changed more than a password, restart the daemon. "+
			"If not, see that it reads this config, and that its user can read the password.")
		return
	}
	c.pass("daemon", "was in trouble, and has now tried again and got through")
}

func (c *Checkup) awaitRecovery(ctx context.Context, d *daemon.Daemon, before standing) error {
	for end := time.Now().Add(c.Wait); ; time.Sleep(lookEvery) {
		now, err := store.Get(ctx, d.Store, standingOf)
		// Asking clears the outbox's trouble, so only a letter that goes shows that it is over.
		sends := before.sending.Why == "" || now.census.Queued == 0 || now.census.SentToday > before.census.SentToday
		switch {
		case err != nil:
			return err
		case now.reading.Paused || now.sending.Paused, now.err() == nil && sends:
			return now.err()
		case time.Now().After(end) && now.err() != nil:
			return now.err()
		case time.Now().After(end):
			return fmt.Errorf("the running daemon has sent nothing within %s; its last trouble was: %s", c.Wait, before.sending.Why)
		}
	}
}

// standing is how a daemon is faring with its servers.
type standing struct {
	reading, sending store.Trouble
	census           store.Census
}

func standingOf(tx *store.Tx) (standing, error) {
	reading, readingErr := tx.Trouble(store.Reading)
	sending, sendingErr := tx.Trouble(store.Sending)
	census, err := tx.Census(time.Now())
	return standing{reading, sending, census}, errors.Join(readingErr, sendingErr, err)
}

func (s standing) err() error {
	var errs []error
	if s.reading.Why != "" {
		errs = append(errs, fmt.Errorf("the running daemon cannot read: %s", s.reading.Why))
	}
	if s.sending.Why != "" {
		errs = append(errs, fmt.Errorf("the running daemon cannot send: %s", s.sending.Why))
	}
	return errors.Join(errs...)
}
