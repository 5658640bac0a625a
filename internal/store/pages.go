package store

import "time"

const isPublic = `audience GLOB '[*]*'`

// GameAtPage finds the game that has a page. latest changes with each of its public events, and with no other.
func (t *Tx) GameAtPage(page string) (id string, latest int, err error) {
	err = t.one(columns{&id, &latest}, `SELECT id, (SELECT max(position) FROM events WHERE game = id AND `+isPublic+`) FROM games WHERE page = ?`, page)
	return id, latest, err
}

// PublicTimes says when each entry of a game's public log happened. Those from before format 3 have no time.
func (t *Tx) PublicTimes(id string) ([]time.Time, error) {
	return all(t, func(at *time.Time) columns { return columns{instant{at}} },
		`SELECT happened_at FROM events WHERE game = ? AND `+isPublic+` ORDER BY position`, id)
}
