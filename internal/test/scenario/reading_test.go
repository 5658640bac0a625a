package scenario_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/demo/scripted"
	"casefile/internal/league"
	"casefile/internal/table"
	"casefile/internal/token"
)

// expectMoveToLounge takes a move that is proposed for as good as played.
func (w *world) expectMoveToLounge(mail bag) {
	w.t.Helper()
	if w.truth().Position(1) != "Lounge" {
		mail.proposes("ann", "move Lounge")
	}
}

func TestOneLineOfOursPastedIsTheOrderInIt(t *testing.T) {
	for _, words := range []string{
		"Send: move Lounge",
		"send: move Lounge please",
		"- Lounge: 8 moves, and you can suggest there on your next turn. Send: move Lounge",
		"Lounge: 8 moves, and you can suggest there on your next turn. Send: move\nLounge\n\nAnn",
		"This one please:\n\n- Lounge: 8 moves, and you can suggest there on your next turn. Send: move Lounge",
		"I would like to do Send: move Lounge if that is ok",
		"I pick move Lounge <mailto:casefile@example.org?subject=Re%3A%20turn&body=move%20Lounge> this time",
		"move Lounge<mailto:casefile@example.org?body=move%20Lounge>",
	} {
		t.Run(words, func(t *testing.T) {
			w := mansion(t, "ann, bob, cat")
			w.expectMoveToLounge(w.reply("ann", words))
		})
	}
}

func (w *world) sendRaw(person, subject, contentType, body string) bag {
	w.deliverRaw([]byte(fmt.Sprintf("From: %s\r\nTo: %s\r\nSubject: %s\r\nMessage-ID: <%s@example.org>\r\nContent-Type: %s\r\n\r\n%s\r\n",
		address(person), w.Address.Email, subject, token.New(), contentType, body)))
	return w.run()
}

func TestAnOrderIsFoundWhereverSoftwareHasPutIt(t *testing.T) {
	const button, plain, html = `<a href="mailto:casefile@example.org?subject=Re%3A%20turn&amp;body=move%20Lounge">move Lounge</a>`, "text/plain", "text/html"
	const below = "\n\nIt is your turn. For example:\n\nmove Hall\n"
	for name, c := range map[string]struct{ subject, contentType, body string }{
		"a button with its Send":        {"Re: %s", html, "<div>Send: " + button + "</div>"},
		"a button inside a sentence":    {"Re: %s", html, "<div>I would like to " + button + " please</div>"},
		"at the end of the subject":     {"Re: %s move Lounge", plain, ""},
		"there, above a signature":      {"Re: %s - move Lounge", plain, "\nSent from my iPhone\n\n> It is your turn"},
		"a tag in brackets":             {"Re: %s", plain, "[EXTERNAL] move Lounge"},
		"a tag between stars":           {"Re: %s", plain, "*** External Email *** move Lounge"},
		"a tag after it":                {"Re: %s", html, "<p>move Lounge <b>(Suspected Spam)</b></p>"},
		"Apple's wrapper, as text":      {"Re: %s", plain, "\n> move Lounge\n"},
		"that, with a tagline":          {"Re: %s", plain, "\n> move Lounge\n\n\nSent from my iPhone"},
		"an everyday name, in quotes":   {"Re: %s", plain, "move Lounge\n\n10.11.2026, 09:14, \"It is my game\" <clue@example.org>:" + below},
		"an everyday name, in capitals": {"Re: %s", plain, "move Lounge\n\nOn 10 Nov 2026, at 09:14, My Family Game wrote:" + below},
	} {
		t.Run(name, func(t *testing.T) {
			w := mansion(t, "ann, bob, cat")
			w.expectMoveToLounge(w.sendRaw("ann", fmt.Sprintf(c.subject, w.mail.last("ann").Subject), c.contentType, c.body))
		})
	}
}

func TestAnOutOfOfficeSubjectIsAMachinesWhateverPartsIt(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for _, subject := range []string{"Out of Office - %s", "Out of office – Re: %s", "OOO | %s", "Automatic reply — %s", "Re: %s - Out of the office"} {
		w.unchanged(func() bag {
			return w.sendRaw("ann", fmt.Sprintf(subject, w.mail.last("ann").Subject), "text/plain", "Away until 12 February.")
		}).onlyTo()
	}
}

func TestWhatTakesAnOrderBackInUnknownWordsKeepsItFromBeingPlayed(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for _, words := range []string{"move Lounge\n\nBelay my last order please.", "move Lounge. Mejor olvida esa orden por favor", "move Lounge\nVergiss es"} {
		w.unsure("ann", words)
	}
}

func TestAYesAboveASignatureWorksAndTheSignatureIsLearnt(t *testing.T) {
	const signature = "\n\nWalter Green\nThe Old Library, Rope Walk\n\"Never put off until tomorrow\""
	w := mansion(t, "ann, bob, cat")
	w.unsure("ann", "Lounge I suppose"+signature).proposes("ann", "move Lounge")
	w.reply("ann", "yes"+signature).says("ann", "Lounge")
	w.expectAt(1, "Lounge")
	w.reply("bob", "end")
	w.reply("cat", "end")
	w.reply("ann", "move Dining Room"+signature)
	w.expectAt(1, "Dining Room")
}

func TestAtTheBriskPaceASuggestionThatMustWaitIsPlannedAfterAYesToo(t *testing.T) {
	for _, mails := range [][]string{{"go to the lounge and suggest Plumb with the rope"}, {"go to the lounge and suggest Plumb with the rope, methinks", "yes"}} {
		t.Run(mails[0], func(t *testing.T) {
			w := mansion(t, "ann, bob, cat", terms(func(terms *table.Terms) { terms.Brisk = true }))
			for _, words := range mails {
				w.reply("ann", words)
			}
			w.expectAt(1, "Lounge")
			w.reply("ann", "status").says("ann", "suggest Professor Plum, Rope")
		})
	}
}

func TestAProposalSaysWhichWordsItLeftOut(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unsure("ann", "move Lounge and then frobnicate the butler").proposes("ann", "move Lounge").says("ann", "frobnicate the butler")
}

func TestAMailThatOnlyCorrectsProposesThePlanSoChanged(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", "move Lounge")
	w.reply("ann", "plan suggest Mustard, Rope")
	w.unsure("ann", "Oops actually make that Peacock, not Mustard").says("ann", "suggest Mrs. Peacock, Rope")
	w.reply("ann", "yes")
	w.reply("bob", "end")
	w.reply("cat", "end")
	w.reply("bob", "log").says("bob", "Mrs. Peacock with the Rope").neverSays("bob", "Mustard with the Rope")
}

func TestAPlayingHostWhoSpeaksOfAnothersTurnNeverEndsHerOwn(t *testing.T) {
	w := mansion(t, "host, beth, cat")
	for _, words := range []string{"skip Beth", "Beth is travelling, please skip her turn", "end Beth's turn"} {
		w.unsure("host", words).neverSays("host", `We read it as "end"`)
	}
}

func TestPostponingIsNoCancelling(t *testing.T) {
	w := lagoon(t, 6)
	w.reply("kim", "invite by 3d")
	later := w.now.AddDate(0, 0, 9).Format("2 January")
	w.reply("kim", "postpone to "+later).says("kim", later).says("ann", later)
	if l := w.league(); l.Phase != league.Inviting || !l.Night.At.IsZero() {
		t.Errorf("the league is %s, with the start %v", l.Phase, l.Night.At)
	}
}

func TestAnOrderOfAnotherRoleIsNamedAsSuch(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unsure("bob", "disqualify 1").says("bob", `"disqualify" is an order that we know`)
}

func TestASettingThatCannotBeUsedIsNamed(t *testing.T) {
	for words, want := range map[string]string{"variant chess": "chess", "bots 9": "bots", "pace glacial": "glacial", "timezone Narnia": "Narnia"} {
		t.Run(words, func(t *testing.T) {
			lobbyWorld(t).askForGame("ann", "invite bob@example.org\n"+words).onlyTo("ann").says("ann", want)
		})
	}
}

func wordsIn(letter scripted.Letter) int { return len(strings.Fields(letter.Text)) }

func TestQuestionsAboutTheGameGetShortAnswers(t *testing.T) {
	w := mansion(t, "ann, bob, cat", refutation(game.AutoAnswer))
	w.toLounge()
	w.reply("ann", "suggest Plum, Knife")
	for question, want := range map[string][]string{
		"who showed me the Lounge again?":                   {"Colonel Mustard (Bob) showed", "turn 4"},
		"about Knife":                                       {"You hold"},
		"why can't I get to the library?":                   {"Library", "moves"},
		"What did Ann suggest last time?":                   {"Professor Plum", "Knife"},
		"about Mustard":                                     {"Bob", "Lounge"},
		"What's the difference between suggest and accuse?": {"accus"},
		"how do the secret passages work?":                  {"passage"},
		"rules":                                             {"case file"},
	} {
		answer := w.unsure("ann", question).says("ann", want...).neverSays("ann", "pass your words on").last("ann")
		if wordsIn(answer) >= 150 {
			t.Errorf("%q gets %d words:\n%s", question, wordsIn(answer), answer.Text)
		}
	}
	w.unsure("cat", "wait whos turn is it").says("cat", "We are waiting for")
	w.unsure("cat", "who has the Lounge?").neverSays("cat", "showed you")
}

func TestEveryRuleIsToldInUnder150Words(t *testing.T) {
	for _, variant := range []game.Variant{game.Mansion, game.Showcase} {
		t.Run(string(variant), func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.start(variant, "ann, bob, cat")
			told := map[string]bool{}
			for i, topic := range []string{"accuse", "suggest", "show", "passage", "summons", "move", "plan", "deadline", "talk", "notebook"} {
				answer := w.reply([]string{"bob", "cat"}[i%2], "rules "+topic).last([]string{"bob", "cat"}[i%2])
				if wordsIn(answer) >= 150 || told[answer.Text] {
					t.Errorf("%s gets %d words, or another topic's:\n%s", topic, wordsIn(answer), answer.Text)
				}
				told[answer.Text] = true
			}
		})
	}
}

func TestAStartThatCouldBeMorningOrEveningIsAskedAbout(t *testing.T) {
	w := lagoon(t, 6)
	night := w.now.AddDate(0, 0, 9).Format("2 January")
	w.reply("kim", "invite by 3d at "+night+" 7:30").onlyTo("kim").says("kim", night+" 19:30", night+" 07:30")
	w.reply("kim", "yes").says("ann", night+" at 19:30")
}

func TestAnAbsenceMayStartLaterAndCoversItsDayInEverySeat(t *testing.T) {
	w := mansion(t, "ann, bob, cat", terms(func(terms *table.Terms) { terms.TurnTime = 7 * day }))
	first := w.id
	w.start(game.Mansion, "gus, ann, hal", terms(func(terms *table.Terms) { terms.TurnTime = 7 * day }))
	expect := func(want game.Control) {
		t.Helper()
		second := w.id
		for id, seat := range map[string]game.Seat{first: 1, second: 2} {
			if w.id = id; w.truth().Player(seat).Control != want {
				t.Errorf("at %s, seat %d is played by %v", w.now, seat, w.truth().Player(seat).Control)
			}
		}
		w.id = second
	}
	w.reply("ann", "I'm away tomorrow")
	expect(game.Person)
	tomorrow := w.now.UTC().Truncate(day).Add(day)
	for _, step := range []struct {
		after time.Duration
		want  game.Control
	}{{-6 * time.Minute, game.Person}, {0, game.StandIn}, {day - 6*time.Minute, game.StandIn}, {day, game.Person}} {
		w.wait(tomorrow.Add(step.after).Sub(w.now))
		w.wait(5 * time.Minute) // a timer waits for its player's queued mail
		expect(step.want)
	}
}

func TestChatGetsAShortOfferAndCostsNoNews(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", "move Lounge")
	for _, person := range []string{"bob", "cat"} {
		if offer := w.unsure(person, "The hens are laying again").says(person, "to the table").last(person); wordsIn(offer) >= 150 {
			t.Errorf("%s gets %d words:\n%s", person, wordsIn(offer), offer.Text)
		}
	}
	w.reply("bob", "end").says("cat", "Miss Scarlet (Ann) moved")
}

func TestAProposalThatStopsShortSaysWhichOrderItLeavesOut(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unsure("ann", "go to the library and suggest Plum with the rope").proposes("ann", "move toward Library").says("ann", `leaves out "suggest Professor Plum, Rope"`)
}

func TestAYesWithAConditionIsAskedAgainWithTheReason(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unsure("ann", "Lounge I suppose")
	w.unsure("ann", "yes if it is free").proposes("ann", "move Lounge").says("ann", "if it is free")
}
