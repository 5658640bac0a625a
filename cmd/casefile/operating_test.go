package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestStatusAndOutboxShowWhatHasNotGone(t *testing.T) {
	sh := newHostShell(t)
	sh.call("outbox", "--json").printsJSON(`[]`)
	sh.call("status", "--json").printsJSON(`{"serving": false, "inbox_read": null, "games_playing": 0, "troubles": []}`)
	sh.call("game", "new", "--player", "nobody@example.org", "--player", "busy@example.org", "--bots", "1").prints()
	sh.call("status").prints("Daemon: not running", "Games: 1 playing", "Outbox: 3 queued")
	sh.serveOnce()
	sh.call("outbox").prints("failed  nobody@example.org", "5.1.1", "queued  busy@example.org")

	failed := printedAs[[]letterJSON](sh.call("outbox", "--json"))[0]
	sh.call("outbox", "retry", "999").refuses(1, "letter 999 is neither queued nor failed")
	sh.call("outbox", "retry", fmt.Sprint(failed.ID)).prints("Queued to go at once: 1")
	sh.call("outbox", "--json").printsJSON(`[{"state": "queued"}, {"state": "queued", "attempts": 1}]`)
	sh.call("outbox", "retry").prints("Queued to go at once: 2")
	sh.serveOnce()
	sh.call("outbox", "--json").printsJSON(`[{"state": "failed"}, {"state": "queued", "attempts": 2}]`)
}

func TestBackupRestoreAndForget(t *testing.T) {
	sh := newHostShell(t)
	backup := filepath.Join(t.TempDir(), "backup.db")
	sh.call("backup", backup).refuses(1, "no such file")
	id := sh.newGame()
	sh.call("backup", backup).prints()
	sh.call("backup", backup).refuses(1, "is there already")
	sh.call("forget", "Ann@example.org").prints("erased from: 0", "Still in running games: "+id)
	sh.call("game", "abort", id).prints()
	sh.call("forget", "ann@example.org").prints("erased from: 1")
	if shown := sh.call("game", "show", id).prints(); strings.Contains(shown, "ann@") {
		t.Errorf("Ann is still there:\n%s", shown)
	}
	sh.call("forget", "ann").refuses(2, "ann")
	sh.call("restore", backup).prints("Restored", ".before-", id+": aborted", "know the solution", "casefile game abort "+id, "forget ann@example.org")
	sh.call("game", "show", id).prints("playing", "ann@example.org")
}

func TestAHostWhoPlaysIsWarnedOfTheMailbox(t *testing.T) {
	sh := newHostShell(t)
	for args, want := range map[string]bool{
		"--player ann@example.org --host-plays": true,
		"--player host+me@example.org":          true,
		"--player ann@example.org":              false,
	} {
		got := sh.call(strings.Fields("game new --bots 2 " + args)...)
		if got.code != 0 || strings.Contains(got.stderr, "Sent folder") != want {
			t.Errorf("want a warning: %t; got %s", want, got)
		}
	}
}

func TestSimulatePrintsItsFigures(t *testing.T) {
	args := []string{"simulate", "--games", "4", "--players", "3", "--seed", "tests", "--json"}
	got := printedAs[simulationJSON](callCasefile(t, args...))
	if got.Games != 4 || got.WinRate != float64(got.Wins)/4 || got.Interval[0] > got.WinRate || got.Interval[1] < got.WinRate ||
		got.MeanTurns < 3 || got != printedAs[simulationJSON](callCasefile(t, args...)) {
		t.Errorf("got %+v", got)
	}
	callCasefile(t, "simulate", "--games", "0").refuses(2, "--games")
	callCasefile(t, "simulate", "--games", "1", "--players", "7").refuses(2, "--players")
}
