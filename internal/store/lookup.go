package store

import (
	"fmt"
	"strings"
	"time"

	"casefile/game"
	"casefile/internal/people"
)

// Summary is a game as a list shows it.
type Summary struct {
	ID, Name      string
	Variant       game.Variant
	State         game.State
	CreatedAt     time.Time
	Seats         int
	Waiting       game.Waiting
	Awaited       string // that seat's addresses
	Due           time.Time
	OpensAt       time.Time // its start, if it is waiting for one
	Events        int
	HostPlays     bool
	CopiesNightly bool
	Live          bool
	Late          bool // the awaited seat has had its reminder
}

// Games lists every game, oldest first.
func (t *Tx) Games() ([]Summary, error) { return t.summaries(`true`) }

// RunningGamesHostedBy lists a host's games that have not ended.
func (t *Tx) RunningGamesHostedBy(p *people.Person) ([]Summary, error) {
	return t.summaries(`host = ? AND `+running, p.ID)
}

const (
	running = `status IN ('playing', 'paused')`
	// gameName is what the letters call a row of games that is joined to its theme, or ''.
	gameName = `coalesce(terms ->> 'name', themes.body ->> 'title', '')`
	// clockDue is the deadline of a row of games, or NULL until its question has been sent.
	clockDue = `(SELECT due_at FROM timers WHERE kind = 'game' AND subject = games.id AND name = 'clock')`
)

func (t *Tx) summaries(where string, args ...any) ([]Summary, error) {
	return all(t, func(s *Summary) columns {
		return columns{&s.ID, &s.Name, &s.Variant, &s.State, instant{&s.CreatedAt}, &s.Seats,
			&s.Waiting.Turn, &s.Waiting.Seat, &s.Waiting.For, instant{&s.Due}, instant{&s.OpensAt}, &s.Late, &s.Events, &s.HostPlays, &s.CopiesNightly, &s.Live, &s.Awaited}
	}, `SELECT games.id, `+gameName+`, body ->> 'variant', status, created_at, (SELECT count(*) FROM seats WHERE game = games.id),
			turn, waiting_seat, waiting_for, `+clockDue+`, (SELECT due_at FROM timers WHERE kind = 'game' AND subject = games.id AND name = 'start'),
			reminded, (SELECT max(position) + 1 FROM events WHERE game = games.id),
			(SELECT coalesce(events.body ->> 'host_plays', 0) FROM events WHERE game = games.id AND kind = 'opened'),
			coalesce(terms ->> 'copies_nightly', 0), coalesce(terms ->> 'live', 0),
			(SELECT coalesce(group_concat(address, ', ' ORDER BY position), '') FROM members JOIN people ON people.id = person
			 WHERE game = games.id AND seat = waiting_seat AND NOT replaced)
		FROM games JOIN themes ON themes.id = theme WHERE `+where+` ORDER BY games.rowid`, args...)
}

// RunningGamesOf lists the games in which a person has a seat: first any that wait for it, and then the latest.
func (t *Tx) RunningGamesOf(p *people.Person) ([]string, error) {
	return all(t, single[string], `SELECT id FROM members JOIN games ON id = game
		WHERE person = ? AND NOT replaced AND `+running+` ORDER BY waiting_seat = seat DESC, games.rowid DESC`, p.ID)
}

// IsSeated reports whether there is any such game.
func (t *Tx) IsSeated(p *people.Person) (bool, error) {
	ids, err := all(t, single[string], `SELECT id FROM members JOIN games ON id = game WHERE person = ? AND NOT replaced AND `+running+` LIMIT 1`, p.ID)
	return len(ids) > 0, err
}

// RunningGamesKnownTo lists the running games that a person hosts, or has or had a seat in, the latest first.
func (t *Tx) RunningGamesKnownTo(p *people.Person) ([]string, error) {
	return all(t, single[string], `SELECT id FROM games
		WHERE (host = ?1 OR id IN (SELECT game FROM members WHERE person = ?1)) AND `+running+` ORDER BY rowid DESC`, p.ID)
}

// GamesPlanningToAccuse lists those in which a person's seat has a plan with an accusation in it.
func (t *Tx) GamesPlanningToAccuse(p *people.Person) ([]string, error) {
	return all(t, single[string], `SELECT game FROM seats INDEXED BY seats_accusing CROSS JOIN members USING (game, seat)
		WHERE person = ? AND NOT replaced AND instr(plan, '"accuse"')`, p.ID)
}

// PeoplePlanningToAccuse lists everybody who has such a game.
func (t *Tx) PeoplePlanningToAccuse() ([]*people.Person, error) {
	ids, err := all(t, single[string], `SELECT DISTINCT person FROM seats INDEXED BY seats_accusing CROSS JOIN members USING (game, seat)
		WHERE NOT replaced AND instr(plan, '"accuse"')`)
	return LoadEach(ids, err, func(id string) (*people.Person, error) { return t.Person(people.ID(id)) })
}

// Label is the names by which a game is known.
type Label struct {
	ID, Name, League string
	Running          bool
}

func (l *Label) columns() columns { return columns{&l.ID, &l.Name, &l.League, &l.Running} }

const labels = `SELECT games.id, ` + gameName + `, coalesce(league, ''), ` + running + ` FROM games JOIN themes ON themes.id = theme`

// GameCalled finds a game by its id, or by its name if only one running game has that.
func (t *Tx) GameCalled(word string) (id string, err error) {
	plain := func(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), " ")) }
	if known, err := t.HasGame(plain(word)); known || err != nil {
		return plain(word), err
	}
	games, err := all(t, (*Label).columns, labels+` ORDER BY games.rowid`)
	var playing, ended []string
	for _, g := range games {
		switch {
		case g.Name == "" || plain(g.Name) != plain(word):
		case g.Running:
			playing = append(playing, g.ID)
		default:
			ended = append(ended, g.ID)
		}
	}
	switch {
	case err != nil:
		return "", err
	case len(playing) == 1:
		return playing[0], nil
	case playing != nil:
		return "", fmt.Errorf("%d running games are called %q; give the id of one: %s", len(playing), word, strings.Join(playing, ", "))
	case ended != nil:
		return "", fmt.Errorf("no running game is called %q; for one that has ended, give its id: %s", word, strings.Join(ended, ", "))
	}
	return "", fmt.Errorf("there is no game %q; `casefile game list` shows the ids and names", word)
}

// Labels looks some games up. It leaves out an id that is no game's.
func (t *Tx) Labels(ids []string) ([]Label, error) {
	return all(t, (*Label).columns, labels+` WHERE games.id IN (SELECT value FROM json_each(?))`, document[[]string]{&ids})
}
