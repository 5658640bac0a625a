package store

import (
	"time"

	"casefile/game"
)

// Role is the capacity in which a token's holder writes.
type Role string

// The roles.
const (
	SeatRole Role = "seat"
	HostRole Role = "host"
)

// Token says what a reply that carries it is about.
type Token struct {
	Token string
	Role  Role
	Game  string
	Seat  game.Seat
}

func (t *Tx) saveToken(token Token) error {
	return t.exec(`INSERT OR IGNORE INTO tokens VALUES (?, ?, nullif(?, ''), ?)`,
		token.Token, token.Role, token.Game, token.Seat)
}

// Token looks a token up.
func (t *Tx) Token(text string) (Token, error) {
	token := Token{Token: text}
	err := t.one(columns{&token.Role, &token.Game, &token.Seat},
		`SELECT role, coalesce(game, ''), seat FROM tokens WHERE token = ?`, text)
	return token, err
}

// Summary is a game as a list shows it.
type Summary struct {
	ID        string
	Variant   game.Variant
	State     game.State
	CreatedAt time.Time
	Seats     int
	Waiting   game.Waiting
}

// Games lists every game, oldest first.
func (t *Tx) Games() ([]Summary, error) {
	return all(t, func(s *Summary) columns {
		return columns{&s.ID, &s.Variant, &s.State, instant{&s.CreatedAt}, &s.Seats,
			&s.Waiting.Turn, &s.Waiting.Seat, &s.Waiting.For}
	}, `SELECT games.id, body ->> 'variant', status, created_at, (SELECT count(*) FROM seats WHERE game = games.id),
		turn, waiting_seat, waiting_for FROM games JOIN themes ON themes.id = theme ORDER BY games.rowid`)
}

// RunningGameOf returns the game in which an address most needs its letter: one
// that waits on it, else the latest that it plays in, else the latest it hosts.
func (t *Tx) RunningGameOf(address string) (id string, role Role, err error) {
	err = t.one(columns{&id, &role}, `SELECT id, role FROM (
			SELECT id, 'seat' AS role, 1 + (waiting_seat = seat) AS need, created_at
			FROM members JOIN games ON id = game WHERE address = ?1 AND status IN ('playing', 'paused')
			UNION ALL
			SELECT id, 'host', 0, created_at FROM games WHERE host = ?1 AND status IN ('playing', 'paused')
		) ORDER BY need DESC, created_at DESC LIMIT 1`, address)
	return id, role, err
}
