package store

import (
	"time"

	"casefile/game"
)

// Summary is a game as a list shows it.
type Summary struct {
	ID            string
	Variant       game.Variant
	State         game.State
	CreatedAt     time.Time
	Seats         int
	Waiting       game.Waiting
	Awaited       string // that seat's addresses
	Due           time.Time
	HostToken     string
	HostPlays     bool
	CopiesNightly bool
	Accusing      bool // an accusation is proposed to the awaited seat
	Late          bool // the awaited seat has had its reminder
}

// Games lists every game, oldest first.
func (t *Tx) Games() ([]Summary, error) { return t.summaries(`true`) }

// RunningGamesHostedBy lists a host's games that have not ended.
func (t *Tx) RunningGamesHostedBy(address string) ([]Summary, error) {
	return t.summaries(`host = ? AND `+running, address)
}

const running = `status IN ('playing', 'paused')`

func (t *Tx) summaries(where string, args ...any) ([]Summary, error) {
	return all(t, func(s *Summary) columns {
		return columns{&s.ID, &s.Variant, &s.State, instant{&s.CreatedAt}, &s.Seats,
			&s.Waiting.Turn, &s.Waiting.Seat, &s.Waiting.For, instant{&s.Due}, &s.Late, &s.HostToken, &s.HostPlays, &s.Accusing, &s.CopiesNightly, &s.Awaited}
	}, `SELECT games.id, body ->> 'variant', status, created_at, (SELECT count(*) FROM seats WHERE game = games.id),
			turn, waiting_seat, waiting_for, clock_due_at, reminded, host_token,
			(SELECT coalesce(events.body ->> 'host_plays', 0) FROM events WHERE game = games.id AND kind = 'opened'),
			`+accusing+`, coalesce(terms ->> 'copies_nightly', 0),
			(SELECT coalesce(group_concat(address, ', ' ORDER BY position), '') FROM members
			 WHERE game = games.id AND seat = waiting_seat AND NOT replaced)
		FROM games JOIN themes ON themes.id = theme WHERE `+where+` ORDER BY games.rowid`, args...)
}

// RunningGamesOf lists the games in which an address has a seat, oldest first.
func (t *Tx) RunningGamesOf(address string) ([]string, error) {
	return all(t, single[string], `SELECT id FROM members JOIN games ON id = game
		WHERE address = ? AND NOT replaced AND `+running+` ORDER BY games.rowid`, address)
}

// RunningGameOf returns the game in which an address most needs its letter: one
// that waits on it, else the latest that it plays in, else the latest it hosts.
func (t *Tx) RunningGameOf(address string) (id string, role Role, err error) {
	err = t.one(columns{&id, &role}, `SELECT id, role FROM (
			SELECT id, 'seat' AS role, 1 + (waiting_seat = seat) AS need, created_at
			FROM members JOIN games ON id = game WHERE address = ?1 AND NOT replaced AND NOT stopped AND `+running+`
			UNION ALL
			SELECT id, 'host', 0, created_at FROM games WHERE host = ?1 AND `+running+`
		) ORDER BY need DESC, created_at DESC LIMIT 1`, address)
	return id, role, err
}
