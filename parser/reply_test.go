package parser_test

import (
	"strings"
	"testing"

	"casefile/parser"
)

func TestWrappedTalkInPlainMail(t *testing.T) {
	const (
		first   = "say You lot had better watch out, because I have been keeping good notes"
		second  = "since the very first turn and with the way that things stand I might well"
		stopped = "say You lot had better watch out, for I have been keeping careful notes."
		fresh   = "Nobody at this table has the faintest idea how close I am to being able"
	)
	p := mansionPlayer(t)
	for _, c := range []struct {
		lines []string
		want  string
	}{
		{[]string{first, "accuse Plum, Rope, Hall"}, "?"},
		{[]string{first, second, "accuse Plum, Rope, Hall"}, "?"},
		{[]string{"move Hall; " + first[:62], second, "accuse Plum, Rope, Hall"}, "?"},
		{[]string{stopped, fresh, "accuse Plum, Rope, Hall"}, "?"},
		{[]string{stopped, "accuse Plum, Rope, Hall"}, "?"},
		{[]string{stopped, "Move to the Hall and see."}, "?"},
		{[]string{first + " on you", "show Rope"}, "?"},
		{[]string{first + " on you", "team I hold the Rope"}, "?"},
		{[]string{stopped, "move Hall"}, stopped + " | move Hall"},
		{[]string{stopped, "", "Move Hall"}, stopped + " | move Hall"},
		{[]string{stopped, "Sleep well."}, stopped + " Sleep well."},
		{[]string{first, second, "take the prize", "move Hall"}, "?"},
	} {
		body := strings.Join(c.lines, "\n")
		if got := read(p, body, parser.Situation{}); !fits(got, c.want) {
			t.Errorf("%q gives %s, want %s", body, label(got), c.want)
		}
	}
}

func TestAReplyOfTooManyLinesIsRefused(t *testing.T) {
	body := "move Hall\n" + strings.Repeat("la\n", 6000) + "No, wait"
	p := mansionPlayer(t)
	if got := label(p.Read(p.FindWords("", body, "", []string{"This mail is too long to read."}), parser.Situation{})); got != "?too-long" {
		t.Errorf("got %s", got)
	}
}

func TestAnOrderBesideAPastedHTMLLetter(t *testing.T) {
	const letter = `<table><tr><td><a href="mailto:clue@example.org?subject=Re&amp;body=move%20Hall%0Asuggest%20">Hall + suggestion…</a>
		</td></tr><tr><td>Knife</td><td>×</td><td></td><td>?</td></tr></table>`
	p := mansionPlayer(t)
	words := p.FindWords("", "", "<div>move Study</div>"+letter, nil)
	if got := label(p.Read(words, parser.Situation{})); got != "move Study" {
		t.Errorf("%q gives %s", words.Text, got)
	}
}

// The search for a signature has its own idea of how an order starts, which must cover every verb.
func TestEveryOrderIsKeptBelowASignature(t *testing.T) {
	for _, row := range everyPhrasing(t) {
		for _, o := range row.parser.Orders(row.text) {
			if words := row.parser.FindWords("", "Hello\n\nThanks,\nAda\n\n"+o.String(), "", nil).Text; !strings.HasSuffix(words, o.String()) {
				t.Errorf("%q is taken for part of the signature", o)
			}
		}
	}
}
