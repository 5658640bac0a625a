package store

import (
	"cmp"
	"time"
)

// Source is what a letter is sent for: a game, else a league, else neither.
type Source struct{ Game, League string }

// Source says whose share of a limit the letter uses.
func (l Letter) Source() Source {
	if l.Game != "" {
		return Source{Game: l.Game}
	}
	return Source{League: l.League}
}

// Name is the game's id or the league's name, or "".
func (s Source) Name() string { return cmp.Or(s.Game, s.League) }

// Usage is what one source has sent lately.
type Usage struct {
	Source
	// Live is set for a league, or a game in play.
	Live     bool
	Sent     int
	LastSent time.Time
}

// UsageSince lists the sources that have sent mail after a time, or have some waiting.
func (t *Tx) UsageSince(since time.Time) ([]Usage, error) {
	return all(t, func(u *Usage) columns { return columns{&u.Game, &u.League, &u.Live, &u.Sent, instant{&u.LastSent}} },
		`SELECT coalesce(game, ''), coalesce(iif(game IS NULL, league, NULL), ''),
			coalesce((SELECT status = 'playing' FROM games WHERE id = game), league NOT NULL), count(sent_at), max(sent_at)
		 FROM (SELECT game, league, sent_at FROM outbox WHERE sent_at > ?
			UNION ALL SELECT game, league, NULL FROM outbox INDEXED BY outbox_queue WHERE state = 'queued')
		 GROUP BY 1, 2`, when(since))
}

// LiveSources counts the leagues and the games in play.
func (t *Tx) LiveSources() (count int, err error) {
	err = t.one(columns{&count}, `SELECT (SELECT count(*) FROM games WHERE status = 'playing') + (SELECT count(*) FROM leagues)`)
	return count, err
}
