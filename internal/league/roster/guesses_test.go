package roster

import (
	"strings"
	"testing"
)

func readShort(t *testing.T, text string) (Roster, error) {
	t.Helper()
	return read(t, "roster.csv", spelledOut(text))
}

func TestAPlaceholderIsNeitherATeamNorTheTeamAbove(t *testing.T) {
	for _, team := range []string{"n/a", "N.A.", "NA", "?", "???", "-", "–", "tbc", "TBD?", "(none)", "No team", "Unassigned", "not sure yet", "I don't know"} {
		for _, header := range []string{"Team,Notes", "Team name,Notes", "Team,Team name"} {
			_, err := readShort(t, header+",Name,Email\nOwls,,Ann,ann@\n"+team+",,Lou,lou@")
			refused(t, err, "line 3: this player has no team")
		}
		_, err := readShort(t, "Team,Team name,Name,Email\n1,Owls,Ann,ann@\n"+team+",Owls,Lou,lou@")
		refused(t, err, "line 3: this player has no team")
		got, err := readShort(t, "Team,Name,Email,Role\n"+body+team+",Dev,dev@,waiting\n"+team+",Eve,eve@,waiting\n"+team+",Gus,gus@,subscriber")
		expect(t, got, err, named+others)
	}
}

func TestSomebodyWhoHasLeftIsLeftOut(t *testing.T) {
	for _, marked := range []string{"Status|Left", "Status|INACTIVE", "Role|left", "Notes|Left in May", "Notes|has left the club", "Status|Former member",
		"Status|ex-member", "Notes|No longer playing", "Notes|resigned 2025", "Left?|x", "Date left|2026-05-01", "Active|FALSE", "Do you want to play?|No"} {
		heading, mark, _ := strings.Cut(marked, "|")
		got, err := readShort(t, "Team,Name,Email,"+heading+"\nOwls,Zed,zed@,"+mark+"\n,Ann,ann@\n,Bob,bob@\nFoxes,Cy,cy@")
		expect(t, got, err, named, "line 2: left out, as it says", "zed@example.org is left out")
	}
	got, err := readShort(t, byName+"Left,Zed,zed@")
	expect(t, got, err, named, `line 5: left out, as it says "Left"`, "zed@")
}

func TestWordsThatOnlyLookLikeLeavingChangeNothing(t *testing.T) {
	got, err := readShort(t, "Team,Name,Email,Notes,Left?\nLeft for Dead,Ann,ann@,Left-handed,no\n,Bob,bob@,left a message\nLeft Bank,Cy Left,cy@,Retired teacher with 3 tickets left")
	expect(t, got, err, "1 Left for Dead: Ann=ann, Bob=bob; 2 Left Bank: Cy Left=cy")
}

func TestADoubtfulMemberIsRefused(t *testing.T) {
	const sideBySide = "these may be teams side by side"
	for text, want := range map[string]string{
		"Team,Name,Email,Notes\nOwls,Ann,ann@,Bob left in May":               `line 2: "Bob left in May" may mean that somebody here has left`,
		byName + "Foxes,Zed (left),zed@":                                     `line 5: "Zed (left)" may mean`,
		byName + "Former players\nFoxes,Zed,zed@":                            "line 6: this row is under a heading for those who do not play",
		byName + "Left,Zed,zed@\n,Yan,yan@":                                  "line 6: this player has no team",
		"Team,Name,Email,Active\nOwls,Ann,ann@,x\nOwls,Zed,zed@":             `line 3: "Active" is ticked for others`,
		"Team,Name,Email,Status\n1,Ann,ann@\n1,Zed,zed@,Reserve":             "line 3: this row is waiting",
		"Team,Name,Email\n1,Ann,ann@\nSubscribers\n2,Zed,zed@":               "line 4: this row is under a heading",
		"Team,Name,Emergency email\nOwls,Ann,mum@":                           `line 2: "Ann" has no email`,
		"Name,Email,Tell us about the team\nAnn,ann@,Owls":                   `if "Tell us about the team" is one`,
		"Name,Email,Name,Email\nAnn,ann@,Cy,cy@":                             "line 1: " + sideBySide,
		"Owls,,Foxes\nName,Email,Name 2,Email 2\nAnn,ann@,Cy,cy@":            "line 2: " + sideBySide,
		"Owls,,,Foxes\nPlayer,Email,,Player,Email\nAnn,ann@,,Cy,cy@":         "line 2: " + sideBySide,
		"Owls,Email,Foxes,Email\nAnn,ann@,Cy,cy@":                            "line 1: " + sideBySide,
		"Team,Name,Email,,Name,Email\nOwls,Ann,ann@,,Cy,cy@":                 "line 1: " + sideBySide,
		",,,Reserves\nTeam,Name,Email,Name,Email\nOwls,Ann,ann@,Cy,cy@":      "line 2: " + sideBySide,
		"Team,Name,Email,Team2,Name3,Email4\nOwls,Ann,ann@,Foxes,Cy,cy@":     "line 1: " + sideBySide,
		"Team,Name,Email,Squad,Name,Email\nOwls,Ann,ann@,Foxes,Cy,cy@":       "line 1: " + sideBySide,
		"Team,Player 1,Email 1,Team B,Player 2,Email 2\n1,Ann,ann@,2,Cy,cy@": "line 1: " + sideBySide,
	} {
		_, err := readShort(t, text)
		refused(t, err, want)
	}
}

func TestAFormulasErrorIsRefused(t *testing.T) {
	for _, failure := range []string{"#N/A", "#SPILL!", "#CALC!", "#DIV/0!", "#NAME?", "#GETTING_DATA", "#BEZUG!", "#NV", "#¡REF!", "Err:502"} {
		_, err := readShort(t, byName+failure+",Zed,zed@")
		refused(t, err, "line 5: the team is "+failure+", a formula that failed")
	}
}

func TestASecondAddressIsNoSecondMember(t *testing.T) {
	for _, header := range []string{"Email,Email 2", "E-mail Address,E-mail 2 Address", "Email (home),Email (work)", "Email,Email", "Notes,Work email"} {
		first, second := "ann@", "office@"
		if strings.HasPrefix(header, "Notes") {
			first, second = second, first
		}
		got, err := readShort(t, "Team,Name,"+header+",Spouse\nOwls,Ann,"+first+","+second)
		expect(t, got, err, "1 Owls: Ann=ann", "line 2: office@example.org is left out")
	}
	got, err := readShort(t, "Team,Name,Email,Email 2\nOwls,Ann & Bob,ann@,bob@\nFoxes,Cy,,cy@")
	expect(t, got, err, named)
	got, err = readShort(t, "Email 2,Email,Name,Team\noffice@,ann@,Ann,Owls")
	expect(t, got, err, "1 Owls: Ann=ann", "office@")
	got, err = readShort(t, "Email Address,Team,Player 1,Player 1 email\noffice@,Owls,Ann,ann@")
	expect(t, got, err, "1 Owls: Ann=ann", "office@")
	got, err = readShort(t, "Team,Email 1,Email 2\nOwls,Ann <ann@>,Bob <bob@>\nFoxes,Cy <cy@>")
	expect(t, got, err, named)
}

func TestGoogleContactsExportsLoad(t *testing.T) {
	for _, text := range []string{
		"First Name,Middle Name,Last Name,Phonetic First Name,Nickname,File As,Organization Name,Labels,E-mail 1 - Label,E-mail 1 - Value," +
			"E-mail 2 - Label,E-mail 2 - Value,Phone 1 - Value\nAnn,,Archer,,,,Acme,* myContacts,* Home,ann@ ::: old@,Work,office@,555\nCy,,Cole,,,,,,*,cy@",
		"Name,Given Name,Additional Name,Family Name,Group Membership,E-mail 1 - Type,E-mail 1 - Value,E-mail 2 - Type,E-mail 2 - Value\n" +
			"Ann Archer,Ann,,Archer,* myContacts,* Home,ann@ ::: old@,Work,office@\nCy Cole,Cy,,Cole,,*,cy@",
	} {
		got, err := readShort(t, text)
		expect(t, got, err, "1 Team 1: Ann Archer=ann; 2 Team 2: Cy Cole=cy", "each row is a team", "old@", "office@")
	}
}

func TestAFormsQuestionsAreHeadings(t *testing.T) {
	for _, header := range []string{
		"Email Address,Your name,Which team are you on?",
		"Username,What's your name?,Which team would you like to play for this season?",
		"What email address should we send the cards to?,Please enter your full name,What is your team called?",
		"Your e-mail (we never share it),Name - first and last,Choose your team. Ask if unsure",
	} {
		got, err := readShort(t, "Timestamp,"+header+",Which team were you on last year?\n1/2,ann@,Ann,Owls,Hares\n1/2,bob@,Bob,Owls\n1/3,cy@,Cy,Foxes,Hares")
		expect(t, got, err, named)
	}
}

func TestMicrosoftFormsExportsLoad(t *testing.T) {
	const start = "ID,Start time,Completion time,Email,Name,"
	for _, text := range []string{
		"Your name,Your email address,Team\n1,5,6,anonymous,,Ann,ann@,Owls\n2,5,6,anonymous,,Bob,bob@,Owls\n3,5,6,anonymous,,Cy,cy@,Foxes",
		"Name2,Email2,Team\n1,5,6,ann@,Archer Ann,Ann,ann@,Owls\n2,5,6,ann@,Archer Ann,Bob,bob@,Owls\n3,5,6,anonymous,,Cy,cy@,Foxes",
		"Team,Player 1,Email 1,Player 2,Email 2\n1,5,6,kim@,Kim,Owls,Ann,ann@,Bob,bob@\n2,5,6,cy@,Cy,Foxes,Cy,cy@",
		"Last modified time,Which team are you in?\n1,5,6,ann@,Ann,,Owls\n2,5,6,bob@,Bob,,Owls\n3,5,6,cy@,Cy,,Foxes",
	} {
		got, err := readShort(t, start+text)
		if strings.Contains(text, "kim@") {
			expect(t, got, err, named, "kim@example.org is left out")
		} else {
			expect(t, got, err, named)
		}
	}
}
