package main

import (
	"strings"
	"testing"
	"time"
)

// briefedGame is a game whose first letters have gone out.
func briefedGame(t *testing.T) (sh *hostShell, id string) {
	t.Helper()
	sh = newHostShell(t)
	id = sh.newGame()
	sh.serveOnce()
	return sh, id
}

func TestEachHostActionIsDoneAnnouncedAndMailed(t *testing.T) {
	for _, c := range []struct{ action, state, thread, person, letter string }{
		{"pause", `{"status": "paused"}`, "The host paused the game.", "ann", "The game is paused"},
		{"abort", `{"status": "aborted", "waiting": null, "winner": null}`, "The host called the game off.", "cat", "called it off"},
		{"extend 3d", `{"waiting": {"seat": 1}}`, "The host gave Miss Scarlet 3 days more.", "ann", "3 days more"},
		{"replace 2 Eve<eve@example.org>,fay@example.org", `{"seats": [{}, {"addresses": ["eve@example.org", "fay@example.org"], "bot": false}, {}]}`,
			"The host replaced the player of Colonel Mustard.", "fay", "Rope, Lead Pipe"},
		{"replace scarlet bot", `{"seats": [{"addresses": [], "bot": true}, {}, {}], "waiting": {"seat": 2}}`,
			"The host replaced the player of Miss Scarlet with a bot.", "bob", "Miss Scarlet (a bot) moved"},
		{"disqualify 1", `{"seats": [{"out": true}, {"out": false}, {"out": false}], "waiting": {"seat": 2, "for": "turn"}}`,
			"The host disqualified Miss Scarlet.", "bob", "It is your turn"},
		{"allow White cat@example.net", `{"seats": [{}, {}, {"addresses": ["cat@example.org", "cat@example.net"]}]}`,
			"Mrs. White has a new player", "cat", "Hall, Ballroom, Library, Study"},
		{"announce We break on Friday", `{"status": "playing"}`, `The host announces: "We break on Friday"`, "cat", "We break on Friday"},
	} {
		t.Run(c.action, func(t *testing.T) {
			sh, id := briefedGame(t)
			words := strings.Fields(c.action)
			sh.call(append([]string{"game", words[0], id}, words[1:]...)...).prints()
			sh.call("game", "show", id, "--json").printsJSON(c.state)
			sh.call("game", "log", id).prints(c.thread)
			sh.mails(c.person, c.letter)
		})
	}
}

func TestResumeAsksTheAwaitedSeatAgain(t *testing.T) {
	sh, id := briefedGame(t)
	sh.call("game", "pause", id).prints()
	sh.serveOnce()
	sh.call("game", "resume", id).prints()
	sh.call("game", "show", id, "--json").printsJSON(`{"status": "playing"}`)
	sh.mails("ann", "It is your turn", "The game is going on again.")
}

func TestExtendMovesTheDeadline(t *testing.T) {
	sh, id := briefedGame(t)
	due := func() time.Time { return printedAs[struct{ Due time.Time }](sh.call("game", "show", id, "--json")).Due }
	before := due()
	sh.call("game", "extend", id, "36h").prints()
	if moved := due().Sub(before); moved != 36*time.Hour {
		t.Errorf("the deadline moved by %v", moved)
	}
	sh.call("game", "show", id).prints("Due: ", " JST")
}

func TestResendWritesToThatSeatAlone(t *testing.T) {
	sh, id := briefedGame(t)
	sh.call("game", "resend", id, "1").prints()
	if mail := sh.serveOnce(); len(mail) != 1 || !hasEvery(mail["ann"], []string{"How to play", "It is your turn"}) {
		t.Errorf("the mail is %q", mail)
	}
}

func TestRematchPrintsANewGameWithTheSamePeopleAndRules(t *testing.T) {
	sh := newHostShell(t)
	first := sh.newGame("--variant", "showcase", "--refutation", "manual", "--character", "Jade")
	sh.call("game", "abort", first).prints()
	second := sh.call("game", "rematch", first).prints()
	sh.call("game", "show", second, "--json").printsJSON(`{"status": "playing", "variant": "showcase", "refutation": "manual", "seats": [
		{"character": "Doctor Jade", "addresses": ["ann@example.org"]}, {"addresses": ["bob@example.org"]}, {"addresses": ["cat@example.org"]}]}`)
	sh.call("game", "rematch", first).refuses(failed, "its rematch, which is game "+second)
	sh.call("game", "abort", second).prints()
	third := printedAs[map[string]string](sh.call("game", "rematch", second, "--json"))["id"]
	sh.call("game", "show", third).prints("playing")
}

func TestAnImpossibleActionSaysWhyAndChangesNothing(t *testing.T) {
	sh, id := briefedGame(t)
	for _, c := range []struct {
		call   string
		code   int
		phrase string
	}{
		{"show nosuch", failed, "`casefile game list` shows the ids"},
		{"log nosuch", failed, `no game "nosuch"`},
		{"pause nosuch", failed, `no game "nosuch"`},
		{"resume ID", failed, "not paused"},
		{"disqualify ID 4", wrongCall, "no seat 4"},
		{"resend ID Plum", wrongCall, "nobody plays Professor Plum"},
		{"resend ID Watson", wrongCall, "not one of the characters"},
		{"replace ID 2 eve", wrongCall, "not a mail address"},
		{"replace ID 2 cat@example.org", failed, "already plays in seat 3"},
		{"replace ID 2 host@example.org", failed, "has been sent this game's secrets"},
		{"allow ID 2 bot", wrongCall, "not a mail address"},
		{"allow ID 2 clue@example.org", failed, "own mailbox"},
		{"announce ID " + strings.Repeat("x", 1001), failed, "1 to 1000 characters"},
	} {
		sh.call(strings.Fields("game "+strings.Replace(c.call, "ID", id, 1))...).refuses(c.code, c.phrase)
	}
	sh.call("game", "log", id, "--secrets", "--json").printsJSON(`[]`)
	if mail := sh.serveOnce(); len(mail) > 0 {
		t.Errorf("mail went out: %v", mail)
	}

	sh.call("game", "abort", id).prints()
	for _, call := range []string{"pause ID", "abort ID", "extend ID 1d", "replace ID 1 bot", "disqualify ID 1", "allow ID 1 eve@example.org"} {
		sh.call(strings.Fields("game "+strings.Replace(call, "ID", id, 1))...).refuses(failed, "the game is over")
	}
}
