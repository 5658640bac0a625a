package game

import "time"

// Fact is something that happened. The types in this file are all there are.
// The names in their tags are the database's format.
type Fact interface{ apply(*View) }

// Seeded records the secret that all of a game's chance comes from.
type Seeded struct {
	Seed Seed `json:"seed,omitzero"`
}

// Opened begins every game.
type Opened struct {
	Refutation Refutation `json:"refutation,omitzero"`
	Dice       int        `json:"dice,omitzero"`
	HostPlays  bool       `json:"host_plays,omitzero"`
	SeedHash   string     `json:"seed_hash,omitzero"`
	SeedChosen bool       `json:"seed_chosen,omitzero"` // by hand, so the host could have known the deal
}

// Seated puts a seat at the table. Seats come in turn order.
type Seated struct {
	Seat      Seat `json:"seat,omitzero"`
	Character Card `json:"character,omitzero"`
	HandSize  int  `json:"hand_size,omitzero"`
	Bot       bool `json:"bot,omitzero"`
}

// CaseFiled hides the solution (C1).
type CaseFiled struct {
	Cards Trio `json:"cards,omitzero"`
}

// Dealt gives a seat its hand (C2).
type Dealt struct {
	Seat  Seat   `json:"seat,omitzero"`
	Cards []Card `json:"cards,omitzero"`
}

// TurnBegan starts a seat's turn.
type TurnBegan struct {
	Seat Seat `json:"seat,omitzero"`
}

// TurnEnded closes it. Idle is set if the seat did nothing with it.
type TurnEnded struct {
	Seat Seat `json:"seat,omitzero"`
	Idle bool `json:"idle,omitzero"`
}

// Entered is a team's choice of entrance (S4).
type Entered struct {
	Seat     Seat  `json:"seat,omitzero"`
	Entrance Place `json:"entrance,omitzero"`
}

// Rolled is the public roll (S5).
type Rolled struct {
	Seat Seat  `json:"seat,omitzero"`
	Dice []int `json:"dice,omitzero"`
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
	Seat  Seat    `json:"seat,omitzero"`
	From  Place   `json:"from,omitzero"`
	To    Place   `json:"to,omitzero"`
	Way   Way     `json:"way,omitzero"`
	Cost  int     `json:"cost,omitzero"`
	Route []Place `json:"route,omitzero"`
}

// FellShort tells a seat that its roll did not reach Goal, and which of its
// later orders were dropped (S9).
type FellShort struct {
	Seat    Seat   `json:"seat,omitzero"`
	Goal    Place  `json:"goal,omitzero"`
	Dropped []Verb `json:"dropped,omitzero"`
}

// Suggested opens a poll (C5).
type Suggested struct {
	Seat  Seat `json:"seat,omitzero"`
	Cards Trio `json:"cards,omitzero"`
}

// Summoned brings a named suspect's piece to the room (C6).
type Summoned struct {
	Piece Card  `json:"piece,omitzero"`
	From  Place `json:"from,omitzero"`
	To    Place `json:"to,omitzero"`
}

// Held keeps the orders that followed a suggestion until its poll is over (C14).
type Held struct {
	Seat       Seat `json:"seat,omitzero"`
	Accusation Trio `json:"accusation,omitzero"`
	End        bool `json:"end,omitzero"`
}

// Skipped tells a seat that the poll's outcome cancelled a held order (C14).
type Skipped struct {
	Seat Seat `json:"seat,omitzero"`
	Verb Verb `json:"verb,omitzero"`
}

// Polled means that the poll has reached a seat (C7).
type Polled struct {
	Seat Seat `json:"seat,omitzero"`
}

// Passed means that a polled seat holds none of the cards.
type Passed struct {
	Seat Seat `json:"seat,omitzero"`
}

// Withheld records a pass from a seat that holds a named card (C9).
type Withheld struct {
	Seat Seat `json:"seat,omitzero"`
}

// Disproved is the public side of a card being shown.
type Disproved struct {
	Seat      Seat `json:"seat,omitzero"`
	Suggester Seat `json:"suggester,omitzero"`
}

// Shown is the private side.
type Shown struct {
	Seat Seat `json:"seat,omitzero"`
	To   Seat `json:"to,omitzero"`
	Card Card `json:"card,omitzero"`
}

// Unrefuted means that every other seat passed.
type Unrefuted struct {
	Seat Seat `json:"seat,omitzero"`
}

// AutoshowSet records whether a seat wants to be answered for (C8).
type AutoshowSet struct {
	Seat Seat `json:"seat,omitzero"`
	On   bool `json:"on,omitzero"`
}

// ShowOrderSet records which of its cards a seat wants shown first.
type ShowOrderSet struct {
	Seat  Seat   `json:"seat,omitzero"`
	Cards []Card `json:"cards,omitzero"`
}

// Paced is the host changing the pace, and with it who answers a poll.
type Paced struct {
	Brisk      bool       `json:"brisk,omitzero"`
	Live       bool       `json:"live,omitzero"`
	Refutation Refutation `json:"refutation,omitzero"`
	Idle       bool       `json:"idle,omitzero"` // nobody chose it: a live game has stood still
}

// Proposed is an accusation that waited for a yes. Only games from before format 3 have it.
type Proposed struct {
	Seat  Seat `json:"seat,omitzero"`
	Cards Trio `json:"cards,omitzero"`
}

// Withdrawn means that the yes never came.
type Withdrawn struct {
	Seat Seat `json:"seat,omitzero"`
}

// Accused is an accusation and its verdict. A wrong one puts the seat out (C12).
type Accused struct {
	Seat      Seat `json:"seat,omitzero"`
	Cards     Trio `json:"cards,omitzero"`
	Right     bool `json:"right,omitzero"`
	RefutedBy Seat `json:"refuted_by,omitzero"` // S12
}

// Disqualified puts a seat out by the host's word (C9).
type Disqualified struct {
	Seat Seat `json:"seat,omitzero"`
}

// Cleared moves the piece of a seat that went out off other pieces' way (M10, S7).
type Cleared struct {
	Piece Card  `json:"piece,omitzero"`
	From  Place `json:"from,omitzero"`
	To    Place `json:"to,omitzero"`
}

// Said is table talk.
type Said struct {
	Seat Seat   `json:"seat,omitzero"`
	Text string `json:"text,omitzero"`
}

// Conferred is talk within a team. Speaker is the member's name.
type Conferred struct {
	Seat    Seat   `json:"seat,omitzero"`
	Speaker string `json:"speaker,omitzero"`
	Text    string `json:"text,omitzero"`
}

// Announced is the host speaking to the table.
type Announced struct {
	Text string `json:"text,omitzero"`
}

// TimedOut means that the host is about to act for a silent seat.
type TimedOut struct {
	Seat Seat     `json:"seat,omitzero"`
	For  Question `json:"for,omitzero"`
}

// Extended gives the awaited seat more time. By is a length that package when can read, such as "48h0m0s".
type Extended struct {
	Seat Seat   `json:"seat,omitzero"`
	By   string `json:"by,omitzero"`
}

// HandedOver changes who plays a seat.
type HandedOver struct {
	Seat Seat    `json:"seat,omitzero"`
	To   Control `json:"to,omitzero"`
	Why  Cause   `json:"why,omitzero"`
}

// Joined adds a person to a seat.
type Joined struct {
	Seat Seat   `json:"seat,omitzero"`
	Name string `json:"name,omitzero"`
}

// Paused stops play and the clocks.
type Paused struct {
	Why Halt `json:"why,omitzero"`
}

// Resumed starts them again.
type Resumed struct{}

// Aborted is the host calling the game off. Finished follows.
type Aborted struct{}

// Finished ends the game and opens the case file. Winner is zero if all are out.
type Finished struct {
	Winner   Seat `json:"winner,omitzero"`
	CaseFile Trio `json:"case_file,omitzero"`
	Seed     Seed `json:"seed,omitzero"`
}

// Revealed shows a hand to everyone once the game is over (C11).
type Revealed struct {
	Seat  Seat   `json:"seat,omitzero"`
	Cards []Card `json:"cards,omitzero"`
}

// AskedToWatch is a seat inviting somebody to follow the public thread.
type AskedToWatch struct {
	Seat Seat   `json:"seat,omitzero"` // zero for the host
	Key  string `json:"key,omitzero"`  // the same in every fact about this watcher, and no secret
	Name string `json:"name,omitzero"`
}

// Watching is that person starting to watch or, if Left is set, stopping.
type Watching struct {
	Key  string `json:"key,omitzero"`
	Name string `json:"name,omitzero"`
	Left bool   `json:"left,omitzero"`
}

// Steered says that the next Paused, Resumed or Extended is the
// doing of the seat that started the game, and not of the host.
type Steered struct {
	Seat Seat   `json:"seat,omitzero"`
	Verb Verb   `json:"verb,omitzero"` // "pause", "resume" or "extend"
	By   string `json:"by,omitzero"`   // as in Extended
}

// PauseLeftOpen says that the starter has fallen silent, so that any player may end their pause.
type PauseLeftOpen struct{}

// HostEntered says that the host has entered the seat's orders whose facts follow.
type HostEntered struct {
	Seat Seat `json:"seat,omitzero"`
}

// CutShort says that the TimedOut which follows did not wait for the deadline. By is the starter's seat, or zero for the host.
type CutShort struct {
	Seat Seat `json:"seat,omitzero"`
	By   Seat `json:"by,omitzero"`
}

// StoodIn says that a bot plays a seat for a while at another's wish. By is as in CutShort.
type StoodIn struct {
	Seat  Seat      `json:"seat,omitzero"`
	By    Seat      `json:"by,omitzero"`
	Until time.Time `json:"until,omitzero"`
}

// Reinstated puts a seat that was out back in the game.
type Reinstated struct {
	Seat Seat `json:"seat,omitzero"`
}
