package main

import (
	"strings"
	"testing"
)

func TestTheKeepersCommandsSteerAnInvitation(t *testing.T) {
	sh := foundLagoon(t)
	sh.call("league", "invite", "lagoon", "--by", "2d", "--at", "5d").prints("The game starts on")
	sh.call("league", "show", "lagoon").prints("First move:")
	sh.mails("amy", "The game starts on")
	sh.call("league", "extend", "lagoon", "1d").prints("Answers are due")
	sh.mails("amy", "more time")
	sh.call("league", "remind", "lagoon").prints()
	sh.mails("bob", "A reminder")
	sh.call("league", "announce", "lagoon", "Bring", "cake").prints()
	sh.mails("sue", "Bring cake")
	sh.call("league", "cancel", "lagoon").prints()
	sh.mails("cat", "has cancelled")
	sh.call("league", "close", "lagoon").prints()
	sh.call("league", "show", "lagoon", "--json").printsJSON(`{"status": "closed"}`)
	sh.call("league", "standings", "lagoon").prints("Foxes")
}

func TestLeagueSetChangesOnlyWhatIsGiven(t *testing.T) {
	sh := foundLagoon(t, "--link", "https://meet.example.org/old", "--turn-time", "5h", "--keeper", "kim@example.org")
	sh.call("league", "set", "lagoon", "--link", "https://meet.example.org/new", "--grace", "7h").prints()
	sh.call("league", "show", "lagoon", "--json").printsJSON(`{"variant": "showcase", "link": "https://meet.example.org/new",
		"teams": [{"character": "Doctor Jade"}, {}, {}]}`)
	sh.call("league", "set", "lagoon", "--variant", "mansion", "--keeper", "kay@example.org").prints()
	sh.call("league", "show", "lagoon", "--json").printsJSON(`{"variant": "mansion", "link": "https://meet.example.org/new",
		"keeper": "kay@example.org", "teams": [{"character": "Mr. Green"}, {}, {}]}`)
	sh.startLagoon()
	if briefing := strings.Join(strings.Fields(sh.serveOnce()["bob"]), " "); !strings.Contains(briefing, "5 hours") || !strings.Contains(briefing, "7 hours") {
		t.Errorf("the briefing is %s", briefing)
	}
}
