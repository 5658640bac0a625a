package scenario_test

import (
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/order"
	"casefile/internal/table"
	"casefile/internal/when"
)

const day = 24 * time.Hour

// timeOut lets the open question run through its time and its grace.
func (w *world) timeOut() bag {
	w.t.Helper()
	w.wait(day)
	return w.wait(day)
}

func (w *world) expectControl(seat game.Seat, want game.Control) {
	w.t.Helper()
	if got := w.truth().Player(seat).Control; got != want {
		w.t.Fatalf("seat %d is played by %q, want %q", seat, got, want)
	}
}

func (w *world) expectState(want game.State) {
	w.t.Helper()
	if got := w.truth().State(); got != want {
		w.t.Fatalf("the game is %s, want %s", got, want)
	}
}

func TestOneReminderThenGrace(t *testing.T) {
	w := mansion(t, "ann amy, bob, cat", func(plan *table.Plan) { plan.Terms.Grace = 2 * time.Hour })
	question := w.mail.says("ann", "Please answer by "+when.Stamp(w.now.Add(day).UTC())).last("ann")
	w.wait(day - time.Minute).onlyTo()
	w.reply("ann", "move Kitchen") // refused, so the clock runs on
	w.restart()
	w.wait(time.Minute).onlyTo("ann", "amy").asks("ann", "turn").says("ann", "A reminder", when.Stamp(w.now.Add(2*time.Hour).UTC()))
	w.wait(2*time.Hour - time.Minute).onlyTo()
	w.send(question.Reply("move Lounge")).says("ann", "moved to the Lounge")
}

func TestTheClockStartsWhenTheLetterIsSent(t *testing.T) {
	t.Parallel()
	w := newWorld(t, func(c *config.Config) { c.DailyLimit = 4 }).served()
	w.start(game.Mansion, "ann, bob, cat", func(plan *table.Plan) { plan.Terms.TurnTime, plan.Terms.Grace = time.Hour, time.Hour })
	w.reply("ann", "end").onlyTo()
	w.wait(23 * time.Hour).onlyTo()
	w.wait(time.Hour+time.Second).onlyTo("ann", "bob").neverSays("bob", "A reminder")
	w.wait(59 * time.Minute).onlyTo()
	w.wait(time.Minute).says("bob", "A reminder")
}

func TestAPauseStopsTheClockAndExtendMovesIt(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.wait(20 * time.Hour)
	w.do(order.Order{Verb: order.Pause}).onlyTo("ann").asks("ann", "nothing")
	w.wait(30 * day).onlyTo()
	w.unchanged(func() bag { return w.reply("ann", "end") }).says("ann", "paused")
	w.do(order.Order{Verb: order.Resume}).onlyTo("ann").asks("ann", "turn").says("ann", when.Stamp(w.now.Add(4*time.Hour).UTC()))
	w.do(order.Order{Verb: order.Extend, Text: "2d"}).onlyTo("ann").says("ann", "The host gave you 2 days more")
	w.wait(52*time.Hour - time.Minute).onlyTo()
	w.wait(time.Minute).says("ann", "A reminder")
}

func TestTheHostActsForASilentSeat(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.toLounge()
	w.reply("ann", "suggest Plum, Knife")
	poll := w.mail.last("bob")
	w.timeOut().says("ann", "showed you the Lounge").says("bob", "Your time ran out").asks("bob", "turn")
	w.unchanged(func() bag { return w.send(poll.Reply("end")) }).says("bob", "earlier letter")
	w.reply("bob", "accuse Scarlet, Revolver, Conservatry").asks("bob", "confirm")
	w.timeOut().onlyTo("bob").asks("bob", "turn")
	w.reply("bob", "end")
	w.timeOut().onlyTo("cat", "ann", "host").says("ann", "Mrs. White (Cat) ran out of time").says("host", "run out of time for the first time")
	if at := w.truth().Position(3); at != "O25" {
		t.Errorf("the silent piece is on %s", at)
	}
	w.expectControl(2, game.Person) // two timeouts, but not running
}

func TestTwoTimeoutsBringAStandInAndAStaleOrderTakesTheSeatBack(t *testing.T) {
	w := mansion(t, "ann, bob, cat", refutation(game.AutoAnswer))
	first := w.mail.last("ann")
	for range 2 {
		w.expectControl(1, game.Person)
		w.timeOut()
		w.reply("bob", "end")
		w.reply("cat", "end")
	}
	w.expectControl(1, game.StandIn)
	w.mail.says("bob", "Miss Scarlet (Ann) moved").says("ann", "A bot is playing for you")
	at := w.truth().Position(1)
	w.send(first.Reply("move Hall")).onlyTo("ann").says("ann", "earlier letter", "You came back")
	w.expectControl(1, game.Person)
	if w.truth().Position(1) != at {
		t.Error("the stale order was played")
	}
}

func TestAStandInNeverAccusesAndAnAbsenceEndsByItself(t *testing.T) {
	w := mansion(t, "ann, bob, cat", refutation(game.AutoAnswer), func(plan *table.Plan) { plan.Terms.TurnTime = 10 * day })
	w.reply("ann", "away 3d").asks("ann", "nothing").says("ann", "A bot is playing for you until")
	w.reply("cat", "away 2 weeks")
	letters := len(w.mail.letters["ann"])
	for range 30 {
		w.reply("bob", "end")
	}
	// Only the case file can leave her suggestion of three cards that she lacks standing.
	w.reply("ann", "notebook").neverSays("ann", "accused").
		says("ann", "It can only be Miss Scarlet with the Revolver in the Conservatory.", "Nobody could disprove it.")
	if len(w.mail.letters["ann"]) != letters+1 {
		t.Error("Ann was written to while she was away")
	}
	w.wait(3 * day)
	w.expectControl(1, game.Person)
	w.reply("cat", "back")
	w.expectControl(3, game.Person)
}

func TestUnreadableTimesAreAnsweredWithAnExample(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for words, want := range map[string]string{
		"away until 01/02":           "Friday 18:00",
		"away 3 moons":               "3d",
		"end\ntimezone Mars/Olympus": "Europe/London",
	} {
		w.unchanged(func() bag { return w.reply("ann", words) }).says("ann", want)
	}
	w.reply("host", "extend 2 moons").says("host", "36h")
}

func TestTimesAreShownInEachPlayersZone(t *testing.T) {
	t.Parallel()
	w := newWorldAt(t, time.Date(2026, time.March, 2, 3, 0, 0, 0, time.UTC)) // noon in Tokyo, well clear of quiet hours
	w.start(game.Mansion, "ann amy, bob, cat")
	tokyo, err := time.LoadLocation("Asia/Tokyo")
	must(t, err)
	w.reply("ann", "timezone asia/tokyo").onlyTo("ann").says("ann", when.Stamp(w.now.Add(day).In(tokyo)))
	w.wait(day).says("ann", "JST").says("amy", "UTC")
	w.reply("host", "timezone Tokyo").says("host", "JST")
	w.digest().says("host", "JST")
}

func TestResignAndBack(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unchanged(func() bag { return w.reply("ann", "move Lounge\nresign") })
	w.unchanged(func() bag { return w.reply("ann", "I might resign one day") })
	w.reply("ann", "resign").says("bob", "Miss Scarlet (Ann) resigned")
	w.expectControl(1, game.Bot)
	w.unchanged(func() bag { return w.reply("ann", "move Hall") }).says("ann", "you have resigned")
	w.reply("ann", "back")
	w.expectControl(1, game.Person)
}

func TestStopEndsAllMailInEveryGame(t *testing.T) {
	w := mansion(t, "bob, ann, cat")
	other := w.id
	w.start(game.Mansion, "ann amy, dev, eve")
	w.reply("ann", "stop").says("ann", "our last mail")
	w.expectControl(1, game.Person) // Amy is still there
	letters := len(w.mail.letters["ann"])
	w.reply("amy", "move Lounge")
	w.reply("ann", "status")
	w.do(order.Order{Verb: order.Announce, Text: "Hello"})
	w.digest()
	if len(w.mail.letters["ann"]) != letters {
		t.Fatalf("Ann was written to:\n%s", w.mail.last("ann").Text)
	}
	w.id = other
	w.expectControl(2, game.Bot)
	w.reply("ann", "back").onlyTo("ann").says("ann", "Hello")
	w.expectControl(2, game.Person)
}

func TestBackIsNoUseAfterAReplacement(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("bob", "resign")
	w.do(order.Order{Verb: order.Replace, Seat: 2, Text: "bot"})
	w.unchanged(func() bag { return w.reply("bob", "back") }).onlyTo()
}

func TestAGameWithNobodyThereParks(t *testing.T) {
	w := mansion(t, "ann, bob, ")
	w.reply("bob", "away 20d")
	w.reply("ann", "away 20d").onlyTo("ann", "bob", "host").says("host", "The game has paused itself").says("bob", "send: back")
	w.expectState(game.StatePaused)
	w.wait(10 * day).onlyTo()
	w.reply("bob", "back").asks("bob", "turn")
	w.expectState(game.StatePlaying)
	w.reply("bob", "away 20d")
	w.do(order.Order{Verb: order.Resume})
	w.expectState(game.StatePlaying)
	w.expectControl(1, game.Person)
}

func TestBotsFinishAGameThatOnlyTheyAreIn(t *testing.T) {
	w := mansion(t, "ann, , ", refutation(game.AutoAnswer))
	w.reply("ann", w.blunder()).onlyTo("ann", "host").says("ann", "Your accusation on turn 1 was wrong", "a bot solved it", "(a bot)")
}

func TestAReplyWaitingInTheMailboxBeatsItsDeadline(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.wait(day)
	w.deliver(w.mail.last("ann").Reply("move Lounge"))
	w.wait(5*day).neverSays("ann", "time ran out").says("ann", "moved to the Lounge")
}

func TestNothingTimesOutWhileTheMailboxCannotBeRead(t *testing.T) {
	w := servedMansion(t, "ann, bob, cat")
	w.wait(day)
	w.config.IMAP.Password = "wrong"
	w.restart()
	w.now = w.now.Add(5 * day)
	w.unchanged(func() bag {
		if err := w.Once(t.Context()); err == nil || !strings.Contains(err.Error(), "read the inbox") {
			t.Errorf("got %v, want the inbox's error", err)
		}
		return w.collect()
	})
}

func TestAWeeksDowntimeCostsNobodyATurn(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.now = w.now.Add(7 * day)
	w.unchanged(w.run).onlyTo("ann").says("ann", "A reminder")
	w.now = w.now.Add(7 * day) // and again, during the grace
	w.unchanged(w.run).onlyTo()
	w.wait(day - time.Minute).onlyTo()
	w.wait(time.Minute).says("ann", "Your time ran out")
}

func TestAReminderThatWasNeverSentIsDroppedOnceAnswered(t *testing.T) {
	t.Parallel()
	w := newWorld(t, func(c *config.Config) { c.DailyLimit = 4 }).served()
	w.start(game.Mansion, "ann, bob, cat", func(plan *table.Plan) { plan.Terms.TurnTime = time.Hour })
	w.wait(time.Hour).onlyTo()
	w.reply("ann", "move Lounge").onlyTo()
	w.wait(day).onlyTo("ann", "bob").neverSays("ann", "A reminder")
}

func TestTenRoundsWithNoSuggestionPark(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for range 30 {
		w.expectState(game.StatePlaying)
		w.reply(w.awaited(), "end")
	}
	w.expectState(game.StatePaused)
	w.mail.says("host", "ten rounds").says("bob", "ten rounds")
	w.reply("ann", "move Lounge")
	w.expectTurn(2)
}

func TestDitheringOverAnAccusationEarnsNoMoreTime(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for hours := 0; w.record().Play.Waiting().Seat == 1; hours += 12 {
		if hours > 5*24 {
			t.Fatal("the turn does not end")
		}
		w.reply("ann", "accuse Mustrad, Rope, Hall")
		w.wait(12 * time.Hour)
	}
}

func TestStopHoldsForFinishedGamesToo(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", w.solution())
	finished := w.id
	w.start(game.Mansion, "ann, dev, eve")
	w.reply("ann", "stop")
	w.id = finished
	w.do(order.Order{Verb: order.Announce, Text: "Again?"}).onlyTo("bob", "cat")
	w.do(order.Order{Verb: order.Rematch}).onlyTo("bob", "cat", "host")
}

func TestAParkedGameGoesOnOnceOnlyBotsAreLeft(t *testing.T) {
	for name, leave := range map[string]func(*world) bag{
		"resign":     func(w *world) bag { return w.reply("ann", "resign") },
		"stop":       func(w *world) bag { return w.reply("ann", "stop") },
		"replace":    func(w *world) bag { return w.reply("host", "replace 1 bot") },
		"disqualify": func(w *world) bag { return w.send(w.reply("host", "disqualify 1").last("host").Reply("yes")) },
	} {
		t.Run(name, func(t *testing.T) {
			w := mansion(t, "ann, , ")
			w.reply("ann", "away 20d")
			w.expectState(game.StatePaused)
			leave(w)
			w.expectState(game.StateFinished)
		})
	}
}
