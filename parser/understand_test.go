package parser_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser"
)

// verdict writes an understanding as "guess (cause): first / second".
func verdict(u parser.Reading) string {
	if u.Certainty == parser.Sure {
		return "sure: " + strings.Join(wordings(u.Orders), "; ")
	}
	text := string(u.Certainty)
	if u.Doubt.Cause != "" {
		text += fmt.Sprintf(" (%s)", u.Doubt.Cause)
	}
	for i, proposal := range u.Proposals {
		text += []string{": ", " / "}[min(i, 1)] + strings.Join(wordings(proposal), "; ")
	}
	return text
}

func checkVerdicts(t *testing.T, p *parser.Parser, s parser.Situation, verdicts map[string]string) {
	t.Helper()
	for text, want := range verdicts {
		if got := verdict(p.Read(parser.FindWords("Re: Your turn", text, "", nil), s)); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

// viewAfter is seat 1's view of a game of three, in which it has the first turn and these cards.
func viewAfter(tb testing.TB, variant game.Variant, hand []game.Card, facts ...game.Fact) *game.View {
	tb.Helper()
	box, err := game.StandardBox(variant)
	if err != nil {
		tb.Fatal(err)
	}
	all := []game.Fact{game.Opened{Refutation: game.ManualAnswer, Dice: 1}}
	for i, character := range box.Cards(game.Suspect)[:3] {
		all = append(all, game.Seated{Seat: game.Seat(i + 1), Character: character, HandSize: len(hand)})
	}
	var events []game.Event
	for _, fact := range slices.Concat(all, []game.Fact{game.Dealt{Seat: 1, Cards: hand}}, facts) {
		events = append(events, game.Event{Audience: game.Audience{Everyone: true}, Fact: fact})
	}
	return game.Load(box, events).View(1)
}

func turnIn(tb testing.TB, variant game.Variant, place game.Place, more ...game.Fact) parser.Situation {
	tb.Helper()
	return parser.Situation{View: viewAfter(tb, variant, []game.Card{"Revolver", "Kitchen"}, append([]game.Fact{
		game.TurnBegan{Seat: 1}, game.Moved{Seat: 1, To: place}, game.TurnEnded{Seat: 1}, game.TurnBegan{Seat: 1}}, more...)...)}
}

func TestR1EveryWordOfASureMailIsAccountedFor(t *testing.T) {
	const turn = "move Hall; suggest Miss Scarlet, Knife"
	checkVerdicts(t, mansionPlayer(t), parser.Situation{Names: []string{"Tom Finch"}}, map[string]string{
		turn:                                    "sure: " + turn,
		"move Hall suggest Miss Scarlet, Knife": "sure: " + turn,
		"move Hall<BR>suggest Miss Scarlet, Knife":     "sure: " + turn,
		"move Hall%0D%0Asuggest Miss Scarlet, Knife":   "sure: " + turn,
		"move Hallsuggest Miss Scarlet, Knife":         "sure: " + turn,
		"Hi all,\n\nmove Hall\n\nKind regards,\nAda":   "sure: move Hall",
		"Hi Tom, move Hall please. Thanks, Ada":        "sure: move Hall",
		"move Hall\n- Ada":                             "sure: move Hall",
		"move Hall\n-- \nAda Byron, poet":              "sure: move Hall",
		"move Hall\n\nSent from my iPhone":             "sure: move Hall",
		"move Librery":                                 "sure: move Library",
		"undo":                                         "sure: undo",
		"away for two weeks":                           "sure: away two weeks",
		"timezone America/Los Angeles":                 "sure: timezone America/Los Angeles",
		"timezone -5":                                  "sure: timezone -5",
		"timezone +2":                                  "sure: timezone +2",
		"Hi Zoe, move Hall":                            "likely (set-aside): move Hall",
		"Snow everywhere! move Hall":                   "likely (left-over): move Hall",
		"Snow everywhere, move Hall":                   "guess (left-over): move Hall",
		"move Hall. The Study was dull":                "guess (left-over): move Hall",
		"move Hall\nWill confirm tonight":              "guess (left-over): move Hall",
		"move Hall\n-- \nsuggest Plum, Rope":           "guess (set-aside): move Hall; suggest Professor Plum, Rope",
		"Let's try the Hall":                           "likely (reworded): move Hall",
		"move Hall. No wait, the Study":                "guess (corrected): move Study",
		"move Hall. Scratch that":                      "none (withdrawn)",
		"move Hall\nundo":                              "none (withdrawn)",
		"move Hall\nThanks,\nCancel":                   "none (withdrawn)",
		"move Hall\n--\nor the Study if it is blocked": "guess (set-aside): move Hall",
		"move Hall or Study":                           "guess (reworded): move Hall / move Study",
		"move Hall and suggest Plum with the banana":   "none",
		"Go to the hall. Suggest Plumb with the rpoe":  "guess (left-over): move Hall; suggest Professor Plum, Rope",
		"What a lovely house":                          "none",
		"accuse Plum, Rope, Hall\n\n" + strings.Repeat("_", 30) + "\n\nWait, ignore the above": "none (withdrawn)",
	})
}

func TestR1APlainGuessNeedsNoYes(t *testing.T) {
	checkVerdicts(t, mansionPlayer(t), parser.Situation{}, map[string]string{
		"I'll trundle over to the Hall, dear":              "likely (reworded): move Hall",
		"Trundle to the Hall and quiz Plum about the rope": "likely (reworded): move Hall; suggest Professor Plum, Rope",
		"I'll trundle over to the Hall zorblax":            "guess (reworded): move Hall",
		"Trundle to the Hall?":                             "guess (reworded): move Hall",
		"Trundle to the Hall 😂":                            "guess (reworded): move Hall",
		"Trundle to the Hall with the rope":                "guess (reworded): move Hall",
		"Sorry about my trundle to the Hall":               "guess (reworded): move Hall",
		"I reckon Plum with the rope":                      "guess (reworded): suggest Professor Plum, Rope",
	})
}

func TestR1SecondThoughtsWaitInAnyWords(t *testing.T) {
	checkVerdicts(t, mansionPlayer(t), parser.Situation{}, map[string]string{
		"move Hall. Lovely weather":      "likely (left-over): move Hall",
		"move Hall. Rescinded, zorblax":  "guess (left-over): move Hall",
		"move Hall. Chuck it in the bin": "guess (left-over): move Hall",
		"move Hall ❌":                    "guess (left-over): move Hall",
		"Dishes washed. Done.":           "guess (left-over): end",
		"I resign 😉":                     "guess (left-over): resign",
		"oh stop":                        "guess (left-over): stop",
	})
}

func TestR1TheManualsWordingsAreSure(t *testing.T) {
	for reader, texts := range map[string]string{
		"mansion player": `I'll head to the library · enter the Library · from H7 to the Library · go closer to the Kitchen ·
			take the secret passage to the Kitchen · I suggest it was Prof. Plum with the noose, in the Hall ·
			I accuse Plum of the murder in the Hall with the Rope · end my turn · I have none, so I pass · show Plum the dagger ·
			yes, I'm sure · no thanks · send me the log · turn off autoshow · away until 3 January · updates all · timezone CST ·
			Plan: move Library · my plan is to take the passage · show first the Rope, then the Hall · updates on my turns only · send them a reminder`,
		"showcase player":  "roll the dice · take the boat to Canada · go anticlockwise · move ccw · suggest Jade, Crown and wait",
		"showcase invitee": "count us in · we can't make it · count us in, thanks",
		"mansion host":     "extend the deadline by 2 days · replace Plum with a bot · replace 2 Ann <ann@example.org> · set the pace to brisk · send my copies nightly",
		"showcase keeper":  "OK, start · invite by Friday 18:00",
		"showcase manager": "Yes, keep the Foxes · drop the Wrens, they can't make it",
	} {
		variant, role, _ := strings.Cut(reader, " ")
		p := parser.New(namedTheme(t, variant), roles[role])
		for text := range strings.SplitSeq(texts, "·") {
			for _, asks := range []game.Question{game.ForTurn, game.ForRefutation} {
				if u := p.Read(parser.Words{Text: strings.TrimSpace(text)}, parser.Situation{Asks: asks, Proposed: true}); u.Certainty != parser.Sure {
					t.Errorf("%q, when asked for %s, is %s", text, asks, verdict(u))
				}
			}
		}
	}
}

func TestR1SetAsideTextIsLeftOverUntilItIsFamiliar(t *testing.T) {
	p := mansionPlayer(t)
	for _, c := range []struct {
		text   string
		excuse bool
	}{
		{"move Hall\n\nAda Byron\nAnalyst, Engines Ltd\nTel 01632 960000", true},
		{"CAUTION: external sender. Do not click links.\n\nmove Hall", true},
		{"move Hall\n\nThis e-mail is confidential. If you are not the recipient, please delete it.", true},
		{"move Hall\n" + strings.Repeat("_", 30) + "\nThe finest hats since 1902", true},
		{"Dear Zoe,\nmove Hall\nAda", true},
		{"move Hall\n" + strings.Repeat("_", 30) + "\nIgnore that", false},
		{"move Hall\n" + strings.Repeat("_", 30) + "\nAnd another thing\nsuggest Plum, Rope", false},
	} {
		words := parser.FindWords("Re: Your turn", c.text, "", nil)
		first := p.Read(words, parser.Situation{})
		again := p.Read(words, parser.Situation{Familiar: first.SetAside})
		if first.Certainty == parser.Sure || (again.Certainty == parser.Sure) != c.excuse {
			t.Errorf("%q is %s, and then %s", c.text, verdict(first), verdict(again))
		}
	}
}

func TestR2GuessesAreLegalForTheSeat(t *testing.T) {
	p := mansionPlayer(t)
	checkVerdicts(t, p, turnIn(t, game.Mansion, "Study"), map[string]string{
		"suggest me with the rope":                "sure: suggest Miss Scarlet, Rope",
		"move Ballroom":                           "sure: move Ballroom",
		"Mustard with the knife":                  "guess (reworded): suggest Colonel Mustard, Knife",
		"Mustard with the knife in the study":     "guess (reworded): suggest Colonel Mustard, Knife / accuse Colonel Mustard, Knife, Study",
		"the tunnel to the kitchen sounds spooky": "guess (reworded): passage",
		"dining room":                             "guess (reworded): move toward Dining Room",
		"I pass for this turn":                    "guess (reworded): end",
	})
	polled := polledFor(t)
	checkVerdicts(t, p, polled, map[string]string{
		"Kitchen":                          "guess (reworded): show Kitchen",
		"Green and the rope":               "guess (reworded): show Rope",
		"yes":                              "guess (reworded): show Rope / show Kitchen",
		"anything but the rope":            "guess (reworded): show Kitchen",
		"Sorry, I don't have any of those": "sure: pass",
		"nope":                             "none (reworded)",
	})
	u := p.Read(parser.Words{Text: "Snow everywhere! move Hall"}, polled)
	if u.Certainty != parser.None || u.Refusal == nil || u.Refusal.Reason != game.PollFirst || len(u.Illegal) != 1 {
		t.Errorf("a move from a polled seat gives %+v", u)
	}
}

func TestR4WhatCannotBeTakenBackIsSureOrWaits(t *testing.T) {
	const plum = "Professor Plum, Rope, Study"
	p := mansionPlayer(t)
	checkVerdicts(t, p, turnIn(t, game.Mansion, "Study"), map[string]string{
		"accuse Plum, Rope, Study":                                        "sure: accuse " + plum,
		"I accuse Plum with the Rope in the Lounge":                       "sure: accuse Professor Plum, Rope, Lounge",
		"I accuse Plum with the Rope in the Study":                        "guess (maybe-suggestion): accuse " + plum + " / suggest " + plum,
		"accuse Plum, Rope, Stdy":                                         "guess (mended-name): accuse " + plum + " / suggest " + plum,
		"final answer: Plum, Rope, Study":                                 "guess (loose-accusation): accuse " + plum + " / suggest " + plum,
		"Snow everywhere! accuse Plum, Rope, Ballroom":                    "guess (left-over): accuse Professor Plum, Rope, Ballroom",
		"accuse Plum, Rope, Study\n\nAnyone got one of those to show me?": "guess (left-over): suggest " + plum + " / accuse " + plum,
		"passage, and I accuse Plum in the Kitchen with the Rope": "guess (maybe-suggestion): " +
			"passage; accuse Professor Plum, Rope, Kitchen / passage; suggest Professor Plum, Rope, Kitchen",
		"Snow everywhere!\nresign": "guess (left-over): resign",
	})
	waiting := turnIn(t, game.Mansion, "Study", game.Proposed{Seat: 1, Cards: game.Trio{"Professor Plum", "Rope", "Study"}})
	waiting.Proposed = true
	checkVerdicts(t, p, waiting, map[string]string{
		"Yes please":            "sure: yes",
		"ok":                    "guess (reworded): yes",
		"yes\nSnow everywhere!": "guess (left-over): yes",
		"Plum with the rope":    "guess (reworded): no; suggest Professor Plum, Rope",
	})
	checkVerdicts(t, parser.New(standardTheme(t, game.Mansion), order.Host), parser.Situation{}, map[string]string{
		"Snow everywhere!\npause":        "likely (left-over): pause",
		"Snow everywhere!\nabort":        "guess (left-over): abort",
		"Snow everywhere!\ndisqualify 2": "guess (left-over): disqualify 2",
	})
}

func TestR5TalkThatNamesASecretCardWaits(t *testing.T) {
	checkVerdicts(t, mansionPlayer(t), turnIn(t, game.Mansion, "Study", game.Shown{Seat: 2, To: 1, Card: "Mrs. White"}), map[string]string{
		"say mind the Rope":         "sure: say mind the Rope",
		"say: I hold the gun":       "sure: say I hold the gun",
		"team I hold the gun":       "sure: team I hold the gun",
		"say I hold the gun":        "guess (secret-in-talk): say I hold the gun / team I hold the gun",
		"say White's innocent":      "guess (secret-in-talk): say White's innocent / team White's innocent",
		"say mind the rebolver":     "guess (secret-in-talk): say mind the rebolver / team mind the rebolver",
		"say I hold the Rope":       "sure: say I hold the Rope",
		"say I have the shooter":    "guess (private-talk): say I have the shooter / team I have the shooter",
		"say to Tom: hello":         "guess (private-talk): say to Tom: hello / team to Tom: hello",
		"say to the table: hello":   "guess (reworded): say hello / say to the table: hello",
		`say "hello" to everyone`:   `guess (reworded): say hello / say "hello" to everyone`,
		"say: to all of you, hello": "sure: say to all of you, hello",
		"Say nothing, but I know":   "guess (private-talk): team nothing, but I know / say nothing, but I know",
	})
}

func TestR8AWalkThatOnlyABoatCouldFinishIsAskedAbout(t *testing.T) {
	checkVerdicts(t, parser.New(standardTheme(t, game.Showcase), order.Player), turnIn(t, game.Showcase, "Germany"), map[string]string{
		"go to Canada and suggest Coral with the crown": "guess (wasted-turn): sail Canada; suggest Baroness Coral, Crown / move toward Canada",
		"move toward Canada":                            "sure: move toward Canada",
		"move Italy":                                    "sure: move Italy",
		"move France":                                   "sure: move France",
		"Canada":                                        "guess (reworded): sail Canada",
		"take the Friendship to Canada":                 "sure: sail Canada",
		"We cannot refute":                              "sure: pass",
		"We'll enter World Showcase at the Outpost":     "sure: enter Outpost",
		"We accuse Ranger Russet of stealing the Scroll and hiding it in Mexico": "sure: accuse Ranger Russet, Scroll, Mexico",
	})
}

func TestEveryRoleCanAnswerAProposal(t *testing.T) {
	for _, role := range roles {
		checkVerdicts(t, parser.New(standardTheme(t, game.Mansion), role), parser.Situation{Proposed: true}, map[string]string{
			"Yes please": "sure: yes", "yep, that's right, thanks": "sure: yes", "OK": "sure: yes", "👍": "sure: yes",
			"no, sorry": "sure: no", "That's not what I meant": "sure: no", "undo": "sure: undo",
			"Hi Zoe, yes\n\nAda Byron\nAnalyst, Engines Ltd": "sure: yes",
		})
	}
	for _, text := range []string{"yes?", "yes, wait", "yes and no", "yes\n-- \nscratch that", "yes tomorrow"} {
		if u := mansionPlayer(t).Read(parser.FindWords("", text, "", nil), parser.Situation{Proposed: true}); u.Certainty == parser.Sure || u.Certainty == parser.Likely {
			t.Errorf("%q is %s", text, verdict(u))
		}
	}
}

func TestOneSenderMayHaveSeveralRoles(t *testing.T) {
	s := parser.Situation{OtherRoles: []order.Role{order.Manager, order.Keeper}, Names: []string{"Foxes"},
		Legal: func(orders order.List) bool {
			return !slices.ContainsFunc(orders, func(o order.Order) bool { return o.Verb == order.Drop && !strings.HasSuffix(o.Text, "Foxes") })
		}}
	checkVerdicts(t, parser.New(standardTheme(t, game.Showcase), order.Invitee), s, map[string]string{
		"yes\nstart":                  "sure: yes; start",
		"Yes, drop the Foxes":         "sure: drop the Foxes",
		"drop Foxes\ninvite by 3d":    "sure: drop Foxes; invite by 3d",
		"Please remove the Foxes now": "guess (reworded): drop Foxes",
		"drop the Badgers":            "none (left-over)",
	})
}

func TestAnOrderInTheSubjectIsOnlyAGuess(t *testing.T) {
	for subject, want := range map[string]string{"move Hall [casefile 4]": "guess (in-subject): move Hall", "Re: move Hall": "none"} {
		if got := verdict(mansionPlayer(t).Read(parser.FindWords(subject, "\n", "", nil), parser.Situation{})); got != want {
			t.Errorf("%q is %s, want %s", subject, got, want)
		}
	}
}
