package store

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/table"
	"casefile/internal/table/view"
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
	clock := &g.Clock
	err := t.one(columns{&theme, instant{&g.CreatedAt}, instant{&g.EndedAt}, &g.League, document[table.Terms]{&g.Terms}, &g.Host, &g.HostToken,
		&g.HostSeen, &g.Rematch, &clock.Serial, span{&clock.Wait}, instant{&clock.Due}, &clock.Reminded, &clock.Forgiven},
		`SELECT body, created_at, ended_at, coalesce(league, ''), terms, host, host_token, host_seen, rematch,
			clock_serial, clock_wait, clock_due_at, reminded, forgiven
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
	g.Play, g.StoredEvents = view.Of(game.Load(box, events)), len(events)
	return g, t.loadSeats(g)
}

// SaveGame stores a new game, or what has changed in a loaded one.
func (t *Tx) SaveGame(g *table.Game) error {
	public, waiting := g.Play.PublicView(), g.Play.Waiting()
	if public.Rules.HostPlays { // lists must not show them a rival's private question
		waiting = public.Waiting
	}
	if g.StoredEvents == 0 {
		if err := t.insertGame(g, public.Box.Theme()); err != nil {
			return err
		}
	}
	clock, events := g.Clock, g.Play.Events()
	err := errors.Join(
		t.exec(`UPDATE games SET ended_at = ?, terms = ?, host_seen = ?, rematch = ?, status = ?, turn = ?, waiting_seat = ?, waiting_for = ?,
			clock_serial = ?, clock_wait = ?, clock_due_at = ?, reminded = ?, forgiven = ?, wake_at = ? WHERE id = ?`,
			when(g.EndedAt), document[table.Terms]{&g.Terms}, g.HostSeen, g.Rematch, public.State(), public.Turn.Number, waiting.Seat, waiting.For,
			clock.Serial, span{&clock.Wait}, when(clock.Due), clock.Reminded, clock.Forgiven, when(earliest(g.Timers())), g.ID),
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
	return errors.Join(
		t.exec(`INSERT INTO games (id, theme, created_at, league, terms, host, host_token)
			VALUES (?, ?, ?, nullif(?, ''), ?, ?, ?)`,
			g.ID, themeID, when(g.CreatedAt), g.League, document[table.Terms]{&g.Terms}, g.Host, g.HostToken),
		t.saveToken(Token{Token: g.HostToken, Role: HostRole, Game: g.ID}))
}

// earliest returns the first of the times that are set.
func earliest(times []time.Time) time.Time {
	if times = slices.DeleteFunc(times, time.Time.IsZero); len(times) == 0 {
		return time.Time{}
	}
	return slices.MinFunc(times, time.Time.Compare)
}
