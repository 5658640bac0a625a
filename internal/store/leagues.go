package store

import (
	"cmp"
	"errors"
	"fmt"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/people"
	"casefile/internal/table"
)

// League loads a league, by its name in any letter case.
func (t *Tx) League(name string) (*league.State, error) {
	l := &league.State{}
	var theme string
	err := t.one(columns{&l.Name, &theme, document[league.State]{l}},
		`SELECT name, themes.body, leagues.body FROM leagues JOIN themes ON id = theme WHERE name = ?`, name)
	if err != nil {
		return nil, fmt.Errorf("league %q: %w", name, err)
	}
	if l.Past, err = t.resultsOfLeague(l.Name); err != nil {
		return nil, err
	}
	l.Box, err = t.boxes.box(theme)
	return l, errors.Join(err, t.link(l.Links()), t.loadTimers(LeagueTimer, l.Name, l.Timers()))
}

// resultsOfLeague lists the finished games. Aborted ones have used up a number too.
func (t *Tx) resultsOfLeague(name string) ([]league.Result, error) {
	type row struct {
		league.Result
		terms table.Terms
	}
	rows, err := all(t, func(r *row) columns {
		return columns{&r.Number, &r.Game, instant{&r.Began}, document[table.Terms]{&r.terms}, &r.Winner, &r.Team}
	},
		`SELECT number, id, created_at, terms, winner, coalesce(team, '') FROM (
			SELECT row_number() OVER (ORDER BY rowid) AS number, id, created_at, terms, status,
				(SELECT coalesce(body ->> 'winner', 0) FROM events WHERE game = id AND kind = 'finished' ORDER BY position DESC LIMIT 1) AS winner
			FROM games WHERE league = ?)
		 LEFT JOIN seats ON game = id AND seat = winner AND 'bot' IS NOT (SELECT body ->> 'to' FROM events
			WHERE events.game = id AND kind = 'handed-over' AND body ->> 'seat' = winner ORDER BY position DESC LIMIT 1)
		 WHERE winner NOT NULL AND status <> ? ORDER BY number`, name, game.StateAborted)
	var results []league.Result
	for _, r := range rows {
		r.Began = cmp.Or(r.terms.OpenedAt, r.Began)
		results = append(results, r.Result)
	}
	return results, err
}

// SaveLeague stores a league.
func (t *Tx) SaveLeague(l *league.State) error {
	theme, err := t.themeID(l.Box.Theme())
	if err != nil {
		return err
	}
	errs := []error{
		t.exec(`INSERT INTO leagues VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET (theme, body) = (?2, ?3)`, l.Name, theme, document[league.State]{l}),
		t.saveTimers(LeagueTimer, l.Name, l.Timers()),
		t.exec(`DELETE FROM league_people WHERE league = ?`, l.Name),
	}
	for _, person := range l.People {
		errs = append(errs, t.exec(`INSERT INTO league_people VALUES (?, ?)`, person.ID, l.Name))
	}
	return errors.Join(errs...)
}

// RenameTeams renames the seats of a league's games. All are read first, since two teams may swap names.
func (t *Tx) RenameTeams(name string, renamed []league.Rename) error {
	if renamed == nil {
		return nil
	}
	type seat struct {
		game, team string
		number     game.Seat
	}
	seats, err := all(t, func(s *seat) columns { return columns{&s.game, &s.number, &s.team} },
		`SELECT game, seat, team FROM games JOIN seats ON game = id WHERE league = ?`, name)
	for _, s := range seats {
		if team := league.NameAfter(renamed, s.team); team != s.team {
			err = errors.Join(err, t.exec(`UPDATE seats SET team = ? WHERE game = ? AND seat = ?`, team, s.game, s.number))
		}
	}
	return err
}

// LeagueNames lists every league.
func (t *Tx) LeagueNames() ([]string, error) {
	return all(t, single[string], `SELECT name FROM leagues ORDER BY name`)
}

// LeaguesOf lists the leagues that a person is in.
func (t *Tx) LeaguesOf(p *people.Person) ([]string, error) {
	return all(t, single[string], `SELECT league FROM league_people WHERE person = ? ORDER BY league`, p.ID)
}
