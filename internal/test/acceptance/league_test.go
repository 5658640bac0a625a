package acceptance_test

import (
	"bytes"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/emersion/go-message"

	"casefile/internal/demo/scripted"
	"casefile/internal/test/tool"
)

// lagoon is a league of six teams of record and two waiting, with one member each.
type lagoon struct {
	*installation
	keeper, manager, subscriber *person
	teams                       map[string]*person
}

func foundLagoon(in *installation) lagoon {
	l := lagoon{in, in.person("Kim"), in.person("Max"), in.person("Sue"), map[string]*person{}}
	roster := "team,team_name,name,email,character,role\n,,Sue," + l.subscriber.address + ",,subscriber\n"
	for _, row := range [][4]string{
		{"1", "Owls", "Ann", "Azure"}, {"2", "Foxes", "Bob", "Coral"}, {"3", "Hares", "Cat", "Saffron"},
		{"4", "Newts", "Dev", "Jade"}, {"5", "Wrens", "Eve", "Onyx"}, {"6", "Moles", "Fay", "Russet"},
	} {
		l.teams[row[1]] = in.players(row[2])[0]
		roster += fmt.Sprintf("%s,%s,%s,%s,%s,player\n", row[0], row[1], row[2], in.address(row[2]), row[3])
	}
	for _, row := range [][2]string{{"Otters", "Wes"}, {"Voles", "Zoe"}} {
		l.teams[row[0]] = in.players(row[1])[0]
		roster += fmt.Sprintf("%s,,%s,%s,,waiting\n", row[0], row[1], in.address(row[1]))
	}
	in.casefile("league", "new", "Lagoon", "--roster", in.write("roster.csv", roster), "--variant", "showcase",
		"--refutation", "auto", "--seed", "regatta", "--keeper", l.keeper.address, "--manager", l.manager.address)
	return l
}

// answer replies to a team's invitation, and waits for the receipt.
func (l lagoon) answer(team string, game int, words string) scripted.Letter {
	l.t.Helper()
	member := l.teams[team]
	member.reply(member.await("an invitation", withHeader("X-Casefile-Asks", "rsvp"), saying(fmt.Sprint("game ", game))), words)
	return member.await("a receipt", answering(member.sent[len(member.sent)-1]))
}

// report waits until the teams that played and the subscriber have a game's report.
func (l lagoon) report(game int, teams []string) scripted.Letter {
	l.t.Helper()
	report := l.subscriber.await("the report", saying(fmt.Sprintf("Game %d of Lagoon is over", game)))
	for _, team := range teams {
		l.teams[team].await("the report", about(report.Game()), saying("== The record =="))
	}
	return report
}

func TestALeaguePlaysTwoGamesByMailAlone(t *testing.T) {
	l := foundLagoon(install(t, tlsPolling))
	l.serve()
	welcome := l.keeper.await("a letter to answer", saying("invite by TIME"))

	// The replacements answer last, so a yes that a busy machine makes late still counts.
	l.keeper.reply(welcome, "invite by 6s")
	l.answer("Foxes", 1, "No, sorry.")
	regulars := []string{"Owls", "Hares", "Newts", "Wrens"}
	for _, team := range regulars {
		expectPhrases(t, "the receipt for the "+team, l.answer(team, 1, "yes").Text, "You are in")
	}
	l.manager.await("word of the silent team", saying("Place 6 is vacant: Moles did not answer"))
	l.answer("Otters", 1, "character Russet")
	l.answer("Voles", 1, "character Coral")
	firstTeams := slices.Concat(regulars, []string{"Otters", "Voles"})
	first := l.report(1, firstTeams)
	expectPhrases(t, "the first report", first.Text, "Ranger Russet, Wes of Otters:", "Baroness Coral, Zoe of Voles:",
		"- Otters: played 1", "- Foxes: played 0", "- Moles: played 0")

	l.manager.await("the question of who stays", saying("Does each team stay for game 2?"))
	l.keeper.reply(welcome, "invite by 2d")
	secondTeams := slices.Concat(regulars, []string{"Foxes", "Moles"})
	for _, team := range secondTeams {
		l.answer(team, 2, "yes")
	}
	second := l.report(2, secondTeams)

	for game, opener := range map[string]string{first.Game(): "Owls", second.Game(): "Foxes"} {
		if briefing := l.briefing(opener, game); !strings.Contains(briefing.Subject, "the first move") {
			t.Errorf("the %s did not have the honors: %s", opener, briefing.Subject)
		}
	}
	for team := range l.teams {
		var played, won int
		for _, report := range []scripted.Letter{first, second} {
			played += strings.Count(report.Text, " of "+team+": the suspect")
			won += strings.Count(report.Text, ", "+team+") named all three")
		}
		if want := map[bool]int{true: 2, false: 1}[slices.Contains(regulars, team)]; played != want {
			t.Errorf("the reports have the %s in %d games, want %d", team, played, want)
		}
		expectPhrases(t, "the second report", second.Text, fmt.Sprintf("- %s: played %d, won %d,", team, played, won))
	}

	t.Run("each briefing's PDF holds only that team's cards", func(t *testing.T) {
		for _, team := range firstTeams {
			expectOwnCardsOnly(t, team, textOfPDF(t, l.briefing(team, first.Game())), first.Text)
		}
	})
}

func (l lagoon) briefing(team, gameID string) scripted.Letter {
	l.t.Helper()
	return l.teams[team].await("the briefing", about(gameID), saying("== The case =="))
}

// expectOwnCardsOnly leaves out the suspects, whom the page lists as the teams' characters.
func expectOwnCardsOnly(t *testing.T, team, page, report string) {
	t.Helper()
	field := func(pattern string) string {
		match := regexp.MustCompile(pattern).FindStringSubmatch(report)
		if match == nil {
			t.Fatalf("the report has nothing like %s:\n%s", pattern, report)
		}
		return match[1]
	}
	character := field(`- Team \d, (.*), \w+ of ` + team)
	hand := strings.Split(field(`- Hand (?:of team )?\d \(`+character+`\): (.*)`), ", ")
	expectPhrases(t, "the PDF of the "+team, page, hand...)
	for card := range strings.SplitSeq(field(`Second pile: (.*)`)+", "+field(`Third pile: (.*)`), ", ") {
		if strings.Contains(page, card) && !slices.Contains(hand, card) {
			t.Errorf("the PDF of the %s names %s, which they do not hold:\n%s", team, card, page)
		}
	}
}

func textOfPDF(t *testing.T, letter scripted.Letter) string {
	t.Helper()
	tool.Need(t, "pdftotext")
	mail, err := message.Read(bytes.NewReader(letter.Raw))
	must(t, err)
	var pdf bytes.Buffer
	must(t, mail.Walk(func(_ []int, part *message.Entity, err error) error {
		if err == nil && strings.HasPrefix(part.Header.Get("Content-Type"), "application/pdf") {
			_, err = io.Copy(&pdf, part.Body)
		}
		return err
	}))
	extract := exec.CommandContext(t.Context(), "pdftotext", "-", "-")
	extract.Stdin = &pdf
	text, err := extract.CombinedOutput()
	if err != nil {
		t.Fatalf("pdftotext on the attachment of %q: %v\n%s", letter.Subject, err, text)
	}
	return string(text)
}
