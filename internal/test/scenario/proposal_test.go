package scenario_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/demo/scripted"
	"casefile/internal/league"
	"casefile/internal/order"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/when"
)

// unsureMove is a plain order, and a sentence that the reader cannot account for.
const unsureMove = "move Lounge" + chat

// proposes fails unless a person's latest letter is a proposal of these orders.
func (b bag) proposes(person, orders string) bag {
	b.t.Helper()
	letter := b.asks(person, "confirm").last(person)
	if got := letter.Header.Get("X-Casefile-Proposes"); got != orders {
		b.t.Fatalf("%s is proposed %q, want %q:\n%s\n%s", person, got, orders, letter.Subject, letter.Text)
	}
	return b
}

// unsure sends a mail that must change nothing, and be answered to its sender alone.
func (w *world) unsure(person, words string) bag {
	w.t.Helper()
	return w.unchanged(func() bag { return w.reply(person, words) }).onlyTo(person)
}

func (w *world) nothingFor(d time.Duration) {
	w.t.Helper()
	w.unchanged(func() bag { return w.wait(d) }).onlyTo()
}

func terms(change func(*table.Terms)) func(*table.Plan) {
	return func(plan *table.Plan) { change(&plan.Terms) }
}

func TestAnUnsureOrderIsNeverPlayedOnSilenceAndOnlyOnceOnAYes(t *testing.T) {
	w := mansion(t, "ann amy, bob, cat")
	proposal := w.unsure("ann", unsureMove).proposes("ann", "move Lounge").says("ann", "marmalade").last("ann")
	w.nothingFor(12 * time.Hour)
	w.restart()
	w.send(proposal.Reply("yes")).onlyTo("ann", "amy", "bob")
	w.expectAt(1, "Lounge")
	w.reply("bob", "end")
	w.reply("cat", "end")
	w.unchanged(func() bag { return w.send(proposal.Reply("yes")) }).says("ann", "has already been played, replaced or dropped")
}

func TestAYesPlaysAGuessAndNothingElseDoes(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.toLounge()
	turn := w.mail.last("ann")
	guess := w.unsure("ann", "Mustard with the knife, I suppose").proposes("ann", "suggest Colonel Mustard, Knife").last("ann")
	w.nothingFor(time.Hour)
	w.unchanged(func() bag { return w.send(turn.Reply("yes")) }).says("ann", "could not tell whether your latest mail was about this")
	w.restart()
	w.send(guess.Reply("Yes please"))
	if got := w.truth().Turn.Suggestion; got != (game.Trio{"Colonel Mustard", "Knife", "Lounge"}) {
		t.Errorf("the suggestion is %v", got)
	}
}

func TestAYesPlaysOnlyTheProposalOfItsOwnLetter(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	first := w.unsure("ann", unsureMove).last("ann")
	w.unsure("ann", "move toward Kitchen\n\nThe marmalade has finally set.").proposes("ann", "move toward Kitchen").says("ann", `dropped "move Lounge"`)
	w.unchanged(func() bag { return w.send(first.Reply("yes")) }).proposes("ann", "move toward Kitchen")
	w.nothingFor(time.Hour)
}

func TestWhatDropsAProposal(t *testing.T) {
	for words, stands := range map[string]bool{
		"no": false, "undo": false, "No, sorry!": false, "move Narnia": false, "move Kitchen": false,
		"Love to the children": true, "status": true, "updates all": true,
	} {
		t.Run(words, func(t *testing.T) {
			w := mansion(t, "ann, bob, cat")
			proposal := w.unsure("ann", unsureMove).last("ann")
			if answer := w.unsure("ann", words); stands {
				answer.proposes("ann", "move Lounge").says("ann", "only if you say yes")
			} else {
				answer.asks("ann", "turn").says("ann", `We have dropped "move Lounge"`)
			}
			w.nothingFor(time.Hour)
			if w.send(proposal.Reply("yes")); (w.truth().Position(1) == "Lounge") != stands {
				t.Errorf("after a yes the piece is at %s", w.truth().Position(1))
			}
		})
	}
}

func TestAMailThatCannotBePlacedBringsTheProposalAgainButAMachinesDoesNot(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unsure("ann", unsureMove)
	w.send(scripted.Reply{From: "ann@example.org", To: "casefile@example.org", Subject: "Oops", Body: "Wait, not that"}).
		onlyTo("ann").proposes("ann", "move Lounge")

	away := w.mail.last("ann").Reply("I am away from my desk.")
	away.Extra = "Auto-Submitted: auto-replied\r\n"
	w.send(away).onlyTo()
	w.reply("ann", "yes")
	w.expectAt(1, "Lounge")
}

func TestStopInReplyToAProposalDropsItAndAsksAboutTheRest(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unsure("ann", unsureMove)
	w.unsure("ann", "Stop!").proposes("ann", "stop").says("ann", `dropped "move Lounge"`)
	w.nothingFor(time.Hour)
	w.reply("ann", "yes").says("ann", "our last mail to you")
}

func TestAYesWithChatIsEnoughForWhatCanBeTakenBack(t *testing.T) {
	const chattyYes = "Yes please.\n\nGrandad has mended the gate."
	w := mansion(t, "ann, bob, cat")
	w.unsure("ann", "Lounge I suppose?").proposes("ann", "move Lounge")
	w.reply("ann", chattyYes)
	w.expectAt(1, "Lounge")
	w.unsure("ann", "resign\n\nThe marmalade has finally set.")
	w.unsure("ann", "Yes please.\n\nThe hens are laying again.").proposes("ann", "resign")
}

func TestAMailThatIsOnlyWinmailIsToldHowToSendPlainText(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	raw := bytes.Replace(w.mail.last("ann").Reply("end").Bytes(), []byte("text/plain; charset=utf-8"), []byte(`application/ms-tnef; name="winmail.dat"`), 1)
	w.deliverRaw(raw)
	w.unchanged(w.run).says("ann", "winmail.dat", "choose Plain Text")
}

func TestANewOrderReplacesAProposal(t *testing.T) {
	w := mansion(t, "ann amy, bob, cat")
	for _, mate := range []string{"ann", "amy"} {
		proposal := w.unsure("ann", unsureMove).last("ann")
		w.reply(mate, "end")
		w.reply("bob", "end")
		w.reply("cat", "end")
		w.unchanged(func() bag { return w.send(proposal.Reply("yes")) }).onlyTo("ann")
	}
	w.expectAt(1, "Q1")
}

func TestTextThatCameWithAPlayedMailCastsNoMoreDoubt(t *testing.T) {
	const footer = "\n\n-----\nQuince & Medlar Preserves, open late on market days"
	w := mansion(t, "ann, bob, cat")
	w.unsure("ann", "end"+footer).asks("ann", "confirm")
	w.reply("ann", "yes"+footer)
	w.unsure("bob", "end"+footer).asks("bob", "confirm")
	w.reply("bob", "yes")
	w.reply("cat", "end")
	w.reply("ann", "end"+footer)
	w.expectTurn(2)
}

func TestAFooterThatWeDoNotKnowCannotKeepItsOwnerFromSayingYes(t *testing.T) {
	const footer = "\n\nPickles for the people"
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", w.solution()+footer).asks("ann", "confirm")
	w.reply("ann", "yes"+footer).says("ann", "you solved it")
}

func TestNothingIsPlayedThatWasNotUnderstood(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for _, words := range []string{
		"Say nothing to the others, but I've got the Revolver and Mrs White",
		"I accuse Plum in the Dining Room with the knife.\n\nAnyone got one of those to show me?",
		"I accuse Plum, Knife, Hall\n\n----------\nWait, ignore the above",
		"Go to the lounge. Suggest Plumb with the rpoe",
	} {
		w.reply("ann", words).onlyTo("ann")
		if news := orPanic(w.Writer.Thread(w.record().Play.PublicView().Untyped(), 0)); len(news) > 0 {
			t.Fatalf("%q gave %q", words, news)
		}
		w.reply("ann", "undo").asks("ann", "turn")
	}
}

func TestAnAccusationAmongOtherOrdersWaitsWithThem(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unsure("ann", "Go to the lounge and accuse Plum with the rope in the lounge").asks("ann", "confirm")
	if orPanic(store.Get(t.Context(), w.Store, (*store.Tx).Games))[0].Waiting.For != game.ForConfirmation {
		t.Error("the game does not say that an accusation waits")
	}
	w.nothingFor(time.Hour)
	w.reply("ann", "yes")
	if w.expectAt(1, "Lounge"); !w.truth().Player(1).Out {
		t.Error("the accusation was not made")
	}
}

func TestAnAccusationInItsOwnRoomOffersTheSuggestion(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.toLounge()
	w.reply("ann", "I accuse Plum with the rope in the lounge").
		proposes("ann", "accuse Professor Plum, Rope, Lounge").says("ann", "send: suggest Professor Plum, Rope")
	if !w.record().Accusing() {
		t.Fatal("no accusation waits")
	}
	w.reply("ann", "suggest Professor Plum, Rope")
	if view := w.truth(); !view.Turn.Suggested() || view.Player(1).Out {
		t.Errorf("the turn is %+v", view.Turn)
	}
}

func TestTalkThatNamesASecretWaitsForAYes(t *testing.T) {
	w := mansion(t, "ann, bob, cat", terms(func(terms *table.Terms) { terms.UpdatesAll = true }))
	talk := "I have " + string(w.truth().Player(1).Hand[0]) + " " + strings.Repeat("é", 900)
	w.unsure("ann", "say "+talk).asks("ann", "confirm").says("ann", "Your words could give that away")
	w.nothingFor(time.Hour)
	w.reply("ann", "yes").says("bob", talk)
	w.reply("ann", "say: "+talk).says("bob", talk)
}

func TestAPollIsAnsweredInEverydayWords(t *testing.T) {
	w := mansion(t, "ann, bob, cat", refutation(game.ManualAnswer))
	w.toLounge()
	w.reply("ann", "suggest Plum, Knife")
	w.unsure("bob", "Got nothing for you I'm afraid, the marmalade has finally set").neverSays("bob", "noted for the host")
	if w.reply("bob", "Lounge"); w.mail.last("bob").Asks() == "confirm" {
		w.reply("bob", "yes")
	}
	w.mail.says("ann", "showed you the Lounge")
}

func TestAnEarlierLetterOfTheTurnCanBeAnswered(t *testing.T) {
	begin := func(t *testing.T) (w *world, anns, amys scripted.Letter) {
		w = mansion(t, "ann amy, bob, cat", refutation(game.AutoAnswer))
		w.toLounge()
		anns, amys = w.mail.last("ann"), w.mail.last("amy")
		w.send(anns.Reply("passage"))
		w.restart()
		return w, anns, amys
	}
	t.Run("by the same person", func(t *testing.T) {
		w, anns, _ := begin(t)
		w.send(anns.Reply("suggest Mustard, knife")).says("ann", "You suggested Colonel Mustard")
	})
	t.Run("by a team-mate", func(t *testing.T) {
		w, _, amys := begin(t)
		w.unchanged(func() bag { return w.send(amys.Reply("passage")) }).says("amy", "A turn has only one move")
		w.unchanged(func() bag { return w.send(amys.Reply("suggest Mustard, knife")) }).onlyTo("amy").
			proposes("amy", "suggest Colonel Mustard, Knife")
		w.reply("amy", "yes").says("amy", "You suggested Colonel Mustard")
	})
	t.Run("but not a turn later", func(t *testing.T) {
		w, anns, _ := begin(t)
		for _, person := range []string{"ann", "bob", "cat"} {
			w.reply(person, "end")
		}
		for _, words := range []string{"end", "end\n\nThe marmalade has finally set."} {
			w.unchanged(func() bag { return w.send(anns.Reply(words)) }).says("ann", "an earlier letter").asks("ann", "turn")
		}
	})
	t.Run("nor with a yes to another accusation", func(t *testing.T) {
		w, _, _ := begin(t)
		first := w.reply("ann", "final answer: Plum, Rope, Hall").last("ann")
		w.reply("ann", "final answer: Green, Rope, Hall").proposes("ann", "accuse Mr. Green, Rope, Hall")
		w.unchanged(func() bag { return w.send(first.Reply("yes")) })
	})
}

func TestAMoveThatOnlyABoatCanMakeIsProposedAsOne(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.start(game.Showcase, "ann, bob, cat", refutation(game.AutoAnswer))
	for w.truth().Position(1) != "Germany" || w.truth().Turn.Seat != 1 || w.truth().Turn.Moved {
		switch person, view := w.awaited(), w.truth(); {
		case person != "ann" || view.Turn.Moved:
			w.reply(person, "end")
		case view.Position(1) == game.Hotel:
			w.reply(person, "enter Outpost; move Germany")
		default:
			w.reply(person, "move Germany")
		}
	}
	w.unsure("ann", "go to Canada and suggest Coral with the crown").proposes("ann", "sail Canada; suggest Baroness Coral, Crown")
	w.reply("ann", "yes")
	w.expectAt(1, "Canada")
}

func TestUndoDropsWhatWaitsAndLeavesWhatWasPlayed(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", "final answer: Plum, Rope, Hall").asks("ann", "confirm")
	w.reply("ann", "undo").asks("ann", "turn").says("ann", `We have dropped "accuse`)
	w.reply("ann", "move Lounge")
	w.unsure("ann", "undo").says("ann", "an order that has been played cannot be taken back")
	w.unsure("host", "undo").says("host", "an order that has been played cannot be taken back")
}

func TestTheHostGetsProposalsToo(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unsure("host", "abort\n\nThe marmalade has finally set.").proposes("host", "abort")
	w.unsure("host", "resume\n\nThe marmalade has finally set.").asks("host", "nothing").says("host", "not paused", `dropped "abort"`)
	w.unsure("host", "pause\n\nThe marmalade has finally set.").proposes("host", "pause")
	w.reply("host", "yes").says("ann", "The host has paused")
	w.unsure("host", "resume\n\nThe marmalade has finally set.")
	w.reply("host", "yes").asks("ann", "turn")
}

func TestALeaguesPeopleGetProposalsToo(t *testing.T) {
	w := lagoonAt(t, justNow(), 6)
	reply := func(team string) league.Reply {
		l := w.league()
		return l.Teams[slices.IndexFunc(l.Teams, func(t *league.Team) bool { return t.Name == team })].Entry.Reply
	}
	w.reply("kim", "invite by 3d\n\nThe marmalade has finally set.").onlyTo("kim").proposes("kim", "invite by 3d")
	w.reply("kim", "yes").asks("ann", "rsvp")
	w.reply("bob", "We can't make it, unless the marmalade sets.").onlyTo("bob").proposes("bob", "no")
	w.reply("bob", "yes")
	w.reply("cat", "Count us in, if the marmalade sets.").proposes("cat", "yes")
	w.reply("cat", "no").asks("cat", "rsvp")
	if reply("Foxes") != league.No || reply("Hares") != league.Awaited {
		t.Fatalf("the Foxes said %q, and the Hares %q", reply("Foxes"), reply("Hares"))
	}
	w.wait(3*day - time.Minute)
	w.reply("ann", "Count us in, if the marmalade sets.").proposes("ann", "yes")
	w.reply("ann", "yes")
	w.wait(time.Minute).neverSays("max", "Owls did not answer")
	if reply("Owls") != league.Yes {
		t.Errorf("the Owls said %q", reply("Owls"))
	}
}

func TestASettingsAnswerSaysWhatItNowIs(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for words, zone := range map[string]string{"America/Los Angeles": "America/Los_Angeles", "CST": "America/Chicago", "-5": "UTC-05:00"} {
		w.reply("bob", "timezone "+words).says("bob", zone+", where it is "+when.Stamp(w.now.In(orPanic(when.Zone(zone)))))
	}
	w.reply("cat", "away for two weeks").says("cat", "You are away until "+when.Stamp(w.now.Add(14*day).In(w.Zone)))
	w.reply("ann", "autoshow on\nupdates all").says("ann", "your cards are shown for you", "as it happens")
}

func TestForgetErasesProposalsAndFamiliarText(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unsure("ann", "end\n\n-----\nQuince & Medlar Preserves")
	w.reply("ann", "yes\n\n-----\nQuince & Medlar Preserves")
	w.unsure("ann", "say I have "+string(w.truth().Player(1).Hand[0]))
	w.do(order.Order{Verb: order.Abort})
	rows := func() (n int) {
		must(t, w.sql().QueryRowContext(t.Context(), `SELECT (SELECT count(*) FROM questions WHERE content LIKE '%I have%') + (SELECT count(*) FROM signatures)`).Scan(&n))
		return n
	}
	before := rows()
	if orPanic(w.Store.Forget(t.Context(), "ann@example.org")); before != 2 || rows() != 0 {
		t.Errorf("%d rows before, and %d after", before, rows())
	}
}

func orPanic[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
