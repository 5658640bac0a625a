package scenario_test

import (
	"slices"
	"testing"

	"casefile/game"
	"casefile/internal/table"
)

func TestANewPlayerGetsTheSeatsHandAndHistory(t *testing.T) {
	w := mansion(t, "ann, bob, cat", refutation(game.AutoAnswer))
	w.toLounge()
	w.reply("ann", "suggest Plum, Knife")
	w.reply("bob", "end")
	w.reply("cat", "end")
	w.reply("host", "replace 1 Eve <eve@example.org>").onlyTo("host", "ann", "eve").asks("eve", "turn").
		says("eve", "Knife, Candlestick, Wrench", "showed you the Lounge", "You moved to the Lounge")
	stolen := w.mail.last("eve").Reply("end")
	stolen.From = "ann@example.org"
	w.unchanged(func() bag { return w.reply("ann", "end") }).onlyTo()
	w.unchanged(func() bag { return w.send(stolen) }).onlyTo()
	w.reply("eve", "end").says("bob", "The host replaced the player of Miss Scarlet", `"Eve"`)
}

func TestTheHostActsByReplying(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("host", "announce We break on Friday").onlyTo("host", "ann", "bob", "cat").
		says("cat", `The host announces: "We break on Friday"`)
	w.reply("host", "allow 2 bea@example.org").onlyTo("host", "bea").says("bea", "Rope, Lead Pipe")
	w.reply("host", "resend Scarlet").onlyTo("host", "ann").asks("ann", "turn").says("ann", "How to play")
	w.reply("host", "pause")
	w.expectState(game.StatePaused)
	w.reply("host", "replace 1 bot\nresume\nextend 1d").asks("bob", "turn").says("bob", "Miss Scarlet (a bot) moved", "24 hours more")
	w.reply("host", "abort").says("cat", "the host called it off", "Case file:")
	w.expectState(game.StateAborted)
}

func TestAHostsMailWithOneBadOrderChangesNothing(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for words, want := range map[string]string{
		"pause\ndisqualify 5":       "there is no seat 5",
		"pause\ndisqualify Plum":    "nobody plays Professor Plum",
		"rematch\npause":            "only action",
		"resume":                    "not paused",
		"replace 2 cat@example.org": "already plays in seat 3",
	} {
		w.unchanged(func() bag { return w.reply("host", words) }).onlyTo("host").says("host", want)
	}
	w.unchanged(func() bag { return w.reply("bob", "pause") })
}

func TestARematchHasTheSamePeopleAndRulesAndAFreshDeal(t *testing.T) {
	w := mansion(t, "ann amy, bob, ", refutation(game.ManualAnswer), func(plan *table.Plan) { plan.Seats[1].Character = "Professor Plum" })
	result := w.reply("ann", w.solution()).last("host")
	before := w.truth()
	w.id = w.send(result.Reply("rematch")).onlyTo("host", "ann", "amy", "bob").last("ann").Game()
	after := w.truth()
	same := slices.EqualFunc(before.Players, after.Players, func(a, b game.Player) bool {
		return a.Seat == b.Seat && a.Character == b.Character && a.Control == b.Control
	})
	if !same || after.Over || after.Rules != before.Rules || after.SeedHash == before.SeedHash || after.SeedChosen {
		t.Errorf("the rematch is %+v", after)
	}
	w.send(result.Reply("rematch")).onlyTo("host").says("host", "has had its rematch, which is game "+w.id)
}

func TestAHostWhoPlaysGetsOneLetterForOneMail(t *testing.T) {
	w := mansion(t, "host, bob, cat")
	asSeat, asHost := w.hostsLetters()
	w.send(asSeat.Reply("extend 1d")).onlyTo("host")
	w.send(asHost.Reply("announce Hello")).onlyTo("host", "bob", "cat")
}
