package letter_test

import (
	"bytes"
	"cmp"
	"go/ast"
	goparser "go/parser"
	gotoken "go/token"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/letter"
	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/table"
	"casefile/mailer"
	"casefile/parser"
	"casefile/parser/language"
	"casefile/templates"
)

// inspect reads a source file, so that a new reason or fact cannot be forgotten here.
func inspect[N ast.Node](path string, visit func(N)) {
	for node := range ast.Preorder(must(goparser.ParseFile(gotoken.NewFileSet(), path, nil, 0))) {
		if n, ok := node.(N); ok {
			visit(n)
		}
	}
}

func constants(t *testing.T, path, typeName string) (values []string) {
	inspect(path, func(spec *ast.ValueSpec) {
		if name, ok := spec.Type.(*ast.Ident); ok && name.Name == typeName {
			values = append(values, must(strconv.Unquote(spec.Values[0].(*ast.BasicLit).Value)))
		}
	})
	if values == nil {
		t.Fatalf("%s has no %s", path, typeName)
	}
	return values
}

func TestEveryRefusalHasItsOwnWording(t *testing.T) {
	var answers []table.Answer
	for _, reason := range constants(t, "../../game/refusal.go", "Reason") {
		answers = append(answers, table.Answer{Refusal: &game.Refusal{Reason: game.Reason(reason), Order: game.Order{Verb: game.End}, Place: "Hall"}})
	}
	for _, trouble := range constants(t, "../table/answer.go", "Trouble") {
		answers = append(answers, table.Answer{Trouble: table.Trouble(trouble)})
	}
	contents, seen := find(t, func(s sent) bool { return s.contents.Asks() == "turn" && s.contents.Answer.Refused() }).contents, map[string]bool{}
	for _, contents.Answer.Answer = range answers {
		text := rewrite(contents).Text
		if seen[text] {
			t.Errorf("%+v is worded like another", contents.Answer)
		}
		seen[text] = true
	}
}

func TestEveryPieceOfLeagueNewsHasWording(t *testing.T) {
	contents := find(t, func(s sent) bool { return s.contents.Case == nil && s.contents.League != nil }).contents
	for _, kind := range constants(t, "../league/outcome.go", "HappeningKind") {
		shown := *contents.League
		shown.News, contents.League = []league.Happening{{Kind: league.HappeningKind(kind)}}, &shown
		if _, err := sketcher().WriteContents(contents, noon); err != nil {
			t.Error(err)
		}
	}
}

func TestEveryFactIsNewsOrIsToldElsewhere(t *testing.T) {
	elsewhere := strings.Fields("Seeded Opened Seated CaseFiled Dealt TurnBegan Polled AutoshowSet ShowOrderSet Proposed Finished Revealed")
	news := embedded("news.tmpl") + embedded("pace.tmpl") + embedded("lobby.tmpl")
	inspect("../../game/fact.go", func(spec *ast.TypeSpec) {
		_, isFact := spec.Type.(*ast.StructType)
		if name := spec.Name.Name; isFact && slices.Contains(elsewhere, name) == strings.Contains(news, `{{define "news/`+name+`"}}`) {
			t.Errorf("%s must be either news or told elsewhere", name)
		}
	})
}

func TestRareFactsAreWorded(t *testing.T) {
	view := *find(t, isLaterTurn).contents.Case.View
	for want, fact := range map[string]game.Fact{
		`Colonel Mustard says: "go 'on'"`:                               game.Said{Seat: 2, Text: `go "on"`},
		`team-mate Bea says, only to your team: "hm"`:                   game.Conferred{Seat: 1, Speaker: "Bea", Text: "hm"},
		"the rest of your mail (suggest) was not played":                game.FellShort{Seat: 1, Goal: "Hall", Dropped: []game.Verb{game.Suggest}},
		"Your accusation was to follow only if":                         game.Held{Seat: 1, Accusation: game.Trio{"a", "b", "c"}},
		"your accusation was not made":                                  game.Skipped{Seat: 1, Verb: game.Accuse},
		"is held by Mrs. White. Colonel Mustard is out":                 game.Accused{Seat: 2, RefutedBy: 3},
		"Colonel Mustard stepped aside into the Hall":                   game.Cleared{Piece: "Colonel Mustard", To: "Hall"},
		"disqualified Colonel Mustard":                                  game.Disqualified{Seat: 2},
		"ran out of time, so casefile gave the answer":                  game.TimedOut{Seat: 2, For: game.ForRefutation},
		"gave you 2 days more":                                          game.Extended{Seat: 1, By: "2 days"},
		`has a new player: "Bea"`:                                       game.Joined{Seat: 2, Name: "Bea"},
		"Colonel Mustard missed two deadlines, so a bot is standing in": game.HandedOver{Seat: 2, To: game.StandIn, Why: game.Silence},
	} {
		view.Log = []game.Entry{{Turn: 1, Fact: fact}}
		if lines := must(sketcher().Thread(&view, 0)); len(lines) != 1 || !strings.Contains(lines[0], want) || strings.Contains(lines[0], "talk") {
			t.Errorf("%q lacks %q", lines, want)
		}
	}
}

func embedded(name string) string { return string(must(fs.ReadFile(templates.Files(), name))) }

// override makes a folder with one file.
func override(t *testing.T, name, text string) letter.Settings {
	settings := letter.Settings{From: person("clue"), Templates: t.TempDir(), Board: sketch}
	check(os.WriteFile(filepath.Join(settings.Templates, name), []byte(text), 0o600))
	return settings
}

func TestAnOverrideRewordsBothParts(t *testing.T) {
	s := find(t, isLaterTurn)
	settings := override(t, ".swap", "{{")
	check(os.CopyFS(settings.Templates, templates.Files()))
	if mail := must(newWriter(settings).WriteContents(s.contents, noon)); mail.Text != s.Text {
		t.Errorf("the defaults, written out, give\n%s", mail.Text)
	}
	reworded := strings.Replace(embedded("mansion.tmpl"), "Rooms in reach:", `À portée {{quote (word "log")}} {{word "I resign"}}`, 1)
	mail := must(newWriter(override(t, "mansion.tmpl", reworded)).WriteContents(s.contents, noon))
	for _, text := range []string{mail.Text, show(mail.HTML).text} {
		if !strings.Contains(text, `À portée "log" I resign`+"\n") || slices.Contains(bodies(mail.HTML), "I resign") {
			t.Errorf("the letter is\n%s", text)
		}
	}
}

func TestABrokenOverrideIsReportedWithItsFileAndLine(t *testing.T) {
	t.Parallel()
	// A check takes long and reports all that it finds, so faults share a folder where they can.
	for _, faults := range [][]struct{ file, old, broken, want string }{
		{{"seat.tmpl", "{{.Case.ID}}", "{{.Case.ID", "seat.tmpl"}},
		{{"seat.tmpl", "{{.Case.ID}}", "{{shout .Case.ID}}", `"shout"`}},
		{{"letter.html", "{{.Board.Alt}}", "{{.Board.Caption}}", "no .Caption here"}},
		{
			{"seat.tmpl", "{{.Case.ID}}", "{{.Case.Colour}}", "no .Colour here"},
			{"seat.tmpl", `{{template "failures" .}}`, `{{template "falures" .}}`, `"falures"`},
			{"seat.tmpl", `{{style "quiet"}}`, `{{style "loud"}}`, `"loud"`},
			{"seat.tmpl", "{{.Card}}{{with .Odds}}", "{{$c.Name}}{{with .Odds}}", "no .Name here"},
			{"news.tmpl", "{{.F.By}}", "{{.F.Days}}", "no .Days here, only .By .Seat"},
			{"answer.tmpl", "{{.R.Has}}", "{{.R.Left}}", "no .Left here"},
			{"league.tmpl", "{{.WinRate}}", "{{.Rate}}", "no .Rate here"},
			{"showcase.tmpl", "needs {{.Cost}}", "needs {{.Price}}", "no .Price here"},
			{"phrase.tmpl", "{{.Last}}", "{{.Final}}", "no .Final here, only .Last .Others"},
			{"caption.tmpl", "{{.Mover.Character}}", "{{.Mover.Hand}}", "no .Hand here"},
			{"caption.tmpl", "team {{.Seat}}", "team {{.Turn}}", "no .Turn here"},
			{"pdf.tmpl", "{{.Link}}", "{{.Address}}", "no .Address here"},
			{"why.tmpl", "{{.Limit}}", "{{.Most}}", "no .Most here"},
			{"report.tmpl", "{{range .Insights}}", "{{range $.League.Report.Views}}", "no .Views here"},
		},
		{
			{"news.tmpl", `{{define "news/Passed"}}`, `{{define "news/Pass"}}`, `must define "news/Passed"`},
			{"phrase.tmpl", `{{define "phrase/whom"}}`, `{{define "phrase/him"}}`, `must define "phrase/whom"`},
			// No sample letter would reach this branch.
			{"seat.tmpl", "{{.Case.ID}}", "{{if eq .View.Turn.Number 500}}{{.Case.Colour}}{{end}}", "no .Colour here"},
		},
	} {
		settings, changed := override(t, ".swap", ""), map[string]string{}
		for _, c := range faults {
			changed[c.file] = strings.Replace(cmp.Or(changed[c.file], embedded(c.file)), c.old, c.broken, 1)
			check(os.WriteFile(filepath.Join(settings.Templates, c.file), []byte(changed[c.file]), 0o600))
		}
		_, err := letter.NewWriter(settings, nil)
		for _, c := range faults {
			before, _, _ := strings.Cut(embedded(c.file), c.old)
			where := c.file + ":" + strconv.Itoa(1+strings.Count(before, "\n")) + ":"
			if err == nil || !slices.ContainsFunc(strings.Split(err.Error(), "\n"), func(line string) bool {
				return strings.Contains(line, where) && strings.Contains(line, c.want)
			}) {
				t.Errorf("%s at %s gave: %v", c.broken, where, err)
			}
		}
	}
	for name, text := range map[string]string{"seats.tmpl": "", "result.tmpl": "", "letter.html": `{{define "letter"}}<a href="{{end}}`} {
		if _, err := letter.NewWriter(override(t, name, text), nil); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gave: %v", name, err)
		}
	}
}

func TestAnOverrideThatFailsOnALetterFallsBack(t *testing.T) {
	s := find(t, isLaterTurn)
	var log bytes.Buffer
	failing := strings.Replace(embedded("news.tmpl"), "Turn {{.}}:", "{{index . 99}}", 1)
	w := must(letter.NewWriter(override(t, "news.tmpl", failing), slog.New(slog.NewTextHandler(&log, nil))))
	if mail := must(w.WriteContents(s.contents, noon)); mail.Text != s.Text || !strings.Contains(log.String(), "news.tmpl:3") {
		t.Errorf("logged %q, and wrote\n%s", log.String(), mail.Text)
	}
}

func TestPhrasesCanBeReworded(t *testing.T) {
	french := strings.NewReplacer("}}You{{", "}}Vous{{", "}}the{{", "}}la{{", "}} with {{", "}} avec {{", "}} in {{", "}} dans {{")
	view := *find(t, isLaterTurn).contents.Case.View
	view.Log = []game.Entry{{Turn: 1, Fact: game.Suggested{Seat: view.Seat, Cards: game.Trio{"Mr. Green", "Rope", "Hall"}}}}
	lines := must(newWriter(override(t, "phrase.tmpl", french.Replace(embedded("phrase.tmpl")))).Thread(&view, 0))
	if want := "Turn 1: Vous suggested Mr. Green avec la Rope dans la Hall."; !slices.Equal(lines, []string{want}) {
		t.Errorf("got %q, want %q", lines, want)
	}
}

func TestDrawingsCanBeRewordedAndFallBack(t *testing.T) {
	t.Parallel()
	contents := find(t, func(s sent) bool { return s.Attachments != nil }).contents
	for file, drawing := range map[string]func(mailer.Outgoing) []byte{
		"caption.tmpl": func(mail mailer.Outgoing) []byte { return mail.Pictures[0].PNG },
		"pdf.tmpl":     func(mail mailer.Outgoing) []byte { return mail.Attachments[0].Data },
	} {
		draws := func(with string) ([]byte, string) {
			var log bytes.Buffer
			settings := override(t, file, strings.NewReplacer("TURN", with, "Notepad", with).Replace(embedded(file)))
			settings.Board = nil
			return drawing(must(must(letter.NewWriter(settings, slog.New(slog.NewTextHandler(&log, nil)))).WriteContents(contents, noon))), log.String()
		}
		usual := drawing(must(newWriter(letter.Settings{}).WriteContents(contents, noon)))
		if got, log := draws("TOUR"); bytes.Equal(got, usual) || log != "" {
			t.Errorf("%s, reworded, changes nothing. It logged %q", file, log)
		}
		if got, log := draws("{{index . 99}}"); !bytes.Equal(got, usual) || !strings.Contains(log, file) {
			t.Errorf("%s, failing, does not give way to the built-in words. It logged %q", file, log)
		}
	}
}

func TestReasonsCanBeReworded(t *testing.T) {
	settings := override(t, "why.tmpl", strings.NewReplacer("is not a date or a duration", "n'est pas une date", "names {{range", "ne nomme {{range").Replace(embedded("why.tmpl")))
	c, _ := start("k7m2pq", planOf(game.Mansion, "seed", 3))
	for want, notices := range map[string][]notice.Notice{
		`It could not be done: "soon" n'est pas une date; write`: c.send(1, order.Order{Verb: order.Away, Text: "soon"}),
		`- "suggest Plum" ne nomme no weapon.`: c.step(func(t *table.Table) {
			reading := parser.New(language.English(), t.Play.PublicView().Box.Theme(), order.Player).Read(parser.Words{Text: "suggest Plum"}, parser.Situation{})
			t.Tell(recordOf(c.site, "ann"), table.Answer{Direct: true, Orders: 1, Problems: []error{reading.Problems[0].Err()}})
		}),
	} {
		if mail := writeWith(newWriter(settings), notices[0]); !strings.Contains(mail.Text, want) {
			t.Errorf("no %q in\n%s", want, mail.Text)
		}
	}
}

func TestALettersNounsDoNotReachThePDF(t *testing.T) {
	s := find(t, func(s sent) bool { return s.Attachments != nil })
	w := newWriter(override(t, "mansion.tmpl", strings.Replace(embedded("mansion.tmpl"), "}}Weapons{{", "}}武器{{", 1)))
	if mail := must(w.WriteContents(s.contents, noon)); !strings.Contains(mail.Text, "武器") || !reflect.DeepEqual(mail.Attachments, s.Attachments) {
		t.Errorf("the PDF changed, or the letter did not:\n%s", mail.Text)
	}
}
