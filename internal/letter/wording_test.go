package letter_test

import (
	"go/ast"
	goparser "go/parser"
	gotoken "go/token"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/table"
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
		if seen[text] || strings.Contains(text, "{") {
			t.Errorf("%+v is worded like another", contents.Answer)
		}
		seen[text] = true
	}
}

func TestEveryPieceOfLeagueNewsHasWording(t *testing.T) {
	contents := find(t, func(s sent) bool { return s.contents.Case == nil && s.contents.League != nil }).contents
	quiet := *contents.League
	quiet.News, contents.League = nil, &quiet
	without := rewrite(contents).Text
	for _, kind := range constants(t, "../league/outcome.go", "HappeningKind") {
		shown := *contents.League
		shown.News, contents.League = []league.Happening{{Kind: league.HappeningKind(kind)}}, &shown
		silent := slices.Contains([]league.HappeningKind{league.Invited, league.Reminded, league.Offered, league.Seated, league.Finished}, league.HappeningKind(kind))
		if text := rewrite(contents).Text; strings.Contains(text, "{") || !silent && text == without {
			t.Errorf("%s gives\n%s", kind, text)
		}
	}
}

func TestEveryFactIsNewsOrIsToldElsewhere(t *testing.T) {
	elsewhere := strings.Fields("Seeded Opened Seated CaseFiled Dealt TurnBegan Polled AutoshowSet ShowOrderSet Proposed Finished Revealed")
	news, deeds := embedded("news.tmpl"), string(must(os.ReadFile("turnline.go")))
	inspect("../../game/fact.go", func(spec *ast.TypeSpec) {
		_, isFact := spec.Type.(*ast.StructType)
		name := spec.Name.Name
		if told := strings.Contains(news, `{{define "news/`+name+`"}}`) || strings.Contains(deeds, "case game."+name+":"); isFact && slices.Contains(elsewhere, name) == told {
			t.Errorf("%s must be either news or told elsewhere", name)
		}
	})
}

func TestRareFactsAreWorded(t *testing.T) {
	view := *find(t, isLaterTurn).contents.Case.View
	for want, fact := range map[string]game.Fact{
		`Colonel Mustard says: "go 'on'"`:                               game.Said{Seat: 2, Text: `go "on"`},
		`team-mate Bea says, only to your team: "hm"`:                   game.Conferred{Seat: 1, Speaker: "Bea", Text: "hm"},
		"as far as the Hall, so your suggestion was not made.":          game.FellShort{Seat: 1, Goal: "Hall", Dropped: []game.Verb{game.Suggest, game.End}},
		"Your accusation was to follow only if":                         game.Held{Seat: 1, Accusation: game.Trio{"a", "b", "c"}},
		"your accusation was not made":                                  game.Skipped{Seat: 1, Verb: game.Accuse},
		"puts them out. One of those cards is held by Mrs. White.":      game.Accused{Seat: 2, RefutedBy: 3},
		"Colonel Mustard stepped aside into the Hall":                   game.Cleared{Piece: "Colonel Mustard", To: "Hall"},
		"disqualified Colonel Mustard":                                  game.Disqualified{Seat: 2},
		"Colonel Mustard ran out of time.":                              game.TimedOut{Seat: 2, For: game.ForRefutation},
		"gave you 36 hours more":                                        game.Extended{Seat: 1, By: "36h0m0s"},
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

func TestALineOfNewsNamesEachPersonOnce(t *testing.T) {
	s := find(t, func(s sent) bool { return isLaterTurn(s) && len(s.contents.Case.View.Players) == 6 })
	view, cards := *s.contents.Case.View, game.Trio{"Mrs. Peacock", "Rope", "Hall"}
	view.Seat, view.Log = 4, nil
	for _, fact := range []game.Fact{game.Moved{Seat: 2, From: "Lounge", To: "Hall", Way: game.OnFoot}, game.Suggested{Seat: 2, Cards: cards},
		game.Summoned{Piece: "Mrs. Peacock", To: "Hall"}, game.Passed{Seat: 3}, game.Passed{Seat: 4}, game.TimedOut{Seat: 5}, game.Passed{Seat: 5},
		game.Disproved{Seat: 6}, game.Accused{Seat: 2, Cards: cards}} {
		view.Log = append(view.Log, game.Entry{Turn: 7, Fact: fact})
	}
	want := "Turn 7: Colonel Mustard (bob) moved to the Hall and suggested Mrs. Peacock with the Rope. cat and you passed. eve ran out of time and passed. " +
		"fay disproved it. The player on turn then accused Mrs. Peacock with the Rope in the Hall. That was wrong, and puts them out."
	if lines := must(sketcher().Thread(&view, 0, s.contents.Case.Teams...)); !slices.Equal(lines, []string{want}) {
		t.Errorf("got %q, want %q", lines, want)
	}
}
