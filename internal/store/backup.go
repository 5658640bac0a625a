package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
)

// Copy writes a consistent, checked copy of a database, which may be in use or on a
// read-only disk, to a new file that only its owner can read. It never changes the source.
func Copy(ctx context.Context, from, to string) error {
	if _, err := os.Lstat(to); err == nil {
		return fmt.Errorf("%s is there already; name a new file", to)
	}
	// SQLite would make the file readable by all, so it starts in a private folder.
	dir, err := os.MkdirTemp(filepath.Dir(to), ".casefile-copy-")
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err // without the private folder's name, which the host never gave
	}
	if err != nil {
		return fmt.Errorf("cannot write in the folder %s: %w", filepath.Dir(to), err)
	}
	defer os.RemoveAll(dir)
	draft := filepath.Join(dir, "copy.db")
	vacuum := func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, `VACUUM INTO ?`, draft)
		return err
	}
	if err = inspect(from, vacuum); needsToWrite(err) {
		var staged string
		if staged, err = stage(from, dir); err == nil {
			err = inspect(staged, vacuum)
		}
	}
	if err != nil {
		return fmt.Errorf("copy %s: %w", from, err)
	}
	if err := errors.Join(inspect(draft, func(db *sql.DB) error { return checkWhole(ctx, db) }), syncPrivate(draft)); err != nil {
		return fmt.Errorf("copy %s: %w", from, err)
	}
	return os.Rename(draft, to)
}

func inspect(path string, work func(*sql.DB) error) error {
	path, err := filepath.Abs(path)
	if _, missing := os.Stat(path); err != nil || missing != nil {
		return errors.Join(err, missing)
	}
	db, err := sql.Open("sqlite3", (&url.URL{Scheme: "file", Path: path}).String()+"?mode=ro&_busy_timeout=10000")
	if err != nil {
		return err
	}
	defer db.Close()
	return work(db)
}

func checkWhole(ctx context.Context, db *sql.DB) error {
	var verdict string
	var id, version int
	err := db.QueryRowContext(ctx, `SELECT quick_check, application_id, user_version
		FROM pragma_quick_check, pragma_application_id, pragma_user_version`).Scan(&verdict, &id, &version)
	switch {
	case err != nil:
		return err
	case id != applicationID:
		return errors.New("it is not a casefile database")
	case version > len(migrations())+1:
		return fmt.Errorf("it has format %d, which is newer than this casefile", version)
	case verdict != "ok":
		return fmt.Errorf("it is damaged: %s", verdict)
	}
	return nil
}

// syncPrivate makes a file private, and sure to survive a power cut.
func syncPrivate(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Chmod(0o600), file.Sync(), file.Close())
}
