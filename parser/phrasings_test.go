package parser_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/test/corpus"
	"casefile/parser"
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

func mansionPlayer(tb testing.TB) *parser.Parser {
	tb.Helper()
	return parser.New(standardTheme(tb, game.Mansion), order.Player)
}

// label writes a reading as the tables in testdata do.
func label(reading parser.Reading) string {
	if len(reading.Problems) > 0 {
		return "?" + string(reading.Problems[0].Reason)
	}
	if len(reading.Orders) == 0 {
		return "-"
	}
	var orders []string
	for _, o := range reading.Orders {
		switch {
		case o.Unsure:
			orders = append(orders, o.String()+" (unsure)")
		case o.Verb == order.Passage && o.Place != "":
			orders = append(orders, "passage ("+string(o.Place)+")")
		default:
			orders = append(orders, o.String())
		}
	}
	return strings.Join(orders, " | ")
}

func fits(got, want string) bool {
	asked := strings.HasPrefix(got, "?")
	return got == want || want == "?" && asked || want == "-?" && (asked || got == "-")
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
			p = parser.New(standardTheme(tb, game.Variant(variant)), roles[role])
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
				if got := label(row.parser.Strictly(row.text)); fits(got, row.want) {
					right++
				} else {
					t.Errorf("%q gives %s, want %s", row.text, got, row.want)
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
		if got := label(p.Strictly(text)); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}
