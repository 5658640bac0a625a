package store

import "time"

// UseRation adds to a count that lasts until some time, and returns the total. A count whose time is over starts again.
func (t *Tx) UseRation(key, policy string, count int, now, until time.Time) (used int, err error) {
	err = t.one(columns{&used}, `INSERT INTO rations VALUES (?1, ?2, max(?3, 0), ?5)
		ON CONFLICT DO UPDATE SET used = max(iif(until_at > ?4, used, 0) + ?3, 0), until_at = ?5 RETURNING used`,
		hashOf(key), policy, count, millis(now), millis(until))
	return used, err
}
