package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// dealtGame is hostShell.newGame's game, in the shape that scripts rely on.
const dealtGame = `{"id": %q, "variant": "mansion", "status": "playing", "turn": 1,
 "seats": [
  {"seat": 1, "character": "Miss Scarlet", "addresses": ["ann@example.org"], "bot": false, "out": false,
   "hand": ["Mr. Green", "Knife", "Candlestick", "Wrench", "Kitchen", "Billiard Room"]},
  {"seat": 2, "character": "Colonel Mustard", "addresses": ["bob@example.org"], "bot": false, "out": false,
   "hand": ["Colonel Mustard", "Mrs. Peacock", "Rope", "Lead Pipe", "Lounge", "Dining Room"]},
  {"seat": 3, "character": "Mrs. White", "addresses": ["cat@example.org"], "bot": false, "out": false,
   "hand": ["Mrs. White", "Professor Plum", "Hall", "Ballroom", "Library", "Study"]}],
 "positions": {"Miss Scarlet": "Q1", "Colonel Mustard": "X8", "Mrs. White": "O25",
  "Mr. Green": "J25", "Mrs. Peacock": "A19", "Professor Plum": "A6"},
 "waiting": {"seat": 1, "for": "turn"}, "last_roll": null, "winner": null,
 "case_file": {"suspect": "Miss Scarlet", "weapon": "Revolver", "room": "Conservatory"}}`

func TestGameShowHasTheDocumentedJSON(t *testing.T) {
	sh := newHostShell(t)
	id := sh.newGame()
	sh.call("game", "show", id, "--secrets", "--json").printsJSON(fmt.Sprintf(dealtGame, id))
	sh.call("game", "show", strings.ToUpper(id), "--secrets").
		prints("Case file: Miss Scarlet, Revolver, Conservatory", "Waiting for: seat 1 (turn)", "Rope, Lead Pipe, Lounge")
}

// toFirstPoll plays until Bob is asked about a suggestion in which he holds two cards.
func (s *hostShell) toFirstPoll() {
	s.t.Helper()
	s.reply("ann", "move Lounge")
	s.reply("bob", "end")
	s.reply("cat", "end")
	s.reply("ann", "suggest Peacock, Knife")
}

func TestGameShowFollowsAGameToItsEnd(t *testing.T) {
	sh := newHostShell(t)
	id := sh.newGame()
	expect := func(want string) {
		t.Helper()
		sh.call("game", "show", id, "--secrets", "--json").printsJSON(want)
	}
	sh.toFirstPoll()
	expect(`{"turn": 4, "waiting": {"seat": 2, "for": "refute"}, "positions": {"Miss Scarlet": "Lounge", "Mrs. Peacock": "Lounge"}}`)
	sh.reply("bob", "show Peacock")
	sh.reply("bob", "accuse Green, Knife, Hall")
	expect(`{"turn": 6, "seats": [{"out": false}, {"out": true}, {"out": false}], "winner": null}`)
	sh.reply("cat", "accuse Scarlet, Revolver, Consrvatory")
	expect(`{"waiting": {"seat": 3, "for": "confirm"}}`)
	sh.reply("cat", "yes")

	sh.call("game", "show", id, "--json").printsJSON(`{"status": "finished", "waiting": null, "winner": 3,
		"case_file": {"suspect": "Miss Scarlet", "weapon": "Revolver", "room": "Conservatory"}}`)
	sh.call("game", "show", id).prints("Winner: seat 3", "Colonel Mustard (out)", "Rope, Lead Pipe")
}

func TestARunningGamesSecretsNeedTheFlag(t *testing.T) {
	sh := newHostShell(t)
	id := sh.newGame()
	sh.toFirstPoll()
	sh.reply("bob", "show Peacock")
	sh.call("game", "log", id, "--secrets").prints("Colonel Mustard showed the Mrs. Peacock card.")
	for _, state := range []string{"playing", "paused"} {
		if state == "paused" {
			sh.call("game", "pause", id).prints()
		}
		for _, call := range []string{"show ID", "show ID --json", "log ID", "log ID --json", "list", "list --json"} {
			printed := sh.call(strings.Fields("game " + strings.Replace(call, "ID", id, 1))...).prints()
			for _, secret := range []string{`"hand"`, "case_file", "Case file", "showed", "Revolver", "Conservatory", "Rope", "Wrench", "Study"} {
				if strings.Contains(printed, secret) {
					t.Errorf("`game %s` on a game that is %s has %q:\n%s", call, state, secret, printed)
				}
			}
		}
	}
}

func TestGameShowGivesAShowcaseGameTheSameKeysAndItsRoll(t *testing.T) {
	sh := newHostShell(t)
	id := sh.newGame("--variant", "showcase", "--dice", "2")
	sh.call("game", "show", id, "--json").printsJSON(`{"variant": "showcase", "last_roll": null, "positions": {"Admiral Azure": "Hotel",
		"Baroness Coral": "Hotel", "Chef Saffron": "Hotel", "Doctor Jade": "Hotel", "Maestro Onyx": "Hotel", "Ranger Russet": "Hotel"}}`)
	sh.reply("ann", "enter Outpost")
	var first, second int
	_, roll, _ := strings.Cut(sh.call("game", "log", id).prints(), "rolled ")
	_, err := fmt.Sscanf(roll, "%d+%d.", &first, &second)
	abortOn(t, err)
	sh.call("game", "show", id, "--json").printsJSON(fmt.Sprintf(`{"last_roll": %d}`, first+second))
	if file := printedAs[struct {
		CaseFile map[string]string `json:"case_file"`
	}](sh.call("game", "show", id, "--json", "--secrets")).CaseFile; file["suspect"] == "" || file["weapon"] == "" || file["room"] == "" {
		t.Errorf("the case file is %v", file)
	}
}

func TestGameLogIsTheThreadALineAtATime(t *testing.T) {
	sh := newHostShell(t)
	id := sh.newGame()
	sh.call("game", "log", id, "--json").printsJSON(`[]`)
	sh.reply("ann", "move Lounge")
	sh.reply("cat", "say Good luck, all")
	want := []string{"Turn 1: Miss Scarlet moved to the Lounge.", `Mrs. White says: "Good luck, all"`}
	lines, listed := strings.Split(sh.call("game", "log", id).prints(), "\n"), printedAs[[]string](sh.call("game", "log", id, "--json"))
	if !slices.Equal(lines, want) || !slices.Equal(listed, want) {
		t.Errorf("the log is %q, and as JSON %q; want %q", lines, listed, want)
	}
}

func TestGameListHasEveryGame(t *testing.T) {
	sh := newHostShell(t)
	running, aborted := sh.newGame("--bots", "1"), sh.newGame("--variant", "showcase")
	sh.call("game", "abort", aborted).prints()
	sh.call("game", "list").prints(running+"  mansion   playing", aborted+"  showcase  aborted")
	sh.call("game", "list", "--json").printsJSON(fmt.Sprintf(`[
		{"id": %q, "variant": "mansion", "status": "playing", "turn": 1, "players": 4, "waiting": {"seat": 1, "for": "turn"}},
		{"id": %q, "variant": "showcase", "status": "aborted", "turn": 1, "players": 3, "waiting": null}]`, running, aborted))
}
