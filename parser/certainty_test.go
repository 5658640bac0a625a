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
		if got := verdict(read(p, text, s)); got != want {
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
	return game.Load(box, events).View(1).Untyped()
}

func turnIn(tb testing.TB, variant game.Variant, place game.Place, more ...game.Fact) parser.Situation {
	tb.Helper()
	return parser.Situation{View: viewAfter(tb, variant, []game.Card{"Revolver", "Kitchen"}, append([]game.Fact{
		game.TurnBegan{Seat: 1}, game.Moved{Seat: 1, To: place}, game.TurnEnded{Seat: 1}, game.TurnBegan{Seat: 1}}, more...)...)}
}

func TestEveryWordOfASureMailIsAccountedFor(t *testing.T) {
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
		"Hi Zoe, move Hall":                            "sure: move Hall",
		"Snow everywhere! move Hall":                   "sure: move Hall",
		"Snow everywhere, move Hall":                   "guess (left-over): move Hall",
		"move Hall. The Study was dull":                "guess (left-over): move Hall",
		"move Hall\nWill confirm tonight":              "guess (left-over): move Hall",
		"move Hall\n-- \nsuggest Plum, Rope":           "guess (set-aside): move Hall; suggest Professor Plum, Rope",
		"Let's try the Hall":                           "sure: move Hall",
		"move Hall. No wait, the Study":                "guess (corrected): move Study",
		"move Hall. Scratch that":                      "none (withdrawn)",
		"move Hall\nundo":                              "none (withdrawn)",
		"move Hall\nThanks,\nCancel":                   "none (withdrawn)",
		"move Hall\n--\nor the Study if it is blocked": "guess (left-over): move Hall / move Study",
		"move Hall or Study":                           "guess (left-over): move Hall / move Study",
		"move Hall and suggest Plum with the banana":   "none",
		"Go to the hall. Suggest Plumb with the rpoe":  "sure: move Hall; suggest Professor Plum, Rope",
		"What a lovely house":                          "none",
		"accuse Plum, Rope, Hall\n\n" + strings.Repeat("_", 30) + "\n\nWait, ignore the above": "none (withdrawn)",
	})
}

func TestAPlainGuessNeedsNoYes(t *testing.T) {
	checkVerdicts(t, mansionPlayer(t), parser.Situation{}, map[string]string{
		"I'll trundle over to the Hall, dear":              "sure: move Hall",
		"Trundle to the Hall and quiz Plum about the rope": "sure: move Hall; suggest Professor Plum, Rope",
		"I'll trundle over to the Hall zorblax":            "guess (left-over): move Hall",
		"Trundle to the Hall?":                             "guess (reworded): move Hall",
		"Trundle to the Hall 😂":                            "sure: move Hall",
		"Trundle to the Hall with the rope":                "guess (left-over): move Hall",
		"Sorry about my trundle to the Hall":               "guess (reworded): move Hall",
		"I reckon Plum with the rope":                      "sure: suggest Professor Plum, Rope",
	})
}

func TestSecondThoughtsWaitInAnyWords(t *testing.T) {
	checkVerdicts(t, mansionPlayer(t), parser.Situation{}, map[string]string{
		"move Hall. Lovely weather":      "sure: move Hall",
		"move Hall. Rescinded, zorblax":  "guess (left-over): move Hall",
		"move Hall. Chuck it in the bin": "none (withdrawn)",
		"move Hall ❌":                    "guess (left-over): move Hall",
		"Dishes washed. Done.":           "guess (left-over): end",
		"I resign 😉":                     "guess (reworded): resign",
		"oh stop":                        "guess (reworded): stop",
	})
}

func TestGuessesAreLegalForTheSeat(t *testing.T) {
	p := mansionPlayer(t)
	checkVerdicts(t, p, turnIn(t, game.Mansion, "Study"), map[string]string{
		"suggest me with the rope":                "sure: suggest Miss Scarlet, Rope",
		"move Ballroom":                           "sure: move Ballroom",
		"Mustard with the knife":                  "sure: suggest Colonel Mustard, Knife",
		"Mustard with the knife in the study":     "sure: suggest Colonel Mustard, Knife, Study",
		"the tunnel to the kitchen sounds spooky": "guess (left-over): passage",
		"dining room":                             "guess (reworded): move toward Dining Room",
		"I pass for this turn":                    "sure: end",
	})
	polled := polledFor(t)
	checkVerdicts(t, p, polled, map[string]string{
		"Kitchen":                          "sure: show Kitchen",
		"Green and the rope":               "guess (left-over): show Rope",
		"Sorry, I don't have any of those": "none (reworded)",
		"nope":                             "none (reworded)",
	})
	u := p.Read(parser.Words{Text: "Snow everywhere! move Hall"}, polled)
	if u.Certainty != parser.None || u.Why == nil || len(u.Illegal) != 1 {
		t.Errorf("a move from a polled seat gives %+v", u)
	}
}

func TestWhatCannotBeTakenBackIsSureOrWaits(t *testing.T) {
	const plum = "Professor Plum, Rope, Study"
	p := mansionPlayer(t)
	checkVerdicts(t, p, turnIn(t, game.Mansion, "Study"), map[string]string{
		"accuse Plum, Rope, Study":                                        "sure: accuse " + plum,
		"I accuse Plum with the Rope in the Lounge":                       "sure: accuse Professor Plum, Rope, Lounge",
		"I accuse Plum with the Rope in the Study":                        "guess (maybe-suggestion): accuse " + plum + " / suggest " + plum,
		"accuse Plum, Rope, Stdy":                                         "guess (mended-name): accuse " + plum + " / suggest " + plum,
		"final answer: Plum, Rope, Study":                                 "guess (loose-accusation): accuse " + plum + " / suggest " + plum,
		"Snow everywhere! accuse Plum, Rope, Ballroom":                    "guess (loose-accusation): accuse Professor Plum, Rope, Ballroom",
		"accuse Plum, Rope, Study\n\nAnyone got one of those to show me?": "guess (left-over): accuse Professor Plum, Rope, Study / suggest Professor Plum, Rope, Study",
		"passage, and I accuse Plum in the Kitchen with the Rope": "guess (loose-accusation): " +
			"passage; accuse Professor Plum, Rope, Kitchen / passage; suggest Professor Plum, Rope, Kitchen",
		"Snow everywhere!\nresign": "guess (left-over): resign",
	})
	waiting := turnIn(t, game.Mansion, "Study")
	waiting.Proposed, waiting.Final = true, true
	checkVerdicts(t, p, waiting, map[string]string{
		"Yes please":            "sure: yes",
		"ok":                    "guess (plain-yes): yes",
		"yes\nSnow everywhere!": "guess (in-the-way): yes",
	})
	checkVerdicts(t, newParser(standardTheme(t, game.Mansion), order.Host), parser.Situation{}, map[string]string{
		"Snow everywhere!\npause":        "sure: pause",
		"Snow everywhere!\nabort":        "guess (left-over): abort",
		"Snow everywhere!\ndisqualify 2": "guess (left-over): disqualify 2",
	})
}

func TestTalkThatNamesASecretCardWaits(t *testing.T) {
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
		"say to the table: hello":   "guess (reworded): say hello",
		`say "hello" to everyone`:   `sure: say "hello" to everyone`,
		"say: to all of you, hello": "sure: say to all of you, hello",
		"Say nothing, but I know":   "none",
	})
}

func TestAWalkThatOnlyABoatCouldFinishIsAskedAbout(t *testing.T) {
	checkVerdicts(t, newParser(standardTheme(t, game.Showcase), order.Player), turnIn(t, game.Showcase, "Germany"), map[string]string{
		"go to Canada and suggest Coral with the crown": "guess (wasted-turn): sail Canada; suggest Baroness Coral, Crown / move toward Canada",
		"move toward Canada":                            "sure: move toward Canada",
		"move Italy":                                    "sure: move Italy",
		"move France":                                   "sure: move France",
		"Canada":                                        "guess (wasted-turn): sail Canada / move toward Canada",
		"take the Friendship to Canada":                 "sure: sail Canada",
		"We cannot refute":                              "sure: pass",
		"We'll enter World Showcase at the Outpost":     "sure: enter Outpost",
		"We accuse Ranger Russet of stealing the Scroll and hiding it in Mexico": "sure: accuse Ranger Russet, Scroll, Mexico",
	})
}

func TestEveryRoleCanAnswerAProposal(t *testing.T) {
	for _, role := range roles {
		checkVerdicts(t, newParser(standardTheme(t, game.Mansion), role), parser.Situation{Proposed: true}, map[string]string{
			"Yes please": "sure: yes", "yep, that's right, thanks": "sure: yes", "OK": "sure: yes", "👍": "sure: yes",
			"no, sorry": "sure: no", "That's not what I meant": "sure: no", "undo": "sure: undo",
			"Hi Zoe, yes\n\nAda Byron\nAnalyst, Engines Ltd": "sure: yes",
		})
	}
	for _, text := range []string{"yes?", "yes, wait", "yes and no", "yes\n-- \nscratch that", "yes tomorrow"} {
		if u := read(mansionPlayer(t), text, parser.Situation{Proposed: true}); u.Certainty == parser.Sure {
			t.Errorf("%q is %s", text, verdict(u))
		}
	}
}

func TestOneSenderMayHaveSeveralRoles(t *testing.T) {
	s := parser.Situation{Names: []string{"Foxes"}}
	checkVerdicts(t, newParser(standardTheme(t, game.Showcase), order.Invitee|order.Manager|order.Keeper), s, map[string]string{
		"yes\nstart":                  "sure: yes; start",
		"Yes, drop the Foxes":         "sure: yes; drop Foxes",
		"drop Foxes\ninvite by 3d":    "sure: drop Foxes; invite by 3d",
		"Please remove the Foxes now": "sure: drop Foxes",
	})
}

func TestAnOrderInTheSubjectIsOnlyAGuess(t *testing.T) {
	p := mansionPlayer(t)
	for subject, want := range map[string]string{"move Hall [casefile 4]": "guess (in-subject): move Hall", "Re: move Hall": "none"} {
		if got := verdict(p.Read(p.FindWords(subject, "\n", "", nil), parser.Situation{})); got != want {
			t.Errorf("%q is %s, want %s", subject, got, want)
		}
	}
}
