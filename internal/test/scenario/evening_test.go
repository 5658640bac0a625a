package scenario_test

import (
	"testing"
	"time"

	"casefile/internal/league"
)

func liveLeague(plan *league.Plan) { live(&plan.Games) }

func TestALiveMoveThatCrossesAnotherDoesNotSpendTheNextTurn(t *testing.T) {
	w := mansion(t, "ann amy, , ", live)
	ann, amy := w.mail.last("ann"), w.mail.last("amy")
	w.send(ann.Reply("end"))
	w.unchanged(func() bag { return w.send(amy.Reply("end")) }).onlyTo("amy")
	w.reply("host", "for 1 end")
	w.unchanged(func() bag { return w.send(ann.Reply("end")) }).onlyTo("ann")
	w.wait(3 * time.Minute)
	w.send(amy.Reply("move Lounge"))
	w.expectAt(1, "Lounge")
}

func TestAStartThatPassesInAPauseIsToldWhenPlayResumes(t *testing.T) {
	w := dealt(t, "2d at 5d", liveLeague)
	w.reply("kim", "pause")
	w.wait(6 * day).onlyTo()
	w.reply("kim", "resume").says("ann", "Play has begun").says("fay", "Play has begun").says("sue", "Play has begun")
}

func TestTheStandingsLeaveOutAnAccusationThatTheHostSetAside(t *testing.T) {
	w := dealt(t, "2d", liveLeague)
	w.reply("kim", "for 1 "+w.blunder())
	w.reply("kim", "for Foxes "+w.blunder())
	w.reply("kim", "reinstate Owls")
	w.reply("kim", "for 3 "+w.solution())
	wrong := map[string]int{}
	for _, standing := range w.league().Standings() {
		wrong[standing.Team] = standing.WrongAccusations
	}
	if wrong["Owls"] != 0 || wrong["Foxes"] != 1 {
		t.Errorf("the wrong accusations are %v", wrong)
	}
}
