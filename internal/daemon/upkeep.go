package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"sync"
	"time"

	"casefile/internal/daemon/metrics"
	"casefile/internal/restore"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/web"
)

const pruneEvery = 6 * time.Hour

// startUpkeep starts the loops that neither read nor send.
func (d *Daemon) startUpkeep(ctx context.Context, loops *sync.WaitGroup) error {
	if d.config.Metrics != "" {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", d.config.Metrics)
		if err != nil {
			return fmt.Errorf("metrics: %w", err)
		}
		loops.Go(func() {
			if err := metrics.Serve(ctx, listener, d.Health); err != nil {
				d.Log.Error("the metrics have stopped", "error", err)
			}
		})
	}
	if d.config.Web.Listen != "" {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", d.config.Web.Listen)
		if err != nil {
			return fmt.Errorf("web.listen: %w", err)
		}
		loops.Go(func() {
			if err := web.Serve(ctx, listener, web.NewPages(d.Runner)); err != nil {
				d.Log.Error("the games' pages have stopped", "error", err)
			}
		})
	}
	loops.Go(func() {
		for ctx.Err() == nil {
			d.prune(ctx)
			select {
			case <-ctx.Done():
			case <-time.After(pruneEvery):
			}
		}
	})
	return nil
}

// PageOf is the address of a game's page, or "" if Serve has no pages.
func (d *Daemon) PageOf(g *table.Game) string { return d.config.Web.Page(g.Page) }

func (d *Daemon) prune(ctx context.Context) {
	if d.config.KeepMail == 0 {
		return
	}
	if err := d.Store.Prune(ctx, d.Now(), d.config.KeepMail); err != nil && ctx.Err() == nil {
		d.Log.Warn("old mail could not be pruned", "error", err)
	}
}

// Restore puts a backup in a database's place, and returns where the old one
// was moved, or "" if there was none. No daemon or board may be running.
func Restore(ctx context.Context, backup, database string, now time.Time) (old string, err error) {
	database = realPath(database)
	if err := refuseOtherName(database); err != nil {
		return "", err
	}
	unlock, err := lockBoth(ctx, database)
	if err != nil {
		return "", fmt.Errorf("%w; stop it first", err)
	}
	defer unlock()
	boards := lockFile(database, boardLock)
	if locked, err := boards.TryLock(); !locked {
		return "", fmt.Errorf("%s: %w", database, cmp.Or(err, errors.New("`casefile board` is using this database; stop it first")))
	}
	defer boards.Close()
	stamp := fileStamp(now)
	fresh := database + ".restoring-" + stamp
	if err := store.Copy(ctx, backup, fresh); err != nil {
		return "", err
	}
	if err := restore.Mark(ctx, fresh, database, now); err != nil {
		return "", errors.Join(err, os.Remove(fresh))
	}
	// A log left beside the new file would be replayed into it.
	for _, suffix := range []string{"", "-wal", "-shm"} {
		err := os.Rename(database+suffix, database+".before-"+stamp+suffix)
		if err == nil && suffix == "" {
			old = database + ".before-" + stamp
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return old, err
		}
	}
	return old, os.Rename(fresh, database)
}
