package scenario_test

import (
	"testing"

	"casefile/game"
	"casefile/internal/demo/scripted"
)

// These are about a mail in one game or league that touches another.

func TestADigestsNewsIsNotAlsoSentAsALetter(t *testing.T) {
	w := mansion(t, "bob, ann, cat")
	first := w.mail.last("ann")
	w.start(game.Mansion, "dev, ann, eve")
	w.reply("ann", "updates all")
	w.send(first.Reply("stop"))
	w.send(first.Reply("back"))
	if letters := w.digest().letters["ann"]; len(letters) != 1 {
		t.Errorf("Ann got %d letters", len(letters))
	}
}

// invitationOf starts a league's game, and returns a league letter from before it.
func invitationOf(t *testing.T, person string) (*world, scripted.Letter) {
	w := lagoon(t, 3)
	w.reply("kim", "invite by 3d")
	w.accept("ann", "bob", "cat")
	invitation := w.mail.last(person)
	w.reply("kim", "start")
	return w, invitation
}

func TestAnUnauthenticatedMoveInReplyToALeagueGetsTheSeatsLetter(t *testing.T) {
	w, invitation := invitationOf(t, "ann")
	w.AuthServer = "mx.example.org"
	w.send(invitation.Reply("enter Outpost")).asks("ann", "turn").says("ann", "did not sign it")
}

func TestStopAndBackInReplyToALeagueAreRationed(t *testing.T) {
	w, invitation := invitationOf(t, "bob")
	for range 21 {
		w.send(invitation.Reply("stop"))
		w.send(invitation.Reply("back"))
	}
	if letters := w.send(invitation.Reply("stop")).letters["bob"]; letters != nil {
		t.Errorf("the 43rd was answered: %s", letters[0].Subject)
	}
}
