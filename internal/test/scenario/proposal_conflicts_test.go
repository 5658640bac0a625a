package scenario_test

import (
	"slices"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/demo/scripted"
	"casefile/internal/league"
	"casefile/internal/order"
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
	p := w.unsure("ann", unsureMove).last("ann")
	w.send(p.Reply("yes"))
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
	w.unsure("ann", unsureMove)
	w.send(w.writeAsStranger(turn, "other@else.example").Reply("no"))
	w.expectTurnedAway(turn, "other@else.example")
}

func TestANoWithChatTurnsAnAddressAway(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	turn := w.mail.last("ann")
	w.send(w.writeAsStranger(turn, "other@else.example").Reply("No." + chat))
	w.expectTurnedAway(turn, "other@else.example")
}

// expectTurnedAway fails if an address that writes again is put to anybody.
func (w *world) expectTurnedAway(turn scripted.Letter, from string) {
	w.t.Helper()
	r := turn.Reply("status")
	r.From = from
	w.send(r).onlyTo()
}

func TestAnUndoToTheHostsLetterDropsTheSeatsProposal(t *testing.T) {
	w := mansion(t, "host, bob, cat", func(p *table.Plan) { p.Rules.HostPlays = true })
	var seat, audit scripted.Letter
	for _, l := range w.mail.letters["host"] {
		if l.Asks() == "turn" {
			seat = l
		} else {
			audit = l
		}
	}
	proposal := w.send(seat.Reply(unsureMove)).proposes("host", "move Lounge").last("host")
	w.send(audit.Reply("undo")).says("host", `dropped "move Lounge"`)
	w.send(proposal.Reply("yes"))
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
			w.reply("bob", "log")
			w.mail.neverSays("bob", "Plum with the Rope")
		})
	}
}

func TestAnUnsureOrderWakesAParkedGame(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for range 30 {
		w.reply(w.awaited(), "end")
	}
	w.reply("ann", unsureMove)
	w.reply("ann", "yes")
	w.expectState(game.StatePlaying)
}

func TestAnUnsureOrderTakesTheSeatBack(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", "away 20d")
	w.reply("ann", "move Hall"+chat)
	w.expectControl(1, game.Person)
}

func TestAStoppedAddressesResponderGetsNothing(t *testing.T) {
	for _, words := range []string{"Thank you for your message. I will get back to you shortly.", "I am back on Monday.", "Thanks for writing. I will be back soon."} {
		t.Run(words, func(t *testing.T) {
			w := mansion(t, "ann, bob, cat")
			w.reply("ann", "stop")
			w.reply("ann", words).onlyTo()
		})
	}
}

func TestAProposedSettingOutlivesItsLettersQuestion(t *testing.T) {
	w := mansion(t, "ann amy, bob, cat")
	proposal := w.reply("ann", "autoshow on"+chat).proposes("ann", "autoshow on").last("ann")
	w.reply("amy", "end")
	w.send(proposal.Reply("yes")).says("ann", "cards are shown for you")
}

func TestAnUnsureOrderCanReplaceAWaitingAccusation(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.toLounge()
	w.reply("ann", "I accuse Plum with the rope in the lounge")
	w.reply("ann", "suggest Plum, Rope"+chat).proposes("ann", "suggest Professor Plum, Rope")
	w.reply("ann", "yes")
	if view := w.truth(); !view.Turn.Suggested() || view.Player(1).Out {
		t.Errorf("the turn is %+v", view.Turn)
	}
}

func TestAYesThatComesInAPauseIsToldSo(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	proposal := w.unsure("ann", unsureMove).last("ann")
	w.do(order.Order{Verb: order.Pause})
	w.unchanged(func() bag { return w.send(proposal.Reply("yes")) }).says("ann", "paused")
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
	w.unsure("ann", "Go to the dining room. Suggest Plumb with the rpoe, for a change").proposes("ann", "move Dining Room; suggest Professor Plum, Rope")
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
	w.unsure("ann", "say "+secret).says("ann", "start the line with \"team:\"")
	w.reply("ann", "say: "+secret).asks("ann", "turn").says("ann", "says:")
	w.unsure("bob", "say nothing to the others, but I have "+string(w.truth().Player(2).Hand[0])).neverSays("bob", `read it as "team`)
}
