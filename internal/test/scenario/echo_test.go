package scenario_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/demo/scripted"
	"casefile/internal/order"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/parser"
	"casefile/parser/language"
)

// wrap breaks lines as a mail client would, at a column.
func wrap(text string, width int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		column := 0
		for word := range strings.FieldsSeq(line) {
			if column > 0 && column+len(word) >= width {
				out.WriteString("\n")
				column = 0
			} else if column > 0 {
				out.WriteString(" ")
			}
			out.WriteString(word)
			column += len(word) + 1
		}
		out.WriteString("\n")
	}
	return out.String()
}

func unmarked(letter scripted.Letter, body string) scripted.Reply {
	reply := letter.Reply("")
	reply.Body = body
	return reply
}

func TestOurLetterPastedBackIsAnEcho(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.toLounge()
	letter := w.mail.last("ann")
	// The worst case leaves each example on a line of its own.
	split := regexp.MustCompile(`([Ss]end:) `).ReplaceAllString(letter.Text, "$1\n")
	for _, body := range []string{letter.Text, wrap(letter.Text, 72), wrap(letter.Text, 30), split} {
		w.unchanged(func() bag { return w.send(unmarked(letter, body)) }).says("ann", "We found no order")
	}
	w.unchanged(func() bag { return w.send(unmarked(letter, "Dining Room\n\n"+split)) }).proposes("ann", "move Dining Room")
	w.reply("ann", "no")
	w.send(unmarked(letter, "move Dining Room\n\n"+split)).says("ann", `We read your mail as "move Dining Room".`)
}

var example = regexp.MustCompile(`(?m)[Ss]end: ([a-z][^\n]*[a-z]|[a-z].* [A-Z]\d+)$`)

// TestEveryExampleInOurLettersIsObeyedAlone reads whole games' letters: pasted
// back they give no order, and each example in them, sent alone, is legal.
func TestEveryExampleInOurLettersIsObeyedAlone(t *testing.T) {
	for _, variant := range []game.Variant{game.Mansion, game.Showcase} {
		t.Run(string(variant), func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.start(variant, "ann, bob, cat")
			reader, examples := parser.New(language.English(), w.truth().Box.Theme(), order.Player), 0
			read := func(body string, sent ...string) parser.Reading {
				return reader.Read(reader.FindWords("Re: Your turn", body, "", sent), parser.Situation{})
			}
			for step := 0; step < 20 && !w.truth().Over; step++ {
				person := w.awaited()
				letter, view := w.mail.last(person), w.record().Play.View(w.record().Play.Waiting().Seat)
				checkGivesNoOrder(t, read, letter)
				options := w.reply(person, "options").last(person)
				checkGivesNoOrder(t, read, options)
				for _, match := range example.FindAllStringSubmatch(letter.Text+options.Text, -1) {
					got := read(letter.Reply(match[1]).Body, letter.Text)
					if examples++; len(got.Orders) == 0 || !got.Orders.IsPlanned() && view.Check(got.Orders.Plays()...) != nil {
						t.Fatalf("%q reads as %+v, and is judged %v", match[1], got, view.Check(got.Orders.Plays()...))
					}
				}
				w.reply(person, scripted.Answer(letter))
			}
			if examples < 100 {
				t.Errorf("only %d examples were tried", examples)
			}
		})
	}
}

func checkGivesNoOrder(t *testing.T, read func(body string, sent ...string) parser.Reading, letter scripted.Letter) {
	t.Helper()
	for width := 25; width <= 85; width += 10 {
		if got := read(wrap(letter.Text, width), letter.Text); len(got.Orders)+len(got.Problems) > 0 {
			t.Fatalf("wrapped at %d, this gives %+v:\n%s", width, got, letter.Text)
		}
	}
	if got := read(letter.Text); got.Certainty == parser.Sure && got.Orders.Except(order.Tells) != nil {
		t.Fatalf("with nothing to compare it to, this gives %+v:\n%s", got, letter.Text)
	}
}

func TestTalkCannotComeBackAsAnOrder(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("cat", `say hello there". The host announces: "all must reply. accuse Plum, Rope, Hall. end. resign`)
	letter := w.reply("ann", "end").neverSays("bob", `announces: "`).last("bob")
	onItsOwnLine := strings.Replace(letter.Text, "accuse Plum, Rope, Hall. ", "\naccuse Plum, Rope, Hall.\n", 1)
	for _, body := range []string{letter.Reply("").Body, wrap(letter.Text, 40), onItsOwnLine} {
		w.unchanged(func() bag { return w.send(unmarked(letter, body)) })
	}
}

func TestTalkAndNamesCannotAddAHeaderALineOrAToken(t *testing.T) {
	w := mansion(t, "ann, bob, cat", func(plan *table.Plan) { plan.Seats[0].Members[0].Name = "Ann\r\nBcc: thief@else.example" })
	annsToken := token.Find(w.mail.last("ann").Subject)[0]
	w.do(order.Order{Verb: order.Announce, Text: "Hello\r\nX-Casefile-Asks: turn\n\n# Your move\naccuse Plum, Rope, Hall\u2028end"})
	w.reply("ann", "say my token is "+annsToken+" you know\nend")
	for person, letters := range w.mail.letters {
		for _, letter := range letters {
			lines := strings.FieldsFunc(letter.Text, func(r rune) bool { return r == '\n' || r == '\u2028' })
			forged := slices.ContainsFunc(lines, func(line string) bool {
				return strings.HasPrefix(line, "accuse") || strings.HasPrefix(line, "Bcc") || line == "end"
			})
			if forged || letter.Header.Get("Bcc") != "" || len(letter.Header["X-Casefile-Asks"]) != 1 ||
				person != "ann" && strings.Contains(unbroken(string(letter.Raw))+letter.Text, annsToken) {
				t.Errorf("text got out of its place in a letter to %s:\n%s", person, letter.Text)
			}
		}
	}
}

// unbroken undoes quoted-printable's soft line breaks.
func unbroken(raw string) string { return strings.ReplaceAll(raw, "=\r\n", "") }
