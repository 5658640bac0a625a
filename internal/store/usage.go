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
	Sent     int
	LastSent time.Time
}

// UsageSince lists the sources that have sent mail after a time.
func (t *Tx) UsageSince(since time.Time) ([]Usage, error) {
	return all(t, func(u *Usage) columns { return columns{&u.Game, &u.League, &u.Sent, instant{&u.LastSent}} },
		`SELECT coalesce(game, ''), coalesce(iif(game IS NULL, league, NULL), ''), count(*), max(sent_at)
		 FROM outbox WHERE sent_at > ? GROUP BY 1, 2`, millis(since))
}

// LiveSources lists the games in play, the leagues that have none, and mail of no game while an invitation waits.
func (t *Tx) LiveSources() ([]Source, error) {
	return all(t, func(s *Source) columns { return columns{&s.Game, &s.League} },
		`SELECT id, '' FROM games WHERE status = 'playing'
		 UNION ALL SELECT '', name FROM leagues WHERE NOT EXISTS (SELECT 1 FROM games WHERE league = leagues.name AND status = 'playing')
		 UNION ALL SELECT '', '' WHERE EXISTS (SELECT 1 FROM timers WHERE kind = 'invitation' AND name = 'due')`)
}
