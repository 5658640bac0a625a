package roster

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"casefile/game"
	"casefile/mailer"
)

const header = "team,name,email,character,role,team_name\n"

const clean = header + `2,Chloé Caron,chloe@example.org,,player,
1,Ann Archer,ann@example.org,Miss Scarlet,player,Owls
1,Bob Berg,bob@example.org,,,
Late,Dev Desai,dev@example.org,Miss Scarlet,waiting,
,Eve Evans,eve@example.org,,waiting,
Late,Femi Falade,femi@example.org,,waiting,
,Gus Grant,gus@example.org,,subscriber,
`

func cleanRoster() Roster {
	person := func(name, local string) mailer.Address {
		return mailer.Address{Name: name, Email: local + "@example.org"}
	}
	return Roster{
		Teams: []Team{
			{Number: 1, Name: "Owls", Character: "Miss Scarlet", Members: []mailer.Address{person("Ann Archer", "ann"), person("Bob Berg", "bob")}},
			{Number: 2, Name: "Team 2", Members: []mailer.Address{person("Chloé Caron", "chloe")}}},
		Waiting: []Team{
			{Name: "Late", Character: "Miss Scarlet", Members: []mailer.Address{person("Dev Desai", "dev"), person("Femi Falade", "femi")}},
			{Name: "Eve Evans", Members: []mailer.Address{person("Eve Evans", "eve")}}},
		Subscribers: []mailer.Address{person("Gus Grant", "gus")},
	}
}

func mansion() game.Theme {
	theme, _ := game.StandardTheme(game.Mansion)
	return theme
}

func read(t *testing.T, name, text string) (Roster, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(path, mansion())
}

func with(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }

func eachLine(pattern, replacement string) string {
	return regexp.MustCompile("(?m)"+pattern).ReplaceAllString(clean, replacement)
}

func asUTF16(text string) string {
	data, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+text)))
	return string(data)
}

func TestARosterReadsTheSameHoweverSaved(t *testing.T) {
	for name, text := range map[string]string{
		"clean":              clean,
		"semicolons":         with(",", ";"),
		"tabs in UTF-16":     asUTF16(with(",", "\t", "\n", "\r\n")),
		"sep line":           "sep=~\n" + with(",", "~"),
		"BOM":                "\ufeff" + clean,
		"Windows-1252":       with("é", "\xe9"),
		"decomposed":         with("é", "e\u0301"),
		"title":              "\"Thursday league; team, name\nAsk keeper@example.org,,\n\n" + clean,
		"blank rows":         with("\n", "\n\n,,,,,\n"),
		"footer":             clean + "Exported on Friday\n",
		"no last line end":   strings.TrimSpace(clean),
		"short rows":         eachLine(",+$", ""),
		"trailing columns":   with("\n", ",,\n"),
		"leading column":     eachLine("^(.)", ",$1"),
		"padding":            with(",", " ,\u00a0", " ", "\u00a0 ", "@", "@\u200b"),
		"all quoted, padded": eachLine("[^,\n]+", ` "$0" `),
		"numbers":            with("\n2,", "\nTeam 2,", "\n1,Ann", "\n1.0,Ann", "\n1,Bob", "\n=\"01\",Bob"),
		"letter case":        with("player", "Player", "waiting", "WAITING", "Miss Scarlet", "scarlet", "ann@example", "Ann@Example", "Late,Femi", "LATE,Femi"),
		"headings":           with(header, "Team #,Full Name,E-mail,Character (optional),ROLE,\"Team\nname\"\n"),
		"column order":       eachLine("^([^,\n]*),([^,\n]*),(.*)$", "$3,$2,$1"),
		"unknown column":     eachLine("^(.+)$", "\"notes, \"\"and\"\"\nmore\",$1"),
		"mailto":             with("ann@", "MailTo:ann@", "bob@example.org", "<mailto:bob@example.org>"),
		"repeated rows":      clean + clean,
		"empty place":        clean + "3,,,,player,\n",
		"placeholders":       with("bob@example.org,,,", "bob@example.org,-,,N/A"),
		"team heading":       with(",player,Owls", ",player,", header, header+"1,,,,,Owls\n"),
	} {
		got, err := read(t, "roster.csv", text)
		if name == "title" && len(got.Notes) == 1 { // its address is left out
			got.Notes = nil
		}
		if err != nil || !reflect.DeepEqual(got, cleanRoster()) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestAnAmbiguousRowIsRefusedWithItsLine(t *testing.T) {
	long := strings.Repeat("é", 81)
	for row, want := range map[string]string{
		"2,Ann Archer,ANN@example.org":                       "is also on line 3",
		",Ann Archer,ann@example.org,,subscriber":            "is also on line 3",
		"1,Dev Desai,dev@example.org":                        "is also on line 5",
		"1,Gus Grant,gus@example.org":                        "is also on line 8",
		"2,Zoe,zoe@example.org,Scarlet":                      "taken by the team on line 3",
		"1,Zoe,zoe@example.org,Plum":                         "but Miss Scarlet on line 3",
		"3,Zoe,zoe@example.org,Batman":                       "not one of the characters",
		"1,Zoe,zoe@example.org,,,Larks":                      `but "Owls" on line 3`,
		"3,Zoe,zoe@example.org,,,OWLS":                       "another team is called",
		"team 2,Zoe,zoe@example.org,,waiting":                "a waiting team has a name",
		"3,Zoe,zoe@example.org,,,team 2":                     "another team is called",
		",Eve Evans,zoe@example.org,,waiting":                "another team is called",
		",,zoe@example.org,,waiting":                         "needs a name",
		"7,Zoe,zoe@example.org":                              "not a number from 1 to 6",
		"0,Zoe,zoe@example.org":                              "not a number from 1 to 6",
		"1.5,Zoe,zoe@example.org":                            "not a number from 1 to 6",
		"Larks,Zoe,zoe@example.org":                          "not a number from 1 to 6",
		",Zoe,zoe@example.org":                               "has no team",
		"3,Zoe,zoe@example.org,,sub":                         "not player, waiting or subscriber",
		"3,Zoe":                                              "has no email",
		"3,Zoe,zoe at example.org":                           "not a mail address",
		"3;Zoe;zoe@example.org":                              "not in the email column",
		"3,#REF!,zoe@example.org":                            "a formula that failed",
		"3,Zoe,zoe@example.org,,,Salt, Pepper":               "beyond the last column",
		"3,Zoe,zoe@example.org,,,\"Larks\n4,Y,y@example.org": "never closed",
		"3," + long + ",zoe@example.org":                     "longer than 80",
		"3,Zoe,zoe@example.org,,," + long:                    "longer than 80",
	} {
		_, err := read(t, "roster.csv", clean+row)
		if err == nil || !strings.Contains(err.Error(), "roster.csv: line 9: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want line 9 and %q", row, err, want)
		}
	}
}

func TestAFaultyFileIsRefused(t *testing.T) {
	crowd := header
	for i := range 21 {
		crowd += fmt.Sprintf("1,P%d,p%d@example.org\n", i, i)
	}
	for text, want := range map[string]string{
		"":                                "line 1: there is no header",
		strings.TrimPrefix(clean, header): "line 1: there is no header",
		"Title\n" + header:                "line 2: no row",
		"team,name,phone\n1,Ann,555":      "line 1: no row below this header has a mail address",
		"3,Zoe,zoe@example.org\n" + clean: "line 1: this person is above the header",
		with("Bob Berg", "\"B\nB\"") + "9,Z,z@example.org": "line 10: ",
		crowd: "line 22: a team has at most 20 members",
	} {
		if _, err := read(t, "roster.csv", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestTheExampleNeedsACharacterForEachTeam(t *testing.T) {
	const example = "../../../examples/roster.csv"
	theme := mansion()
	if got, err := Read(example, theme); err != nil || len(got.Teams) != 6 || len(got.Waiting) != 2 || got.Teams[4].Members[0].Name != "Gus Grant, Jr." {
		t.Errorf("got %v, %v", got, err)
	}
	theme.Suspects = theme.Suspects[:4]
	if _, err := Read(example, theme); err == nil || !strings.Contains(err.Error(), "line 8: the theme has characters for only 4") {
		t.Errorf("got %v", err)
	}
}

func TestCellNeverBecomesAFormula(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "Owls": "Owls", "A-Team": "A-Team", "=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)",
		"\t\r=1": "'  =1", "＝1": "'＝1", "a;=1": "a;'=1", "a\n=1": "a =1",
	} {
		if got := Cell(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func FuzzNoAddressHasTwoPlaces(f *testing.F) {
	f.Add(clean)
	f.Add(spelledOut("Team,Player 1,,Player 2\n#,Name,Email,Name,Email\nOwls,A,a@,B,b@\nWaiting list\nName,Email\nC,c@"))
	f.Add("sep=;\n" + with(",", ";", "Owls", `"O""s"`))
	f.Fuzz(func(t *testing.T, text string) {
		roster, err := parse([]byte(text), mansion())
		if err != nil && !strings.HasPrefix(err.Error(), "line ") && !strings.HasPrefix(err.Error(), "the file ") {
			t.Error(err)
		}
		people, seen := roster.Subscribers, map[string]bool{}
		for _, team := range append(roster.Teams, roster.Waiting...) {
			people = append(people, team.Members...)
		}
		for _, person := range people {
			if seen[person.Email] {
				t.Errorf("%s is listed twice", person.Email)
			}
			seen[person.Email] = true
		}
	})
}
