package store

import (
	"errors"
	"fmt"

	"casefile/game"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/table"
)

// HasGame reports whether a game's id is taken.
func (t *Tx) HasGame(id string) (taken bool, err error) {
	err = t.one(columns{&taken}, `SELECT EXISTS (SELECT 1 FROM games WHERE id = ?)`, id)
	return taken, err
}

// Game loads a game.
func (t *Tx) Game(id string) (*table.Game, error) {
	g := &table.Game{ID: id}
	var theme string
	var host people.ID
	clock := &g.Clock
	err := t.one(columns{&g.Page, &theme, instant{&g.CreatedAt}, instant{&g.EndedAt}, &g.League, document[table.Terms]{&g.Terms}, &host,
		&g.HostSeen, &g.Rematch, &clock.Serial, span{&clock.Wait}, &clock.Reminded, &clock.Forgiven, &g.PauseAsks, &g.Accusations},
		`SELECT coalesce(page, ''), body, created_at, ended_at, coalesce(league, ''), terms, host, host_seen, rematch,
			clock_serial, clock_wait, reminded, forgiven, pause_asks, accusations
		 FROM games JOIN themes ON themes.id = theme WHERE games.id = ?`, id)
	if err != nil {
		return nil, fmt.Errorf("game %q: %w", id, err)
	}
	box, err := t.boxes.box(theme)
	if err != nil {
		return nil, err
	}
	events, err := t.events(id)
	if err != nil {
		return nil, err
	}
	g.Play, g.StoredEvents = game.Load(box, events), len(events)
	if g.Host, err = t.Person(host); err == nil {
		err = t.loadSeats(g)
	}
	return g, errors.Join(err, t.loadTimers(GameTimer, id, g.Timers()))
}

// SaveGame stores a new game, or what has changed in a loaded one.
func (t *Tx) SaveGame(g *table.Game) error {
	public, waiting := g.Play.PublicView(), g.Play.Waiting()
	if g.Accusing() && !public.Rules.HostPlays { // lists must not show them a rival's private question
		waiting.For = game.ForConfirmation
	}
	if g.StoredEvents == 0 {
		if err := t.insertGame(g, public.Box.Theme()); err != nil {
			return err
		}
	}
	clock, events := g.Clock, g.Play.Events()
	err := errors.Join(
		t.exec(`UPDATE games SET ended_at = ?, terms = ?, host_seen = ?, rematch = ?, status = ?, turn = ?, waiting_seat = ?, waiting_for = ?,
			clock_serial = ?, clock_wait = ?, reminded = ?, forgiven = ?, pause_asks = ?, accusations = ? WHERE id = ?`,
			millis(g.EndedAt), document[table.Terms]{&g.Terms}, g.HostSeen, g.Rematch, public.State(), public.Turn.Number, waiting.Seat, waiting.For,
			clock.Serial, span{&clock.Wait}, clock.Reminded, clock.Forgiven, g.PauseAsks, g.Accusations, g.ID),
		t.saveTimers(GameTimer, g.ID, g.Timers()),
		t.exec(`UPDATE outbox INDEXED BY outbox_reminders SET state = 'dropped'
			WHERE state = 'queued' AND reminder AND game = ? AND clock <> ?`, g.ID, clock.Serial),
		t.appendEvents(g.ID, events, g.StoredEvents),
		t.saveSeats(g))
	g.StoredEvents = len(events)
	return err
}

func (t *Tx) insertGame(g *table.Game, theme game.Theme) error {
	themeID, err := t.themeID(theme)
	if err != nil {
		return err
	}
	return t.exec(`INSERT INTO games (id, theme, created_at, league, terms, host, page) VALUES (?, ?, ?, nullif(?, ''), ?, ?, nullif(?, ''))`,
		g.ID, themeID, millis(g.CreatedAt), g.League, document[table.Terms]{&g.Terms}, g.Host.ID, g.Page)
}

// GameTopic is a game as a letter sees it that is about something else.
func (t *Tx) GameTopic(id string) (question.Topic, error) {
	topic := question.Topic{Role: question.Bystander, ID: id}
	err := t.one(columns{&topic.Seen}, `SELECT max(position) + 1 FROM events WHERE game = ?`, id)
	return topic, err
}
