package store

import (
	"errors"
	"fmt"
	"time"

	"casefile/game"
)

// Game is a game and the people at it.
type Game struct {
	ID        string
	CreatedAt time.Time
	League    string
	Terms     Terms
	Play      *game.Game
	Host      string
	HostToken string
	HostSeen  int    // entries of the host's view already sent
	Rematch   string // the game that followed it
	Clock     Clock
	Seats     []*Seat
	Knocks    []*Knock

	stored int // events
}

// Terms are a host's choices that the rules know nothing of.
type Terms struct {
	TurnTime   time.Duration `json:"turn_time_ns"`
	Grace      time.Duration `json:"grace_ns"`
	BotLevel   string        `json:"bot_level"`
	Notebook   string        `json:"notebook"`
	UpdatesAll bool          `json:"updates_all"`
	// Link is a league's standing meeting link.
	Link string `json:"link,omitempty"`
}

// Clock times the open question (D1). It has Wait to run from when a letter
// with its Serial is sent, and only then gets its Due.
type Clock struct {
	Serial   int
	Wait     time.Duration
	Due      time.Time
	Reminded bool
	Forgiven bool // once, for an outage of ours (D6)
}

// Seat is who plays one seat.
type Seat struct {
	Number    game.Seat
	Team      string
	Token     string
	Timeouts  int
	AwayUntil time.Time
	Members   []*Member
	// Former members still know the seat's secrets (C13).
	Former []*Member
}

// Member is one address on a seat.
type Member struct {
	Address    string
	Name       string
	Seen       int // entries of the seat's view already sent
	UpdatesAll bool
	Stopped    bool
}

// Knock is an unknown address that wrote with a seat's token.
type Knock struct {
	Token     string // of the letter that asks the seat about it
	Seat      game.Seat
	Address   string
	SeatToken string
	Open      bool
}

// Seat returns the seat with a number, or nil.
func (g *Game) Seat(number game.Seat) *Seat {
	for _, seat := range g.Seats {
		if seat.Number == number {
			return seat
		}
	}
	return nil
}

// Member returns an address's seat and its place on it, or nils.
func (g *Game) Member(address string) (*Seat, *Member) {
	for _, seat := range g.Seats {
		for _, member := range seat.Members {
			if member.Address == address {
				return seat, member
			}
		}
	}
	return nil, nil
}

// HasGame reports whether a game's id is taken.
func (t *Tx) HasGame(id string) (taken bool, err error) {
	err = t.one(columns{&taken}, `SELECT EXISTS (SELECT 1 FROM games WHERE id = ?)`, id)
	return taken, err
}

// Game loads a game.
func (t *Tx) Game(id string) (*Game, error) {
	g := &Game{ID: id}
	var theme string
	clock := &g.Clock
	err := t.one(columns{&theme, instant{&g.CreatedAt}, &g.League, document[Terms]{&g.Terms}, &g.Host, &g.HostToken,
		&g.HostSeen, &g.Rematch, &clock.Serial, span{&clock.Wait}, instant{&clock.Due}, &clock.Reminded, &clock.Forgiven},
		`SELECT body, created_at, coalesce(league, ''), terms, host, host_token, host_seen, rematch,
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
	g.Play, g.stored = game.Load(box, events), len(events)
	return g, t.loadSeats(g)
}

// SaveGame stores a new game, or what has changed in a loaded one.
func (t *Tx) SaveGame(g *Game) error {
	view, waiting := g.Play.PublicView(), g.Play.Waiting()
	if view.Rules.HostPlays { // lists must not show them a rival's private question
		waiting = view.Waiting
	}
	if g.stored == 0 {
		if err := t.insertGame(g, view.Box.Theme()); err != nil {
			return err
		}
	}
	clock, events := g.Clock, g.Play.Events()
	err := errors.Join(
		t.exec(`UPDATE games SET host_seen = ?, rematch = ?, status = ?, turn = ?, waiting_seat = ?, waiting_for = ?,
			clock_serial = ?, clock_wait = ?, clock_due_at = ?, reminded = ?, forgiven = ?, wake_at = ? WHERE id = ?`,
			g.HostSeen, g.Rematch, view.State(), view.Turn.Number, waiting.Seat, waiting.For,
			clock.Serial, span{&clock.Wait}, when(clock.Due), clock.Reminded, clock.Forgiven, when(g.wakeAt()), g.ID),
		t.exec(`UPDATE outbox INDEXED BY outbox_reminders SET state = 'dropped'
			WHERE state = 'queued' AND reminder AND game = ? AND clock <> ?`, g.ID, clock.Serial),
		t.appendEvents(g.ID, events, g.stored),
		t.saveSeats(g))
	g.stored = len(events)
	return err
}

func (t *Tx) insertGame(g *Game, theme game.Theme) error {
	themeID, err := t.themeID(theme)
	if err != nil {
		return err
	}
	return errors.Join(
		t.exec(`INSERT INTO games (id, theme, created_at, league, terms, host, host_token)
			VALUES (?, ?, ?, nullif(?, ''), ?, ?, ?)`,
			g.ID, themeID, when(g.CreatedAt), g.League, document[Terms]{&g.Terms}, g.Host, g.HostToken),
		t.saveToken(Token{Token: g.HostToken, Role: HostRole, Game: g.ID}))
}

func (g *Game) wakeAt() time.Time {
	times := []time.Time{g.Clock.Due}
	for _, seat := range g.Seats {
		times = append(times, seat.AwayUntil)
	}
	return earliest(times...)
}

// earliest returns the first of the times that are set.
func earliest(times ...time.Time) (first time.Time) {
	for _, at := range times {
		if !at.IsZero() && (first.IsZero() || at.Before(first)) {
			first = at
		}
	}
	return first
}
