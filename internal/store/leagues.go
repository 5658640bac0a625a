package store

import (
	"errors"
	"fmt"
	"time"

	"casefile/game"
)

// League is a league's whole state. It is small and always read whole, so it is
// stored as one document; the names in the tags are the database's format.
type League struct {
	Name string    `json:"-"`
	Box  *game.Box `json:"-"`

	Refutation game.Refutation `json:"refutation"`
	Dice       int             `json:"dice"`
	HostPlays  bool            `json:"host_plays"`
	Seed       string          `json:"seed,omitempty"`
	Terms      Terms           `json:"terms"`
	FillTime   time.Duration   `json:"fill_time_ns"`

	Keeper  string `json:"keeper"`
	Manager string `json:"manager"`
	// People is everyone in the league, whatever their part.
	People []*LeaguePerson `json:"people"`
	// Teams is the teams of record by number, then the waiting list in order.
	Teams []*Team `json:"teams"`

	Phase Phase `json:"phase"`
	Round Round `json:"round"`
	// Game is the current or latest game, and Games how many have been started.
	Game  string `json:"game,omitempty"`
	Games int    `json:"games"`
	// Opener is the team that played first in the last finished game (L6).
	Opener game.Seat  `json:"opener"`
	Record []Standing `json:"record"`
}

// Phase is where a league is in its cycle.
type Phase string

// The phases.
const (
	Resting  Phase = "resting"
	Inviting Phase = "inviting"
	Playing  Phase = "playing"
)

// Round is the timers of an invitation. Each is cleared when it fires.
type Round struct {
	RemindAt time.Time `json:"remind_at,omitzero"`
	AnswerBy time.Time `json:"answer_by,omitzero"`
	StartBy  time.Time `json:"start_by,omitzero"`
}

// LeaguePerson is one address in a league.
type LeaguePerson struct {
	Address    string `json:"address"`
	Name       string `json:"name,omitempty"`
	Token      string `json:"token"`
	Subscriber bool   `json:"subscriber,omitempty"`
	Seen       int    `json:"seen,omitempty"` // entries of the current game's public view
	Stopped    bool   `json:"stopped,omitempty"`
}

// Team is a team of record, or with no Number a waiting one.
type Team struct {
	Name      string    `json:"name"`
	Number    game.Seat `json:"number,omitempty"`
	Character game.Card `json:"character,omitempty"`
	Members   []string  `json:"members"`
	Dropped   bool      `json:"dropped,omitempty"` // from the next invitation on (L8)
	Kept      bool      `json:"kept,omitempty"`    // a replacement that is to stay in its place
	Entry     Entry     `json:"entry,omitzero"`
}

// Entry is a team's part in the current or latest game.
type Entry struct {
	Reply Reply `json:"reply,omitempty"`
	// Place is the number that it was asked to fill, or has taken.
	Place     game.Seat `json:"place,omitempty"`
	Character game.Card `json:"character,omitempty"`
	// AskedAt is when its invitation or offer was queued, until the time that took to send has been made up.
	AskedAt time.Time `json:"asked_at,omitzero"`
	// AnswerBy is when an offer to a waiting team lapses.
	AnswerBy time.Time `json:"answer_by,omitzero"`
}

// Reply is a team's latest answer, or "" if it has not been asked.
type Reply string

// The replies.
const (
	Awaited Reply = "awaited"
	Yes     Reply = "yes"
	No      Reply = "no"
	Silent  Reply = "silent"
)

// Standing is one team's cumulative record.
type Standing struct {
	Team             string `json:"team"`
	Played           int    `json:"played"`
	Won              int    `json:"won"`
	WrongAccusations int    `json:"wrong_accusations"`
}

// Person returns an address's entry, or nil.
func (l *League) Person(address string) *LeaguePerson {
	for _, person := range l.People {
		if person.Address == address {
			return person
		}
	}
	return nil
}

// League loads a league, by its name in any letter case.
func (t *Tx) League(name string) (*League, error) {
	l := &League{}
	var theme string
	err := t.one(columns{&l.Name, &theme, document[League]{l}},
		`SELECT name, themes.body, leagues.body FROM leagues JOIN themes ON id = theme WHERE name = ?`, name)
	if err != nil {
		return nil, fmt.Errorf("league %q: %w", name, err)
	}
	l.Box, err = t.boxes.box(theme)
	return l, err
}

// SaveLeague stores a league.
func (t *Tx) SaveLeague(l *League) error {
	theme, err := t.themeID(l.Box.Theme())
	if err != nil {
		return err
	}
	timers := []time.Time{l.Round.RemindAt, l.Round.AnswerBy, l.Round.StartBy}
	for _, team := range l.Teams {
		timers = append(timers, team.Entry.AnswerBy)
	}
	errs := []error{
		t.exec(`INSERT INTO leagues VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET (wake_at, body) = (?3, ?4)`,
			l.Name, theme, when(earliest(timers...)), document[League]{l}),
		t.exec(`DELETE FROM league_people WHERE league = ?`, l.Name),
	}
	for _, person := range l.People {
		errs = append(errs, t.exec(`INSERT INTO league_people VALUES (?, ?)`, person.Address, l.Name),
			t.saveToken(Token{Token: person.Token, Role: LeagueRole, League: l.Name, Address: person.Address}))
	}
	return errors.Join(errs...)
}

// LeagueNames lists every league.
func (t *Tx) LeagueNames() ([]string, error) {
	return all(t, single[string], `SELECT name FROM leagues ORDER BY name`)
}

// LeaguesOf lists the leagues that an address is in.
func (t *Tx) LeaguesOf(address string) ([]string, error) {
	return all(t, single[string], `SELECT league FROM league_people WHERE address = ? ORDER BY league`, address)
}
