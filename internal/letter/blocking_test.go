package letter_test

import (
	"testing"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/table"
)

func TestLettersSayWhosePieceIsInTheWay(t *testing.T) {
	for _, c := range []struct {
		variant       game.Variant
		own, other    game.Place
		order         game.Order
		list, refusal string
	}{
		{game.Showcase, "Morocco", "B17", game.Order{Verb: game.Move, Place: game.Counterclockwise},
			"Japan: 27 steps. That is too far for one turn. Baroness Coral is in the way.", ""},
		{game.Showcase, game.Hotel, "B8", game.Order{Verb: game.Enter, Place: "Outpost"},
			"Baroness Coral (team 2, bob) is on square B8, and you cannot pass.", "Baroness Coral (team 2, bob) is in the way, on square B8."},
		{game.Mansion, "Hall", "G5", game.Order{Verb: game.Move, Place: "Study"},
			"Study: no way is open. Colonel Mustard is in the way.", "Colonel Mustard (bob) is in the way, on square G5."},
	} {
		contents := briefingOf(planOf(c.variant, "a", 3)).contents
		v := contents.Case.View
		v.Pieces[v.Player(1).Character], v.Pieces[v.Player(2).Character] = c.own, c.other
		contents.Answer.Answer = table.AnswerTo(order.Of(order.Options))
		expectPhrases(t, rewrite(contents).Text, c.list)
		contents.Answer.Refusal = v.Check(c.order)
		if contents.Answer.Refusal == nil {
			continue
		}
		expectPhrases(t, rewrite(contents).Text, c.refusal)
	}
}
