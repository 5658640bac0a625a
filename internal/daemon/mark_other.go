//go:build !linux

package daemon

import "os"

// Elsewhere a lock on the database would get in SQLite's way, so a hard link goes unnoticed.

func mark(*os.File) (unmark func(), err error) { return func() {}, nil }

func isMarked(*os.File) bool { return false }
