package table

import (
	"time"

	"casefile/game"
	"casefile/internal/table/view"
	"casefile/mailer"
)

// Game is the record of a game and the people at it.
type Game struct {
	ID        string
	CreatedAt time.Time
	EndedAt   time.Time // zero while it runs
	League    string
	Terms     Terms
	Play      view.Game
	Host      string
	HostToken string
	HostSeen  int    // entries of the host's view already sent
	Rematch   string // the game that followed it
	Clock     Clock
	Seats     []*Seat
	Strangers []*Stranger
	// StoredEvents is how many of Play's events have been saved.
	StoredEvents int
}

// Terms are a host's choices that the rules know nothing of. The names in
// the tags are the database's format.
type Terms struct {
	// Name is what people call the game, or "". It has passed CheckGameName.
	Name     string        `json:"name,omitempty"`
	TurnTime time.Duration `json:"turn_time_ns"`
	Grace    time.Duration `json:"grace_ns"`
	// Hold is how long a likely reading waits before it is played (R3).
	Hold       time.Duration `json:"hold_ns"`
	BotLevel   string        `json:"bot_level"`
	Notebook   string        `json:"notebook"`
	UpdatesAll bool          `json:"updates_all"`
	// Brisk is the pace at which the whole table thinks at once (P3). Without it the pace is classic.
	Brisk bool `json:"brisk,omitempty"`
	// CopiesNightly gathers the host's audit copies into their digest (P7).
	CopiesNightly bool `json:"copies_nightly,omitempty"`
	// Starter is the seat that asked for the game by mail, and so may pause, resume and extend it (T3).
	Starter game.Seat `json:"starter,omitempty"`
	// Number counts a league's games from 1. It is 0 for any other game.
	Number int `json:"number,omitempty"`
	// Link is a league's standing meeting link.
	Link string `json:"link,omitempty"`
	// OpensAt is when the first move is asked for, until that time has come (L10).
	OpensAt time.Time `json:"opens_at,omitzero"`
	// OpenedAt is when that wait ended.
	OpenedAt time.Time `json:"opened_at,omitzero"`
}

// The levels of notebook.
const (
	FactsNotebook  = "facts"
	DeduceNotebook = "deduce"
	OddsNotebook   = "odds"
)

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
	Earlier   EarlierLetters
	// Plan is its next turn, sent ahead (P1), or nil.
	Plan    []game.Order
	Pacing  Pacing
	Members []*Member
	// Former members still know the seat's secrets (C13).
	Former []*Member
}

// EarlierLetters are those of one turn that can still be answered, though the
// seat's token has changed since (R6). The names in the tags are the database's format.
type EarlierLetters struct {
	Turn   int      `json:"turn,omitempty"`
	Tokens []string `json:"tokens,omitempty"`
	// Sender gave the turn's latest order.
	Sender string `json:"sender,omitempty"`
}

// Pacing is what is kept of a seat between its turns. The names in the tags are the database's format.
type Pacing struct {
	PlanBy string `json:"plan_by,omitempty"`
	// These are of letters since its last turn that no longer have its current token.
	// A plan can still be made from Recent ones. Outdated ones show a position that has gone (P2).
	Recent   []string `json:"recent,omitempty"`
	Outdated []string `json:"outdated,omitempty"`

	// Morning is the deadline to which quiet hours last moved one.
	Morning     time.Time `json:"morning,omitzero"`
	NudgedAt    time.Time `json:"nudged_at,omitzero"`
	TellAt      time.Time `json:"tell_at,omitzero"` // when the letters that were held are made up for
	HasTimedOut bool      `json:"has_timed_out,omitempty"`
	Refusals    int       `json:"refusals,omitempty"` // running
}

// Member is one address on a seat.
type Member struct {
	Address    string
	Name       string
	Seen       int // entries of the seat's view already sent
	UpdatesAll bool
	// TurnsOnly leaves the game's news out of their digest (P7).
	TurnsOnly bool
	Stopped   bool
	// EmptyAnswers counts the answers with nothing to tell that they have had. Only the first is sent (P6).
	EmptyAnswers int
	// Zone is the one that they have set, or "". It belongs to the person, and is not saved with the game.
	Zone string
}

// Stranger is an unknown address that wrote with a seat's token.
type Stranger struct {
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

// Briefed reports whether the game's first letters have been written.
func (g *Game) Briefed() bool { return g.HostSeen > 0 }

// Timers lists the times at which something falls due. Those not set are zero.
func (g *Game) Timers() []time.Time {
	times := []time.Time{g.Clock.Due, g.Terms.OpensAt}
	for _, seat := range g.Seats {
		times = append(times, seat.AwayUntil, seat.Pacing.TellAt)
	}
	return times
}

// Mailbox is where a member's letters go.
func (m *Member) Mailbox() mailer.Address { return mailer.Address{Name: m.Name, Email: m.Address} }
