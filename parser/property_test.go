package parser_test

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/order"
	"casefile/parser"
)

// everyEnglishReply is the rows of all our English tables.
func everyEnglishReply(tb testing.TB) []reply {
	tb.Helper()
	var rows []reply
	tables := replyTables(tb)
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		rows = append(rows, tables[name]...)
	}
	for _, row := range everyPhrasing(tb) {
		rows = append(rows, reply{parser: row.parser, text: row.text})
	}
	return rows
}

// unknownWords is one to four words that casefile has never met. Only the first may have a capital.
func unknownWords(chance *rand.Rand) string {
	words := []string{pick(chance, "zorblax", "Zorblax", "QUUX", "niet", "Annuleren", "Esqueça", "marmalade", "取消", "annulla")}
	for range chance.IntN(4) {
		words = append(words, pick(chance, "zorb", "quux", "graag", "isso", "ciò", "gerbil"))
	}
	return strings.Join(words, " ") + pick(chance, "", "", ".", "!")
}

// takesAnyWords reports whether an order ends in words of the sender's choosing: talk, or the name of a person, a team or a game.
func takesAnyWords(o order.Order) bool {
	return o.Is(order.Talks) || slices.Contains([]order.Verb{order.Ask, order.Keep, order.Drop, order.YesFor, order.NoFor, order.Timezone, order.CallMe}, o.Verb)
}

// An answer to a question is left out, since what is round a yes or a no does not matter.
func TestUnknownWordsAfterAnOrderNeverLeaveItSure(t *testing.T) {
	inEachLanguage(t, checkUnknownWords)
}

func checkUnknownWords(t *testing.T, code string, rows []reply, chance *rand.Rand) {
	signed := regexp.MustCompile(`(?i)^\W*(hi|hello|hey|dear|howdy|good|morning|evening|respected|hola|buen\pL+|bonjour|bonsoir|salut|coucou|hallo|moin|servus|guten|liebe)\b|\n|` +
		`thank|cheers|regards|love|\b(ta|thx|ty|lg|vg)\b|gracias|saludo|beso|abrazo|merci|bis(es|ous)|danke|gr[uü](ß|ss)`)
	tried := 0
	for _, row := range rows {
		u := row.understand()
		if u.Certainty != parser.Sure || u.Orders.Without(order.Yes, order.No).Except(order.Tells) == nil || slices.ContainsFunc(u.Orders, takesAnyWords) {
			continue
		}
		for range 6 {
			changed, unknown := row, unknownWords(chance)
			changed.text += pick(chance, " ", ", ", ". ", "\n", "\n\n") + unknown
			if isName := !strings.Contains(unknown, " ") && !unicode.IsLower([]rune(unknown)[0]); isName && signed.MatchString(row.text) || strings.Contains(row.text, "\n") && row.parser.FindWords("", changed.text, "", nil).Text == row.parser.FindWords("", row.text, "", nil).Text {
				continue // it is part of a signature
			}
			if tried++; changed.understand().Certainty == parser.Sure {
				t.Errorf("%q is still sure", changed.text)
			}
		}
	}
	if tried < len(rows) || code == catalog.Default && tried < 3000 {
		t.Errorf("only %d mails were tried", tried)
	}
}

// Whatever ends each of somebody's mails, their yes gets through: at once if the order's mail ended so too, and else when they have said it again.
func TestNoSignatureAndNoRepeatedTextKeepsAYesFromGettingThrough(t *testing.T) {
	inEachLanguage(t, checkYesGetsThrough)
}

func checkYesGetsThrough(t *testing.T, code string, rows []reply, chance *rand.Rand) {
	p, yes := mansionPlayer(t).In(code), string(catalog.BuiltIn(code).Say("order.yes", nil))
	for range min(1500, len(rows)) {
		var footer string
		for range 1 + chance.IntN(4) {
			footer += pick(chance, "\n", "\n\n", "\n-- \n") + pick(chance, pick(chance, rows...).text, unknownWords(chance), "Ada Byron", "Never say never", "Wait for me!")
		}
		kept := func(text string) string { return p.FindWords("Re: Your turn", text+footer, "", nil).All() }
		s := parser.Situation{Proposed: true, Final: chance.IntN(2) == 0, Standing: order.List{{Verb: order.Move, Place: "Hall"}}}
		first, tries := "Hall I suppose", 3
		if s.Earlier = first; chance.IntN(2) == 0 {
			s.Earlier, tries = kept(first), 1
		}
		for s.Latest = []string{s.Earlier}; ; s.Latest = []string{kept(yes), s.Latest[0]} {
			if u := read(p, yes+footer, s); u.Certainty == parser.Sure && u.Orders.Has(order.Yes) {
				break
			} else if tries--; tries == 0 {
				t.Errorf("%q is still %s", yes+footer, verdict(u))
				break
			}
		}
	}
}

// checkUnderstanding tests what holds of every text in every situation.
func checkUnderstanding(t *testing.T, p *parser.Parser, text string, s parser.Situation) parser.Reading {
	t.Helper()
	u := p.Read(parser.Words{Text: text}, s)
	proposes := u.Certainty == parser.Guess
	if proposes != (len(u.Proposals) > 0) || len(u.Proposals) > parser.MaxProposals || proposes && u.Doubt.Cause == "" ||
		u.Certainty == parser.Sure && (len(u.Orders) == 0 || len(u.Problems) > 0 || u.Doubt != parser.Doubt{}) || !isOneCleanLine(u.Doubt.Words) {
		t.Errorf("%q gives %+v", text, u)
	}
	for _, problem := range u.Problems {
		if !isOneCleanLine(problem.Err().Error()) {
			t.Errorf("%q gives the problem %q", text, problem.Err())
		}
	}
	for _, proposal := range u.Proposals {
		for i, o := range proposal {
			mail := inContext(proposal, i)
			again := p.Read(parser.Words{Text: shortForm(mail)}, parser.Situation{Proposed: true, Names: s.Names})
			if !slices.Equal(wordings(again.Orders), wordings(mail)) && s.Offered == "" || !isOneCleanLine(o.String()) {
				t.Errorf("%q proposes %q, which reads as %q", text, o, wordings(again.Orders))
			}
		}
	}
	return u
}

// Games are played on by their own proposals, so that the texts meet every kind of position.
func TestNoProposalIsIllegal(t *testing.T) {
	chance, rows := rand.New(rand.NewPCG(9, 10)), everyEnglishReply(t)
	for _, variant := range variants {
		p, proposed, asked := newParser(standardTheme(t, variant), order.Player), 0, map[game.Question]bool{}
		g := newGame(t, variant, chance)
		for range 3500 {
			if g.PublicView().Over {
				g = newGame(t, variant, chance)
			}
			seat := pick(chance, g.Waiting().Seat, g.Waiting().Seat, g.Waiting().Seat, 1)
			view := g.View(seat).Untyped()
			view.Ahead = view.Asked() == game.ForTurn && chance.IntN(4) == 0
			text := renamed(chance, view.Box, pick(chance, rows...).text)
			u := checkUnderstanding(t, p, text, parser.Situation{View: view})
			asked[view.Asked()] = true
			var play []game.Order
			for _, proposal := range u.Proposals {
				proposed++
				play = forNow(view, proposal).Plays()
				if refusal := view.Check(play...); refusal != nil {
					t.Errorf("%q proposes %q: %v", text, wordings(proposal), refusal)
				}
			}
			if u.Certainty == parser.Sure && view.Check(u.Orders.Plays()...) == nil {
				play = u.Orders.Plays()
			}
			if options := view.Options(); view.MaySuggest() && chance.IntN(4) == 0 { // so that there are polls
				play = []game.Order{{Verb: game.Suggest, Cards: game.Trio{view.Box.Cards(game.Suspect)[0], view.Box.Cards(game.Weapon)[0]}}}
			} else if len(options) > 0 && chance.IntN(20) == 0 {
				play = []game.Order{options[0].Order}
			}
			if len(play) > 0 {
				_ = g.Play(seat, play...) // what is refused changes nothing
			}
		}
		if proposed < 200 || len(asked) < 3 {
			t.Errorf("%s: only %d proposals, to the questions %v", variant, proposed, asked)
		}
	}
}

// forNow leaves out a plan for a turn that the view does not show.
func forNow(view *game.View, orders order.List) order.List {
	at := slices.IndexFunc(orders, func(o order.Order) bool { return o.Planned })
	if at < 0 || view.Ahead ||
		view.Asked() == game.ForTurn && !slices.ContainsFunc(orders[:at], func(o order.Order) bool { return slices.Contains(turnVerbs, o.Verb) }) {
		return orders
	}
	return orders[:at]
}

func newGame(t *testing.T, variant game.Variant, chance *rand.Rand) *game.Game {
	t.Helper()
	box, err := game.StandardBox(variant)
	if err != nil {
		t.Fatal(err)
	}
	setup := game.Setup{Rules: game.Rules{Refutation: game.ManualAnswer}, Seed: game.Seed{byte(chance.Uint32())}}
	for i, character := range box.Cards(game.Suspect)[:3] {
		setup.Entrants = append(setup.Entrants, game.Entrant{Seat: game.Seat(i + 1), Character: character})
	}
	g, err := game.New(box, setup)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

var commonNames = [...]*regexp.Regexp{
	game.Suspect: regexp.MustCompile(`(?i)plum|green|mustard`),
	game.Weapon:  regexp.MustCompile(`(?i)rope|knife`),
	game.Room:    regexp.MustCompile(`(?i)hall|library|kitchen|study`),
}

// renamed puts cards of the box in the place of the names that the tables use most.
func renamed(chance *rand.Rand, box *game.Box, text string) string {
	for kind, names := range commonNames {
		text = names.ReplaceAllString(text, string(pick(chance, box.Cards(game.Kind(kind))...)))
	}
	return text
}
