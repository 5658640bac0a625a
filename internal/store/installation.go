package store

import "time"

// Installation is what the database knows of itself.
type Installation struct {
	CreatedAt time.Time
	// ReadAt is when the inbox was last read to its end.
	ReadAt time.Time
	// RestoredAt is when it was first read after a long gap.
	RestoredAt time.Time
	// DigestedAt is the latest night for which `serve` has queued the digests, or else CreatedAt.
	DigestedAt time.Time
}

// Installation reads it.
func (t *Tx) Installation() (i Installation, err error) {
	err = t.one(columns{instant{&i.CreatedAt}, instant{&i.ReadAt}, instant{&i.RestoredAt}, instant{&i.DigestedAt}},
		`SELECT created_at, read_at, restored_at, coalesce(digested_at, created_at) FROM installation`)
	return i, err
}

// SetReadAt records a reading of the inbox to its end.
func (t *Tx) SetReadAt(read, restored time.Time) error {
	return t.exec(`UPDATE installation SET read_at = ?, restored_at = ?`, millis(read), millis(restored))
}

// SetDigestedAt records a night's digests.
func (t *Tx) SetDigestedAt(at time.Time) error {
	return t.exec(`UPDATE installation SET digested_at = ?`, millis(at))
}
