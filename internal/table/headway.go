package table

import (
	"slices"
	"time"

	"casefile/game"
)

// Past these, a game is going round in circles, as it does when machines answer its letters.
const (
	roundsWithNothingNew = 10
	confirmationsInATurn = 3
)

// MovedOn reports whether this transaction has brought the game nearer to its end.
// That can happen only so often, since a seat has only so many suggestions to make.
func (t *Table) MovedOn() bool {
	return slices.ContainsFunc(t.NewEvents(), func(event game.Event) bool {
		switch event.Fact.(type) {
		case game.Accused:
			return true
		case game.Entered, game.Rolled, game.Moved, game.Suggested, game.Passed, game.Shown, game.TurnEnded:
			return t.turnsWithNothingNew() < roundsWithNothingNew*len(t.Seats)
		case game.Proposed, game.Withdrawn:
			return t.confirmationsThisTurn() <= confirmationsInATurn && t.turnsWithNothingNew() < roundsWithNothingNew*len(t.Seats)
		}
		return false
	})
}

// turnsWithNothingNew counts the turns since a seat made a suggestion that it had not made before.
func (t *Table) turnsWithNothingNew() (turns int) {
	made := map[game.Suggested]bool{}
	for _, event := range t.Play.Events() {
		switch fact := event.Fact.(type) {
		case game.TurnEnded:
			turns++
		case game.Suggested:
			if !made[fact] {
				made[fact], turns = true, 0
			}
		}
	}
	return turns
}

func (t *Table) confirmationsThisTurn() (count int) {
	for _, event := range slices.Backward(t.Play.Events()) {
		switch event.Fact.(type) {
		case game.TurnBegan:
			return count
		case game.Proposed:
			count++
		}
	}
	return count
}

// TellLater is for a turn whose letters are not sent. No clock runs until the question is.
func (t *Table) TellLater(at time.Time) { t.Seats[0].Pacing.TellAt = at }

// tellNow makes up for those letters, unless another has since asked the open question.
func (t *Table) tellNow() {
	if t.Seats[0].Pacing.TellAt = (time.Time{}); !t.over() && t.Clock.Due.IsZero() {
		t.AskAfresh()
	}
}
