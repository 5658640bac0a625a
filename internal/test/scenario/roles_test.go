package scenario_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/demo/scripted"
	"casefile/internal/league"
	"casefile/internal/order"
	"casefile/internal/role"
	"casefile/internal/table"
)

// These are about any letter speaking for its reader, in every role that they have.

// hostsLetters are those that a host who plays was first sent as a player, and as the host.
func (w *world) hostsLetters() (seat, host scripted.Letter) {
	for _, l := range slices.Backward(w.mail.letters["host"]) {
		if l.Asks() == "turn" {
			seat = l
		} else {
			host = l
		}
	}
	return seat, host
}

func TestAHostWhoPlaysMovesInReplyToTheDigestOrHerHostsLetter(t *testing.T) {
	w := mansion(t, "host, bob, cat", slow)
	_, asHost := w.hostsLetters()
	w.send(asHost.Reply("move Lounge")).asks("bob", "turn")
	w.expectAt(1, "Lounge")
	w.endTurns(2)
	w.send(w.digest().last("host").Reply("move Dining Room"))
	w.expectAt(1, "Dining Room")
	w.unchanged(func() bag { return w.send(asHost.Reply("suggest Plum, Rope")) }).says("host", "earlier letter")
}

func TestAHostWhoPlaysExtendsInReplyToHerSeatsLetterAndIsAskedBeforeAnAbort(t *testing.T) {
	w := mansion(t, "host, bob, cat")
	asSeat, _ := w.hostsLetters()
	due := w.record().Clock.Due
	if w.send(asSeat.Reply("extend 2d")); !w.record().Clock.Due.Equal(due.Add(2 * day)) {
		t.Errorf("it is due at %v, and was at %v", w.record().Clock.Due, due)
	}
	w.unchanged(func() bag { return w.send(asSeat.Reply("abort")) }).onlyTo("host").proposes("host", "abort")
	w.reply("host", "yes").says("bob", "The solution")
}

func TestAPlayersLetterGivesNoHostsOrder(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for _, words := range []string{"abort", "pause", "disqualify 2", "replace 2 eve@example.org", "extend 2d"} {
		w.unchanged(func() bag { return w.reply("ann", words) }).toPlayers().onlyTo("ann").asks("ann", "turn")
	}
}

func TestAKeeperMayAnswerTheLeaguesLetterOrTheGames(t *testing.T) {
	w := lagoon(t, 3)
	asKeeper := w.reply("kim", "invite by 3d").last("kim")
	due := w.league().Round.AnswerBy
	if w.send(asKeeper.Reply("extend 1d")); !w.league().Round.AnswerBy.Equal(due.Add(day)) {
		t.Errorf("answers are due at %v, and were at %v", w.league().Round.AnswerBy, due)
	}
	w.accept("ann", "bob", "cat")
	asHost := w.reply("kim", "start").last("kim")
	w.league()
	due = w.record().Clock.Due
	if w.send(asKeeper.Reply("extend 1d")); !w.record().Clock.Due.Equal(due.Add(day)) {
		t.Errorf("the turn is due at %v, and was at %v", w.record().Clock.Due, due)
	}
	w.send(asKeeper.Reply("pause"))
	w.expectState(game.StatePaused)
	w.send(asHost.Reply("standings")).says("kim", "Lagoon")
	w.send(asHost.Reply("resume"))
	w.reply("ann", w.solution())
	if w.send(asHost.Reply("invite by 2d")).asks("ann", "rsvp"); w.league().Phase != league.Inviting {
		t.Errorf("the league is %s", w.league().Phase)
	}
}

func TestAPersonWhoSharesAMailboxWithAnotherSeatIsPlayedByTheirToken(t *testing.T) {
	w := mansion(t, "ann+kid, ann, cat")
	w.replyAs(address("ann"), "ann+kid", "move Lounge").onlyTo("ann+kid", "ann").asks("ann", "turn").says("ann", "You are Colonel Mustard")
	w.expectAt(1, "Lounge")
}

func TestStopToADigestOfManyGamesStops(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for i := range 21 {
		w.start(game.Mansion, fmt.Sprintf("ann, bob%d, cat%d", i, i), slow)
	}
	w.send(w.digest().last("ann").Reply("stop")).says("ann", "our last mail").asks("bob0", "turn").asks("bob20", "turn")
	if !w.person("ann").HasStopped {
		t.Error("Ann has not stopped")
	}
}

func TestAnOrderThatFitsTwoGamesIsAskedAboutByTheirNames(t *testing.T) {
	named := func(name string) func(*table.Plan) { return func(p *table.Plan) { p.Terms.Name = name } }
	w := mansion(t, "ann, bob, cat", slow, named("Sunday Sleuths"))
	first := w.id
	w.start(game.Mansion, "ann, dev, eve", slow, named("Office Party"))
	w.send(w.digest().last("ann").Reply("move Lounge")).onlyTo("ann").says("ann", "Sunday Sleuths", "Office Party")
	w.reply("ann", "sunday sleuths").asks("bob", "turn").noneFor("dev")
	w.id = first
	w.expectAt(1, "Lounge")
}

func TestATokenThatRivalsWereSentIsRetired(t *testing.T) {
	w := mansion(t, "ann amy, bob, cat")
	turn := w.mail.last("ann")
	copied := func(words, others string) bag {
		reply := turn.Reply(words)
		reply.Extra = "Cc: " + others + "\r\n"
		return w.send(reply)
	}
	copied("status", "Amy <amy@example.org>, ann+phone@example.org, casefile@example.org").neverSays("ann", "amy@example.org", "no longer")
	copied("say Hello", "bob@example.org, cat@example.org").says("ann", "bob@example.org", "cat@example.org", "your cards", `says: "Hello"`)
	fresh := w.mail.last("ann")
	w.unchanged(func() bag { return w.send(turn.Reply("accuse Plum, Rope, Hall")) }).onlyTo("ann").asks("ann", "turn")
	w.send(fresh.Reply("move Lounge"))
	w.expectAt(1, "Lounge")
}

func TestAMailThatFailsDMARCIsAskedAboutWithNoSetting(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	failing := func(person, words string) bag {
		reply := w.mail.last(person).Reply(words)
		reply.Extra = "Authentication-Results: mx.example.org; dmarc=fail header.from=example.org\r\nAuthentication-Results: mx.example.org; dmarc=pass\r\n"
		return w.send(reply)
	}
	w.unchanged(func() bag { return failing("ann", "move Lounge") }).onlyTo("ann").proposes("ann", "move Lounge")
	failing("ann", "yes")
	w.expectAt(1, "Lounge")
	failing("cat", "stop").says("cat", "our last mail")
}

func TestAMoveOnAStrangersWordNeedsThePlainYesOfTheHost(t *testing.T) {
	const thief = "thief@else.example"
	w := mansion(t, "ann, bob, cat")
	w.replyAs(thief, "ann", "address "+thief)
	w.reply(thief, "yes").asks("host", "confirm")
	for _, words := range []string{"Ok thanks", "OK", "Sure, thanks"} {
		w.reply("host", words).onlyTo("host").asks("host", "confirm").says("host", "one word is enough")
	}
	if w.mail.neverSays(thief, "Knife"); w.seatOf(thief) != 0 {
		t.Fatal("the stranger has the seat")
	}
	w.reply("host", "yes").asks(thief, "turn")
}

func TestAMovedPersonIsForgottenWholeAndTheirOldAddressTakesNoSeat(t *testing.T) {
	w := mansion(t, "quentin, bob, cat")
	w.reply("quentin", "call me Zebedee")
	w.move("quentin", "quentin@new.example")
	w.move("host", "referee@new.example")
	for _, old := range []string{"host@example.org", "host+2@example.org", "quentin@example.org"} {
		if _, err := role.Command(t.Context(), w.Runner, w.id, order.Order{Verb: order.Replace, Seat: 2, Text: old}); err == nil {
			t.Fatalf("%s was given a seat", old)
		}
	}
	w.do(order.Order{Verb: order.Abort})
	orPanic(w.Store.Forget(t.Context(), "quentin@new.example"))
	w.expectNoTrace("quentin", "zebedee")
}

func TestAReplacedPlayerIsToldAndPastTurnsKeepTheirName(t *testing.T) {
	w := mansion(t, "ann, bob, cat, dev", slow)
	w.endTurns(2)
	w.reply("cat", "move Ballroom")
	w.do(order.Order{Verb: order.Replace, Seat: 3, Text: "Eve <eve@example.org>"}).says("cat", "given your seat").neverSays("cat", "Eve", "You hold")
	w.endTurns(3)
	w.reply("eve", "end")
	w.digest().noneFor("cat")
	w.reply("ann", "log").says("ann", "Mrs. White (Cat) moved", "Mrs. White (Eve)").neverSays("ann", "Mrs. White (Eve) moved", "disqualified")
}

func TestAStarterIsAskedBeforeLeavingOutSomebodyWhoWroteBack(t *testing.T) {
	w := lobbyWorld(t)
	w.askForGame("ann", "invite bob@example.org, cat@example.org, dev@example.org")
	w.reply("ann", "yes")
	w.reply("bob", "yes")
	w.reply("cat", "What a lovely idea, dear!")
	w.reply("ann", "start").onlyTo("ann").proposes("ann", "start").says("ann", "cat")
	w.expectGames(0)
	w.reply("ann", "yes").says("cat", "without you").noneFor("dev")
	w.expectGames(1)
}

func TestAStartersPauseIsAskedAboutWeeklyAndThenOpenToAll(t *testing.T) {
	w := lobbyWorld(t)
	w.startByMail()
	w.reply("ann", "pause")
	w.unchanged(func() bag { return w.reply("bob", "resume") })
	w.wait(7*day).onlyTo("ann").asks("ann", "confirm")
	w.reply("ann", "no").says("ann", "stays paused")
	for range 2 {
		w.wait(7*day - time.Minute).onlyTo()
		w.wait(time.Minute).onlyTo("ann").asks("ann", "confirm")
	}
	w.wait(7*day).says("bob", "resume").says("cat", "resume")
	w.reply("bob", "resume")
	w.expectState(game.StatePlaying)
}

func TestAClockThatRanAYearFastStallsNothing(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	right := w.now
	w.now = w.now.AddDate(1, 0, 0)
	w.reply("ann", "move Lounge")
	w.digest().last("cat")
	w.now = right.Add(time.Hour)
	w.run()
	w.wait(day).says("bob", "A reminder")
	w.wait(day).says("bob", "ran out").asks("cat", "turn")
	w.digest().says("ann", "ran out of time")
}
