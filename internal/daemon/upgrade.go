package daemon

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"casefile/internal/store"
)

// keepingCopy upgrades a database only if no daemon is serving it, since that would be one of an
// older version. It first keeps a copy beside it, which the older version can still open.
func keepingCopy(ctx context.Context, database string, now time.Time, log *slog.Logger) store.Upgrade {
	return func(format int, upgrade func() error) error {
		if isServed(database) {
			return errors.New("an older casefile is still serving it, so nothing has been changed; restart the daemon, which will upgrade it")
		}
		kept := fmt.Sprintf("%s.format-%d-%s", realPath(database), format, fileStamp(now))
		if err := store.Copy(ctx, database, kept); err != nil {
			return fmt.Errorf("keep a copy before upgrading: %w", err)
		}
		if err := upgrade(); err != nil { // nothing has changed, and a daemon that kept trying would fill the disk
			return errors.Join(err, os.Remove(kept))
		}
		log.Info("upgraded the database, and kept a copy of it as it was", "copy", kept)
		return nil
	}
}

func fileStamp(t time.Time) string { return t.UTC().Format("20060102T150405Z") }
