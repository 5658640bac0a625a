package game

// Fact is something that happened. The types in this file are all there are.
type Fact interface{ apply(*View) }

// Seeded records the secret that all of a game's chance comes from.
type Seeded struct{ Seed Seed }

// Opened begins every game.
type Opened struct {
	Refutation Refutation
	Dice       int
	HostPlays  bool
	SeedHash   string
	SeedChosen bool // by hand, so the host could have known the deal
}

// Seated puts a seat at the table. Seats come in turn order.
type Seated struct {
	Seat      Seat
	Character Card
	HandSize  int
	Bot       bool
}

// CaseFiled hides the solution (C1).
type CaseFiled struct{ Cards Trio }

// Dealt gives a seat its hand (C2).
type Dealt struct {
	Seat  Seat
	Cards []Card
}

// TurnBegan starts a seat's turn.
type TurnBegan struct{ Seat Seat }

// TurnEnded closes it. Idle is set if the seat did nothing with it.
type TurnEnded struct {
	Seat Seat
	Idle bool
}

// Entered is a team's choice of entrance (S4).
type Entered struct {
	Seat     Seat
	Entrance Place
}

// Rolled is the public roll (S5).
type Rolled struct {
	Seat Seat
	Dice []int
}

// Way is how a piece travelled.
type Way string

// The ways.
const (
	OnFoot     Way = "foot"
	ByPassage  Way = "passage" // the passage and no further
	PassageAnd Way = "passage-and-foot"
	ByBoat     Way = "boat"
)

// Moved is a seat moving its own piece. Route holds each place entered, To last.
type Moved struct {
	Seat     Seat
	From, To Place
	Way      Way
	Cost     int
	Route    []Place
}

// FellShort tells a seat that its roll did not reach Goal, and which of its
// later orders were dropped (S9).
type FellShort struct {
	Seat    Seat
	Goal    Place
	Dropped []Verb
}

// Suggested opens a poll (C5).
type Suggested struct {
	Seat  Seat
	Cards Trio
}

// Summoned brings a named suspect's piece to the room (C6).
type Summoned struct {
	Piece    Card
	From, To Place
}

// Held keeps the orders that followed a suggestion until its poll is over (C14).
type Held struct {
	Seat       Seat
	Accusation Trio
	Unsure     bool
	End        bool
}

// Skipped tells a seat that the poll's outcome cancelled a held order (C14).
type Skipped struct {
	Seat Seat
	Verb Verb
}

// Polled means that the poll has reached a seat (C7).
type Polled struct{ Seat Seat }

// Passed means that a polled seat holds none of the cards.
type Passed struct{ Seat Seat }

// Withheld records a pass from a seat that holds a named card (C9).
type Withheld struct{ Seat Seat }

// Disproved is the public side of a card being shown.
type Disproved struct{ Seat, Suggester Seat }

// Shown is the private side.
type Shown struct {
	Seat, To Seat
	Card     Card
}

// Unrefuted means that every other seat passed.
type Unrefuted struct{ Seat Seat }

// AutoshowSet records whether a seat wants to be answered for (C8).
type AutoshowSet struct {
	Seat Seat
	On   bool
}

// ShowOrderSet records which of its cards a seat wants shown first (P5).
type ShowOrderSet struct {
	Seat  Seat
	Cards []Card
}

// Paced is the host changing the pace, and with it who answers a poll (P9).
type Paced struct {
	Brisk      bool
	Refutation Refutation
}

// Proposed is an accusation that waits for a yes (C10).
type Proposed struct {
	Seat  Seat
	Cards Trio
}

// Withdrawn means that the yes never came.
type Withdrawn struct{ Seat Seat }

// Accused is an accusation and its verdict. A wrong one puts the seat out (C12).
type Accused struct {
	Seat      Seat
	Cards     Trio
	Right     bool
	RefutedBy Seat // S12
}

// Disqualified puts a seat out by the host's word (C9).
type Disqualified struct{ Seat Seat }

// Cleared moves the piece of a seat that went out off other pieces' way (M10, S7).
type Cleared struct {
	Piece    Card
	From, To Place
}

// Said is table talk.
type Said struct {
	Seat Seat
	Text string
}

// Conferred is talk within a team. Speaker is the member's name.
type Conferred struct {
	Seat    Seat
	Speaker string
	Text    string
}

// Announced is the host speaking to the table.
type Announced struct{ Text string }

// TimedOut means that the host is about to act for a silent seat (D2).
type TimedOut struct {
	Seat Seat
	For  Question
}

// Extended gives the awaited seat more time. By is in words, such as "2 days".
type Extended struct {
	Seat Seat
	By   string
}

// HandedOver changes who plays a seat (D3, D4).
type HandedOver struct {
	Seat Seat
	To   Control
	Why  Cause
}

// Joined adds a person to a seat.
type Joined struct {
	Seat Seat
	Name string
}

// Paused stops play and the clocks (D5, D7).
type Paused struct{ Why Halt }

// Resumed starts them again.
type Resumed struct{}

// Aborted is the host calling the game off. Finished follows.
type Aborted struct{}

// Finished ends the game and opens the case file. Winner is zero if all are out.
type Finished struct {
	Winner   Seat
	CaseFile Trio
	Seed     Seed
}

// Revealed shows a hand to everyone once the game is over (C11).
type Revealed struct {
	Seat  Seat
	Cards []Card
}

// AskedToWatch is a seat inviting somebody to follow the public thread (T6).
type AskedToWatch struct {
	Seat Seat   // zero for the host
	Key  string // the same in every fact about this watcher, and no secret
	Name string
}

// Watching is that person starting to watch or, if Left is set, stopping.
type Watching struct {
	Key  string
	Name string
	Left bool
}

// Steered says that the next Paused, Resumed or Extended is the
// doing of the seat that started the game, and not of the host (T3).
type Steered struct {
	Seat Seat
	Verb Verb   // Pause, Resume or Extend
	By   string // as in Extended
}
