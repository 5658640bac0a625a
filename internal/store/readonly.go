package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/mattn/go-sqlite3"
)

// needsToWrite reports whether a read failed for want of the log's index, which
// SQLite must make beside the database unless a writer has left one there.
func needsToWrite(err error) bool {
	failure, ok := errors.AsType[sqlite3.Error](err)
	return ok && (failure.Code == sqlite3.ErrCantOpen || failure.Code == sqlite3.ErrReadonly)
}

// stage copies the bytes of a database and its log into a folder where SQLite
// can write. Nothing locks them, so it fails if they change meanwhile.
func stage(from, dir string) (string, error) {
	from, err := filepath.EvalSymlinks(from)
	if err != nil {
		return "", err
	}
	to, before := filepath.Join(dir, "staged.db"), stamp(from)+stamp(from+"-wal")
	if err := copyBytes(from, to); err != nil {
		return "", err
	}
	if err := copyBytes(from+"-wal", to+"-wal"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if before != stamp(from)+stamp(from+"-wal") {
		return "", errors.New("it changed while it was read; try again")
	}
	return to, nil
}

func stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintln(info.Size(), info.ModTime())
}

func copyBytes(from, to string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}
