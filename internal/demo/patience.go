package demo

import (
	"time"

	"casefile/game"
	"casefile/internal/table"
)

const (
	// longestWait lets a newcomer read a letter and press a button in it.
	longestWait = 45 * time.Second
	// shortestWait still lets somebody who has sent no plans take them up.
	shortestWait = 5 * time.Second
)

// patience is how long the rivals wait for the person's plan. It halves
// with each plan that does not come, so that the game is not slow without them.
type patience struct {
	round  int       // the latest in which they have waited, from 1
	until  time.Time // when that round's wait ends
	missed int       // plans in a row
}

// isOver begins or continues the round's wait, and reports whether the rivals should play now.
func (p *patience) isOver(record *table.Game, now time.Time) bool {
	if round := roundOf(record); round > p.round {
		p.round, p.until = round, now.Add(max(longestWait>>p.missed, shortestWait))
		p.missed++
	}
	public := record.Play.PublicView()
	person, planned := public.Player(personSeat), record.Seat(personSeat).Plan != nil
	if planned {
		p.missed = 0
	}
	if planned || person.Out || person.Control != game.Person || !record.Seat(public.Waiting.Seat).NudgedAt.IsZero() {
		p.until = now
	}
	return !now.Before(p.until)
}

// roundOf counts the times that the person has been asked for a plan: in the briefing, and after each of their turns.
func roundOf(record *table.Game) int {
	round := 1
	for _, event := range record.Play.Events() {
		if ended, ok := event.Fact.(game.TurnEnded); ok && ended.Seat == personSeat {
			round++
		}
	}
	return round
}
