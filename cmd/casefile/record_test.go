package main

import (
	"fmt"
	"testing"
)

func TestRecordInEachFormat(t *testing.T) {
	sh := newHostShell(t)
	sh.call("record").prints("Nobody has finished")
	if got := sh.call("record", "--json").prints(); got != "[]" {
		t.Errorf("an empty record is %s", got)
	}
	id := sh.call("game", "new", "--player", `"=SUM(1,2)" <ann@example.org>`, "--player", "Bob <bob@example.org>", "--bots", "2").prints()
	file := printedAs[struct {
		CaseFile struct{ Suspect, Weapon, Room string } `json:"case_file"`
	}](sh.call("game", "show", id, "--secrets", "--json")).CaseFile
	sh.serveOnce()
	sh.reply("ann", fmt.Sprintf("accuse %s, %s, %s", file.Suspect, file.Weapon, file.Room))

	sh.call("record", "--json").printsJSON(`[
		{"name": "=SUM(1,2)", "address": "ann@example.org", "played": 1, "won": 1, "rating": 1668},
		{"name": "Bob", "address": "bob@example.org", "played": 1, "won": 0, "rating": 1444}]`)
	const want = "name,address,played,won,rating\n\"'=SUM(1,2)\",ann@example.org,1,1,1668\nBob,bob@example.org,1,0,1444"
	if got := sh.call("record", "--csv").prints(); got != want {
		t.Errorf("the CSV is\n%s\nwant\n%s", got, want)
	}
	sh.call("record").prints("RATING", "1668")
	sh.call("record", "--json", "--csv").refuses(wrongCall, "--json", "--csv")
}
