package scenario_test

import (
	"testing"

	"casefile/game"
)

func TestAnOKBeforeAnotherOrderMakesNoAccusation(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", "final answer: Plum, Rope, Hall").proposes("ann", "accuse Professor Plum, Rope, Hall")
	w.reply("ann", "OK, move Lounge")
	if at := w.truth().Position(1); at != "Lounge" {
		t.Errorf("the piece is at %s", at)
	}
	for _, event := range w.record().Play.Events() {
		if _, accused := event.Fact.(game.Accused); accused {
			t.Error("the accusation was made")
		}
	}
}
