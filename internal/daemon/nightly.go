package daemon

import (
	"context"
	"time"
)

// CaughtUp runs what is due once the inbox has been read: the timers, and then
// the nightly digests if the config has `serve` send them.
func (d *Daemon) CaughtUp(ctx context.Context, asOf time.Time) error {
	if err := d.Referee.CaughtUp(ctx, asOf); err != nil || d.config.DigestAt == nil {
		return err
	}
	if err := d.DigestOnce(ctx, d.config.DigestAt.Latest(asOf.In(d.Zone))); err != nil && ctx.Err() == nil {
		d.Log.Error("not every digest could be written", "error", err)
	}
	return nil
}
