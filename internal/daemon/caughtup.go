package daemon

import (
	"context"
	"time"

	"casefile/internal/digest"
	"casefile/internal/restore"
	"casefile/internal/tick"
)

// CaughtUp runs what is due once the inbox has been read: the end of a restore,
// the timers, and then the nightly digests if the config has `serve` send them.
func (d *Daemon) CaughtUp(ctx context.Context, asOf time.Time) error {
	if err := restore.Finish(ctx, d.Runner); err != nil {
		return err
	}
	if err := tick.Run(ctx, d.Runner, asOf); err != nil || d.config.DigestAt == nil {
		return err
	}
	if err := digest.Nightly(ctx, d.Runner, d.config.DigestAt.Latest(asOf.In(d.Zone))); err != nil && ctx.Err() == nil {
		d.Log.Error("not every digest could be written", "error", err)
	}
	return nil
}
