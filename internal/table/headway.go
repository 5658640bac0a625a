package table

import (
	"slices"

	"casefile/game"
)

// Past this, a game is going round in circles, as it does when machines answer its letters.
const roundsWithNothingNew = 10

// MovedOn reports whether this transaction has brought the game nearer to its end.
// That can happen only so often, since a seat has only so many suggestions to make.
func (t *Table) MovedOn() bool {
	hasHeadway := func() bool { return t.turnsWithNothingNew() < roundsWithNothingNew*len(t.Seats) }
	return t.accused && hasHeadway() || slices.ContainsFunc(t.NewEvents(), func(event game.Event) bool {
		switch event.Fact.(type) {
		case game.Accused:
			return true
		case game.Entered, game.Rolled, game.Moved, game.Suggested, game.Passed, game.Shown, game.TurnEnded:
			return hasHeadway()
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
