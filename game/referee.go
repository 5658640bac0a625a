package game

import (
	"errors"
	"fmt"
	"slices"
)

// What the host does to a game, as opposed to what seats order. Whether the
// time has come for any of it is the caller's to judge: a game has no clock.

// ErrOver is returned for a host action on a game that has ended.
var ErrOver = errors.New("the game is over")

// Control is who plays a seat.
type Control string

// The kinds of control.
const (
	Person  Control = "person"
	StandIn Control = "stand-in" // a bot in a person's seat
	Bot     Control = "bot"
)

// Cause is why a seat changed hands.
type Cause string

// The causes.
const (
	Silence   Cause = "silence"
	Absence   Cause = "absence"
	Departure Cause = "departure"
	Return    Cause = "return"
	Exchange  Cause = "exchange" // the host replaced the player
	Vacancy   Cause = "vacancy"  // a league's team withdrew before the first move, or another took its place
)

// Halt is why a game is paused.
type Halt string

// The halts. A player can end the last two, which park the game.
const (
	ByHost     Halt = "host"
	Unattended Halt = "unattended"
	Stalled    Halt = "stalled"
)

// quietRounds is how long a game may go without a suggestion.
const quietRounds = 10

// GoingNowhere reports whether ten rounds have passed with no suggestion.
func (v *View) GoingNowhere() bool {
	return !v.Over && !slices.ContainsFunc(v.Players, func(p Player) bool { return !p.Out && p.quiet < quietRounds })
}

// RefuseSeat says why the host cannot act on a seat, or returns nil.
func (g *Game) RefuseSeat(seat Seat) error {
	switch {
	case g.all.Over:
		return ErrOver
	case g.all.player(seat) == nil:
		return fmt.Errorf("there is no seat %d", seat)
	}
	return nil
}

// Disqualify puts a seat out, and has it answered for from now on (C9).
func (g *Game) Disqualify(seat Seat) error {
	if err := g.RefuseSeat(seat); err != nil {
		return err
	}
	player := g.all.Player(seat)
	if player.Disqualified {
		return fmt.Errorf("seat %d is already disqualified", seat)
	}
	g.emit(everyone(), Disqualified{seat})
	if !player.Out {
		g.clearPiece(seat)
	}
	if g.all.Turn.Seat == seat {
		g.endTurn() // and with it any poll on its suggestion
	} else {
		g.answerIfAble()
	}
	return nil
}

// Reinstate puts a seat that is out back in a running game. It plays when its turn next comes round.
func (g *Game) Reinstate(seat Seat) { g.emit(everyone(), Reinstated{seat}) }

// NoteEntry tells the table that the host enters the orders which are played next.
func (g *Game) NoteEntry(seat Seat) { g.emit(everyone(), HostEntered{seat}) }

// NoteSkip tells the table who has called for the timeout that comes next.
func (g *Game) NoteSkip(by Seat) { g.emit(everyone(), CutShort{Seat: g.all.Waiting.Seat, By: by}) }

// NoteStandIn tells the table who has asked a bot to play a seat.
func (g *Game) NoteStandIn(asked StoodIn) { g.emit(everyone(), asked) }

// TimeOut settles the open question for a silent seat, unless the game is paused.
func (g *Game) TimeOut() {
	if g.all.Halt != "" {
		return
	}
	waiting := g.all.Waiting
	timedOut := TimedOut{Seat: waiting.Seat, For: waiting.For}
	switch waiting.For {
	case ForTurn:
		g.emit(everyone(), timedOut)
		g.endTurn()
	case ForRefutation:
		g.emit(everyone(), timedOut)
		g.answerFor(g.all.Player(waiting.Seat))
	}
}

// TimeOutAccusation tells the seat whose turn it is that its accusation was not confirmed in time. The turn goes on.
func (g *Game) TimeOutAccusation() {
	seat := g.all.Turn.Seat
	g.emit(only(seat), TimedOut{Seat: seat, For: ForConfirmation})
	g.emit(only(seat), Withdrawn{seat})
}

// HandOver changes who plays a seat of a running game. A bot never inherits a
// poll, so it is only ever asked for a turn.
func (g *Game) HandOver(seat Seat, to Control, why Cause) {
	if g.RefuseSeat(seat) != nil {
		return
	}
	g.emit(everyone(), HandedOver{Seat: seat, To: to, Why: why})
	g.answerIfAble()
}

// Extend tells the table that the awaited seat has more time.
func (g *Game) Extend(by string) { g.emit(everyone(), Extended{Seat: g.all.Waiting.Seat, By: by}) }

// SetPace tells the table of a new pace, and of who now answers a poll.
func (g *Game) SetPace(pace Paced) {
	g.emit(everyone(), pace)
	g.answerIfAble()
}

// SetAutoshow records whether a seat wants its cards shown for it, and answers a poll that waits for it (C8).
func (g *Game) SetAutoshow(seat Seat, on bool) {
	g.emit(only(seat), AutoshowSet{Seat: seat, On: on})
	g.answerIfAble()
}

// SetShowOrder records which of a seat's cards to show first.
func (g *Game) SetShowOrder(seat Seat, cards []Card) {
	g.emit(only(seat), ShowOrderSet{Seat: seat, Cards: cards})
}

// Pause stops play. The host may take over a parked game's pause.
func (g *Game) Pause(why Halt) error {
	switch {
	case g.all.Over:
		return ErrOver
	case g.all.Halt == why || g.all.Halt == ByHost:
		return errors.New("the game is paused already")
	}
	g.emit(everyone(), Paused{why})
	return nil
}

// Resume ends a pause.
func (g *Game) Resume() error {
	switch {
	case g.all.Over:
		return ErrOver
	case g.all.Halt == "":
		return errors.New("the game is not paused")
	}
	g.emit(everyone(), Resumed{})
	g.answerIfAble()
	return nil
}

// Abort ends the game with no winner, and reveals everything.
func (g *Game) Abort() error {
	if g.all.Over {
		return ErrOver
	}
	g.emit(everyone(), Aborted{})
	g.conclude(0)
	return nil
}
