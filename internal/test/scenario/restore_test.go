package scenario_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/daemon"
	"casefile/internal/league"
	"casefile/internal/order"
	"casefile/internal/store"
	"casefile/mailer"
)

func (w *world) backUp() string {
	w.t.Helper()
	backup := filepath.Join(w.t.TempDir(), "backup.db")
	must(w.t, store.Copy(w.t.Context(), w.config.Database, backup))
	return backup
}

// restore puts a backup in place, after any mishap to the database, and returns the one that it replaces.
func (w *world) restore(backup string, mishaps ...func(database string) error) string {
	w.t.Helper()
	must(w.t, w.Close())
	for _, mishap := range mishaps {
		must(w.t, mishap(w.config.Database))
	}
	w.now = w.now.Add(time.Hour)
	old, err := daemon.Restore(w.t.Context(), backup, w.config.Database, w.now)
	must(w.t, err)
	w.open()
	return old
}

func intact(string) error           { return nil }
func damaged(database string) error { return os.WriteFile(database, []byte("not a database"), 0o600) }

func TestAfterARestoreEachGetsOneTrueLetterAndAStopHolds(t *testing.T) {
	for name, c := range map[string]struct {
		mishap func(string) error
		moved  bool
		stop   []string
	}{
		"readable":    {intact, false, []string{"stop"}},
		"lost":        {os.Remove, false, []string{"stop"}},
		"damaged":     {damaged, false, []string{"stop"}},
		"unsure stop": {os.Remove, false, []string{"Could you please stop these mails?", "yes"}},
		"mail moved":  {intact, true, []string{"stop"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.start(game.Mansion, "ann, bob, cat")
			backup := w.backUp()
			w.reply("ann", "say Good luck")
			for range 21 {
				w.reply(w.awaited(), "end")
			}
			undoneLetter := w.mail.last("bob")
			for _, words := range c.stop {
				w.reply("cat", words)
			}
			farewell := w.mail.says("cat", "our last mail").last("cat")

			read, err := w.Cursor(t.Context(), mailer.InboxFolder)
			must(t, err)
			if w.restore(backup, c.mishap); c.moved { // these servers cannot move mail, so it is skipped instead
				_, err := w.sql().ExecContext(t.Context(), `INSERT OR REPLACE INTO cursors VALUES (?, ?, ?)`, w.Mailbox, read.Validity, read.UID)
				must(t, err)
			}
			w.digest().onlyTo()
			told := w.run()
			told.onlyTo("ann", "bob", "host")
			for person := range told.letters {
				told.says(person, "back to a saved copy", "How things stand").neverSays(person, "not a reply")
			}
			if told.asks("ann", "turn"); w.truth().Turn.Number != 1 {
				t.Errorf("it is turn %d, so an order was played again", w.truth().Turn.Number)
			}
			if !c.moved {
				told.says("ann", `"say Good luck"`, `"end"`)
			}
			w.reply("ann", "log").neverSays("ann", "Good luck")
			if !w.person("cat").HasStopped {
				t.Error("Cat's stop was undone")
			}
			w.restart()
			w.run().onlyTo()

			w.unchanged(func() bag { return w.send(undoneLetter.Reply("end")) }).onlyTo("bob").
				says("bob", "the letter that you answered is not in it").neverSays("bob", "not a reply")
			w.reply(w.awaited(), "end")
			w.send(farewell.Reply("back")).neverSays("cat", "our last mail").last("cat")
		})
	}
}

func TestAStopIsNotMovedAndSoOutlivesALostDatabase(t *testing.T) {
	for name, stop := range map[string][]string{"sure": {"stop"}, "unsure": {"Could you please stop these mails?", "yes"}} {
		t.Run(name, func(t *testing.T) {
			w := mansion(t, "ann, cat, bob")
			backup := w.backUp()
			var inbox [][]byte
			arrive := func(person, words string) { // as if move_to took all that it is offered
				raw := w.mail.last(person).Reply(words).Bytes()
				moved, err := w.Handle(t.Context(), mailer.Delivery{Folder: mailer.InboxFolder, UID: 1, Raw: raw, Arrived: time.Now()})
				if must(t, err); moved == nil {
					inbox = append(inbox, raw)
				}
				w.run()
			}
			arrive("ann", "end")
			arrive("cat", "end")
			for _, words := range stop {
				arrive("cat", words)
			}
			if len(inbox) != len(stop) {
				t.Fatalf("%d mails are left in the inbox, want %d", len(inbox), len(stop))
			}
			w.restore(backup, os.Remove)
			for _, raw := range inbox {
				w.deliverRaw(raw)
			}
			w.run().onlyTo("ann", "bob", "host")
		})
	}
}

func TestAfterARestoreAGuestIsAskedAgainAndToldWhatWasLost(t *testing.T) {
	w := lobbyWorld(t)
	w.inviteBobAndCat()
	backup := w.backUp()
	w.reply("bob", "Yes please")
	w.restore(backup)
	w.run().onlyTo("ann", "bob", "cat").says("bob", `"Yes please"`).asks("bob", "rsvp")
	w.reply("bob", "yes")
	w.reply("cat", "yes")
	w.expectGames(1)
	w.expectPlayers("ann,bob,cat")
}

func TestAfterARestoreALostDraftsStarterIsToldAndAGuestsStopHolds(t *testing.T) {
	w := lobbyWorld(t)
	backup := w.backUp()
	w.inviteBobAndCat()
	w.reply("cat", "stop")
	w.restore(backup, os.Remove)
	w.run().onlyTo("ann").says("ann", "saved copy", `"yes"`)
	w.askForGame("ann", "invite bob@example.org, cat@example.org")
	w.reply("ann", "yes").onlyTo("ann", "bob")
}

func TestAfterARestoreAChangeOfAddressIsUndoneAndItsOwnerTold(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	backup := w.backUp()
	w.move("ann", annsNew)
	w.restore(backup)
	w.run().says("ann", "address "+annsNew).asks("ann", "turn").neverSays(annsNew, "Knife")
	w.move("ann", annsNew).asks(annsNew, "turn")
}

func TestLettersThatWaitedInABackupAreNotSentToSomebodyWhoHasStoppedSince(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	var err error
	w.id, err = w.NewGame(t.Context(), planFor(t, game.Mansion, "ann, bob, cat"))
	must(t, err)
	backup := w.backUp()
	w.run()
	w.reply("cat", "stop")
	w.restore(backup, os.Remove)
	w.run().onlyTo("ann", "bob", "host").says("bob", "back to a saved copy", "Welcome, detective")
}

func TestARestoreGivesAnOldQuestionItsWholeTime(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	backup := w.backUp()
	w.now = w.now.Add(30 * day)
	w.restore(backup)
	w.unchanged(w.run).onlyTo("ann", "bob", "cat", "host").neverSays("ann", "A reminder")
	if clock := w.record().Clock; !clock.Due.Equal(w.now.Add(w.record().Terms.TurnTime)) {
		t.Errorf("at %v the clock is %+v", w.now, clock)
	}
}

func TestAMadeUpTokenStopsNobodyLongAfterARestore(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	backup := w.backUp()
	w.restore(backup)
	w.run()
	w.do(order.Order{Verb: order.Pause})
	w.wait(30 * day)
	forged := bare(w.mail.last("bob").Reply("stop"))
	forged.Subject = "Re: [bcdfghjkmnpqrstvwx]"
	w.unchanged(func() bag { return w.send(forged) }).onlyTo("bob").says("bob", "not a reply to one of our letters")
}

func TestARestoredLeagueTellsItsInvitedTeamsOnce(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("kim", "invite by 3d")
	backup := w.backUp()
	w.accept("ann", "bob")
	w.reply("sue", "stop")
	w.restore(backup, os.Remove)
	w.run().onlyTo("kim", "max", "ann", "amy", "bob", "cat", "wes", "zoe").asks("ann", "rsvp").says("cat", "back to a saved copy").asks("cat", "rsvp")
	if reply := w.league().Teams[0].Entry.Reply; reply != league.Awaited {
		t.Errorf("the Owls have answered %q", reply)
	}
}

func TestAfterARestoreAStopFromANewAddressHoldsForTheOld(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	backup := w.backUp()
	w.endTurns(6)
	w.move("cat", "cat@new.example")
	w.reply("cat@new.example", "stop")
	w.now = w.now.Add(10 * day)
	w.restore(backup)
	w.run().onlyTo("ann", "bob", "host")
	if !w.person("cat").HasStopped {
		t.Error("Cat's stop was undone")
	}
}

func TestAfterARestoreAReplacementsStopIsNotThePlayers(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	backup := w.backUp()
	w.do(order.Order{Verb: order.Replace, Seat: 3, Text: "dan@example.org"})
	w.reply("dan", "stop")
	w.restore(backup)
	w.run().onlyTo("ann", "bob", "cat", "host")
}
