package parser_test

import (
	"testing"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser"
)

func proposing(o order.Order) parser.Situation {
	return parser.Situation{Proposed: true, Final: o.Is(order.Final), Standing: order.List{o}}
}

func TestAYesThatLeadsIntoAnotherOrderConfirmsNothing(t *testing.T) {
	p := mansionPlayer(t)
	checkVerdicts(t, p, proposing(order.Order{Verb: order.Accuse, Cards: game.Trio{"Professor Plum", "Rope", "Hall"}}), map[string]string{
		"OK, end turn":                    "sure: end",
		"ok, status":                      "sure: status",
		"yes, end turn":                   "sure: yes; end",
		"yes, accuse Plum, Rope, Hall":    "sure: yes",
		"yes, suggest Plum with the rope": "guess (reworded): suggest Professor Plum, Rope",
	})
	checkVerdicts(t, p, proposing(order.Order{Verb: order.Resign}), map[string]string{
		"ok, move Lounge": "sure: move Lounge",
		"OK, updates all": "sure: updates all",
	})
	checkVerdicts(t, p, proposing(order.Order{Verb: order.Move, Place: "Hall"}), map[string]string{
		"OK, move Lounge":                    "sure: move Lounge",
		"yes, move Lounge":                   "guess (reworded): move Lounge",
		"OK, and suggest Plum with the rope": "sure: yes; suggest Professor Plum, Rope",
	})
}

func TestEverydayYesesGetThroughAndObjectionsDoNot(t *testing.T) {
	p, s := mansionPlayer(t), proposing(order.Order{Verb: order.Move, Place: "Hall"})
	for isYes, texts := range map[bool][]string{
		true: {"go on then", "yes I did", "yes obviously", "yes thats what i said", "Yes! Can't wait", "Yes, sorry to make you wait", "I agree",
			"Lovely, thanks", "Yes. Talk later", "Yes. Let me know if you need anything else", "OK\n\nAda\nWho dares wins"},
		false: {"ok, I don't want that", "Ok, thanks, but no", "Okay, I made a mistake", "OK, so how do I change it", "Perfect. Not.", "yeah right",
			"Great, now it thinks I want the Hall", "Ok, one moment", "OK, let me ask the team", "Yes, you misunderstood", "Definitely not"},
	} {
		for _, text := range texts {
			if u := read(p, text, s); (verdict(u) == "sure: yes") != isYes {
				t.Errorf("%q is %s", text, verdict(u))
			}
		}
	}
}

func TestAPollMayBeAnsweredByTheCardToKeepBack(t *testing.T) {
	checkVerdicts(t, mansionPlayer(t), polledFor(t), map[string]string{
		"anything but the rope":                "sure: show Kitchen",
		"show him any card except the kitchen": "sure: show Rope",
	})
}

func TestCallingAGameOffDoesNotNameIt(t *testing.T) {
	checkVerdicts(t, newParser(standardTheme(t, game.Mansion), order.Starter), parser.Situation{Draft: true}, map[string]string{
		"call it off":   "guess (reworded): cancel",
		"Call it a day": "guess (reworded): cancel",
	})
}
