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
	Play      *game.Game
	Host      string
	HostToken string
	HostSeen  int // entries of the host's view already sent
	Seats     []*Seat
	Knocks    []*Knock

	stored int // events
}

// Seat is who plays one seat.
type Seat struct {
	Number  game.Seat
	Token   string
	Members []*Member
}

// Member is one address on a seat.
type Member struct {
	Address    string
	Name       string
	Seen       int // entries of the seat's view already sent
	UpdatesAll bool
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
	err := t.one(columns{&theme, instant{&g.CreatedAt}, &g.Host, &g.HostToken, &g.HostSeen},
		`SELECT body, created_at, host, host_token, host_seen
		 FROM games JOIN themes ON themes.id = theme WHERE games.id = ?`, id)
	if errors.Is(err, ErrNotFound) {
		return nil, fmt.Errorf("game %q: %w", id, err)
	} else if err != nil {
		return nil, err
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
	return g, t.loadPeople(g)
}

func (t *Tx) loadPeople(g *Game) error {
	seats, err := all(t, func(s *Seat) columns { return columns{&s.Number, &s.Token} },
		`SELECT seat, token FROM seats WHERE game = ? ORDER BY seat`, g.ID)
	if err != nil {
		return err
	}
	g.Seats = pointers(seats)
	type seated struct {
		Member
		seat game.Seat
	}
	members, err := all(t, func(m *seated) columns { return columns{&m.seat, &m.Address, &m.Name, &m.Seen, &m.UpdatesAll} },
		`SELECT seat, address, name, seen, updates_all FROM members WHERE game = ? ORDER BY position`, g.ID)
	if err != nil {
		return err
	}
	for _, member := range members {
		seat := g.Seat(member.seat)
		seat.Members = append(seat.Members, &member.Member)
	}
	knocks, err := all(t, func(k *Knock) columns { return columns{&k.Token, &k.Seat, &k.Address, &k.SeatToken, &k.Open} },
		`SELECT token, seat, address, seat_token, open FROM knocks WHERE game = ?`, g.ID)
	g.Knocks = pointers(knocks)
	return err
}

func pointers[T any](values []T) []*T { return convert(values, func(value T) *T { return &value }) }

// SaveGame stores a new game, or what has changed in a loaded one.
func (t *Tx) SaveGame(g *Game) error {
	view, waiting := g.Play.PublicView(), g.Play.Waiting()
	if g.stored == 0 {
		theme, err := t.themeID(view.Box.Theme())
		if err != nil {
			return err
		}
		err = t.exec(`INSERT INTO games (id, theme, created_at, host, host_token, host_seen, status, turn,
			waiting_seat, waiting_for) VALUES (?, ?, ?, ?, ?, 0, '', 0, 0, '')`,
			g.ID, theme, when(g.CreatedAt), g.Host, g.HostToken)
		if err != nil {
			return err
		}
		if err := t.saveToken(Token{Token: g.HostToken, Role: HostRole, Game: g.ID}); err != nil {
			return err
		}
	}
	err := t.exec(`UPDATE games SET host_seen = ?, status = ?, turn = ?, waiting_seat = ?, waiting_for = ? WHERE id = ?`,
		g.HostSeen, view.State(), view.Turn.Number, waiting.Seat, waiting.For, g.ID)
	if err != nil {
		return err
	}
	events := g.Play.Events()
	if err := t.appendEvents(g.ID, events, g.stored); err != nil {
		return err
	}
	g.stored = len(events)
	return t.savePeople(g)
}

func (t *Tx) savePeople(g *Game) error {
	var errs []error
	for _, seat := range g.Seats {
		errs = append(errs,
			t.exec(`INSERT INTO seats VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET token = excluded.token`,
				g.ID, seat.Number, seat.Token),
			t.saveToken(Token{Token: seat.Token, Role: SeatRole, Game: g.ID, Seat: seat.Number}))
		for position, m := range seat.Members {
			errs = append(errs, t.exec(`INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?)
				ON CONFLICT DO UPDATE SET seen = excluded.seen, updates_all = excluded.updates_all`,
				g.ID, m.Address, seat.Number, position, m.Name, m.Seen, m.UpdatesAll))
		}
	}
	for _, k := range g.Knocks {
		errs = append(errs,
			t.saveToken(Token{Token: k.Token, Role: SeatRole, Game: g.ID, Seat: k.Seat}),
			t.exec(`INSERT INTO knocks VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET open = excluded.open`,
				k.Token, g.ID, k.Seat, k.Address, k.SeatToken, k.Open))
	}
	return errors.Join(errs...)
}
