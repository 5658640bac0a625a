package parser_test

import (
	"testing"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser"
)

func polledFor(tb testing.TB) parser.Situation {
	tb.Helper()
	return parser.Situation{View: viewAfter(tb, game.Mansion, []game.Card{"Rope", "Kitchen"}, game.TurnBegan{Seat: 2},
		game.Suggested{Seat: 2, Cards: game.Trio{"Mr. Green", "Rope", "Kitchen"}}, game.Polled{Seat: 1})}
}

func betweenTurns(tb testing.TB, variant game.Variant, place game.Place) parser.Situation {
	tb.Helper()
	s := turnIn(tb, variant, place)
	s.View.Ahead = true
	return s
}

func TestAPlanStaysAPlanHoweverItIsRead(t *testing.T) {
	const turn, plum = "plan move Hall; suggest Professor Plum, Rope", "Professor Plum, Rope, Study"
	p := mansionPlayer(t)
	checkVerdicts(t, p, parser.Situation{}, map[string]string{
		"plan move Hall; suggest Plum, Rope":                            "sure: " + turn,
		"Hi all,\n\nPlan:\n- move Hall\n- suggest Plum, Rope\n\nThanks": "sure: " + turn,
		"My plan is to go to the Hall and suggest Plum with the rope":   "sure: " + turn,
		"Snow everywhere! plan move Hall":                               "sure: plan move Hall",
		"Plan: I'll trundle over to the Hall":                           "sure: plan move Hall",
		"plan stay put":                                                 "sure: plan end",
		"plan go hall, plumb, rope":                                     "sure: plan move Hall; suggest Professor Plum, Rope",
		"plan move Study. No wait, the Hall":                            "guess (corrected): plan move Hall",
		"plan move Hall 🤔":                                              "guess (left-over): plan move Hall",
		"move Study; plan the hall":                                     "guess (reworded): move Study; plan move Hall",
		"plan move Hall. Scratch that":                                  "none (withdrawn)",
	})
	checkVerdicts(t, p, betweenTurns(t, game.Mansion, "Study"), map[string]string{
		"plan accuse Plum, Rope, Study":          "sure: plan accuse " + plum,
		"plan accuse Plum, Rope, Stdy":           "guess (mended-name): plan accuse " + plum + " / plan suggest " + plum,
		"my plan is to accuse Plum, Rope, Study": "guess (loose-accusation): plan accuse " + plum + " / plan suggest " + plum,
		"plan dining room":                       "guess (reworded): plan move toward Dining Room",
	})
	checkVerdicts(t, p, polledFor(t), map[string]string{
		"show Rope; plan move Hall":                  "sure: show Rope; plan move Hall",
		"Snow everywhere! show Rope; plan move Hall": "guess (left-over): show Rope; plan move Hall",
		"The rope.\nPlan: go hall, plumb, rope":      "sure: show Rope; plan move Hall; suggest Professor Plum, Rope",
		"plan kitchen":                               "sure: plan move Kitchen",
		"show Rope; plan move Banana":                "none",
	})
	checkVerdicts(t, newParser(standardTheme(t, game.Showcase), order.Player), betweenTurns(t, game.Showcase, "Germany"), map[string]string{
		"plan roll; move Canada": "guess (wasted-turn): plan sail Canada / plan move toward Canada",
	})
}

func TestNextTurnIsAPlanOnlyBetweenTurns(t *testing.T) {
	p := mansionPlayer(t)
	checkVerdicts(t, p, betweenTurns(t, game.Mansion, "Study"), map[string]string{
		"next turn I'll go to the Hall":                         "sure: plan move Hall",
		"I'll go to the Hall next turn, thanks":                 "sure: plan move Hall",
		"On my go, suggest Plum with the rope":                  "sure: plan suggest Professor Plum, Rope",
		"When it's my turn, take the passage":                   "sure: plan passage",
		"My plan for next turn:\nmove Hall":                     "sure: plan move Hall",
		"Maybe next turn I'll go to the Hall":                   "none",
		"Next turn I'll accuse Plum, Rope, Ballroom":            "guess (loose-accusation): plan accuse Professor Plum, Rope, Ballroom",
		"move Hall. Next turn I'll go to the Lounge":            "guess (reworded): plan move Hall",
		"plan move Hall; accuse Plum, Rope, Ballroom next turn": "guess (loose-accusation): plan move Hall; accuse Professor Plum, Rope, Ballroom",
		"Next turn I won't go to the Hall":                      "none",
		"Last turn I went to the Hall":                          "none",
		"See you next turn":                                     "none",
	})
	for _, s := range []parser.Situation{{}, turnIn(t, game.Mansion, "Study"), polledFor(t)} {
		checkVerdicts(t, p, s, map[string]string{"next turn I'll go to the Hall": "none", "I'll go to the Hall next turn": "none"})
	}
}

func TestWaitIsAnOrderOnlyStraightAfterASuggestion(t *testing.T) {
	const waits = "suggest Doctor Jade, Crown; wait"
	showcase := newParser(standardTheme(t, game.Showcase), order.Player)
	checkVerdicts(t, showcase, parser.Situation{}, map[string]string{
		"suggest Jade, Crown; wait":                  "sure: " + waits,
		"I suggest Jade with the crown and wait.":    "sure: " + waits,
		"suggest Jade, Crown\nWait":                  "sure: " + waits,
		"suggest Jade, Crown\nwait\n\nThanks,\nAda":  "sure: " + waits,
		"plan move Japan; suggest Jade, Crown; wait": "sure: plan move Japan; " + waits,
		"Snow everywhere! suggest Jade, Crown; wait": "sure: suggest Doctor Jade, Crown; wait",
	})
	for p, texts := range map[*parser.Parser][]string{
		mansionPlayer(t): {"suggest Plum, Rope; wait", "suggest Plum, Rope and wait", "suggest Plum, Rope\nwait"},
		showcase: {"wait", "move Japan; wait", "suggest Jade, Crown. Wait.", "suggest Jade, Crown... wait", "suggest Jade, Crown, wait",
			"suggest Jade, Crown\nWAIT", "suggest Jade, Crown\nwait!", "suggest Jade, Crown\nwait...", "suggest Jade, Crown; wait?",
			"suggest Jade, Crown; no wait", "suggest Jade, Crown\noh wait", "suggest Jade, Crown; wait, the Mask", "suggest Jade, Crown; wait; end",
			"suggest Jade, Crown; end; wait", "accuse Jade, Crown, Japan; wait", "wait; suggest Jade, Crown", "suggest Jade, Crown 🤔\nwait"},
	} {
		for _, text := range texts {
			u := read(p, text, parser.Situation{})
			if u.Certainty == parser.Sure {
				t.Errorf("%q is %s", text, verdict(u))
			}
		}
	}
}

func TestShowFirstIsNeverAShow(t *testing.T) {
	p := mansionPlayer(t)
	for _, s := range []parser.Situation{{}, polledFor(t), betweenTurns(t, game.Mansion, "Study")} {
		checkVerdicts(t, p, s, map[string]string{
			"show first Rope":                   "sure: show first Rope",
			"Show first: the rope, then Hall":   "sure: show first Rope, Hall",
			"shwo first Rope":                   "sure: show first Rope",
			"show first Rope, Kitchen, zorblax": "guess (left-over): show first Rope, Kitchen",
			"show first Rope, maybe":            "guess (left-over): show first Rope",
			"always show the rope":              "sure: show first Rope",
		})
	}
	checkVerdicts(t, p, parser.Situation{}, map[string]string{"show the Rope first": "sure: show first Rope"})
	checkVerdicts(t, p, polledFor(t), map[string]string{"show Kitchen\nshow first Rope; nudge": "sure: show Kitchen; show first Rope; nudge"})
}
