package main

import (
	"os"
	"slices"
	"strings"
	"testing"
)

const exampleTheme = "../../examples/observatory.toml"

func TestGameNewPrintsItsIDAndQueuesTheBriefings(t *testing.T) {
	sh := newHostShell(t)
	id := sh.call(threeSeats...).prints()
	sh.mails("bob", "case "+id+" is open", "You are Colonel Mustard", "shuffled at random")
	asJSON := printedAs[map[string]string](sh.call(append(threeSeats, "--json")...))
	if len(asJSON) != 1 || asJSON["id"] == id {
		t.Errorf("a second game is %v", asJSON)
	}
	sh.call("game", "show", asJSON["id"]).prints("playing")
}

func TestTheSameSeedGivesTheSameDealAndTheBriefingSaysSo(t *testing.T) {
	sh := newHostShell(t)
	deal := func(flags ...string) string {
		id := sh.call(slices.Concat(threeSeats, flags)...).prints()
		return strings.ReplaceAll(sh.call("game", "show", id, "--secrets").prints("Case file"), id, "")
	}
	if first := deal(); first == deal() {
		t.Error("two games with no seed have the same deal")
	}
	if tea := deal("--seed", "tea"); tea != deal("--seed", "tea") || tea == deal("--seed", "coffee") {
		t.Error("the deal does not follow the seed")
	}
	sh.mails("ann", "chosen by hand")
}

func TestSeatsAndCharactersGoInTheOrderGivenWithBotsLast(t *testing.T) {
	sh := newHostShell(t)
	id := sh.call("game", "new", "--bots", "2", "--player", `"Archer, Ann" <Ann@Example.org>, amy@example.org`,
		"--player", "bob@example.org", "--character", "plum", "--character", "Miss Scarlet").prints()
	sh.call("game", "show", id, "--json").printsJSON(`{"waiting": {"seat": 2, "for": "turn"}, "seats": [
		{"seat": 1, "character": "Professor Plum", "addresses": ["ann@example.org", "amy@example.org"], "bot": false},
		{"seat": 2, "character": "Miss Scarlet", "addresses": ["bob@example.org"], "bot": false},
		{"seat": 3, "character": "Colonel Mustard", "addresses": [], "bot": true},
		{"seat": 4, "character": "Mrs. White", "addresses": [], "bot": true}]}`)
}

func TestAGameKeepsItsOwnCopyOfATheme(t *testing.T) {
	text, err := os.ReadFile(exampleTheme)
	abortOn(t, err)
	sh, theme := newHostShell(t), scratchFile(t, "theme.toml", string(text))
	id := sh.newGame("--theme", theme, "--character", "Indigo")
	abortOn(t, os.Remove(theme))
	sh.call("game", "show", id, "--json").printsJSON(`{"variant": "mansion", "seats": [
		{"character": "Señora Añil"}, {"character": "Countess Vermilion"}, {"character": "Captain Ochre"}]}`)
	sh.mails("ann", "Brass Sextant", "Great Dome")
}

func TestTheNotebookFlagReachesTheLetters(t *testing.T) {
	sh := newHostShell(t)
	sh.newGame("--notebook", "odds")
	if sh.reply("ann", "notebook"); !strings.Contains(sh.latest["ann"].Text, "Revolver (33%)") {
		t.Errorf("the notebook has no odds:\n%s", sh.latest["ann"].Text)
	}
}

func TestTheRuleFlagsReachTheLetters(t *testing.T) {
	for _, c := range []struct{ flags, person, phrase string }{
		{"", "ann", "You have 24 hours for a turn, and 24 hours more"},
		{"--turn-time 3d --grace 90m", "ann", "You have 3 days for a turn, and 1 hour 30 minutes more"},
		{"", "ann", "When you must show a card, we ask you"},
		{"--refutation auto", "ann", "Your cards are shown for you"},
		{"--refutation manual", "ann", "We ask you each time"},
		{"--variant showcase", "ann", "We roll a die"},
		{"--variant showcase --dice 2", "ann", "We roll 2 dice"},
		{"", "host", "The case file holds"},
		{"--host-plays", "host", "show none of the hidden cards"},
	} {
		t.Run(c.flags, func(t *testing.T) {
			sh := newHostShell(t)
			sh.newGame(strings.Fields(c.flags)...)
			sh.mails(c.person, c.phrase)
		})
	}
}

func TestAHostWithASeatIsSentNoAuditCopy(t *testing.T) {
	sh := newHostShell(t)
	sh.newGame("--player", "Host@example.org")
	sh.call("serve", "--once").prints()
	var toHost int
	for _, mail := range sh.servers.Drain() {
		if mail.To == "host@example.org" {
			if toHost++; strings.Contains(string(mail.Raw), "X-Casefile-Audit") {
				t.Errorf("the host was sent:\n%s", mail.Raw)
			}
		}
	}
	if toHost != 2 {
		t.Errorf("the host got %d letters, want one for the seat and one for the role", toHost)
	}
}

func TestUpdatesAllMailsNewsAsItHappens(t *testing.T) {
	for updates, want := range map[string]bool{"digest": false, "all": true} {
		sh := newHostShell(t)
		sh.newGame("--updates", updates)
		sh.reply("ann", "move Lounge")
		if told := strings.Contains(sh.latest["cat"].Text, "Miss Scarlet (ann) moved"); told != want {
			t.Errorf("with --updates %s, the third seat has heard of the first move: %t", updates, told)
		}
	}
}

func TestAWrongGameSaysWhatToMendAndStartsNothing(t *testing.T) {
	sh := newHostShell(t)
	for flags, phrase := range map[string]string{
		"--bots 4":                             "3 to 6 seats, not 7",
		"--bots=-1":                            "3 to 6 seats",
		"--player dev":                         "write ann@example.org",
		"--player ANN@example.org":             "already plays in seat 1",
		"--player clue@example.org":            "casefile's own mailbox",
		"--character Watson":                   "Miss Scarlet, Colonel Mustard",
		"--character Plum --character plum":    "both want to be Professor Plum",
		"--character Plum,Green,White,Scarlet": "4 characters for 3 seats",
		"--variant castle":                     "mansion or showcase",
		"--dice 2":                             "has no dice",
		"--variant showcase --dice 3":          "1 or 2",
		"--variant showcase --dice 0":          "1 or 2",
		"--refutation never":                   `"ask","auto","manual"`,
		"--bot-level genius":                   `"notepad","deducer","master"`,
		"--turn-time soon":                     "90s, 36h or 3d",
		"--grace 0s":                           "above zero",
	} {
		sh.call(slices.Concat(threeSeats, strings.Fields(flags))...).refuses(wrongCall, phrase)
	}
	sh.call("game", "new", "--player", "ann@example.org").refuses(wrongCall, "not 1", "--bots")
	sh.call(append(threeSeats, "--theme", "absent.toml")...).refuses(failed, "absent.toml")
	sh.call(append(threeSeats, "--theme", exampleTheme, "--variant", "showcase")...).refuses(failed, "for the mansion variant")
	sh.call("game", "list", "--json").printsJSON(`[]`)
	if mail := sh.serveOnce(); len(mail) > 0 {
		t.Errorf("mail went out: %v", mail)
	}
}
