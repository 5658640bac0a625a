package scenario_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/table"
)

func brisk(plan *table.Plan) {
	plan.Terms.Brisk, plan.Rules.Refutation = true, game.AutoAnswer
}

// expectPlan fails unless a seat's plan is this, in short form.
func (w *world) expectPlan(seat game.Seat, want string) {
	w.t.Helper()
	var got []string
	for _, o := range w.record().Seat(seat).Plan {
		got = append(got, o.String())
	}
	if strings.Join(got, "; ") != want {
		w.t.Fatalf("seat %d plans %q, want %q", seat, got, want)
	}
}

func (w *world) expectAt(seat game.Seat, place game.Place) {
	w.t.Helper()
	if got := w.truth().Position(seat); got != place {
		w.t.Fatalf("seat %d is at %s, want %s", seat, got, place)
	}
}

// undisprovable is a suggestion for seat 1 in the Conservatory that nobody else can answer.
func (w *world) undisprovable() string {
	w.t.Helper()
	truth := w.truth()
	if room := game.Card("Conservatory"); truth.CaseFile[game.Room] != room && !slices.Contains(truth.Player(1).Hand, room) {
		w.t.Fatal("in this deal another seat holds the Conservatory")
	}
	return "suggest " + string(truth.CaseFile[game.Suspect]) + ", " + string(truth.CaseFile[game.Weapon])
}

func TestAPlanSurvivesARestartAndIsPlayedOnceWhenItsTurnComes(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unsure("bob", "plan move Lounge").says("bob", "Your plan is").asks("bob", "nothing")
	w.unsure("cat", "plan move Kitchen").says("cat", "Why not")
	w.expectPlan(3, "")
	w.restart()
	w.reply("ann", "end").onlyTo("ann", "bob", "cat").says("bob", "We played your plan")
	w.expectAt(2, "Lounge")
	w.expectPlan(2, "")
	w.reply("cat", "end")
	w.reply("ann", "end").asks("bob", "turn")
}

func TestAPlanThatComesAfterItsTurnIsPlayedAtOnce(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	briefing := w.mail.last("bob")
	w.reply("ann", "end")
	w.send(briefing.Reply("plan move Lounge"))
	w.expectAt(2, "Lounge")
	w.expectTurn(3)
}

func TestANewPlanReplacesATeamMatesAndUndoDropsIt(t *testing.T) {
	w := mansion(t, "ann, bob bea, cat", brisk)
	w.reply("bob", "move Lounge")
	w.reply("bea", "end").onlyTo("bea", "bob").says("bob", "takes the place of your team's earlier plan")
	w.expectPlan(2, "end")
	w.reply("bob", "undo").onlyTo("bea", "bob").asks("bea", "plan")
	w.expectPlan(2, "")
}

func TestADoubledOrLateOrderNeverBecomesAPlan(t *testing.T) {
	for name, pace := range map[string]func(*table.Plan){"classic": func(*table.Plan) {}, "brisk": brisk} {
		t.Run(name, func(t *testing.T) {
			w := mansion(t, "ann, bob, cat", pace)
			turn := w.mail.last("ann")
			w.send(turn.Reply("end"))
			for _, words := range []string{"end", "move Lounge", "plan move Lounge"} {
				w.unchanged(func() bag { return w.send(turn.Reply(words)) }).onlyTo("ann")
				w.nothingFor(time.Hour)
				w.expectPlan(1, "")
			}
			w.mail.proposes("ann", "plan move Lounge")
			w.reply("ann", "yes")
			w.expectPlan(1, "move Lounge")
		})
	}
}

func TestAReplacedPlayersPlanIsDroppedAndAStandInPlaysTheSeats(t *testing.T) {
	w := mansion(t, "ann, bob, cat", brisk)
	w.reply("cat", "end")
	w.do(order.Order{Verb: order.Replace, Seat: 3, Text: "eve@example.org"}).asks("eve", "plan")
	w.expectPlan(3, "")
	start := w.truth().Position(2)
	w.reply("bob", "end")
	w.reply("bob", "away 3d")
	w.reply("ann", "end")
	w.expectAt(2, start)
	w.expectTurn(3)
}

func TestAPlanLapsesWhenItsPieceIsSummoned(t *testing.T) {
	w := mansion(t, "ann, bob, cat", brisk)
	w.toLounge()
	w.reply("cat", "end")
	older := w.mail.last("bob")
	w.reply("ann", "suggest White, Knife").says("cat", "We could not play your plan", "You have been summoned").asks("cat", "plan")
	w.expectPlan(3, "")
	w.expectAt(3, "Lounge")
	w.send(older.Reply("end")) // Bob was not summoned, so his letter still holds
	w.expectTurn(3)
}

func TestAPlanFromALetterThatASummonsHasOvertakenIsAGuess(t *testing.T) {
	w := mansion(t, "ann, bob, cat", brisk)
	w.toLounge()
	w.reply("ann", "suggest White, Knife").onlyTo("ann", "bob", "host")
	w.unsure("cat", "end").proposes("cat", "plan end")
	w.expectPlan(3, "")
}

func TestAnUndisprovedSuggestionEndsEveryPlanButAnAccusation(t *testing.T) {
	w := mansion(t, "ann, bob, cat", brisk, func(plan *table.Plan) { plan.Seed = "plans 0" })
	w.toLounge()
	w.reply("bob", w.blunder())
	w.reply("cat", "end")
	w.reply("ann", "passage; "+w.undisprovable()).says("cat", "Nobody could disprove a suggestion").asks("cat", "plan").asks("ann", "turn")
	w.expectPlan(2, w.blunder())
	w.expectPlan(3, "")
}

func TestAnEarlyOrderIsAPlanWhenBriskAndAProposalWhenClassic(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.mail.asks("bob", "nothing")
	w.unsure("bob", "move Lounge").proposes("bob", "plan move Lounge")
	w.reply("bob", "yes")
	w.expectPlan(2, "move Lounge")

	w.start(game.Mansion, "dan, eve, fay", brisk).asks("dan", "turn").asks("eve", "plan").says("eve", "Send your move early", "timezone", "away")
	w.reply("eve", "move Lounge")
	w.reply("fay", "end")
	w.reply("dan", "end").onlyTo("dan", "eve", "fay").asks("dan", "turn").asks("eve", "plan").says("eve", "Your next move", "Your notebook")
	w.expectAt(2, "Lounge")
}

func TestASuggestionThatMustWaitBecomesThePlanWhenBrisk(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unsure("ann", "move Lounge; suggest Plum, Rope").says("ann", "Why not", "plan")

	w.start(game.Mansion, "dan, eve, fay", brisk)
	w.reply("dan", "move Lounge; suggest Plum, Rope").asks("dan", "nothing").says("dan", "Your plan is")
	w.expectAt(1, "Lounge")
	w.reply("eve", "end")
	w.reply("fay", "end").says("dan", "We played your plan", "suggested Professor Plum")
}

func TestSecondThoughtsSuspendAPlannedAccusationAndLeaveOtherPlans(t *testing.T) {
	w := mansion(t, "ann, bob, cat", brisk)
	for _, words := range []string{unsureMove, "hang on, don't play that", "wait"} {
		w.reply("bob", w.blunder())
		w.expectPlan(2, w.blunder())
		w.unsure("bob", words).asks("bob", "confirm").says("bob", w.blunder())
		w.expectPlan(2, "")
	}
	w.reply("bob", "end")
	w.unsure("bob", unsureMove).proposes("bob", "plan move Lounge").says("bob", "we keep your earlier plan")
	w.expectPlan(2, "end")
	w.reply("bob", "yes")
	w.expectPlan(2, "move Lounge")
}

func TestALateChangeOfPlanIsNotTakenForTheRestOfTheOldOne(t *testing.T) {
	w := mansion(t, "ann, bob, cat", brisk)
	w.reply("ann", "end")
	w.reply("bob", "move Lounge")
	w.reply("cat", "end")
	inLounge := w.mail.last("bob")
	w.send(inLounge.Reply("passage"))
	w.reply("ann", "end").asks("bob", "turn")
	w.unchanged(func() bag { return w.send(inLounge.Reply("suggest Plum, Rope")) }).asks("bob", "confirm")
}
