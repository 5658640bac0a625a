package parser_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/test/corpus"
	"casefile/parser"
	"casefile/parser/language"
)

var (
	variants = []game.Variant{game.Mansion, game.Showcase}
	roles    = map[string]order.Role{"player": order.Player, "host": order.Host, "keeper": order.Keeper,
		"manager": order.Manager, "invitee": order.Invitee}
)

func standardTheme(tb testing.TB, variant game.Variant) game.Theme {
	tb.Helper()
	theme, err := game.StandardTheme(variant)
	if err != nil {
		tb.Fatal(err)
	}
	return theme
}

// english is loaded once, since no test changes it.
var english = sync.OnceValue(language.English)

func newParser(theme game.Theme, roles order.Role) *parser.Parser {
	return parser.New(english(), theme, roles)
}

// read takes a text as the whole body of a reply.
func read(p *parser.Parser, text string, s parser.Situation) parser.Reading {
	return p.Read(p.FindWords("Re: Your turn", text, "", nil), s)
}

func wordings(orders order.List) (all []string) {
	for _, o := range orders {
		if o.Verb == order.Passage {
			o.Place = ""
		}
		all = append(all, o.String())
	}
	return all
}

func named(names ...string) (all []game.Name) {
	for _, name := range names {
		all = append(all, game.Name{Full: name})
	}
	return all
}

func mansionPlayer(tb testing.TB) *parser.Parser {
	tb.Helper()
	return newParser(standardTheme(tb, game.Mansion), order.Player)
}

// label writes a reading as the tables in testdata do.
func label(u parser.Reading) string {
	orders := strings.Join(wordings(taken(u)), " | ")
	switch {
	case u.Certainty == parser.Sure:
		return orders
	case u.Certainty == parser.Guess:
		return "~" + orders
	case len(u.Problems) > 0:
		return "?" + string(u.Problems[0].Reason)
	}
	return "-"
}

// fits takes merely telling the sender something for doing nothing.
func fits(u parser.Reading, want string) bool {
	tells := u.Certainty == parser.Sure && u.Orders.Except(order.Tells) == nil
	return label(u) == want || want == "-" && tells || want == "?" && (tells || u.Certainty != parser.Sure)
}

// situationOf is a poll if what is meant answers one.
func situationOf(meant string) (s parser.Situation) {
	if first, _, _ := strings.Cut(strings.TrimPrefix(meant, "~"), " | "); first == "pass" || strings.HasPrefix(first, "show ") && !strings.HasPrefix(first, "show first") {
		s.Asks = game.ForRefutation
	}
	s.Proposed = strings.HasPrefix(strings.TrimPrefix(meant, "~")+" ", "yes ") || strings.HasPrefix(strings.TrimPrefix(meant, "~")+" ", "no ")
	return s
}

// phrasing is a row of a table; testdata/README.md has the format.
type phrasing struct {
	parser     *parser.Parser
	text, want string
}

func readTable(tb testing.TB, path string) []phrasing {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	var rows []phrasing
	p := mansionPlayer(tb)
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSuffix(line, "\n")
		text, want, isRow := strings.Cut(line, "\t")
		switch {
		case isRow:
			rows = append(rows, phrasing{parser: p, text: strings.ReplaceAll(text, `\n`, "\n"), want: want})
		case strings.HasPrefix(line, "@"):
			variant, role, _ := strings.Cut(line[1:], " ")
			p = newParser(standardTheme(tb, game.Variant(variant)), roles[role])
		case line != "" && line[0] != '#':
			tb.Fatalf("%s: no tab in %q", path, line)
		}
	}
	return rows
}

func tables(tb testing.TB) []string {
	tb.Helper()
	paths, err := filepath.Glob("testdata/*.tsv")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no tables in testdata: %v", err)
	}
	return paths
}

func TestPhrasings(t *testing.T) {
	for _, path := range tables(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			rows, right := readTable(t, path), 0
			for _, row := range rows {
				if got := read(row.parser, row.text, situationOf(row.want)); fits(got, row.want) {
					right++
				} else {
					t.Errorf("%q gives %s, want %s", row.text, label(got), row.want)
				}
			}
			t.Logf("%d of %d right", right, len(rows))
		})
	}
}

func TestSharedPhrasings(t *testing.T) {
	p := mansionPlayer(t)
	for line := range strings.Lines(string(corpus.Read(t, "phrasings.tsv"))) {
		text, want, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		if got := cmp.Or(strings.Join(wordings(read(p, text, parser.Situation{}).Orders.Without(order.About, order.Rules)), " | "), "-"); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}
