package parser_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser"
)

func everyParser(tb testing.TB) []*parser.Parser {
	tb.Helper()
	var parsers []*parser.Parser
	for _, theme := range themes(tb) {
		for _, role := range everyRole {
			parsers = append(parsers, newParser(theme, role))
		}
	}
	return parsers
}

func everyPhrasing(tb testing.TB) []phrasing {
	tb.Helper()
	var rows []phrasing
	for _, path := range tables(tb) {
		rows = append(rows, readTable(tb, path)...)
	}
	return rows
}

func FuzzRead(f *testing.F) {
	player, parsers := mansionPlayer(f), everyParser(f)
	for i, row := range everyPhrasing(f) {
		f.Add(row.text, uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, other uint8) {
		checkReading(t, player, text)
		checkReading(t, parsers[int(other)%len(parsers)], text)
	})
}

// Splicing phrasings reaches word orders that changing bytes seldom does.
func TestSplicedPhrasings(t *testing.T) {
	chance, rows := rand.New(rand.NewPCG(5, 6)), everyPhrasing(t)
	for range 2000 {
		at := chance.IntN(len(rows))
		var text strings.Builder
		for range 1 + chance.IntN(3) {
			words := strings.Split(rows[(at+chance.IntN(20))%len(rows)].text, " ")
			from := pick(chance, 0, chance.IntN(len(words)))
			text.WriteString(strings.Join(words[from:from+1+chance.IntN(len(words)-from)], " "))
			text.WriteString(pick(chance, " ", " ", ", ", "\n", ". ", ": ", `"`, "?", " and ", ""))
		}
		checkReading(t, rows[at].parser, text.String())
	}
}

func checkReading(t *testing.T, p *parser.Parser, text string) {
	t.Helper()
	for _, asks := range []game.Question{game.ForTurn, game.ForRefutation} {
		checkUnderstanding(t, p, text, parser.Situation{Asks: asks, Names: []string{"The Owls"}})
	}
	checkUnderstanding(t, p, text, parser.Situation{Proposed: true, Offered: "Hello", Standing: order.List{{Verb: order.Move, Place: "Hall"}}})
	// Whatever a rival says at the table, it is no order when it comes back.
	relayed := `Colonel Mustard says: "` + strings.Join(strings.Fields(text), " ") + `"`
	if echo := p.Read(parser.Words{Text: relayed}, parser.Situation{}); echo.Certainty == parser.Sure && echo.Orders.Except(order.Tells) != nil {
		t.Errorf("%q is %s", relayed, echo.Certainty)
	}
}

func isOneCleanLine(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(c rune) bool {
		return unicode.IsControl(c) || unicode.In(c, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	})
}
