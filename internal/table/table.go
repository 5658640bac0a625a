// Package table runs one game for the people at it. It changes a loaded game in
// memory, and keeps the Outcome from which package notice works out who is told
// what. The caller stores the game and its letters in a single transaction.
package table

import (
	"time"

	"casefile/game"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/table/recap"
)

// Site is what a game, a league or an invitation knows of the world outside it.
type Site struct {
	Own       string // the daemon's address, which can never hold a seat
	Now       time.Time
	Directory people.Directory
}

// Table is one game during one transaction.
type Table struct {
	*Game
	Site

	asked   game.Waiting // the open question, as its seat last heard it
	wasOver bool
	accused bool // this transaction has asked about the turn's first accusation
	loaded  int  // events
	weighed int  // events whose bearing on plans has been seen to
	outcome Outcome
	recap   *recap.Recap
}

// Open takes up a loaded game.
func Open(record *Game, site Site) *Table {
	asked := record.Play.Waiting()
	return &Table{Game: record, Site: site, asked: asked, wasOver: asked.Seat == 0,
		loaded: len(record.Play.Events()), weighed: len(record.Play.Events()),
		outcome: Outcome{Answers: map[*people.Person]Answer{}, Plans: map[game.Seat]PlanNews{}}}
}

// Ended reports whether the game ended in this transaction.
func (t *Table) Ended() bool { return !t.wasOver && t.Play.Waiting().Seat == 0 }

// Recap is the story of the game, or nil while it runs. All its readers share one.
func (t *Table) Recap() *recap.Recap {
	if t.recap == nil {
		t.recap = recap.Of(t.Play)
	}
	return t.recap
}

// settle notes what the latest change did to the open question, so that a late or doubled reply
// cannot spend the next one. acted says that the seat answered, even if the same question now comes back to it.
func (t *Table) settle(acted bool) {
	waiting := t.Play.Waiting()
	if t.asked.Seat != 0 && (acted || waiting != t.asked) {
		t.Seat(t.asked.Seat).Settled = len(t.Play.Events())
		t.asked = waiting
		t.newClock()
		t.noteQuestion()
	}
	if t.Ended() {
		t.EndedAt = t.Now
	}
	t.weighEvents()
	for _, seat := range t.Seats {
		if seat.Accusation.IsOpen() && !t.Stands(seat, seat.Accusation) {
			seat.Accusation.Close(question.Dropped)
		}
	}
}
