package scenario_test

import (
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/table"
)

func startedBy(seat game.Seat) func(*table.Plan) {
	return func(plan *table.Plan) { plan.Terms.Starter = seat }
}

func TestSkipEndsTheAwaitedTurnAsATimeoutWould(t *testing.T) {
	w := mansion(t, "ann, beth, cat")
	w.reply("host", "skip").onlyTo("ann", "beth", "cat", "host").asks("beth", "turn").
		says("ann", "not to wait any longer").neverSays("ann", "time ran out").says("cat", "The host skipped Miss Scarlet")
	w.unchanged(func() bag { return w.reply("host", "skip Ann") }).says("host", "we are waiting for Colonel Mustard")
	w.reply("host", "skip Beth")
	w.reply("cat", "end")
	w.reply("host", "Please skip Ann's turn.")
	w.expectControl(1, game.StandIn)
	w.expectTurn(2)
}

func TestSkipAnswersForAPolledSeat(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.toLounge()
	turn, shown := w.disprovable()
	w.reply("ann", turn).asks("bob", "refute")
	w.do(order.Order{Verb: order.Skip}).says("ann", "showed you", string(shown))
}

func TestSkipDropsAnAccusationThatWaitsForAYes(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	asked := w.reply("ann", strings.Replace(w.blunder(), "accuse", "final answer:", 1)).asks("ann", "confirm").last("ann")
	w.reply("host", "skip").neverSays("bob", "accused")
	w.expectTurn(2)
	w.unchanged(func() bag { return w.send(asked.Reply("yes")) })
}

func TestAStandInPlaysForAWhileAndTheSeatStaysTheirs(t *testing.T) {
	w := mansion(t, "ann, beth, cat")
	w.unchanged(func() bag { return w.reply("host", "let a bot play for Ann") }).says("host", "for how long")
	w.reply("host", "stand in 1 3d").says("ann", "The host asked a bot to stand in for you until").says("cat", "The host asked a bot to stand in for Miss Scarlet")
	w.expectControl(1, game.StandIn)
	w.reply("host", "pause")
	w.wait(72*time.Hour).says("ann", "came back")
	w.expectControl(1, game.Person)

	w.reply("host", "let a bot play for Beth until Monday")
	if until := w.record().Seat(2).AwayUntil; until.UTC().Weekday() != time.Monday {
		t.Errorf("the bot plays until %v", until)
	}
	w.reply("beth", "back")
	w.expectControl(2, game.Person)
}

func TestAStandInKeepsALaterAbsence(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("host", "pause")
	w.reply("cat", "away from "+w.now.AddDate(0, 0, 5).Format(time.DateOnly)+" for 3d")
	w.reply("host", "stand in 3 1d")
	w.wait(24 * time.Hour)
	w.expectControl(3, game.Person)
	w.wait(5 * 24 * time.Hour)
	w.expectControl(3, game.StandIn)
}

func TestARivalHurriesOnlyAPlayerWhoIsLate(t *testing.T) {
	for rival, seats := range map[string]string{"cat": "ann, bob, cat", "host": "ann, bob, host"} {
		t.Run(rival, func(t *testing.T) {
			w := mansion(t, seats, func(plan *table.Plan) { plan.Terms.Starter = map[string]game.Seat{"cat": 3}[rival] })
			refuses := func(words, why string) {
				t.Helper()
				w.unchanged(func() bag { return w.reply(rival, words) }).says(rival, why)
			}
			refuses("skip", "is not late")
			refuses("stand in 1 2d", "is not late")
			w.wait(24*time.Hour).says("ann", "A reminder")
			refuses("stand in 2 2d", "we are waiting for Miss Scarlet")
			refuses("stand in 3 2d", "your own seat")
			w.unchanged(func() bag { return w.reply("bob", "skip Ann") })
			w.reply(rival, "skip").says("bob", "skipped Miss Scarlet")
			refuses("skip", "is not late")
			w.wait(24 * time.Hour)
			w.reply(rival, "extend 2h")
			refuses("skip", "is not late")
			w.wait(2 * time.Hour)
			w.reply(rival, "stand in Bob 2d").says("ann", "asked a bot to stand in for Colonel Mustard")
			w.expectControl(2, game.StandIn)
		})
	}
}

func TestARivalMayHurryALiveGameAfterTenMinutes(t *testing.T) {
	w := mansion(t, "ann, bob, host", live)
	w.wait(9 * time.Minute)
	w.unchanged(func() bag { return w.reply("host", "skip") }).says("host", "is not late")
	w.wait(time.Minute).onlyTo()
	w.reply("host", "skip").noneFor("bob")
	w.expectTurn(2)
}

func TestARefusedSkipTellsNothingOfARivalsAccusation(t *testing.T) {
	for _, accusesAfter := range []time.Duration{20 * time.Hour, 25 * time.Hour} {
		t.Run(accusesAfter.String(), func(t *testing.T) {
			w := mansion(t, "ann, bob, cat", startedBy(3))
			w.wait(accusesAfter)
			w.reply("ann", strings.Replace(w.blunder(), "accuse", "final answer:", 1)).asks("ann", "confirm")
			if accusesAfter < 24*time.Hour {
				w.unchanged(func() bag { return w.reply("cat", "skip") }).says("cat", "is not late")
			}
			w.wait(26*time.Hour - accusesAfter)
			w.reply("cat", "skip").says("bob", "Mrs. White (Cat), who started the game, skipped")
			w.expectTurn(2)
		})
	}
}

func TestReinstatePutsBackASeatThatIsOut(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unchanged(func() bag { return w.reply("host", "reinstate 1") }).says("host", "still in the game")
	before := len(w.record().Play.Events())
	w.reply("ann", w.blunder())
	for _, event := range w.record().Play.Events()[before:] {
		if !event.Audience.Everyone {
			t.Fatalf("a wrong accuser is shown %+v, so what the table is told is untrue", event.Fact)
		}
	}
	w.reply("host", "reinstate Ann").onlyTo("ann", "bob", "cat", "host").says("ann", "put you back in the game").
		says("cat", "The host put Miss Scarlet (Ann) back in the game", "no hidden card")
	w.reply("bob", "end")
	w.reply("cat", "end").asks("ann", "turn")
	w.reply("ann", w.solution()).says("ann", "you solved it").neverSays("ann", "was wrong. The case")
	w.unchanged(func() bag { return w.reply("host", "reinstate 1") }).says("host", "the game is over")
}

func TestNoSeatIsReinstatedAfterTheEnd(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", w.blunder())
	w.reply("bob", w.solution())
	w.unchanged(func() bag { return w.reply("host", "reinstate 1") }).says("host", "the game is over")
}

func TestAHostNeverReinstatesTheirOwnSeat(t *testing.T) {
	w := mansion(t, "host, bob, cat, dev", startedBy(3))
	w.reply("host", w.blunder())
	w.reply("bob", w.blunder())
	w.unchanged(func() bag { return w.reply("host", "reinstate 1") }).says("host", "their own seat")
	w.unchanged(func() bag { return w.reply("cat", "reinstate 2") })
	if w.reply("host", "reinstate 2"); w.truth().Player(2).Out {
		t.Error("a rival was not put back")
	}
}

func TestAHostWhoPlaysUnderAnotherAddressReinstatesNobody(t *testing.T) {
	w := mansion(t, "ann, bob, cat", func(plan *table.Plan) { plan.Rules.HostPlays = true })
	w.reply("ann", w.blunder())
	w.unchanged(func() bag { return w.reply("host", "reinstate 1") }).says("host", "another address")
}

func TestDisqualifyByMailAsksFirstAndCanBeUndone(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unchanged(func() bag { return w.reply("host", "disqualify 2") }).onlyTo("host").asks("host", "confirm").says("host", "This puts Colonel Mustard (Bob) out")
	w.unchanged(func() bag { return w.reply("host", "no") })
	w.reply("host", "disqualify 2")
	w.reply("host", "yes").says("bob", "The host disqualified you")
	w.reply("host", "put Bob back in the game")
	if bob := w.truth().Player(2); bob.Out || bob.Disqualified {
		t.Errorf("seat 2 is %+v", bob)
	}
}

func TestTheHostsHandInEachLanguage(t *testing.T) {
	for code, words := range map[string]struct{ live, enter, skip, standIn, disqualify, reinstate, entered string }{
		"en": {"let's play live", "On behalf of Ann: I'll go to the Lounge", "Don't wait for Beth", "let a bot play for Cat until Monday", "disqualify 2\nyes", "give Beth another chance", "Entered by the host"},
		"es": {"juguemos en vivo", "Por Ann: voy al Salón", "salta a Beth", "que juegue un bot por Cat hasta el lunes", "descalificar 2\nsí", "readmite a Beth", "Lo anotó el anfitrión"},
		"fr": {"jouons en direct", "Pour Ann : je vais au Petit salon", "saute le tour de Beth", "laisse un robot jouer pour Cat jusqu'à lundi", "disqualifier 2\noui", "remets Beth en jeu", "Saisi par l’hôte"},
		"de": {"wir spielen live", "Für Ann: ich gehe in den Salon", "Beth überspringen", "lass bis Montag einen Bot für Cat spielen", "disqualifiziere 2\nja", "hol Beth wieder ins Spiel", "Von der Spielleitung eingetragen"},
	} {
		t.Run(code, func(t *testing.T) {
			w := mansion(t, "ann, beth, cat", func(plan *table.Plan) { plan.Terms.Language = code })
			w.reply("host", words.live)
			w.expectPace(table.Live)
			w.reply("host", words.enter).onlyTo()
			w.expectAt(1, "Lounge")
			w.reply("host", words.skip).says("beth", words.entered)
			w.expectTurn(3)
			w.reply("host", words.standIn)
			w.expectControl(3, game.StandIn)
			for line := range strings.Lines(words.disqualify) {
				w.reply("host", line)
			}
			wasOut := w.truth().Player(2).Out
			if w.reply("host", words.reinstate); !wasOut || w.truth().Player(2).Out {
				t.Errorf("seat 2 did not go out and come back:\n%s", w.mail.last("host").Text)
			}
		})
	}
}
