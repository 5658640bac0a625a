package table

import (
	"slices"
	"time"

	"casefile/game"
	"casefile/mailer"
)

// StartNews is what every seat is told about the start of a league's game. It names a message under "start".
type StartNews string

// The kinds of such news.
const (
	Begun       StartNews = "begun"
	Rescheduled StartNews = "rescheduled"
	Recalled    StartNews = "recalled"
	Relinked    StartNews = "relinked"
)

// AwaitsFirstMove reports whether the game is dealt, and nothing has been played.
func (t *Table) AwaitsFirstMove() bool {
	return !slices.ContainsFunc(t.Play.Events(), func(e game.Event) bool {
		switch e.Fact.(type) {
		case game.Entered, game.Rolled, game.Moved, game.Suggested, game.Accused, game.TurnEnded, game.Finished:
			return true
		}
		return false
	})
}

// Vacancies lists the seats that a team has withdrawn from and another can still take. None can once a bot is about to move.
func (t *Table) Vacancies() (seats []game.Seat) {
	if !t.AwaitsFirstMove() || !t.isBeforeStart() && t.control(t.Seat(t.Play.Waiting().Seat)) == game.Bot {
		return nil
	}
	for _, event := range t.Play.Events() {
		if over, ok := event.Fact.(game.HandedOver); ok {
			if seats = slices.DeleteFunc(seats, func(s game.Seat) bool { return s == over.Seat }); over.Why == game.Vacancy && over.To == game.Bot {
				seats = append(seats, over.Seat)
			}
		}
	}
	return slices.Sorted(slices.Values(seats))
}

// Reseat gives a seat's hand to a team or, with no members, leaves it vacant for a bot to play.
func (t *Table) Reseat(seat *Seat, team string, members []mailer.Address) error {
	t.outcome.Withdrawn, seat.Team = append(t.outcome.Withdrawn, seat.Members...), team
	err := t.replace(seat, members, game.Vacancy)
	if !t.isBeforeStart() {
		t.callOffIfEmpty()
	}
	return err
}

// callOffIfEmpty spares a league a game that only bots would play.
func (t *Table) callOffIfEmpty() {
	if !slices.ContainsFunc(t.Seats, func(seat *Seat) bool { return len(seat.Members) > 0 }) && t.Play.Abort() == nil {
		t.settle(false)
	}
}

// StartAt has the game wait until a time. The first move then gets its whole clock.
func (t *Table) StartAt(at time.Time) {
	t.OpensAt = at
	t.newClock()
}

// Begin ends that wait now.
func (t *Table) Begin() {
	t.open()
	t.Advance()
}

// TellOfStart sends the seats their letters, with some news first.
func (t *Table) TellOfStart(news StartNews) {
	if t.outcome.StartNews != Rescheduled { // that letter has the link too
		t.outcome.StartNews = news
	}
}
