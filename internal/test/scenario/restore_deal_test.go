package scenario_test

import (
	"os"
	"testing"

	"casefile/internal/order"
	"casefile/mailer"
)

// These are about games that ended or began after the backup.

const isGone = ". It is gone, and only those who have written since will be told"

func (w *world) endTurns(count int) {
	w.t.Helper()
	for range count {
		w.reply(w.awaited(), "end")
	}
}

func TestARestoredGameWhoseSolutionIsKnownWaitsForTheHost(t *testing.T) {
	for name, restores := range map[string]int{"once": 1, "twice": 2} {
		t.Run(name, func(t *testing.T) {
			w := mansion(t, "ann, bob, cat")
			backup := w.backUp()
			w.endTurns(6)
			w.reply("ann", w.solution())
			for range restores {
				w.restore(backup)
			}
			told := w.run().onlyTo("ann", "bob", "cat", "host").says("host", "the game is paused", "To call it off").
				neverSays("host", "do not need to do anything")
			for _, person := range []string{"ann", "bob", "cat"} {
				told.says(person, "from before it ended", "the host will decide").asks(person, "nothing")
			}
			w.unchanged(func() bag { return w.reply("ann", w.solution()) }).says("ann", "paused")
			w.reply("host", "resume").asks("ann", "turn")
		})
	}
}

func TestARestoreDealsNoGameOnOldAnswers(t *testing.T) {
	for name, c := range map[string]struct {
		mishap  func(string) error
		stopper string
		told    []string
	}{
		"no stop":      {intact, "", []string{"ann", "bob", "cat"}},
		"guest's stop": {intact, "cat", []string{"ann", "bob"}},
		"lost":         {os.Remove, "cat", []string{"ann", "bob"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := lobbyWorld(t)
			w.inviteBobAndCat()
			backup := w.backUp()
			w.reply("bob", "yes")
			w.reply("cat", "yes")
			w.expectGames(1)
			if w.endTurns(6); c.stopper != "" {
				w.reply(c.stopper, "stop")
			}
			w.restore(backup, c.mishap)
			w.run().onlyTo(c.told...).says("bob", "that game is gone").asks("bob", "rsvp")
			w.expectGames(0)
			if w.reply("bob", "yes"); c.stopper == "" {
				w.reply("cat", "yes")
			}
			w.expectGames(1)
		})
	}
}

func TestAnInvitationWhoseAnswersAreLostIsSentAgainWithItsWholeTime(t *testing.T) {
	w := lobbyWorld(t)
	w.inviteBobAndCat()
	backup := w.backUp()
	w.reply("bob", "yes")
	w.reply("cat", "yes")
	read, err := w.Cursor(t.Context(), mailer.InboxFolder)
	must(t, err)
	w.now = w.now.Add(5 * day)
	w.restore(backup)
	_, err = w.sql().ExecContext(t.Context(), `INSERT OR REPLACE INTO cursors VALUES (?, ?, ?)`, w.Mailbox, read.Validity, read.UID)
	must(t, err) // as if move_to had moved the answers
	w.run().onlyTo("ann", "bob", "cat").says("bob", "back to a saved copy", "that game is gone").asks("bob", "rsvp")
	w.expectGames(0)
	w.reply("bob", "yes")
	w.reply("cat", "yes")
	w.expectGames(1)
}

func TestALeagueIsToldThatItsGameIsGone(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("kim", "invite by 3d")
	backup := w.backUp()
	w.accept("ann", "bob", "cat")
	w.reply("kim", "start")
	w.league()
	w.endTurns(6)
	w.reply("bob", "stop")
	w.restoreListing(backup, "game "+w.id+": started, with ann@example.org, amy@example.org; bob@example.org; cat@example.org"+isGone)
	told := w.run().onlyTo("kim", "max", "ann", "amy", "cat", "wes", "zoe") // the last two had been offered a place
	for person := range told.letters {
		told.says(person, "back to a saved copy")
	}
	told.says("ann", "that game is gone").says("kim", `"start"`)
}

func TestAHostIsToldThatARematchIsGone(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.do(order.Order{Verb: order.Abort})
	backup := w.backUp()
	w.reply("host", "rematch")
	w.expectGames(2)
	w.restoreListing(backup, "game "+w.id+": started, with ann@example.org; bob@example.org; cat@example.org"+isGone)
	w.run().onlyTo("host").says("host", `"rematch"`)
}
