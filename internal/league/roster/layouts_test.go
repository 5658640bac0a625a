package roster

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/test/corpus"
	"casefile/mailer"
)

// short is an address without its domain, as the cases here write it: "ann@".
var short = regexp.MustCompile(`@(\W|$)`)

func spelledOut(text string) string { return short.ReplaceAllString(text, "@example.org$1") }

// summary is a roster on one line: "1 Owls: Ann=ann, Bob=bob; 0 Late: Dev=dev; subscribers: Gus=gus".
func summary(r Roster) string {
	people := func(members []mailer.Address) string {
		var each []string
		for _, m := range members {
			each = append(each, m.Name+"="+strings.TrimSuffix(m.Email, "@example.org"))
		}
		return strings.Join(each, ", ")
	}
	var parts []string
	for _, team := range slices.Concat(r.Teams, r.Waiting) {
		parts = append(parts, fmt.Sprintf("%d %s: %s", team.Number, team.Name, people(team.Members)))
	}
	if r.Subscribers != nil {
		parts = append(parts, "subscribers: "+people(r.Subscribers))
	}
	return strings.Join(parts, "; ")
}

func expect(t *testing.T, got Roster, err error, want string, notes ...string) {
	t.Helper()
	if err != nil || summary(got) != want {
		t.Fatalf("got  %s, %v\nwant %s", summary(got), err, want)
	}
	if !slices.EqualFunc(got.Notes, notes, strings.Contains) {
		t.Errorf("the notes are %q, want %q", got.Notes, notes)
	}
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

const (
	named    = "1 Owls: Ann=ann, Bob=bob; 2 Foxes: Cy=cy"
	numbered = "1 Team 1: Ann=ann, Bob=bob; 2 Team 2: Cy=cy"
	surnamed = "1 Owls: Ann Archer=ann, Bob Berg=bob; 2 Foxes: Cy Cole=cy"
	others   = "; 0 Dev: Dev=dev; 0 Eve: Eve=eve; subscribers: Gus=gus"
	body     = "Owls,Ann,ann@\nOwls,Bob,bob@\nFoxes,Cy,cy@\n"
	byName   = "Team,Name,Email\n" + body
)

func TestARosterLoadsAsItsKeeperKeepsIt(t *testing.T) {
	type loads struct {
		text, want string
		notes      []string
	}
	as := func(text, want string, notes ...string) loads { return loads{text, want, notes} }
	for name, c := range map[string]loads{
		"names and no numbers": as(byName, named),
		"team name only":       as("Team name,Member,E-mail\n"+body, named),
		"other words":          as("Squad,Participant,Contact e-mail address\n"+body, named),
		"French":               as("Équipe;Prénom;Nom;Adresse e-mail\nOwls;Ann;Archer;ann@\nOwls;Bob;Berg;bob@\nFoxes;Cy;Cole;cy@", surnamed),
		"contact is email":     as("Team,Player,Contact\n"+body, named),
		"contact is name":      as("Team,Contact,Email\n"+body, named),
		"unheaded email":       as("Team,Name,\n"+body, named),
		"last, first":          as("Team,Surname,Given name,Email\nOwls,Archer,Ann,ann@\nOwls,Berg,Bob,bob@\nFoxes,Cole,Cy,cy@", surnamed),
		"first, last, whole":   as("Team,First,Last,Player,Email\nOwls,Ann,Archer,Ann Archer,ann@\nOwls,Bob,Berg,,bob@\nFoxes,Cy,Cole,,cy@", surnamed),
		"number and team":      as("Team #,Team,Name,Email\n2,Foxes,Cy,cy@\n1,Owls,Ann,ann@\n1,Owls,Bob,bob@", named),
		"# numbers teams":      as("#,Team,Name,Email\n2,Foxes,Cy,cy@\n1,Owls,Ann,ann@\n,,Bob,bob@", named),
		"# numbers rows":       as("#,Team,Name,Email\n1,Owls,Ann,ann@\n2,,Bob,bob@\n3,Foxes,Cy,cy@", named),
		"number in the name":   as("Team,Name,Email\nFoxes (2),Cy,cy@\n1. Owls,Ann,ann@\nTeam 1 - Owls,Bob,bob@", named),
		"digit in a name":      as("Team,Name,Email\n4 Musketeers,Ann,ann@\n7-Up,Bob,bob@", "1 4 Musketeers: Ann=ann; 2 7-Up: Bob=bob"),
		"sorted by person":     as("Name,Email,Team\nAnn,ann@,Owls\nCy,cy@,Foxes\nBob,bob@,owls", named),
		"blank below":          as("Team,Team name,Name,Email\n1,Owls,Ann,ann@\n,,Bob,bob@\n\n2,Foxes,Cy,cy@", named),
		"a gap in a team":      as("Team,Name,Email,Role\nOwls,Ann,ann@,player\n\n,Bob,bob@,player\n,,,subscriber\nFoxes,Cy,cy@,", named, `line 4: has no team, and joins the one above, "Owls"`),
		"tables":               as("Table,Player,Email\nTable ２,Cy,cy@\nTable 1,Ann,ann@\n,Bob,bob@", numbered),
		"only number blank":    as("Team,Team name,Name,Email\n1,Owls,Ann,ann@\n,Owls,Bob,bob@\n2,Foxes,Cy,cy@", named),
		"ditto":                as("Team,Name,Email\nOwls,Ann,ann@\n\"\"\"\",Bob,bob@\nFoxes,Cy,cy@", named),
		"headings":             as("Team,Name,Email\nOwls,,\n,Ann,ann@\n,Bob,bob@\n\nFoxes\n\n,Cy,cy@", named),
		"headings, no column":  as("League\nName,Email\nOwls\nAnn,ann@\nBob,bob@\n\nFoxes\nCy,cy@", named),
		"a block a team":       as("Owls\nName,Email\nAnn,ann@\nBob,bob@\n\nFoxes\nName,Email\nCy,cy@", named),
		"totals":               as(byName+"Total,3,3\n\n3 players in 2 teams\n,Total:,3", named),
		"title and remarks": as("Lagoon league\nKeeper:,Kim,kim@\n\n"+byName+"\nQuestions to max@ please\nManager,Lee,lee@", named,
			"line 2: kim@example.org is left out", "line 9: max@", "lee@"),
		"summary above": as("Team,Players\nOwls,2\nFoxes,1\n\n"+byName, named),

		"partner":        as("Team,Name,Email,Partner,Partner's e-mail\nOwls,Ann,ann@,Bob,bob@\nFoxes,Cy,cy@,-,n/a", named),
		"partner first":  as("Partner email,Partner,Email,Name,Team\nbob@,Bob,ann@,Ann,Owls\n,,cy@,Cy,Foxes", named),
		"partner's cell": as("Team,Name,Email,Partner\nOwls,Ann,ann@,Bob <bob@>\nFoxes,Cy,cy@,", named),
		"each other's":   as("Team,Name,Email,Partner,Partner Email\nOwls,Ann,ann@,Bob,bob@\nOwls,Bob,bob@,Ann,ann@\nFoxes,Cy,cy@,,", named),
		"player 2":       as("Team,Player 1,Email 1,Player 2,Email 2\nOwls,Ann,ann@,Bob,bob@\nFoxes,,,Cy,cy@", named),
		"names, emails":  as("Team,Player A,Player B,Email B,Email A\nOwls,Ann,Bob,bob@,ann@\nFoxes,Cy,,,cy@", named),
		"same headings":  as("Team,Name,Email,Name,Email\nOwls,Ann,ann@,Bob,bob@\nFoxes,Cy,cy@,,", named),
		"captain":        as("Team,Captain,Email,Teammate,Email\nOwls,Ann,ann@,Bob,bob@\nFoxes,Cy,cy@,,", named),
		"captain's tick": as("Team,Name,Email,Captain?\nOwls,Ann,ann@,yes\nOwls,Bob,bob@,no\nFoxes,Cy,cy@,Cy", named),
		"a form": as("Timestamp,Email Address,Your name,Team name,What is your partner's name?,Partner email (optional)\n"+
			"1/2,ann@,Ann,Owls,Bob,bob@\n1/3,cy@,Cy,Foxes,,", named),
		"four names":   as("Team,P1 First,P1 Last,P1 Email,P2 First Name,P2 Last Name,P2 Email\nOwls,Ann,Archer,ann@,Bob,Berg,bob@\nFoxes,Cy,Cole,cy@", surnamed),
		"a row a team": as("Player 1,Email 1,Player 2,Email 2\nAnn,ann@,Bob,bob@\nCy,cy@,,", numbered, "each row is a team"),

		"name and address":     as("Team,Members\nOwls,\"Ann <ann@>, Bob <mailto:bob@>\"\nFoxes,Cy (cy@)", named),
		"lines in a cell":      as("Team,Emails\nOwls,\"Ann - ann@\nBob: bob@\"\nFoxes,cy@ (Cy)", named),
		"two lists":            as("Team,Players,Emails\nOwls,Ann & Bob,ann@ / bob@\nFoxes,Cy,cy@.", named),
		"surname first":        as("Team,Email\nOwls,\"Archer, Ann <ann@>; Berg, Bob <bob@>\"", "1 Owls: Archer, Ann=ann, Berg, Bob=bob"),
		"shared address":       as("Team,Name,Email\n1,Ann,ann@\n1,Bob,ANN@\n1,Cy,same\n1,Bob,ann@", "1 Team 1: Ann & Bob & Cy=ann"),
		"one address in a row": as("Team,Player 1,Player 2,Email\n1,Ann,Bob,ann@", "1 Team 1: Ann=ann", `"Bob" has no email`),
		"no address":           as("Team,Name,Email\n1,Ann,ann@\n1,Bob,none\n2,vacant,", "1 Team 1: Ann=ann", `line 3: "Bob" has no email`),
		"full-width":           as("Team,Name,Email,Notes\n1,Ann,ann@,and bob＠example.org", "1 Team 1: Ann=ann", "bob@example.org"),
		"names alone":          as(byName+"\nTeam,Name\nOwls,Ann\nHares,Dev", named, "line 6: the people below are left out"),
		"person or heading":    as("Name,Email\nOwls\nAnn,ann@\nBob\nCy,cy@", "1 Owls: Ann=ann; 2 Bob: Cy=cy", `line 4: "Bob" has no email, and is read as the name of the team`),
		"names alike":          as("Team,Name,Email\nNight Owls,Ann,ann@\nThe Night-Owls,Bob,bob@", "1 Night Owls: Ann=ann; 2 The Night-Owls: Bob=bob", "line 2 are read as two teams"),
		"other addresses": as("Team,Name,Email,Old email,Notes\nOwls,Ann,ann@,old@,\nOwls,Bob,bob@,,lift from ann@ or zed@.\nFoxes,Cy,cy@,,", named,
			"line 2: old@example.org is left out", "line 3: zed@example.org is left out"),

		"lists below":     as(byName+"\nWaiting list\n,Dev,dev@\n,Eve,eve@\nSubscribers:\n,Gus,gus@", named+others),
		"lists of own":    as(byName+"\nReserves\nName,Email\nDev,dev@\nEve,eve@\n\nSubscribers\nEmail\nGus <gus@>", named+others),
		"lists for teams": as(byName+"Waiting list,Dev,dev@\nWaitlist,Eve,eve@\nSubscriber,Gus,gus@", named+others),
		"status":          as("Team,Name,Email,Status\nOwls,Ann,ann@,paid\n,Bob,bob@,\nFoxes,Cy,cy@,\n,Dev,dev@,Reserve\n,Eve,eve@,wait list\n,Gus,gus@,spectator", named+others),
		"ticks":           as("Team,Name,Email,Waiting?,Subscriber\n"+body+",Dev,dev@,x,\n,Eve,eve@,yes,no\n,Gus,gus@,,TRUE", named+others),
		"merged waiting":  as("Team,Name,Email,Role\nOwls,Ann,ann@,Captain\n,Bob,bob@,Member\nFoxes,Cy,cy@,\nLate,Dev,dev@,waiting\n,Eve,eve@,", named+"; 0 Late: Dev=dev, Eve=eve"),

		"other columns yield": as("No,Team,Squad,Name,Player,Email,Plays as\n3,1,A,Ann,yes,ann@,Batman\n4,1,B,Bob,,bob@,\n5,2,C,Cy,,cy@,", numbered),
		"a longer heading":    as("Team,Name,Email\nOwls,Ann,ann@\n,Bob,bob@\nFoxes,Cy,cy@\n,On the waiting list:,\n,Dev,dev@\n,Eve,eve@\nOur subscribers - no cards\n,Gus,gus@", named+others),
		"a name or a heading": as("Team,Name,Email\nOwls,Ann,ann@\n,New Folk,\n,Bob,bob@\nFoxes,Cy,cy@", named,
			`line 4: has no team, and joins the one above, "Owls"`, `line 3: "New Folk" has no email`),
	} {
		t.Run(name, func(t *testing.T) {
			got, err := read(t, "roster.csv", spelledOut(c.text))
			expect(t, got, err, c.want, c.notes...)
		})
	}
}

func TestWhatIsAmbiguousIsRefusedWithItsRow(t *testing.T) {
	for text, want := range map[string]string{
		"Team,Name,Email\n1,Ann,ann@\n,Not playing this season,\n,Cy,cy@": "line 4: this row is under a heading for those who do not play",
		"Team,Name,Email\n,Ann,ann@\n1,Bob,bob@":                          "line 2: this player has no team",
		"Team,Name,Email\n1,Ann,ann@\n1,Bob,bob@\n,Cy,cy@":                "line 4: this player has no team",
		"Team,Name,Email\n1,Ann,ann@\n\n,Cy,cy@":                          "line 4: this player has no team",
		"Team,Name,Email\n1,Ann,ann@\nLate,Bob,bob@":                      `line 3: the team "Late" is not a number`,
		byName + "C,,c@\nD,,d@\nE,,e@\nF,,f@\nG,,g@":                      "line 9: this is a seventh team",
		byName + "Foxes,Ed,ann@":                                          `line 5: ann@example.org is also on line 2`,
		byName + "Foxes,Ed,ed evans@":                                     `line 5: "ed evans@example.org" is not a mail address`,
		byName + "Foxes,Ed,\"ed@example,org\"":                            "line 5: \"org\" is not a mail address",
		byName + "Hares,Ed,":                                              `line 5: "Ed" has no email, nor has anybody else`,
		byName + "Foxes,ed@,Ed":                                           `line 5: "Ed" is not a mail address`,
		"Foxes,Ed,ed@\n" + byName:                                         "line 1: this person is above the header",
		"Gang,Name,Email\n" + body:                                        `line 1: the header has no team column; if "Gang" is one`,
		"Team,Name,Email,Team,Name,Email\n1,A,a@,2,B,b@":                  "line 1: there are two team columns",
		"Team,Name,Email,Partner,Email 2\n1,A,a@,B,b@\n2,B,b@,,":          "line 3: b@example.org is also on line 2",
		"Team,Name,Email,Partner,Partner email\n1,A,a@,B,b@@example.org":  "line 2: ",
	} {
		if _, err := read(t, "roster.csv", spelledOut(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestTheSharedRostersLoadWhole(t *testing.T) {
	folder := corpus.Path(t, "..", "rosters")
	theme, _ := game.StandardTheme(game.Showcase)
	for name, want := range map[string][]int{
		"first-and-last-names.csv": {3, 2, 2, 2, 1, 2}, "merged-cells.csv": {3, 2, 2, 2, 1, 2}, "no-team-numbers.csv": {3, 2, 2, 2, 1, 2},
		"one-address-for-two.csv": {3, 2, 1}, "partner-column.csv": {2, 2, 1},
		"player-header.csv": {3, 2, 2, 2, 1, 2, 2}, "roster.xlsx": {3, 2, 2, 2, 1, 2, 2},
	} {
		got, err := Read(filepath.Join(folder, name), theme)
		var sizes []int
		for _, team := range slices.Concat(got.Teams, got.Waiting) {
			sizes = append(sizes, len(team.Members))
		}
		if err != nil || got.Notes != nil || !slices.Equal(sizes, want) {
			t.Errorf("%s: got %s, %q, %v", name, summary(got), got.Notes, err)
		}
	}
}
