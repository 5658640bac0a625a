package parser_test

import (
	"fmt"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser"
)

func TestProblemsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"If it is free, move Hall": `"If it is free, move Hall" leaves some doubt about what you want: if it is "move Hall", send that on a line of its own.`,
		"suggest Plum":             `"suggest Plum" names no weapon.`,
		"Hello.\naccuse Plum":      `"accuse Plum" names no weapon or room.`,
		"show banana":              `In "show banana", "banana" is not a name that fits.`,
	} {
		if got := mansionPlayer(t).Read(parser.Words{Text: text}, parser.Situation{}).Problems; len(got) != 1 || got[0].Err().Error() != want {
			t.Errorf("%q gives %v, want %q", text, got, want)
		}
	}
}

func TestShowcaseProblemsSayArtifactAndCountry(t *testing.T) {
	got := newParser(standardTheme(t, game.Showcase), order.Player).Read(parser.Words{Text: "accuse Jade"}, parser.Situation{}).Problems
	if want := `"accuse Jade" names no artifact or country.`; len(got) != 1 || got[0].Err().Error() != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnotherThemesNames(t *testing.T) {
	p := newParser(awkwardTheme(), order.Player)
	for text, want := range map[string]string{
		"suggest senora munoz with the epee": "suggest Señora Muñoz, Épée",
		"suggest OHara, ice pick":            "suggest Capt. O'Hara, Ice-Pick",
		"go to Tobago":                       "move Trinidad and Tobago",
		"show Martin":                        "show Mrs. Martin",
		"show Marton":                        "?unknown-name",
		"enter the gate":                     "~enter North Gate",
		"show Plum":                          "?unknown-name",
	} {
		if got := label(p.Read(parser.Words{Text: text}, parser.Situation{})); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestTalkLosesControlCharacters(t *testing.T) {
	if got := label(mansionPlayer(t).Read(parser.Words{Text: "say a\x00b\u202ec\x1b\td"}, parser.Situation{})); got != "say abc d" {
		t.Errorf("got %q", got)
	}
}

func TestLimits(t *testing.T) {
	for _, limit := range []struct {
		atLimit, more string
		reason        parser.Reason
	}{
		{strings.Repeat("status\n", parser.MaxOrders), "status", parser.TooMany},
		{"say " + strings.Repeat("é", order.MaxTalk), "é", parser.TooLong},
		{"end" + strings.Repeat(" ", parser.MaxText-len("end")), " ", parser.TooLong},
	} {
		p := mansionPlayer(t)
		if got := p.Read(parser.Words{Text: limit.atLimit}, parser.Situation{}); len(got.Orders) == 0 {
			t.Errorf("at the limit: %v", got.Problems)
		}
		if got := p.Read(parser.Words{Text: limit.atLimit + limit.more}, parser.Situation{}); label(got) != "?"+string(limit.reason) || !isOneCleanLine(got.Problems[0].Err().Error()) {
			t.Errorf("past the limit: got %s, want %s", label(got), limit.reason)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	const usual = "Hi all,\n\nSorry for the wait, it has been a busy week. Good move, Mustard!\n\n"
	p := mansionPlayer(b)
	run := func(name, text string) {
		b.Run(fmt.Sprintf("%s/%dB", name, len(text)), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				p.Read(parser.Words{Text: text}, parser.Situation{})
			}
		})
	}
	run("sure", "move Library; suggest Plum, Rope")
	run("guess", "kichen, then plumb with the rowp")
	for _, times := range []int{4, 40} {
		run("usual", strings.Repeat(usual, times)+"I'll head to the library and suggest it was Plum with the pipe")
	}
	for _, junk := range []string{"move ", "Plum, ", "no, ", "the ", "the, ", `"a `, "say a\n", "please ", "x\n", "move zzzz ", "pass it, ", "ask b, ", "away 1 ", "a",
		"who ", "zone qq ", "Plum rope hall ", "hi Zed, ", "not Plum ", "holiday 1 "} {
		for _, size := range []int{parser.MaxText / 25, parser.MaxText} {
			run("junk:"+junk, strings.Repeat(junk, size/len(junk)))
		}
	}
	run("past the limit", strings.Repeat("move ", 1<<20))
}

func BenchmarkNew(b *testing.B) {
	theme := standardTheme(b, game.Mansion)
	for b.Loop() {
		newParser(theme, order.Player)
	}
}
