package store

import "time"

// DigestedAt is the latest night for which `serve` has queued the digests, or else when the database was made.
func (t *Tx) DigestedAt() (at time.Time, err error) {
	err = t.one(columns{instant{&at}}, `SELECT coalesce(digested_at, created_at) FROM installation`)
	return at, err
}

// SetDigestedAt records that night.
func (t *Tx) SetDigestedAt(at time.Time) error {
	return t.exec(`UPDATE installation SET digested_at = ?`, when(at))
}
