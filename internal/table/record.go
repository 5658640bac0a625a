package table

import (
	"fmt"
	"time"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/when"
)

// Game is the record of a game and the people at it.
type Game struct {
	ID        string
	CreatedAt time.Time
	EndedAt   time.Time // zero while it runs
	League    string
	Terms     Terms
	Play      *game.Game
	Host      *people.Person
	HostSeen  int    // entries of the host's view already sent
	Rematch   string // the game that followed it
	Clock     Clock
	Seats     []*Seat
	// Page is the last part of its public page's address. It is random, and owes nothing to the seed.
	Page string
	// OpensAt is when the first move is asked for, until that time has come.
	OpensAt time.Time
	// TellAt is when the letters that a ration has held are made up for.
	TellAt time.Time
	// IdleAt is when a live game goes on by mail, unless somebody moves.
	IdleAt time.Time
	// LateAt is when a starter, or a host who plays, may skip the awaited seat, until that time has come.
	LateAt time.Time
	// PauseAt is when the starter is next asked about their pause, and PauseAsks how often they have not answered.
	PauseAt   time.Time
	PauseAsks int
	// Accusations counts those that the seat whose turn it is has been asked to confirm.
	Accusations int
	// StoredEvents is how many of Play's events have been saved.
	StoredEvents int
}

// Terms are a host's choices that the rules know nothing of. The names in
// the tags are the database's format.
type Terms struct {
	// Name is what people call the game, or "". It has passed people.CheckGameName.
	Name       string        `json:"name,omitempty"`
	TurnTime   time.Duration `json:"turn_time_ns"`
	Grace      time.Duration `json:"grace_ns"`
	BotLevel   string        `json:"bot_level"`
	Notebook   string        `json:"notebook"`
	UpdatesAll bool          `json:"updates_all"`
	// Language is the code of the one for players who have chosen none. With "" that is the config's.
	Language string `json:"language,omitempty"`
	// Brisk is the pace at which the whole table thinks at once, and Live that at which it plays together,
	// with no deadlines and no turn letters. With neither the pace is classic.
	Brisk bool `json:"brisk,omitempty"`
	Live  bool `json:"live,omitempty"`
	// WasLive says that the game has been live before, so that some of the host's copies are still held back.
	WasLive bool `json:"was_live,omitempty"`
	// CopiesNightly gathers the host's audit copies into their digest.
	CopiesNightly bool `json:"copies_nightly,omitempty"`
	// Starter is the seat that asked for the game by mail, and so may pause, resume and extend it.
	Starter game.Seat `json:"starter,omitempty"`
	// Number counts a league's games from 1. It is 0 for any other game.
	Number int `json:"number,omitempty"`
	// Link is a league's standing meeting link.
	Link string `json:"link,omitempty"`
	// OpenedAt is when a game with a set start began.
	OpenedAt time.Time `json:"opened_at,omitzero"`
}

// The levels of notebook.
const (
	FactsNotebook  = "facts"
	DeduceNotebook = "deduce"
	OddsNotebook   = "odds"
)

// Clock times the open question. It has Wait to run from when a letter
// with its Serial is sent, and only then gets its Due.
type Clock struct {
	Serial   int
	Wait     time.Duration
	Due      time.Time
	Reminded bool
	Forgiven bool // once, for an outage of ours
}

// Seat is who plays one seat.
type Seat struct {
	Number   game.Seat
	Team     string
	Timeouts int // running
	Refusals int // running
	// AwayFrom is set until an absence that starts later has begun.
	AwayFrom, AwayUntil time.Time
	// Settled is how many events the game had when the seat's latest question was settled. LastBy settled it, unless a plan did.
	Settled int
	LastBy  people.ID
	// Plan is its next turn, sent ahead, or nil. PlannedAt is the date on the latest mail that made or dropped one.
	Plan      order.List
	PlanBy    people.ID
	PlannedAt time.Time
	// Accusation is the latest that it has been asked to confirm, or nil.
	Accusation *question.Question
	// Morning is the deadline to which quiet hours last moved one.
	Morning     time.Time
	NudgedAt    time.Time
	HasTimedOut bool

	Members []*Member
	// Former members have been replaced, but still know the seat's secrets.
	Former []*Member
}

// Member is one person on a seat.
type Member struct {
	people.Member
	Seen       int // entries of the seat's view already sent
	UpdatesAll bool
	// TurnsOnly leaves the game's news out of their digest.
	TurnsOnly bool
	// EmptyAnswers counts the answers with nothing to tell that they have had. Only the first is sent.
	EmptyAnswers int
	// Replacement numbers the host's replacement that ended their play, from 1. It is 0 while they play.
	Replacement int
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

// Member returns a person's seat and their place on it, or nils.
func (g *Game) Member(p *people.Person) (*Seat, *Member) {
	for _, seat := range g.Seats {
		for _, member := range seat.Members {
			if member.Person == p {
				return seat, member
			}
		}
	}
	return nil, nil
}

// Briefed reports whether the game's first letters have been written.
func (g *Game) Briefed() bool { return g.HostSeen > 0 }

// Timers lists the times at which something falls due.
func (g *Game) Timers() []when.Timer {
	timers := []when.Timer{{Name: "clock", At: &g.Clock.Due}, {Name: "start", At: &g.OpensAt}, {Name: "tell", At: &g.TellAt}, {Name: "pause", At: &g.PauseAt}}
	timers = append(timers, when.Timer{Name: "idle", At: &g.IdleAt}, when.Timer{Name: "late", At: &g.LateAt})
	for _, seat := range g.Seats {
		timers = append(timers, when.Timer{Name: fmt.Sprint("away ", seat.Number), At: &seat.AwayUntil},
			when.Timer{Name: fmt.Sprint("leave ", seat.Number), At: &seat.AwayFrom})
	}
	return timers
}

// Topic is the game as a letter that is written now sees it.
func (g *Game) Topic(role question.Role, seat game.Seat) question.Topic {
	return question.Topic{Role: role, ID: g.ID, Seen: len(g.Play.Events()), Seat: seat}
}

// Accusing reports whether the seat whose turn it is has yet to confirm an accusation.
func (g *Game) Accusing() bool {
	waiting := g.Play.Waiting()
	return waiting.For == game.ForTurn && g.Seat(waiting.Seat).Accusation.IsOpen()
}
