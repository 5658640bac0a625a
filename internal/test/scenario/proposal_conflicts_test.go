package scenario_test

import (
	"slices"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/demo/scripted"
	"casefile/internal/league"
	"casefile/internal/letter"
	"casefile/internal/letter/draw"
	"casefile/internal/table"
)

// These are about proposals that meet some other question, game or state.

const chat = "\n\nThe marmalade has finally set."

// writeAsStranger sends a letter's token from an unknown address, and returns the question that Ann is asked.
func (w *world) writeAsStranger(turn scripted.Letter, from string) scripted.Letter {
	r := turn.Reply("status")
	r.From = from
	return w.send(r).last("ann")
}

func TestALateStopToAProposalGivesUpNoSeat(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	p := w.unsure("ann", likelyMove).last("ann")
	w.wait(hold)
	w.send(p.Reply("Stop!"))
	if c := w.truth().Player(1).Control; c != game.Person {
		t.Errorf("a late stop to a proposal gave the seat to %v", c)
	}
}

func TestAnUnsureAllowNeverAdmitsAnotherAddress(t *testing.T) {
	w := mansion(t, "ann amy, bob, cat")
	turn := w.mail.last("ann")
	ask := w.writeAsStranger(turn, "ann@work.example")
	amys := w.mail.last("amy")
	p := w.send(ask.Reply("allow" + chat)).last("ann")
	w.send(amys.Reply("allow"))
	w.writeAsStranger(turn, "other@else.example")
	w.send(p.Reply("yes"))
	if l := w.mail.letters["other@else.example"]; l != nil {
		t.Errorf("the wrong address was let in: %s", l[0].Subject)
	}
}

func TestANoToAnUnknownAddressIsNotForAProposal(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	turn := w.mail.last("ann")
	w.unsure("ann", likelyMove)
	w.send(w.writeAsStranger(turn, "other@else.example").Reply("no"))
	if w.record().Strangers[0].Open {
		t.Error("no did not turn the address away")
	}
}

func TestANoWithChatTurnsAnAddressAway(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.send(w.writeAsStranger(w.mail.last("ann"), "other@else.example").Reply("No." + chat))
	w.wait(hold)
	if w.record().Strangers[0].Open {
		t.Error("no did not turn the address away")
	}
}

func TestAnUndoToTheHostsLetterStopsTheSeatsHold(t *testing.T) {
	w := mansion(t, "host, bob, cat", func(p *table.Plan) { p.Rules.HostPlays = true })
	var seat, audit scripted.Letter
	for _, l := range w.mail.letters["host"] {
		if l.Asks() == "turn" {
			seat = l
		} else {
			audit = l
		}
	}
	w.send(seat.Reply(likelyMove)).proposes("host", "move Lounge", true)
	w.send(audit.Reply("undo"))
	w.wait(hold)
	w.expectAt(1, "Q1")
}

func TestAnUndoToAnotherGamesLetterStopsTheHold(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	first, id := w.mail.last("ann"), w.id
	second := w.start(game.Mansion, "dan, ann, eve").last("ann")
	w.id = id
	w.send(first.Reply(likelyMove))
	w.send(second.Reply("undo"))
	w.wait(hold)
	w.expectAt(1, "Q1")
}

func TestCountUsInNeverConfirmsAProposedNo(t *testing.T) {
	w := lagoonAt(t, justNow(), 6)
	w.reply("kim", "invite by 3d")
	w.reply("bob", "We can't make it."+chat)
	w.reply("bob", "Count us in")
	l := w.league()
	if got := l.Teams[slices.IndexFunc(l.Teams, func(t *league.Team) bool { return t.Name == "Foxes" })].Entry.Reply; got == league.No {
		t.Errorf("Count us in was recorded as %q", got)
	}
}

func TestDecliningTwiceDeclines(t *testing.T) {
	w := lagoonAt(t, justNow(), 6)
	w.reply("kim", "invite by 3d")
	w.reply("bob", "We can't make it."+chat)
	w.reply("bob", "We can't make it.")
	w.wait(hold)
	l := w.league()
	if got := l.Teams[slices.IndexFunc(l.Teams, func(t *league.Team) bool { return t.Name == "Foxes" })].Entry.Reply; got != league.No {
		t.Errorf("declining twice was recorded as %q", got)
	}
}

func TestAnUnsureYesToAnAccusationAsksAgain(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", "final answer: Plum, Rope, Hall")
	w.reply("ann", "Yes."+chat).says("ann", "Plum")
}

func TestADoubtThatIsRepeatedIsNoFooter(t *testing.T) {
	for _, words := range []string{"Yes\nbut with the knife, not the rope", "Yes\nWait, let me check with Tom first"} {
		t.Run(words, func(t *testing.T) {
			w := mansion(t, "ann, bob, cat")
			w.reply("ann", "final answer: Plum, Rope, Hall")
			w.reply("ann", words)
			w.reply("ann", words)
			if w.truth().Player(1).Out {
				t.Error("the accusation was made")
			}
		})
	}
}

func TestD7AnUnsureOrderWakesAParkedGame(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for range 30 {
		w.reply(w.awaited(), "end")
	}
	w.reply("ann", likelyMove)
	w.wait(hold)
	w.expectState(game.StatePlaying)
}

func TestD3AnUnsureOrderTakesTheSeatBack(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", "away 20d")
	w.reply("ann", "move Hall"+chat)
	w.wait(hold)
	w.expectControl(1, game.Person)
}

func TestD4AStoppedAddressesResponderGetsNothing(t *testing.T) {
	for _, words := range []string{"Thank you for your message. I will get back to you shortly.", "I am back on Monday.", "Thanks for writing. I will be back soon."} {
		t.Run(words, func(t *testing.T) {
			w := mansion(t, "ann, bob, cat")
			w.reply("ann", "stop")
			w.reply("ann", words).onlyTo()
		})
	}
}

func TestAHeldSettingOutlivesItsLettersQuestion(t *testing.T) {
	w := mansion(t, "ann amy, bob, cat")
	w.reply("ann", "autoshow on"+chat).proposes("ann", "autoshow on", true)
	w.reply("amy", "end")
	w.wait(hold).says("ann", "cards are shown for you")
}

func TestAnUnsureOrderCanReplaceAWaitingAccusation(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.toLounge()
	w.reply("ann", "I accuse Plum with the rope in the lounge")
	w.reply("ann", "suggest Plum, Rope"+chat).proposes("ann", "suggest Professor Plum, Rope", false)
	w.reply("ann", "yes")
	if view := w.truth(); !view.Turn.Suggested() || view.Player(1).Out {
		t.Errorf("the turn is %+v", view.Turn)
	}
}

func TestAHoldThatEndsInAPauseSaysSo(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unsure("ann", likelyMove)
	w.do(order.Order{Verb: order.Pause})
	w.wait(hold).says("ann", "move Lounge")
}

func TestTheReleasedTemplatesStillShowProposals(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	var err error
	w.Writer, err = letter.NewWriter(letter.Settings{From: w.config.Address, Templates: "../../letter/testdata/released",
		Board: func(*game.View) (draw.Picture, error) {
			return draw.Picture{PNG: []byte("b"), Width: 1, Height: 1}, nil
		}}, w.Log)
	must(t, err)
	w.reply("ann", likelyMove).proposes("ann", "move Lounge", true)
	w.reply("ann", "status").says("ann", "only if you say yes")
	w.reply("ann", "no")
	w.reply("host", "pause"+chat).proposes("host", "pause", true)
	w.reply("host", "no")
	w.reply("ann", likelyMove)
	w.wait(hold)
}

func TestAReplacedPlayersYesPlaysNothing(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", "resign"+chat)
	p := w.mail.last("ann")
	w.do(order.Order{Verb: order.Replace, Seat: 1, Text: "zed@example.org"})
	w.send(p.Reply("yes"))
	w.expectControl(1, game.Person)
}

func TestAYesToAReminderPlaysNoProposal(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", "Lounge I suppose?")
	w.wait(20 * time.Hour)
	w.digest()
	w.wait(4 * time.Hour)
	w.reply("ann", "yes")
	w.expectAt(1, "Q1")
}

func TestATurnWithTyposIsProposedWhole(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.toLounge()
	w.unsure("ann", "Go to the dining room. Suggest Plumb with the rpoe").proposes("ann", "move Dining Room; suggest Professor Plum, Rope", false)
}

func TestAResponderThatDrawsProposalsSoonFallsQuiet(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	letters := 0
	for letters < 40 && w.reply("ann", "Lounge I suppose?").letters["ann"] != nil {
		letters++
	}
	if letters != 11 { // the first, and then the ration for mail with no orders
		t.Errorf("%d letters", letters)
	}
}

func TestTalkIsOfferedInWordsThatSendIt(t *testing.T) {
	w := mansion(t, "ann amy, bob, cat")
	secret := "nothing to the others, but I have " + string(w.truth().Player(1).Hand[0])
	w.unsure("ann", "Say "+secret).proposes("ann", "team "+secret, false).says("ann", "start the line with say:")
	w.reply("ann", "say: "+secret).asks("ann", "turn").says("ann", "says:")
	w.unsure("bob", "Say nothing to the others, but I have "+string(w.truth().Player(2).Hand[0])).neverSays("bob", `read it as "team`)
}
