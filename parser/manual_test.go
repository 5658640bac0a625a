package parser_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser"
)

// manualRows gives the cells of each row of the tables under one heading of docs/orders.md.
func manualRows(t *testing.T, heading string) (rows [][]string) {
	t.Helper()
	manual, err := os.ReadFile("../docs/orders.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(manual), "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for line := range strings.Lines(section) {
		if strings.HasPrefix(line, "| ") && strings.Contains(line, "`") {
			rows = append(rows, strings.Split(strings.NewReplacer(`\|`, "|", "&lt;", "<", "&gt;", ">").Replace(strings.Trim(line, "| \n")), " | "))
		}
	}
	if rows == nil {
		t.Fatalf("there is no table under %q", heading)
	}
	return rows
}

var inBackticks = regexp.MustCompile("`([^`]+)`")

func TestTheManualListsEveryOrderWithWhoMayGiveIt(t *testing.T) {
	var listed []string
	for _, cells := range manualRows(t, "Every order") {
		for _, form := range inBackticks.FindAllStringSubmatch(cells[1], -1) {
			listed = append(listed, cells[0]+": "+form[1])
		}
	}
	var want []string
	for _, row := range order.Rows(order.Anyone) {
		for name, role := range map[string]order.Role{"A player": order.Player, "The host": order.Host, "A league's keeper": order.Keeper,
			"Its manager": order.Manager, "Its teams": order.Invitee, "A game's starter": order.Starter | order.StartersSeat, "A guest": order.Guest} {
			if row.Roles != order.Anyone && row.Roles.Has(role) {
				want = append(want, name+": "+row.Form())
			}
		}
		if row.Roles == order.Anyone {
			want = append(want, "Anybody: "+row.Form())
		}
	}
	if slices.Sort(listed); !slices.Equal(listed, slices.Sorted(slices.Values(want))) {
		t.Errorf("docs/orders.md lists\n%q\nbut the orders are\n%q", listed, slices.Sorted(slices.Values(want)))
	}
}

// Each wording must be sure for somebody, and mean what one of its row's short forms means, but for its arguments.
func TestTheManualsWordingsAreSure(t *testing.T) {
	var parsers []*parser.Parser
	for _, variant := range variants {
		for _, role := range everyRole {
			parsers = append(parsers, newParser(standardTheme(t, variant), role))
		}
	}
	verbsOf := func(text string) (verbs []order.Verb) {
		for _, p := range parsers {
			for _, asks := range []game.Question{game.ForTurn, game.ForRefutation} {
				s := parser.Situation{Asks: asks, Names: []string{"Foxes", "Wrens", "Tom"}, Seats: map[string]game.Seat{"Tom": 2}}
				if u := read(p, text, s); u.Certainty == parser.Sure {
					verbs = append(verbs, u.Orders[len(u.Orders)-1].Verb)
				}
			}
		}
		return verbs
	}
	for _, cells := range slices.Concat(manualRows(t, "Wordings that are sure"), manualRows(t, "Starting a game")) {
		var meant []order.Verb
		for _, form := range inBackticks.FindAllStringSubmatch(cells[0], -1) {
			if meant = append(meant, verbsOf(form[1])...); verbsOf(form[1]) == nil {
				t.Errorf("%q is not sure", form[1])
			}
		}
		for wording := range strings.SplitSeq(strings.Join(cells[1:], ""), " · ") {
			if wording != "" && !slices.ContainsFunc(verbsOf(wording), func(v order.Verb) bool { return slices.Contains(meant, v) }) {
				t.Errorf("%q is not surely one of %v", wording, meant)
			}
		}
	}
}

func TestTheManualsExamplesAreReadAsItSays(t *testing.T) {
	p := mansionPlayer(t)
	for _, cells := range manualRows(t, "The three readings") {
		if len(cells) != 3 {
			continue
		}
		u := read(p, cells[0], parser.Situation{})
		if got := "`" + string(u.Certainty) + "`"; got != cells[1] || u.Best() != nil && !strings.Contains(cells[2], "`"+u.Best().String()+"`") {
			t.Errorf("%q is %s", cells[0], verdict(u))
		}
	}
}
