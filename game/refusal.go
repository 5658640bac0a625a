package game

import "fmt"

// Reason is why an order was refused. The templates have a sentence for each.
type Reason string

// Reasons common to the variants.
const (
	GameOver        Reason = "game-over"
	GamePaused      Reason = "paused"
	NotAnOrder      Reason = "not-an-order"  // in this variant, or from a seat
	YouAreOut       Reason = "out"           // C12
	NotYourTurn     Reason = "not-your-turn" // or your suggestion's poll is still open
	PollFirst       Reason = "poll-first"    // a turn order from the polled seat
	NotPolled       Reason = "not-polled"
	AlreadyAnswered Reason = "already-answered" // an earlier order in the mail closed the question
	NoSuchCard      Reason = "no-such-card"
	NotNamed        Reason = "not-named" // showing a card that the suggestion did not name
	NotHeld         Reason = "not-held"
	Withholding     Reason = "withholding" // C9
	NoSuchPlace     Reason = "no-such-place"
	AlreadyThere    Reason = "already-there"
	AlreadyMoved    Reason = "already-moved"
	AfterSuggestion Reason = "after-suggestion" // M8: no moving or suggesting again
	OutOfReach      Reason = "out-of-reach"
	NoWay           Reason = "no-way"    // M4, S7
	NoReturn        Reason = "no-return" // M3, S6
	NotInRoom       Reason = "not-in-room"
	WrongRoom       Reason = "wrong-room"  // C5
	NotArrived      Reason = "not-arrived" // M8, S10
)

// Reasons in the mansion.
const (
	Occupied         Reason = "occupied"
	NoPassage        Reason = "no-passage"
	PassageElsewhere Reason = "passage-elsewhere"
	TooFewMoves      Reason = "too-few-moves" // M8
	StoppedShort     Reason = "stopped-short" // a suggestion in a room that was only on the way
)

// Reasons in the showcase.
const (
	EnterFirst    Reason = "enter-first" // S4
	NotInHotel    Reason = "not-in-hotel"
	AlreadyRolled Reason = "already-rolled"
	MustMove      Reason = "must-move"  // S5
	WholeRoll     Reason = "whole-roll" // S5: a square that the roll does not end on
	NoDock        Reason = "no-dock"    // S8
)

// Refusal says why none of a mail's orders was played (C14).
type Refusal struct {
	Reason Reason
	Order  Order // the first order that was illegal
	// Place is the place that the reason turns on, such as where the piece
	// stands, or the best place toward one out of reach.
	Place Place
	// Needs and Has compare moves.
	Needs, Has int
	// InTheWay lists the seats whose pieces close or lengthen the way.
	InTheWay []Seat
	// Instead is a legal mail close to the one refused, where there is one.
	Instead []Order

	// The refused order gives way to substitute in Instead; with trim, it is left out.
	substitute Order
	trim       bool
}

func (r *Refusal) Error() string { return fmt.Sprintf("%s: refused: %s", r.Order, r.Reason) }

func refuse(reason Reason) *Refusal { return &Refusal{Reason: reason} }
