package table

import (
	"casefile/game"
	"casefile/internal/people"
)

// Outcome is what a transaction leaves to be told, besides the game's own events.
type Outcome struct {
	Answers    map[*people.Person]Answer
	HostAnswer *Answer
	Failures   []Failure
	// Replaced is the people whose seat the host has given to others.
	Replaced []*Member
	// Reasked is set when the open question must be sent, with a clock that is yet to start.
	Reasked   bool
	Reminding bool
	StartNews StartNews
	// Withdrawn is those of the Replaced whose team gave the seat up. Their league tells them.
	Withdrawn []*Member
	// Nudged is a seat that is sent its question again at a player's wish.
	Nudged   game.Seat
	Plans    map[game.Seat]PlanNews
	Alerts   []Alert
	Messages []Message
	// AnsweredElsewhere gets a letter about another game, so here only a question is worth one.
	AnsweredElsewhere *people.Person
}

// Alert tells the host that a seat may need their help.
type Alert struct {
	Seat game.Seat
	// Refused says that its mail has been refused several times running. Otherwise it has timed out for the first time.
	Refused bool
}

// Failure is a letter that could not be delivered.
type Failure struct{ Address, Trouble string }

// Outcome returns what there is to tell. The caller must not change it.
func (t *Table) Outcome() Outcome { return t.outcome }

// NewEvents returns what has happened in this transaction.
func (t *Table) NewEvents() []game.Event { return t.Play.Events()[t.loaded:] }

// Tell sends a member their current letter, with an answer.
func (t *Table) Tell(p *people.Person, answer Answer) {
	if t.outcome.Answers[p] = answer; answer.Refused() && answer.Orders > 0 {
		seat, _ := t.Member(p)
		t.countRefusal(seat)
	}
}

// Amend changes the answer that a member is to be sent.
func (t *Table) Amend(p *people.Person, answer Answer) { t.outcome.Answers[p] = answer }

// TellSeat does so for all of a seat's members.
func (t *Table) TellSeat(seat *Seat, answer Answer) {
	for _, mate := range seat.Members {
		t.outcome.Answers[mate.Person] = answer
	}
}

// TellHost sends the host a letter, with an answer.
func (t *Table) TellHost(answer Answer) { t.outcome.HostAnswer = &answer }

// SpareLetter is for a member who is being answered about another game.
func (t *Table) SpareLetter(p *people.Person) { t.outcome.AnsweredElsewhere = p }

// ReportFailure tells the host that a letter did not arrive.
func (t *Table) ReportFailure(failure Failure) {
	t.outcome.Failures = append(t.outcome.Failures, failure)
}
