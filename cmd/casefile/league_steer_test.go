package main

import (
	"strings"
	"testing"
	"time"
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

func TestADealtGameShowsItsStartAndCanBeMoved(t *testing.T) {
	sh := foundLagoon(t)
	day := time.Now().AddDate(0, 0, 10).Format(time.DateOnly)
	sh.call("league", "invite", "lagoon", "--by", "2d", "--at", "5d").prints()
	for _, person := range []string{"ann", "bob", "cat"} {
		sh.reply(person, "yes")
	}
	id := strings.TrimSpace(sh.call("league", "start", "lagoon").prints())
	sh.call("league", "reschedule", "lagoon", day, "18:00").prints("The game starts on", "18:00 JST")
	sh.mails("amy", "new start", "18:00 JST")
	sh.call("game", "show", id).prints("Starts: ", "18:00 JST")
	sh.call("game", "list").prints("its start, " + day + " 18:00")
	shown := printedAs[struct {
		StartAt time.Time `json:"start_at"`
	}](sh.call("game", "show", id, "--json"))
	if got := shown.StartAt.UTC().Format(time.DateTime); got != day+" 09:00:00" {
		t.Errorf("start_at is %s", got)
	}
	sh.call("league", "set", "lagoon", "--link", "https://meet.example.org/new").prints()
	sh.mails("bob", "https://meet.example.org/new")
	sh.call("league", "remind", "lagoon").prints("reminded of the start")
	sh.mails("cat", "A reminder")
}
