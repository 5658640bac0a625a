package scenario_test

import (
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/order"
)

const everyChoice = "turn time 3h\nbot level master\nnotebook odds\ncharacter Plum\nbots 1"

func (w *world) expectEveryChoice() {
	w.t.Helper()
	w.reply("ann", "yes").says("bob", "Time for a move: 3 hours", "hard to beat", "gives the odds").neverSays("bob", "Your character")
	w.reply("bob", "yes")
	w.expectGames(1)
	got, character := w.record().Terms, w.truth().Player(1).Character
	if got.TurnTime != 3*time.Hour || got.BotLevel != "master" || got.Notebook != "odds" || character != "Professor Plum" {
		w.t.Errorf("the game has terms %+v, and the starter plays %s", got, character)
	}
}

func TestAStarterChoosesInTheFirstRequest(t *testing.T) {
	w := lobbyWorld(t)
	w.askForGame("ann", "invite bob@example.org\n"+everyChoice).onlyTo("ann").
		says("ann", "3 hours", "hard to beat", "gives the odds", "Your character: Professor Plum").neverSays("ann", "did not use")
	w.expectEveryChoice()
}

func TestAStartersChoicesOutlastAChangeOfPace(t *testing.T) {
	w := lobbyWorld(t)
	w.askForGame("ann", "invite bob@example.org").
		says("ann", "turn time DURATION", "bot level master", "notebook deduce", "character NAME", "uninvite ADDRESS", "not playing")
	for choice := range strings.Lines(everyChoice + "\npace brisk") {
		w.reply("ann", choice).onlyTo("ann").asks("ann", "confirm").neverSays("ann", "did not use", "did not understand", "could not")
	}
	w.expectEveryChoice()
}

func TestAStarterChoosesInEverydayWords(t *testing.T) {
	w := lobbyWorld(t)
	w.askForGame("ann", "invite Bob <bob@example.org>, Cat Jones <cat@example.org>, dev@example.org, eve@example.org")
	for _, c := range [][2]string{
		{"2 days per move please", "Time for a move: 2 days"}, {"Set the turn time to 90 minutes", "Time for a move: 1 hour"},
		{"Make the bots hard", "hard to beat"}, {"bot difficulty: easy", "skill: easy"},
		{"Show us the odds", "gives the odds"}, {"Notebook: deductions", "also works out"},
		{"I'd like to be Mrs Peacock", "Your character: Mrs. Peacock"}, {"I'm not playing", "You do not play"},
		{"Can I play Mustard?", "Your character: Colonel Mustard"}, {"I'll just watch", "You do not play"},
		{"Add 1 good bot", "skill: good"},
	} {
		w.reply("ann", c[0]).onlyTo("ann").says("ann", c[1]).neverSays("ann", "could not")
	}
	for _, c := range [][2]string{{"Take Cat off the list", "cat@"}, {"Don't invite dev@example.org", "dev@"}, {"remove eve@example.org please", "eve@"}} {
		w.reply("ann", c[0]).onlyTo("ann").says("ann", "bob@").neverSays("ann", c[1])
	}
}

func TestABadChoiceIsRefusedWithItsCauseAndChangesNothing(t *testing.T) {
	w := lobbyWorld(t)
	w.askForGame("ann", "invite bob@example.org")
	for words, cause := range map[string]string{
		"bot level wizard": "choose notepad, deducer or master", "notebook leather": "choose facts, deduce or odds",
		"character Sherlock": "choose Miss Scarlet", "character Rope": "choose Miss Scarlet",
		"uninvite zed@example.org": "which of your guests", "uninvite ann@example.org": "which of your guests", "turn time ages": `"ages"`,
	} {
		w.reply("ann", "name Spoilt\n"+words).onlyTo("ann").says("ann", cause, "changed nothing", "bob@").neverSays("ann", "Name: Spoilt")
	}
	w.reply("ann", "yes")
	for _, words := range []string{"turn time 2h", "bot level master", "not playing"} {
		w.reply("ann", words).onlyTo("ann").says("ann", "have gone out")
	}
	w.reply("ann", "uninvite bob@example.org").onlyTo("ann").says("ann", "has had the invitation")
}

func TestACharacterIsOneOfTheChosenBoards(t *testing.T) {
	w := lobbyWorld(t)
	theirs := string(orPanic(game.StandardBox(game.Showcase)).Cards(game.Suspect)[2])
	w.askForGame("ann", "character "+theirs+"\nvariant showcase").says("ann", "Your character: "+theirs)
	w.reply("ann", "variant mansion").neverSays("ann", "Your character")
}

func TestAGuestWhoIsTakenOffTheDraftHearsNothing(t *testing.T) {
	w := lobbyWorld(t)
	mail := freshMail("ann", "new game", "invite bob@example.org, cat@example.org\nuninvite gran@example.org")
	mail.Extra = "Cc: gran@example.org\r\n"
	first := w.send(mail).onlyTo("ann").says("ann", "cat@").neverSays("ann", "gran@").last("ann")
	w.reply("ann", "uninvite CAT@example.org").onlyTo("ann").neverSays("ann", "cat@")
	w.send(first.Reply("yes")).onlyTo("ann")
	w.reply("ann", "yes").onlyTo("ann", "bob")
}

func TestAGameNeedNotWaitForAMistypedGuest(t *testing.T) {
	w := lobbyWorld(t)
	w.deliverRaw(bounceSaying(w.inviteBobAndCat().last("cat"), "5.1.1", "550 no such user"))
	w.run().says("ann", "did not arrive")
	w.reply("bob", "yes")
	w.reply("ann", "uninvite cat@example.org")
	w.expectGames(1)
	w.expectPlayers("ann,bob,")
}

func TestAHostStartsAGameWithoutPlayingAndGetsItsCopies(t *testing.T) {
	w := lobbyWorld(t)
	w.askForGame("host", "not playing\ninvite a@example.org, b@example.org, c@example.org, d@example.org, e@example.org, f@example.org").
		says("host", "You are the host, so you can see")
	w.reply("host", "bots 1").says("host", "would have 7, counting any bots")
	w.reply("host", "invite host+me@example.org").says("host", "you are not playing")
	w.reply("host", "yes").says("a", "is the host and does not play").neverSays("host", "your cards")
	for _, guest := range strings.Fields("a b c d e") {
		w.reply(guest, "yes")
	}
	w.reply("f", "yes").onlyTo("a", "b", "c", "d", "e", "f", "host").says("host", "case file holds")
	w.expectGames(1)
	w.expectPlayers("a,b,c,d,e,f")
	w.reply("a", "pause")
	if w.truth().Halt != "" {
		t.Error("the first guest has the starter's orders")
	}
	if w.reply("host", "pause"); w.truth().Halt == "" {
		t.Error("the host cannot pause their game")
	}
}

func TestAnyOtherStarterWhoDoesNotPlayOnlyWatches(t *testing.T) {
	w := lobbyWorld(t)
	w.askForGame("ann", "not playing\ninvite bob@example.org, cat@example.org")
	sent := w.reply("ann", "yes").says("bob", "sees nobody's cards").last("ann")
	w.reply("bob", "yes")
	w.reply("cat", "yes").onlyTo("ann", "bob", "cat", "host").says("ann", "You are watching").says("bob", "Ann")
	w.expectGames(1)
	w.expectPlayers("bob,cat,")
	w.send(sent.Reply("status")).onlyTo("ann").says("ann", "You have no seat")
	w.reply("bob", "move Lounge")
	w.digest().says("ann", "Lounge")
	w.mail.neverSays("ann", "case file holds", "holds:")
	if host := w.record().Host.Address; host != "host@example.org" {
		t.Errorf("the game's host is %s", host)
	}
	w.do(order.Order{Verb: order.Abort}).says("ann", "whole story")
}

func TestBotsDoNotPlayAloneForAStarterWhoIsNotPlaying(t *testing.T) {
	w := lobbyWorld(t)
	w.askForGame("ann", "not playing")
	w.reply("ann", "yes").onlyTo("ann").says("ann", "at least one guest")
	w.reply("ann", "invite bob@example.org")
	w.reply("ann", "yes")
	w.reply("ann", "start").onlyTo("ann").says("ann", "at least one guest")
	w.reply("bob", "no").onlyTo("ann", "bob").says("ann", "called off", "Nobody had said yes")
	w.expectGames(0)
}

func TestAGuestIsAddedToARematch(t *testing.T) {
	for _, variant := range game.Variants() {
		t.Run(string(variant), func(t *testing.T) {
			w := lobbyWorld(t)
			w.start(variant, "ann, bob, cat")
			w.do(order.Order{Verb: order.Abort})
			w.reply("bob", "rematch").says("bob", "invite ADDRESSES")
			w.reply("bob", "invite cat+2@example.org").onlyTo("bob").says("bob", "twice").neverSays("bob", "cat@")
			w.reply("bob", "turn time 1h").onlyTo("bob").says("bob", "same rules")
			w.reply("bob", "invite Dev <dev@example.org>").onlyTo("bob", "dev").says("bob", "dev@example.org").neverSays("bob", "ann@").
				says("dev", "invites you to a detective game", "explains the rules").neverSays("dev", "ann@")
			w.reply("ann", "yes")
			w.reply("cat", "yes")
			w.expectGames(1)
			w.reply("dev", "yes").onlyTo("ann", "bob", "cat", "dev", "host")
			w.expectGames(2)
			w.expectPlayers("ann,bob,cat,dev")
		})
	}
}

func TestARematchAsksItsNewcomersAtOnceAndABotMakesRoom(t *testing.T) {
	w := mansion(t, "ann, , , , , ")
	result := w.do(order.Order{Verb: order.Abort}).last("ann")
	w.send(result.Reply("rematch\ninvite a@example.org, b@example.org, c@example.org, d@example.org, e@example.org, f@example.org")).
		onlyTo("ann").says("ann", "would need 7")
	w.send(result.Reply("Rematch, and invite dev@example.org")).onlyTo("ann", "dev").says("dev", "Computer players: 4")
	w.reply("dev", "yes")
	w.expectGames(2)
	w.expectPlayers("ann,dev,,,,")
}

func TestAHostsRematchSeatsItsNewcomers(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.do(order.Order{Verb: order.Abort})
	w.reply("bob", "rematch\ninvite dev@example.org")
	w.reply("dev", "yes")
	w.reply("host", "rematch with eve@example.org").onlyTo("ann", "bob", "cat", "dev", "eve", "host")
	w.expectGames(2)
	w.expectPlayers("ann,bob,cat,dev,eve")
}

func TestAReplyToAnOldLetterCanAskForAGameWithItsChoices(t *testing.T) {
	w := lobbyWorld(t)
	w.start(game.Mansion, "ann, bob, cat")
	w.reply("ann", "new game\nnotebook odds\ninvite dev@example.org").onlyTo("ann").says("ann", "gives the odds", "dev@")
}
