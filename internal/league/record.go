package league

import (
	"time"

	"casefile/game"
	"casefile/internal/table"
	"casefile/mailer"
)

// State is the record of a league. It is small and always read whole, so it is
// stored as one document; the names in the tags are the database's format.
type State struct {
	Name string    `json:"-"`
	Box  *game.Box `json:"-"`

	Refutation game.Refutation `json:"refutation"`
	Dice       int             `json:"dice"`
	HostPlays  bool            `json:"host_plays"`
	Seed       string          `json:"seed,omitempty"`
	Terms      table.Terms     `json:"terms"`
	FillTime   time.Duration   `json:"fill_time_ns"`

	Keeper  string `json:"keeper"`
	Manager string `json:"manager"`
	// People is everyone in the league, whatever their part.
	People []*Person `json:"people"`
	// Teams is the teams of record by number, then the waiting list in order.
	Teams []*Team `json:"teams"`
	// Listed is where a roster last put each address, by its digest. What differs was changed by mail (L12).
	Listed map[string]Place `json:"listed,omitempty"`

	Phase Phase `json:"phase"`
	Round Round `json:"round"`
	// Game is the current or latest game, and Games how many have been started.
	Game  string `json:"game,omitempty"`
	Games int    `json:"games"`
	// Opener is the team that played first in the last finished game (L6).
	Opener game.Seat  `json:"opener"`
	Record []Standing `json:"record"`
	// Past is the finished games, oldest first. It is read from the games themselves.
	Past []Result `json:"-"`
	// Night is the start that the current or latest invitation gave, if it gave one (L10).
	Night Night `json:"night,omitzero"`
}

// Phase is where a league is in its cycle.
type Phase string

// The phases.
const (
	Resting  Phase = "resting"
	Inviting Phase = "inviting"
	Playing  Phase = "playing"
	Closed   Phase = "closed"
)

// Round is the timers of an invitation. Each is cleared when it fires.
type Round struct {
	RemindAt time.Time `json:"remind_at,omitzero"`
	AnswerBy time.Time `json:"answer_by,omitzero"`
	StartBy  time.Time `json:"start_by,omitzero"`
}

// Night is the set start of a game.
type Night struct {
	At time.Time `json:"at"`
	// CalledAt is when the invitation went out, and tells one night from another.
	CalledAt time.Time `json:"called_at"`
	Game     int       `json:"game"`
}

// Result is one finished game.
type Result struct {
	Number int
	Game   string
	Began  time.Time
	// Winner is 0 if nobody solved it. Team is "" if a bot did, even in a seat that a team had left.
	Winner game.Seat
	Team   string
}

// Person is one address in a league.
type Person struct {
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
func (l *State) Person(address string) *Person {
	for _, person := range l.People {
		if person.Address == address {
			return person
		}
	}
	return nil
}

// Timers lists the times at which something falls due. Those not set are zero.
func (l *State) Timers() []time.Time {
	times := []time.Time{l.Round.RemindAt, l.Round.AnswerBy, l.Round.StartBy}
	for _, team := range l.Teams {
		times = append(times, team.Entry.AnswerBy)
	}
	return times
}

// Mailbox is where a person's letters go.
func (p *Person) Mailbox() mailer.Address { return mailer.Address{Name: p.Name, Email: p.Address} }
