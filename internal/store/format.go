package store

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"time"

	"casefile"
)

const applicationID = 0x43617365

//go:embed migrations/2.sql
var toFormat2 string

//go:embed migrations/3.sql
var toFormat3 string

// migrations[n] upgrades format n+1 to n+2. schema.sql is always the latest.
func migrations() []string { return []string{toFormat2, toFormat3} }

// prepare makes or upgrades the schema. A file that is not ours, or is newer
// than this program, is refused before anything is written to it.
func (s *Store) prepare(ctx context.Context, now time.Time, older Upgrade) error {
	latest := len(migrations()) + 1
	version, err := Get(ctx, s, func(tx *Tx) (int, error) { return tx.formatVersion(latest) })
	if err != nil {
		return err
	}
	var journal string
	if err := s.writer.QueryRowContext(ctx, `PRAGMA journal_mode = WAL`).Scan(&journal); err != nil {
		return err
	}
	// The driver ignores settings that it does not know, so read them back.
	var safe bool
	err = s.writer.QueryRowContext(ctx,
		`SELECT synchronous = 2 AND foreign_keys FROM pragma_synchronous, pragma_foreign_keys`).Scan(&safe)
	if err != nil {
		return err
	}
	if !safe || journal != "wal" {
		return errors.New("SQLite cannot keep a durable write-ahead log there; use a local disk")
	}
	if version == latest {
		return nil
	}
	return s.Update(ctx, func(tx *Tx) error { return tx.upgrade(migrations(), now, older) })
}

func (t *Tx) formatVersion(latest int) (int, error) {
	var id, version, tables int
	err := t.one(columns{&id, &version, &tables}, `SELECT application_id, user_version,
		(SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version`)
	switch {
	case err != nil:
		return 0, err
	case tables > 0 && id != applicationID:
		return 0, errors.New("it is not a casefile database; set `database` in the config to another file")
	case version > latest:
		return 0, fmt.Errorf("it has format %d, and this casefile knows only up to %d; upgrade casefile", version, latest)
	}
	return version, nil
}

func (t *Tx) upgrade(steps []string, now time.Time, older Upgrade) error {
	// Another process may have got here first.
	version, err := t.formatVersion(len(steps) + 1)
	if err != nil {
		return err
	}
	if version == 0 {
		if err := t.exec(casefile.Schema()); err != nil {
			return err
		}
		return t.exec(`INSERT INTO installation (created_at) VALUES (?)`, millis(now))
	}
	if version > len(steps) || older == nil {
		return t.migrate(steps, version)
	}
	return older(version, func() error { return t.migrate(steps, version) })
}

func (t *Tx) migrate(steps []string, version int) error {
	for ; version <= len(steps); version++ {
		if err := t.exec(fmt.Sprintf("%s; PRAGMA user_version = %d", steps[version-1], version+1)); err != nil {
			return fmt.Errorf("upgrade to format %d: %w", version+1, err)
		}
	}
	return nil
}
