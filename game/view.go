package game

import (
	"maps"
	"slices"
)

// View is a game as one viewer knows it. It is built from the events that the
// viewer may see, so what it does not know is simply zero.
type View struct {
	Box *Box
	// Seat is the viewer, or zero for the host and the public.
	Seat       Seat
	Rules      Rules
	SeedHash   string
	SeedChosen bool

	Players  []Player // in turn order
	Pieces   map[Card]Place
	Turn     Turn
	Waiting  Waiting
	LastRoll int
	Halt     Halt // why the game is paused, or ""
	// Ahead marks a view of a seat between its turns, made as though its turn had come.
	Ahead bool

	Over     bool
	aborted  bool
	Winner   Seat
	CaseFile Trio
	Seed     Seed

	// Log is all that the viewer has seen, oldest first. It only ever grows,
	// and views share it, so it must not be changed.
	Log []Entry
}

// Entry is one fact in a View's log.
type Entry struct {
	Turn    int
	Fact    Fact
	Private bool
}

// Player is the state of one seat.
type Player struct {
	Seat         Seat
	Character    Card
	HandSize     int
	Hand         []Card
	Out          bool
	Disqualified bool
	Autoshow     bool
	// AsksToShow is set by "autoshow off", which holds in any game, and ShowFirst
	// is the order in which its cards are otherwise shown for it.
	AsksToShow bool
	ShowFirst  []Card
	Control    Control

	arrived  int // the turn in which its piece last arrived, until it suggests
	lastTurn int // its latest turn that has ended
	quiet    int // its turns since anybody suggested
}

// Turn is what has happened so far in the current turn.
type Turn struct {
	Number     int // counts seats' turns from 1
	Seat       Seat
	Entrance   Place
	Roll       int
	Moved      bool
	Spent      int // moves
	Suggestion Trio
	Disprover  Seat

	rolled     bool
	walked     bool
	left       Place // by the latest move; only a passage is followed by another (M3)
	held       Held
	withholder Seat
}

// Suggested reports whether the turn has had its suggestion.
func (t Turn) Suggested() bool { return t.Suggestion != Trio{} }

// Question is what a game waits for.
type Question string

// The questions. The rules never wait for a confirmation, but those who run a game may.
const (
	ForTurn         Question = "turn"
	ForRefutation   Question = "refute"
	ForConfirmation Question = "confirm"
)

// Waiting is the open question. It is zero once the game is over.
type Waiting struct {
	Seat Seat
	For  Question
	Turn int
}

func newView(box *Box, seat Seat) *View {
	v := &View{Box: box, Seat: seat, Pieces: map[Card]Place{}}
	for i, piece := range box.Cards(Suspect) {
		v.Pieces[piece] = box.board.start(i)
	}
	return v
}

func (v *View) see(event Event) {
	event.Fact.apply(v)
	v.Log = append(v.Log, Entry{Turn: v.Turn.Number, Fact: event.Fact, Private: !event.Audience.Everyone})
}

// scratch returns a copy, without the log, to try things on.
func (v *View) scratch() *View {
	c := *v
	c.Players, c.Pieces, c.Log = slices.Clone(v.Players), maps.Clone(v.Pieces), nil
	return &c
}

// Player returns a seat's state, or zero if there is no such seat.
func (v *View) Player(seat Seat) Player {
	if player := v.player(seat); player != nil {
		return *player
	}
	return Player{}
}

func (v *View) player(seat Seat) *Player {
	for i := range v.Players {
		if v.Players[i].Seat == seat {
			return &v.Players[i]
		}
	}
	return nil
}

// SeatOf returns the seat that plays a character, or zero.
func (v *View) SeatOf(character Card) Seat {
	for _, player := range v.Players {
		if player.Character == character {
			return player.Seat
		}
	}
	return 0
}

// Position returns where a seat's piece stands.
func (v *View) Position(seat Seat) Place { return v.Pieces[v.Player(seat).Character] }

// Standing returns where a piece is to be shown. That is its entrance, from when it has picked one until it moves.
func (v *View) Standing(piece Card) Place {
	if v.Turn.Entrance != "" && !v.Turn.Moved && v.SeatOf(piece) == v.Turn.Seat {
		return v.Turn.Entrance
	}
	return v.Pieces[piece]
}

// Asked returns what the game waits for from the viewer, or "".
func (v *View) Asked() Question {
	if v.Seat == 0 || v.Waiting.Seat != v.Seat {
		return ""
	}
	return v.Waiting.For
}

// after lists the other seats in turn order, starting after seat.
func (v *View) after(seat Seat) []Player {
	i := slices.IndexFunc(v.Players, func(p Player) bool { return p.Seat == seat })
	return slices.Concat(v.Players[i+1:], v.Players[:i])
}

// obstacles lists where the other seats' pieces stand. Unplayed ones do not block (M4).
func (v *View) obstacles() []Place {
	var places []Place
	for _, player := range v.after(v.Turn.Seat) {
		places = append(places, v.Pieces[player.Character])
	}
	return places
}

// here is where the piece whose turn it is stands.
func (v *View) here() Place { return v.Position(v.Turn.Seat) }

// State is how a game stands as a whole.
type State string

// The states.
const (
	StatePlaying  State = "playing"
	StatePaused   State = "paused"
	StateFinished State = "finished"
	StateAborted  State = "aborted"
)

// State returns how the game stands.
func (v *View) State() State {
	if v.Over {
		return either(v.aborted, StateAborted, StateFinished)
	}
	return either(v.Halt != "", StatePaused, StatePlaying)
}
