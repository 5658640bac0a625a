package scenario_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/table"
)

func TestCardsAreShownInTheOrderThatTheSeatChose(t *testing.T) {
	t.Parallel()
	for first := range 2 {
		w := newWorld(t)
		w.start(game.Mansion, "ann, bob, cat", brisk)
		truth := w.truth()
		hand := truth.Player(2).Hand
		cards := []string{string(hand[slices.IndexFunc(hand, func(c game.Card) bool { return truth.Box.Is(c, game.Weapon) })]), "Lounge"}
		w.unsure("bob", "show first "+string(truth.Player(3).Hand[0])).says("bob", "Why not")
		w.reply("bob", "show first "+cards[first]+", "+cards[1-first]).onlyTo("bob")
		w.toLounge()
		w.reply("ann", "suggest Scarlett, "+cards[0]).says("ann", "showed you the "+cards[first])
	}
}

func TestAutoshowOffHasTheSeatAskedInABriskGame(t *testing.T) {
	w := mansion(t, "ann, bob, cat", brisk)
	w.reply("bob", "autoshow off")
	w.toLounge()
	w.reply("ann", "suggest Scarlett, Knife").asks("bob", "refute")
	w.reply("bob", "show Lounge").says("ann", "showed you the Lounge")
}

func TestOnlyTheFirstEmptyAnswerIsSent(t *testing.T) {
	w := mansion(t, "ann, bob, cat", brisk)
	w.reply("bob", "end").onlyTo("bob").says("bob", "To send you less mail")
	w.reply("bob", "move Lounge").onlyTo()
	w.expectPlan(2, "move Lounge")
	w.reply("bob", "move Kitchen").onlyTo("bob").says("bob", "Why not")
	w.reply("bob", "status").onlyTo("bob")
}

func TestADisprovedShowcaseSuggestionEndsTheTurnUnlessTheMailSaidWait(t *testing.T) {
	t.Parallel()
	for more, next := range map[string]game.Seat{"": 2, "; wait": 1} {
		w := newWorld(t)
		w.start(game.Showcase, "ann, bob, cat", brisk)
		for !w.record().Play.View(1).Untyped().MaySuggest() {
			person, words := w.awaited(), "end"
			known := w.record().Play.View(w.record().Play.Waiting().Seat).Untyped()
			if options := slices.DeleteFunc(known.Options(), func(o game.Option) bool { return o.Order.Verb == "" }); len(options) > 0 {
				words = options[0].Order.String()
			}
			if person != "ann" && known.MaySuggest() {
				words = "end"
			}
			w.reply(person, words)
		}
		truth := w.truth()
		weapon := slices.DeleteFunc(slices.Concat(truth.Player(2).Hand, truth.Player(3).Hand), func(c game.Card) bool { return !truth.Box.Is(c, game.Weapon) })[0]
		w.reply("ann", "suggest "+string(truth.Player(1).Character)+", "+string(weapon)+more).says("ann", "showed you")
		w.expectTurn(next)
	}
}

func TestADigestLeavesOutAQuestionThatWasSentLately(t *testing.T) {
	w := mansion(t, "ann, bob, cat", brisk)
	w.wait(11 * time.Hour)
	w.digest().onlyTo()
	w.wait(2 * time.Hour)
	w.digest().onlyTo("ann").asks("ann", "turn")
}

func TestUpdatesTurnsEndsTheDigestsNews(t *testing.T) {
	w := mansion(t, "ann, bob, cat, dan")
	w.reply("cat", "updates turns").onlyTo("cat")
	w.reply("ann", "move Lounge")
	w.digest().onlyTo("bob", "dan")
}

func TestNightlyCopiesComeInTheHostsDigest(t *testing.T) {
	w := mansion(t, "ann, bob, cat", brisk)
	w.reply("host", "copies nightly")
	w.toLounge()
	w.reply("ann", "suggest Scarlett, Knife").onlyTo("ann", "bob")
	w.digest().says("host", "showed")
	checkAudit(t, w)
	w.wait(13 * time.Hour)
	w.digest().noneFor("host")
}

func TestANudgeSendsTheQuestionAgainOnceInTwelveHours(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	due := w.record().Clock.Due
	nudge := w.unchanged(func() bag { return w.reply("bob", "nudge") }).onlyTo("ann", "bob").asks("ann", "turn").last("ann")
	if !strings.HasPrefix(nudge.Subject, "The others are waiting.") || !w.record().Clock.Due.Equal(due) {
		t.Errorf("the nudge is %q, and the deadline %v, want %v", nudge.Subject, w.record().Clock.Due, due)
	}
	w.unsure("cat", "nudge").says("cat", "12 hours")
	w.unsure("ann", "nudge")
	w.wait(12 * time.Hour)
	w.reply("cat", "nudge").onlyTo("ann", "cat")
}

func TestTheHostIsToldOfThreeRefusalsRunning(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unsure("ann", "move Kitchen")
	w.unsure("ann", "move Kitchen")
	w.reply("ann", "move Kitchen").onlyTo("ann", "host").says("host", "three mails in a row that we could not play")
	w.unsure("ann", "move Kitchen")
}

func TestADeadlineAtNightMovesToTheMorningInAZoneThatThePlayerSet(t *testing.T) {
	t.Parallel()
	night := time.Date(2026, time.March, 2, 14, 0, 0, 0, time.UTC) // 23:00 in Tokyo
	for turnTime, wait := range map[time.Duration]time.Duration{24 * time.Hour: 33 * time.Hour, 2 * time.Hour: 2 * time.Hour} {
		w := newWorldAt(t, night)
		w.start(game.Mansion, "ann, bob, cat", terms(func(terms *table.Terms) { terms.TurnTime = turnTime }))
		w.reply("bob", "timezone Asia/Tokyo")
		w.reply("ann", "end").says("bob", night.Add(wait+9*time.Hour).Format("15:04"))
		w.nothingFor(wait - time.Minute)
		w.wait(time.Minute).onlyTo("bob").says("bob", "A reminder")
	}
}

func TestADeadlineMovesOnceAndAnExtensionIsAddedToTheMorning(t *testing.T) {
	t.Parallel()
	w := newWorldAt(t, time.Date(2026, time.March, 2, 23, 0, 0, 0, time.UTC))
	w.start(game.Mansion, "ann, bob, cat")
	w.reply("ann", "timezone UTC").says("ann", "4 March at 08:00")
	w.nothingFor(24 * time.Hour)
	w.reply("ann", "timezone America/Los_Angeles") // where 08:00 UTC is midnight
	w.wait(9*time.Hour).says("ann", "A reminder")

	w.reply("ann", "end")
	w.reply("bob", "timezone Pacific/Honolulu").says("bob", "5 March at 08:00")
	w.reply("host", "extend 6h")
	w.reply("bob", "status").says("bob", "5 March at 14:00")
}

func TestAPrivateTimeoutDoesNotCountTowardAStandIn(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", "accuse Scarlet, Revolver, Conservatry").asks("ann", "confirm")
	w.timeOut().onlyTo("ann")
	w.timeOut().says("bob", "ran out of time")
	w.expectControl(1, game.Person)
}

func TestTheHostChangesThePaceOfARunningGame(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.toLounge()
	w.reply("ann", "suggest Scarlett, Knife").asks("bob", "refute")
	w.reply("host", "pace brisk").says("ann", "showed you").asks("bob", "turn").asks("cat", "plan")
	w.reply("cat", "end")
	w.reply("host", "pace classic").asks("ann", "nothing")
	w.reply("bob", "end")
	w.expectTurn(1)
}

func TestTheBotsFinishOnceTheOnlyPersonIsOut(t *testing.T) {
	w := mansion(t, "ann, , , ")
	w.reply("ann", w.blunder()).onlyTo("ann", "host").says("ann", "The solution")
}

func TestAQuestionItsRefusalAndItsReminderEachHaveASubject(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for start, letter := range map[string]bag{
		"Your move, turn 2 [casefile ":             w.reply("ann", "end"),
		"Not played. Your move, turn 2 [casefile ": w.reply("bob", "move Kitchen"),
		"Reminder. Your move, turn 2 [casefile ":   w.wait(24 * time.Hour),
	} {
		if got := letter.last("bob").Subject; !strings.HasPrefix(got, start) {
			t.Errorf("the subject is %q, want it to start %q", got, start)
		}
	}
}
