package ownwords

import (
	"fmt"
	"strings"
	"testing"
)

// atTwoSizes runs a benchmark on usual copies of the letter, and on ten times that.
func atTwoSizes(b *testing.B, prepare func(letter string) func()) {
	const usual = 8
	for _, times := range []int{1, 10} {
		var letter strings.Builder
		for i := range usual * times {
			fmt.Fprintf(&letter, "Turn %d.\n%s\n%s\n", i, relayed(fmt.Sprint("Guess number ", i)), turnLetter)
		}
		work := prepare(letter.String())
		b.Run(fmt.Sprintf("x%d", times), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				work()
			}
		})
	}
}

func BenchmarkExtractPlain(b *testing.B) {
	atTwoSizes(b, func(letter string) func() {
		plain := "move Hall\n\n" + onWrote + "\n" + withQuoteMarks(letter)
		return func() { english().Extract(plain, "") }
	})
}

func BenchmarkExtractHTML(b *testing.B) {
	atTwoSizes(b, func(letter string) func() {
		markup := "<div>move Hall</div>" + asHTML(onWrote) + "<blockquote>" + asHTML(letter) + "</blockquote>"
		return func() { english().Extract("", markup) }
	})
}

func BenchmarkDropEchoes(b *testing.B) {
	atTwoSizes(b, func(letter string) func() {
		text := "move Hall\n" + wrapped(letter, 72)
		return func() { english().DropEchoes(text, []string{letter}) }
	})
}

// BenchmarkHostile repeats an awkward unit up to the most text that a mail may have.
func BenchmarkHostile(b *testing.B) {
	const size = 8 << 20
	sent := []string{turnLetter + "\n" + relayed("a a a a")}
	for name, c := range map[string]struct {
		unit string
		html bool
	}{
		"blank lines":  {unit: " \n"},
		"quote marks":  {unit: "> a\n"},
		"short lines":  {unit: "a\n"},
		"tiny words":   {unit: "a "},
		"capitals":     {unit: "A. "},
		"one word":     {unit: "É"},
		"dashes":       {unit: "-- A B C D E "},
		"brackets":     {unit: "[Abcde]"},
		"talk":         {unit: `says: "a `},
		"echoes":       {unit: "To stay where you are, send: end "},
		"near misses":  {unit: "Note: 2026 " + strings.Repeat("A ", 40) + "\n"},
		"long lines":   {unit: "2026 " + strings.Repeat("A B ", 45) + "\n"},
		"deep":         {unit: "<div>", html: true},
		"misnested":    {unit: "<b><p>a</i>", html: true},
		"breaks":       {unit: "<br>", html: true},
		"attributes":   {unit: `<a class="A b" style="C:d">`, html: true},
		"one huge tag": {unit: "<a b=c ", html: true},
		"entities":     {unit: "&amp;&x", html: true},
	} {
		plain, markup := strings.Repeat(c.unit, size/len(c.unit)), ""
		if c.html {
			plain, markup = "", plain
		}
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				english().DropEchoes(english().Extract(plain, markup).Words, sent)
			}
		})
	}
}
