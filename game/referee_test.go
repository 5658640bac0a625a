package game

import (
	"errors"
	"testing"
)

func TestTimeoutEndsATurnWhereItStands(t *testing.T) {
	tb := inShowcase(t, at{1: "B8"})
	tb.plays(1, "roll")
	tb.TimeOut()
	tb.stands(1, "B8")
	tb.awaits(2, ForTurn)
	saw(t, tb.PublicView(), TimedOut{1, ForTurn})
}

func TestTimeoutAnswersAPoll(t *testing.T) {
	tb := besideHall(t, ManualAnswer)
	tb.plays(1, "move Hall; suggest Plum, Pipe")
	tb.TimeOut()
	tb.awaits(3, ForRefutation)
	tb.TimeOut()
	saw(t, tb.View(1), Shown{3, 1, "Lead Pipe"})
}

func TestUnconfirmedAccusationTimesOutInPrivate(t *testing.T) {
	tb := inMansion(t, AskHolder, nil)
	before := tb.PublicView()
	tb.TimeOutAccusation()
	tb.awaits(1, ForTurn)
	saw(t, tb.View(1), TimedOut{1, ForConfirmation})
	equal(t, "the public view", tb.PublicView(), before)
}

func TestStandInIsAnnouncedAndAnsweredForUntilThePersonIsBack(t *testing.T) {
	tb := besideHall(t, ManualAnswer)
	tb.HandOver(3, StandIn, Absence)
	tb.HandOver(4, StandIn, Absence)
	tb.HandOver(4, Person, Return)
	tb.plays(1, "move Hall; suggest Plum, Wrench")
	tb.HandOver(2, StandIn, Silence)
	tb.awaits(4, ForRefutation)
	saw(t, tb.PublicView(), HandedOver{3, StandIn, Absence}, HandedOver{4, StandIn, Absence},
		HandedOver{4, Person, Return}, HandedOver{2, StandIn, Silence})
}

func TestParkedGameTakesOnlyTalkUntilItResumes(t *testing.T) {
	tb := besideHall(t, AskHolder)
	must(t, tb.Pause(Unattended))
	equal(t, "state", tb.PublicView().State(), StatePaused)
	equal(t, "options", tb.View(1).Options(), nil)
	tb.refuses(1, "end", GamePaused)
	tb.Say(1, "anybody there")
	saw(t, tb.PublicView(), Said{1, "anybody there"})
	tb.TimeOut()
	must(t, tb.Resume())
	failsWith(t, tb.Resume(), "not paused")

	tb.plays(1, "move Hall; suggest Plum, Wrench")
	must(t, tb.Pause(Unattended))
	must(t, tb.Pause(ByHost))
	failsWith(t, tb.Pause(Unattended), "paused already")
	tb.SetAutoshow(4, true)
	tb.awaits(4, ForRefutation)
	must(t, tb.Resume())
	tb.awaits(2, ForTurn)
}

// turnsToNowhere ends turns until the game is going nowhere, and counts them.
func (tb table) turnsToNowhere() (turns int) {
	for ; !tb.PublicView().GoingNowhere() && turns < 100; turns++ {
		tb.TimeOut()
	}
	return turns
}

func TestTenRoundsWithoutASuggestionGoNowhere(t *testing.T) {
	tb := besideHall(t, AutoAnswer)
	equal(t, "turns from the start", tb.turnsToNowhere(), 40)
	tb.plays(1, "move Hall; suggest Plum, Wrench")
	equal(t, "turns from a suggestion", tb.turnsToNowhere(), 40)

	must(t, tb.Pause(Stalled))
	must(t, tb.Pause(ByHost))
	must(t, tb.Resume())
	equal(t, "turns from resuming", tb.turnsToNowhere(), 40)
}

func TestRoundsStayRoundsAsSeatsGoOut(t *testing.T) {
	tb := inMansion(t, AskHolder, nil)
	for range 6 * 4 {
		tb.TimeOut()
	}
	must(t, errors.Join(tb.Disqualify(3), tb.Disqualify(4)))
	equal(t, "turns in the last four rounds", tb.turnsToNowhere(), 4*2)
}

func TestHostsWordsReachTheThread(t *testing.T) {
	tb := inMansion(t, AskHolder, nil)
	tb.Announce("Welcome")
	tb.Extend("2 days")
	tb.Join(3, "Bob")
	saw(t, tb.PublicView(), Announced{"Welcome"})
	saw(t, tb.PublicView(), Extended{1, "2 days"})
	saw(t, tb.PublicView(), Joined{3, "Bob"})
}

func TestAbortRevealsAllAndEndsTheHostsPowers(t *testing.T) {
	tb := inMansion(t, AskHolder, nil)
	tb.HandOver(5, Bot, Exchange)
	must(t, tb.Abort())
	v := tb.PublicView()
	equal(t, "state", v.State(), StateAborted)
	equal(t, "case file", v.CaseFile, tb.trio("Plum, Rope, Library"))
	equal(t, "hands revealed", len(facts[Revealed](v)), 4)

	for _, err := range []error{tb.Abort(), tb.Pause(ByHost), tb.Resume(), tb.Disqualify(1)} {
		equal(t, "error", err, ErrOver)
	}
	tb.TimeOut()
	tb.HandOver(1, Bot, Departure)
	equal(t, "the view afterwards", tb.PublicView(), v)
}
