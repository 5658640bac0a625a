package parser_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"casefile/game"
	"casefile/parser"
)

func FuzzRead(f *testing.F) {
	var parsers []*parser.Parser
	for _, theme := range themes(f) {
		for role := parser.Player; role <= parser.Invitee; role++ {
			parsers = append(parsers, parser.New(theme, role))
		}
	}
	for _, path := range tables(f) {
		for _, row := range readTable(f, path) {
			f.Add(row.text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range parsers {
			checkReading(t, p, text)
		}
	})
}

func checkReading(t *testing.T, p *parser.Parser, text string) {
	t.Helper()
	reading := p.Read(text)
	if len(reading.Orders) > parser.MaxOrders || len(reading.Orders) > 0 && len(reading.Problems) > 0 {
		t.Fatalf("%q gives %+v", text, reading)
	}
	for _, problem := range reading.Problems {
		if !isOneCleanLine(problem.String()) || utf8.RuneCountInString(problem.Text) > 120 {
			t.Fatalf("%q gives the problem %q", text, problem)
		}
	}
	for _, order := range reading.Orders {
		order.Unsure = false
		if again := p.Read(order.String()); !slices.Equal(again.Orders, []game.Order{order}) || !isOneCleanLine(order.String()) {
			t.Fatalf("%q gives %q, which gives %q and problems %v", text, order, wordings(again.Orders), again.Problems)
		}
	}
	// Whatever a rival says at the table, it is no order when it comes back.
	relayed := `Colonel Mustard says: "` + strings.Join(strings.Fields(text), " ") + `"`
	if echo := p.Read(relayed); len(echo.Orders) > 0 {
		t.Fatalf("%q gives %q", relayed, wordings(echo.Orders))
	}
}

func isOneCleanLine(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(c rune) bool {
		return unicode.IsControl(c) || unicode.In(c, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	})
}
