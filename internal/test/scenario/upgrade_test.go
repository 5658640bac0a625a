package scenario_test

import (
	"bytes"
	"database/sql"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/daemon"
	"casefile/internal/demo/scripted"
	"casefile/internal/league"
)

// openOfEveryKind was written by the release of format 2. The .tsv file beside it lists letters that it had sent: a label, the reader, the Reply-To and the game.
const openOfEveryKind = "testdata/format-2-open"

// answerKept replies to one of those letters, and makes its game the world's.
func (w *world) answerKept(label, words string) bag {
	w.t.Helper()
	for line := range strings.Lines(string(orPanic(os.ReadFile(openOfEveryKind + ".tsv")))) {
		if fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t"); fields[0] == label {
			if fields[3] != "" {
				w.id = fields[3]
			}
			return w.send(scripted.Reply{From: fields[1], To: fields[2], Subject: "Re: it", Body: words})
		}
	}
	w.t.Fatalf("no letter is labelled %q", label)
	return bag{}
}

func TestWhatWasOpenInFormat2GoesOn(t *testing.T) {
	for name, check := range map[string]func(w *world){
		"a hold becomes a proposal": func(w *world) {
			w.answerKept("unknown-address", "status")
			w.unchanged(func() bag { return w.wait(2 * time.Hour) })
			w.answerKept("hold", "yes")
			w.expectAt(1, "Lounge")
		},
		"an offer to pass chat on": func(w *world) {
			w.answerKept("offer", "to the table").says("h2", `says: "Lovely weather here today"`)
		},
		"an unknown address": func(w *world) { w.answerKept("unknown-address", "allow").says("h3b", "You are Mrs. White") },
		"the host's proposal": func(w *world) {
			w.answerKept("host-proposal", "yes")
			w.expectState(game.StatePaused)
		},
		"an accusation": func(w *world) {
			w.answerKept("accusation", "yes").says("a1", "Professor Plum with the Rope in the Hall")
		},
		"a change of address": func(w *world) {
			w.answerKept("move-old", "yes")
			w.answerKept("move-new", "yes").says("a2new", "has been changed")
		},
		"a name, a zone and an absence": func(w *world) {
			w.answerKept("away", "status").says("a3", "Gran", "CET")
			w.expectControl(3, game.StandIn)
		},
		"a spent letter spends no later turn": func(w *world) {
			w.answerKept("stale-turn", "end").proposes("p1", "plan end")
			w.expectPlan(1, "")
		},
		"plans": func(w *world) {
			w.answerKept("plan-letter", "suggest Plum, Rope")
			w.expectPlan(1, "suggest Professor Plum, Rope")
			w.answerKept("turn", "end")
			if truth := w.truth(); truth.Position(3) == "O25" || !truth.Player(4).Out {
				w.t.Errorf("seat 3 is at %s, and seat 4 is %+v", truth.Position(3), truth.Player(4))
			}
		},
		"a planned accusation is suspended": func(w *world) {
			w.answerKept("planned-accusation", "No!").asks("p4", "confirm")
			w.expectPlan(4, "")
		},
		"watchers": func(w *world) {
			w.answerKept("watcher", "status").says("w1", "Miss Scarlet").neverSays("w1", "You hold")
			w.answerKept("watcher-invited", "yes").says("w2", "You are watching")
		},
		"a team's shared token gives only its seat's orders": func(w *world) {
			w.answerKept("team", "status")
			w.unchanged(func() bag { return w.answerKept("team", "pause") })
			w.answerKept("team", "end")
			w.expectTurn(2)
		},
		"a host who plays": func(w *world) {
			w.answerKept("playing-host", "pause")
			w.expectState(game.StatePaused)
		},
		"somebody who has moved": func(w *world) {
			w.answerKept("moved", "status").says("t2new", "You are Colonel Mustard")
			w.answerKept("playing-host", "replace 3 t2@example.org").noneFor("t2")
		},
		"a replaced player": func(w *world) { w.answerKept("replaced", "status").onlyTo() },
		"a stop": func(w *world) {
			w.answerKept("stopped", "status").onlyTo()
			w.answerKept("stopped", "back").says("t4", "You are Mr. Green")
		},
		"a rematch":     func(w *world) { w.answerKept("rematch", "yes").says("r2", "Welcome, detective") },
		"a draft":       func(w *world) { w.answerKept("draft", "yes").asks("d2", "rsvp").asks("d3", "rsvp") },
		"an invitation": func(w *world) { w.answerKept("invitation", "yes").says("i2", "Welcome, detective") },
		"a starter's pause": func(w *world) {
			w.answerKept("starters-pause", "status")
			w.wait(8*day).asks("s1", "confirm").says("s1", "You have paused")
			w.reply("s1", "yes")
			w.expectState(game.StatePlaying)
		},
		"a digest": func(w *world) {
			w.answerKept("digest", "move Lounge")
			w.expectAt(1, "Lounge")
		},
		"a set start": func(w *world) {
			w.answerKept("set-start", "status").asks("n1", "nothing")
			w.wait(5*day).asks("n1", "turn")
		},
		"queued letters": func(w *world) { w.mail.asks("q2", "turn") },
		"a league's answers": func(w *world) {
			w.answerKept("league-invitation", "yes")
			w.answerKept("league-proposal", "yes")
			w.answerKept("league-offer", "yes")
			for _, team := range []int{1, 2, 4, 6} {
				w.expectRSVP(team, league.Yes)
			}
			w.expectRSVP(5, league.No)
		},
		"a league's unknown address": func(w *world) { w.answerKept("league-unknown-address", "allow").asks("dev2", "rsvp") },
		"a league's officers and timers": func(w *world) {
			w.answerKept("league-earlier-letter", "remind").asks("cat", "rsvp").noneFor("sue")
			w.answerKept("league-keeper", "announce Hello").says("ann", "Hello").noneFor("sue")
			w.wait(3*day).says("max", "did not answer")
			w.answerKept("league-stopped", "back").last("sue")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := keptWorld(t, openOfEveryKind+".sqlite")
			w.run()
			check(w)
		})
	}
}

func formatOf(t *testing.T, path string) (format int) {
	db := orPanic(sql.Open("sqlite3", "file:"+path+"?mode=ro"))
	defer db.Close()
	must(t, db.QueryRowContext(t.Context(), `PRAGMA user_version`).Scan(&format))
	return format
}

func TestAnUpgradeFirstKeepsACopyAndSaysWhere(t *testing.T) {
	t.Parallel()
	for format, path := range map[int]string{1: "testdata/format-1.sqlite", 2: "testdata/format-2.sqlite"} {
		w := keptWorld(t, path)
		w.restart()
		copies := orPanic(filepath.Glob(w.config.Database + ".format-*"))
		if len(copies) != 1 || !strings.Contains(w.logs.String(), copies[0]) {
			t.Fatalf("the copies are %v, and the log says:\n%s", copies, w.logs.String())
		}
		if mode := orPanic(os.Stat(copies[0])).Mode().Perm(); mode != 0o600 || formatOf(t, copies[0]) != format {
			t.Errorf("the copy has mode %v and format %d", mode, formatOf(t, copies[0]))
		}
	}
}

func TestNothingIsUpgradedUnderAnOlderDaemon(t *testing.T) {
	t.Parallel()
	c := config.Config{Database: filepath.Join(t.TempDir(), "casefile.db"), Zone: time.UTC}
	must(t, os.WriteFile(c.Database, orPanic(os.ReadFile("testdata/format-2.sqlite")), 0o600))
	older := orPanic(sql.Open("sqlite3", c.Database+"?_journal_mode=WAL"))
	defer older.Close()
	must(t, older.PingContext(t.Context()))
	served := orPanic(os.Create(c.Database + ".serve-lock")) // as every release holds it
	must(t, syscall.Flock(int(served.Fd()), syscall.LOCK_EX))
	before := orPanic(os.ReadFile(c.Database))

	open := func() (*daemon.Daemon, error) {
		return daemon.Open(t.Context(), c, keptAt, slog.New(slog.DiscardHandler))
	}
	if _, err := open(); err == nil || !strings.Contains(err.Error(), "restart the daemon") {
		t.Fatalf("got %v", err)
	}
	if copies := orPanic(filepath.Glob(c.Database + ".format-*")); copies != nil || formatOf(t, c.Database) != 2 ||
		!bytes.Equal(before, orPanic(os.ReadFile(c.Database))) {
		t.Fatalf("something has changed; the copies are %v", copies)
	}
	served.Close()
	if must(t, orPanic(open()).Close()); formatOf(t, c.Database) != 3 {
		t.Error("it is not upgraded once that daemon has stopped")
	}
}
