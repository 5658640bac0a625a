package scenario_test

import (
	"bytes"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/demo/scripted"
)

// These are about a plan standing only while it is its seat's last word.

func fresh(person, words string) scripted.Reply {
	return scripted.Reply{From: address(person), To: "casefile@example.org", Subject: "Oops", Body: words}
}

func TestAnyLaterMailSuspendsAPlannedAccusation(t *testing.T) {
	reply := func(words string) func(*world) []byte {
		return func(w *world) []byte { return w.mail.last("bob").Reply(words).Bytes() }
	}
	for name, c := range map[string]struct {
		mail   func(*world) []byte
		stands bool
	}{
		"no":                   {mail: reply("No!")},
		"undo in a fresh mail": {mail: func(*world) []byte { return fresh("bob", "undo").Bytes() }},
		"a refused move":       {mail: reply("passage")},
		"chat":                 {mail: reply(rain)},
		"nothing":              {mail: reply("")},
		"winmail.dat": {mail: func(w *world) []byte {
			return bytes.Replace(reply("undo")(w), []byte("text/plain; charset=utf-8"), []byte(`application/ms-tnef; name="winmail.dat"`), 1)
		}},
		"status":   {reply("status"), true},
		"notebook": {reply("notebook"), true},
		"a machine's mail": {func(w *world) []byte {
			return append([]byte("Auto-Submitted: auto-replied\r\n"), reply("I am away.")(w)...)
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			w := mansion(t, "ann, bob, cat", brisk)
			w.reply("bob", w.blunder())
			w.deliverRaw(c.mail(w))
			told := w.run()
			if w.reply("ann", "end"); w.truth().Player(2).Out != c.stands {
				t.Fatalf("Bob is out: %t", !c.stands)
			}
			if !c.stands {
				told.onlyTo("bob").proposes("bob", "plan "+w.blunder())
				w.send(told.last("bob").Reply("yes")).says("bob", "You are out")
			}
		})
	}
}

func TestAMoveThatIsTooFarSuspendsAPlannedAccusation(t *testing.T) {
	w := mansion(t, "ann, bob, cat", brisk)
	w.reply("bob", w.blunder())
	w.reply("bob", "move Conservatory").says("bob", w.blunder())
	if w.reply("ann", "end"); w.truth().Player(2).Out {
		t.Error("the accusation was made")
	}
}

func TestAnOlderPlanThatArrivesLateDoesNotReplaceANewer(t *testing.T) {
	w := mansion(t, "ann, bob, cat", brisk)
	letter := w.mail.last("cat")
	dated := func(words string, off time.Duration) bag {
		reply := letter.Reply(words)
		reply.Extra = "Date: " + w.now.Add(off).Format(time.RFC1123Z) + "\r\n"
		return w.send(reply)
	}
	w.wait(4 * time.Hour)
	dated("move Ballroom", 0)
	dated("move toward Kitchen", -3*time.Hour).proposes("cat", "plan move toward Kitchen")
	w.expectPlan(3, "move Ballroom")

	w.reply("cat", "no")
	dated("undo", 365*day) // which counts as now
	dated("move Ballroom", -time.Minute).asks("cat", "confirm")
	w.expectPlan(3, "")
	w.wait(time.Minute)
	dated("move toward Study", 0)
	w.expectPlan(3, "move toward Study")
}

func TestAPlanForARoomOutlastsASummonsToThatRoom(t *testing.T) {
	w := mansion(t, "ann, bob, cat", brisk, refutation(game.AutoAnswer))
	w.reply("ann", "move Lounge")
	w.endTurns(1)
	w.reply("cat", "move Ballroom")
	w.reply("ann", "passage; end")
	w.endTurns(2)
	w.reply("cat", "move Conservatory; suggest Green, Knife")
	w.expectPlan(3, "move Conservatory; suggest Mr. Green, Knife")
	w.reply("ann", "suggest White, Knife").says("cat", "summoned", "plan still stands")
	w.reply("cat", "status").says("cat", `Your plan is "suggest Mr. Green, Knife`)
	w.reply("bob", "end").says("cat", "You suggested Mr. Green with the Knife in the Conservatory")
}

func TestStatusSaysWhetherCardsAreReallyShownForTheSeat(t *testing.T) {
	w := mansion(t, "ann, bob, cat", refutation(game.AskHolder))
	w.reply("bob", "status").neverSays("bob", "shown for you")
	w.reply("bob", "autoshow on")
	w.reply("bob", "status").says("bob", "shown for you")
}

func TestARestorePlaysNoPlanThatWasUndoneAndTellsOfAMessageThatCameMeanwhile(t *testing.T) {
	w := mansion(t, "ann, bob, cat", brisk)
	w.reply("bob", w.blunder())
	backup := w.backUp()
	w.reply("bob", "undo")
	w.restore(backup)
	w.deliver(w.mail.last("cat").Reply("host: I cannot find my cards"))
	w.run().says("cat", `"host: I cannot find my cards"`, "not played").says("bob", `"undo"`).neverSays("host", "cannot find")
	if w.reply("ann", "end").asks("bob", "turn"); w.truth().Player(2).Out {
		t.Error("the plan was played")
	}
}
