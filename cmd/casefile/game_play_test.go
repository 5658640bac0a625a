package main

import "testing"

func TestGamePlayEntersATurnAndPrintsOnlyWhatIsPublic(t *testing.T) {
	sh := newHostShell(t)
	id := sh.newGame("--pace", "live")
	sh.serveOnce()
	sh.call("game", "show", id, "--json").printsJSON(`{"pace": "live", "refutation": "auto"}`)
	sh.call("game", "play", id, "2", "end").refuses(failed, "waiting for Miss Scarlet")
	sh.call("game", "play", id, "1", "move Kitchen").refuses(failed, "moves away")
	sh.call("game", "play", id, "1", "maybe the Lounge, or not").refuses(wrongCall)
	sh.call("game", "play", id, "1", "hello").refuses(wrongCall, "no order")
	sh.call("game", "play", id, "1", "resign").refuses(failed, "only the orders of its turn")
	sh.call("game", "play", id, "Scarlet", "move", "Lounge").prints("moved to the Lounge. (Entered by the host.)", "Waiting for: seat 2")
	sh.call("game", "play", id, "2", "end").prints()
	sh.call("game", "play", id, "3", "end").prints()
	if out := sh.call("game", "play", id, "1", "move Dining Room; suggest Plum, Rope").prints("disproved it"); hasEvery(out, []string{"showed"}) {
		t.Errorf("it printed\n%s", out)
	}
	sh.mails("ann", "showed you")
}

func TestTheHostsHandAtTheCommandLine(t *testing.T) {
	sh, id := briefedGame(t)
	sh.call("game", "skip", id).prints()
	sh.call("game", "stand-in", id, "3", "2d").prints()
	sh.call("game", "disqualify", id, "1").prints()
	sh.call("game", "reinstate", id, "1").prints()
	sh.call("game", "pace", id, "live").prints()
	sh.call("game", "show", id, "--json").printsJSON(`{"pace": "live", "waiting": {"seat": 2}, "seats": [{"out": false}, {}, {"bot": true, "addresses": ["cat@example.org"]}]}`)
	sh.call("game", "log", id).prints("skipped Miss Scarlet", "stand in for Mrs. White until", "put Miss Scarlet back")
}

func TestALiveGameKeepsTheRefutationThatWasChosen(t *testing.T) {
	sh := newHostShell(t)
	id := sh.newGame("--pace", "live", "--refutation", "ask")
	sh.call("game", "show", id, "--json").printsJSON(`{"pace": "live", "refutation": "ask"}`)
}

func TestALeaguePlaysLive(t *testing.T) {
	for _, c := range []struct{ made, set string }{{"live", ""}, {"brisk", "live"}} {
		sh := newHostShell(t)
		sh.call("league", "new", "lagoon", "--roster", scratchFile(t, "roster.csv", lagoonRoster), "--variant", "showcase", "--pace", c.made).prints()
		if c.set != "" {
			sh.call("league", "set", "lagoon", "--pace", c.set).prints()
		}
		sh.call("game", "show", sh.startLagoon(), "--json").printsJSON(`{"pace": "live", "refutation": "auto"}`)
	}
}
