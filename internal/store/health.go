package store

import (
	"errors"
	"time"
)

// Side is one half of the daemon's work.
type Side string

// The sides.
const (
	Reading Side = "inbox"
	Sending Side = "outbox"
)

// Trouble is why a side is failing. It is zero while all is well.
type Trouble struct {
	Why   string
	Since time.Time
	// Paused marks a quota or a refused login, as opposed to an outage.
	Paused bool
}

// Trouble returns how a side stands.
func (t *Tx) Trouble(side Side) (trouble Trouble, err error) {
	err = t.one(columns{&trouble.Why, instant{&trouble.Since}, &trouble.Paused},
		`SELECT why, since, paused FROM troubles WHERE side = ?`, side)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return trouble, err
}

// SetTrouble records a failure, keeping the time of the first of a run. One with no Why clears it.
func (t *Tx) SetTrouble(side Side, trouble Trouble) error {
	if trouble.Why == "" {
		return t.exec(`DELETE FROM troubles WHERE side = ?`, side)
	}
	return t.exec(`INSERT INTO troubles VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET (paused, why) = (?3, ?4)`,
		side, millis(trouble.Since), trouble.Paused, trouble.Why)
}

// Census counts what a database holds.
type Census struct {
	Playing, Paused, Ended, Leagues int
	Queued, Failed, SentToday       int
	SetAside                        int
}

// Census counts. SentToday is over the 24 hours before now.
func (t *Tx) Census(now time.Time) (c Census, err error) {
	err = t.one(columns{&c.Playing, &c.Paused, &c.Ended, &c.Leagues, &c.Queued, &c.Failed, &c.SentToday, &c.SetAside},
		`SELECT count(*) FILTER (WHERE status = 'playing'), count(*) FILTER (WHERE status = 'paused'),
			count(*) FILTER (WHERE NOT `+running+`), (SELECT count(*) FROM leagues),
			(SELECT count(*) FROM outbox WHERE state = 'queued'), (SELECT count(*) FROM outbox WHERE state = 'failed'),
			(SELECT count(*) FROM outbox WHERE sent_at > ?), (SELECT count(*) FROM inbox WHERE raw IS NOT NULL)
		 FROM games`, millis(now.Add(-24*time.Hour)))
	return c, err
}
