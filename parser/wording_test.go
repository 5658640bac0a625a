package parser_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/test/corpus"
	"casefile/internal/when"
	"casefile/parser"
)

// reply is a row of a table of replies; testdata/README.md has the format.
type reply struct {
	parser     *parser.Parser
	situation  parser.Situation
	kind, text string
	meant      []string
}

func (r reply) understand() parser.Reading {
	return read(r.parser, r.text, r.situation)
}

// isMeant compares times by what they come to, so that "a week" is "7d".
func (r reply) isMeant(orders order.List) bool {
	timeless := func(mail string) string {
		verb, text, _ := strings.Cut(mail, " ")
		if at, err := when.Until(text, time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC)); err == nil {
			return verb + at.String()
		}
		return mail
	}
	got := strings.Join(wordings(orders), " | ")
	return slices.ContainsFunc(r.meant, func(meant string) bool { return timeless(meant) == timeless(got) || meant == "-" && got == "" })
}

func readReplies(tb testing.TB, table string) []reply {
	tb.Helper()
	var rows []reply
	p, situation := mansionPlayer(tb), parser.Situation{}
	for line := range strings.Lines(table) {
		line = strings.TrimRight(line, "\r\n")
		fields := strings.Split(line, "\t")
		switch {
		case len(fields) == 3:
			row := reply{p, situation, fields[0], strings.ReplaceAll(fields[1], `\n`, "\n"), strings.Split(fields[2], " || ")}
			polled := slices.ContainsFunc(row.meant, func(m string) bool {
				return m == "pass" || strings.HasPrefix(m, "show ") && !strings.HasPrefix(m, "show first")
			})
			if polled || strings.HasSuffix(row.kind, "poll") {
				row.situation.Asks = game.ForRefutation
			}
			rows = append(rows, row)
		case strings.HasPrefix(line, "@"):
			theme, role, _ := strings.Cut(line[1:], " ")
			p, situation = newParser(namedTheme(tb, theme), roles[role]), parser.Situation{Names: []string{"Foxes", "Night Owls"}}
		case line != "" && line[0] != '#':
			tb.Fatalf("not three columns in %q", line)
		}
	}
	return rows
}

func namedTheme(tb testing.TB, name string) game.Theme {
	tb.Helper()
	if name != "starship" {
		return standardTheme(tb, game.Variant(name))
	}
	return game.Theme{Variant: game.Mansion,
		Suspects: named("Captain Vega", "Doctor Okafor", "Ensign Pike", "Navigator Lund", "Cook Tamura"),
		Weapons:  named("Laser Cutter", "Oxygen Tank", "Syringe", "Cable"),
		Rooms:    named("Bridge", "Engine Room", "Galley", "Airlock", "Sick Bay", "Cargo Hold", "Greenhouse")}
}

// taken is what is played at once or proposed first.
func taken(u parser.Reading) order.List {
	if u.Certainty == parser.Sure {
		return u.Orders
	}
	if len(u.Proposals) > 0 {
		return u.Proposals[0]
	}
	return nil
}

// score counts as the README of the shared mail does.
type score struct{ plain, understood, everyday, atOnce, wrongAtOnce int }

func scoreReplies(t *testing.T, rows []reply) (s score) {
	t.Helper()
	for _, row := range rows {
		u := row.understand()
		right, plain, sure := row.isMeant(taken(u)), !strings.HasPrefix(row.kind, "trap"), u.Certainty == parser.Sure
		everyday := plain && !slices.ContainsFunc([]string{"accuse", "resign", "pass"}, func(verb string) bool { return strings.HasPrefix(row.meant[0], verb+" ") || row.meant[0] == verb })
		wrong := !right && sure && u.Orders.Except(order.Tells) != nil
		count := func(n *int, counts bool) {
			if counts {
				*n++
			}
		}
		count(&s.plain, plain)
		count(&s.understood, plain && right)
		count(&s.everyday, everyday)
		count(&s.atOnce, everyday && right && sure)
		count(&s.wrongAtOnce, wrong)
		if !right && plain || wrong {
			t.Logf("%q is %s, and meant %q", row.text, label(u), row.meant)
		}
	}
	t.Logf("%d rows: %+v", len(rows), s)
	return s
}

func (s score) meets(t *testing.T, understood, atOnce int) {
	t.Helper()
	if s.plain == 0 || 100*s.understood < understood*s.plain || 100*s.atOnce < atOnce*s.everyday || s.wrongAtOnce > 0 {
		t.Errorf("%+v misses the goals: %d%% understood, %d%% at once, and none wrong at once", s, understood, atOnce)
	}
}

func TestSharedWording(t *testing.T) {
	for _, name := range []string{"wording.tsv", "wording/en.tsv"} {
		t.Run(name, func(t *testing.T) { scoreReplies(t, readReplies(t, string(corpus.Read(t, name)))).meets(t, 97, 70) })
	}
}

// Each table is read as from somebody whose own language it is in, and as from somebody whose own is English.
func TestWordingInEachLanguage(t *testing.T) {
	for _, l := range english().All[1:] {
		for name, load := range map[string]func(*testing.T) []byte{
			"shared":   func(t *testing.T) []byte { return corpus.Read(t, "wording", l.Code+".tsv") },
			"own":      func(t *testing.T) []byte { return ownTable(t, l.Code, "wording.tsv") },
			"everyday": func(t *testing.T) []byte { return ownTable(t, l.Code, "everyday.tsv") },
		} {
			for sender, own := range map[string]string{"native": l.Code, "english": "en"} {
				t.Run(l.Code+"/"+name+"/"+sender, func(t *testing.T) {
					scoreReplies(t, spokenBy(own, readReplies(t, string(load(t))))).meets(t, 90, 50)
				})
			}
		}
	}
}

func ownTable(t *testing.T, code, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", code, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func spokenBy(code string, rows []reply) []reply {
	for i := range rows {
		rows[i].parser = rows[i].parser.In(code)
	}
	return rows
}

func replyTables(tb testing.TB) map[string][]reply {
	tb.Helper()
	paths, err := filepath.Glob("testdata/replies/*.tsv")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no tables in testdata/replies: %v", err)
	}
	all := map[string][]reply{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		all[filepath.Base(path)] = readReplies(tb, string(data))
	}
	return all
}

// These tables lean to hard wordings on purpose, so they have no goal for going without a yes.
func TestOwnWording(t *testing.T) {
	for name, rows := range replyTables(t) {
		t.Run(name, func(t *testing.T) { scoreReplies(t, rows).meets(t, 95, 0) })
	}
}
