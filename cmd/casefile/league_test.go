package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// lagoonRoster has no team 1 or 3, and a team named like a spreadsheet's formula.
const lagoonRoster = `team,team_name,name,email,character,role
2,"=SUM(1,2)",Ann,ann@example.org,Jade,player
2,"=SUM(1,2)",Amy,amy@example.org,,
4,Foxes,Bob,bob@example.org,,player
5,,Cat,cat@example.org,,player
Otters,,Wes,wes@example.org,,waiting
,,Sue,sue@example.org,,subscriber
`

func foundLagoon(t *testing.T, flags ...string) *hostShell {
	t.Helper()
	sh := newHostShell(t)
	roster := scratchFile(t, "roster.csv", lagoonRoster)
	sh.call(append([]string{"league", "new", "lagoon", "--roster", roster, "--variant", "showcase"}, flags...)...).prints()
	return sh
}

// startLagoon starts a game with the three teams of record.
func (s *hostShell) startLagoon() (id string) {
	s.t.Helper()
	s.call("league", "invite", "lagoon", "--by", "3d").prints()
	for _, person := range []string{"ann", "bob", "cat"} {
		s.reply(person, "yes")
	}
	return s.call("league", "start", "lagoon").prints()
}

func TestLeagueNewReadsTheRosterAndWritesToItsOfficers(t *testing.T) {
	sh := foundLagoon(t, "--keeper", "kim@example.org", "--manager", "max@example.org")
	sh.call("league", "show", "LAGOON", "--json").printsJSON(`{"name": "lagoon", "variant": "showcase", "game": null,
		"keeper": "kim@example.org", "manager": "max@example.org",
		"teams": [{"number": 2, "character": "Doctor Jade", "addresses": ["ann@example.org", "amy@example.org"]},
			{"number": 4, "name": "Foxes"}, {"number": 5, "name": "Team 5"}],
		"waiting": [{"name": "Otters", "addresses": ["wes@example.org"]}], "subscribers": ["sue@example.org"]}`)
	sh.call("league", "show", "lagoon").prints("Keeper: kim@example.org", "Foxes", "waiting  Otters")
	sh.call("league", "list").prints("lagoon")
	mail := sh.serveOnce()
	if !strings.Contains(mail["kim"], "invite by TIME") || !strings.Contains(mail["max"], "drop TEAM") {
		t.Errorf("the mail is %q", mail)
	}
}

func TestTheExampleRosterMakesALeagueThatTheHostKeeps(t *testing.T) {
	sh := newHostShell(t)
	sh.call("league", "new", "owls", "--roster", "../../examples/roster.csv", "--theme", exampleTheme).prints()
	sh.call("league", "show", "owls", "--json").printsJSON(`{"keeper": "host@example.org", "manager": "host@example.org",
		"teams": [{"name": "Night Owls"}, {}, {}, {}, {}, {"name": "Loose Ends"}]}`)
}

func TestLeagueInviteReadsATimeInTheConfigsZone(t *testing.T) {
	sh := foundLagoon(t, "--fill-time", "6h", "--link", "https://meet.example.org/lagoon")
	day := time.Now().AddDate(0, 0, 10).Format(time.DateOnly)
	sh.call("league", "invite", "lagoon", "--by", day+" 18:00").prints()
	round := printedAs[struct {
		AnswerBy time.Time `json:"answer_by"`
		StartBy  time.Time `json:"start_by"`
	}](sh.call("league", "show", "lagoon", "--json"))
	if round.AnswerBy.UTC().Format(time.DateTime) != day+" 09:00:00" || round.StartBy.Sub(round.AnswerBy) != 6*time.Hour {
		t.Errorf("the round is %+v", round)
	}
	sh.mails("amy", "invited to game 1", "18:00 JST", "https://meet.example.org/lagoon")
}

func TestLeagueStartSeatsTeamsByNumberUnderTheLeaguesRules(t *testing.T) {
	sh := foundLagoon(t, "--refutation", "manual", "--dice", "2")
	id := sh.startLagoon()
	sh.call("league", "show", "lagoon", "--json").printsJSON(fmt.Sprintf(`{"game": %q, "status": "playing"}`, id))
	sh.call("game", "show", id, "--json").printsJSON(`{"league": "lagoon", "refutation": "manual", "waiting": {"seat": 2},
		"seats": [{"seat": 2, "character": "Doctor Jade"}, {"seat": 4, "team": "Foxes"}, {"seat": 5}]}`)
	sh.mails("bob", "2 dice")
}

func TestStandingsCountAGameAndNeverWriteAFormula(t *testing.T) {
	sh := foundLagoon(t)
	id := sh.startLagoon()
	file := printedAs[struct {
		CaseFile struct{ Suspect, Weapon, Room string } `json:"case_file"`
	}](sh.call("game", "show", id, "--secrets", "--json")).CaseFile
	elsewhere := slices.DeleteFunc([]string{"Japan", "Italy"}, func(room string) bool { return room == file.Room })[0]
	sh.reply("ann", fmt.Sprintf("accuse %s, %s, %s", file.Suspect, file.Weapon, elsewhere))
	sh.reply("bob", fmt.Sprintf("accuse %s, %s, %s", file.Suspect, file.Weapon, file.Room))

	sh.call("league", "show", "lagoon", "--json").printsJSON(fmt.Sprintf(`{"game": %q, "status": "resting"}`, id))
	sh.call("league", "standings", "lagoon", "--json").printsJSON(`[
		{"team": "Foxes", "played": 1, "won": 1, "wrong_accusations": 0},
		{"team": "Team 5", "played": 1, "won": 0, "wrong_accusations": 0},
		{"team": "=SUM(1,2)", "played": 1, "won": 0, "wrong_accusations": 1}]`)
	const want = "team,played,won,wrong_accusations,win_rate\nFoxes,1,1,0,1.000\nTeam 5,1,0,0,0.000\n\"'=SUM(1,2)\",1,0,1,0.000"
	if got := sh.call("league", "standings", "lagoon", "--csv").prints(); got != want {
		t.Errorf("the CSV is\n%s\nwant\n%s", got, want)
	}
	sh.call("league", "standings", "lagoon").prints("WIN RATE", "100%")
}

func TestLeagueRosterReplacesTheTeamsOnlyWhole(t *testing.T) {
	sh := foundLagoon(t)
	ambiguous := scratchFile(t, "roster.csv", "team,name,email\n1,Eve,eve@example.org\n2,Eve,eve@example.org\n")
	sh.call("league", "roster", "lagoon", ambiguous).refuses(failed, "line 3", "eve@example.org")
	sh.call("league", "show", "lagoon", "--json").printsJSON(`{"teams": [{"number": 2}, {"number": 4}, {"number": 5}]}`)

	next := scratchFile(t, "roster.csv", "Email;Team;Name\neve@example.org;1;Eve\n")
	sh.call("league", "roster", "lagoon", next).prints()
	sh.call("league", "show", "lagoon", "--json").
		printsJSON(`{"teams": [{"number": 1, "addresses": ["eve@example.org"]}], "waiting": [], "subscribers": []}`)
	sh.call("league", "invite", "lagoon", "--by", "3d").prints()
	sh.call("league", "roster", "lagoon", next).prints("The roster is unchanged.")
}

func TestAWrongLeagueCallSaysWhatToMend(t *testing.T) {
	sh, roster := foundLagoon(t), scratchFile(t, "roster.csv", lagoonRoster)
	call := func(line string) transcript {
		args := strings.Fields("league " + line)
		if i := slices.Index(args, "ROSTER"); i >= 0 {
			args[i] = roster
		}
		return sh.call(args...)
	}
	call("new LAGOON --roster ROSTER --variant showcase").refuses(failed, "already")
	call("new bay --roster absent.csv").refuses(failed, "absent.csv")
	call("new bay --roster ROSTER").refuses(failed, "line 2", "Jade")
	call("new bay --roster ROSTER --variant showcase --keeper kim").refuses(wrongCall, "--keeper", "not a mail address")
	call("new bay --roster ROSTER --variant showcase --manager a@example.org,b@example.org").refuses(wrongCall, "--manager takes one address")
	call("new bay --roster ROSTER --variant showcase --link lagoon").refuses(wrongCall, "--link must be a web address")
	for _, line := range []string{"show bay", "standings bay", "start bay", "invite bay --by 3d", "roster bay ROSTER"} {
		call(line).refuses(failed, `no league "bay"`, "casefile league list")
	}
	call("start lagoon").refuses(failed, "invite the teams first")
	call("invite lagoon --by 01/02").refuses(wrongCall, "--by", "Friday 18:00")
	call("invite lagoon --by 2001-01-01").refuses(wrongCall, "in the past")
	call("invite lagoon --by 3d").prints()
	call("invite lagoon --by 3d").refuses(failed, "invited already")
	call("start lagoon").refuses(failed, "called off")
	sh.call("league", "show", "lagoon", "--json").printsJSON(`{"game": null, "status": "resting"}`)
}
