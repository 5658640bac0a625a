package letter_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"casefile/internal/catalog"
	"casefile/internal/letter"
	"casefile/internal/order"
	"casefile/internal/table"
	"casefile/parser"
)

// press reads what a button sends, from somebody whose own language has a code.
func press(s sent, b button, code string) parser.Reading {
	to, body := route(s, b.body)
	situation, p := parser.Situation{View: to.view}, to.parser().In(code)
	if asked := s.contents.Question; asked != nil {
		situation.Proposed, situation.Final = true, asked.Orders.Any(order.Final)
	}
	return p.Read(p.FindWords(b.subject, body, "", []string{s.Text}), situation)
}

// withOptions is the corpus, and for some turns the letter that has every move and every pair.
func withOptions() []sent {
	all := slices.Clone(corpus())
	for i, s := range corpus() {
		if s.contents.Case != nil && s.contents.Asks() == "turn" && s.contents.Question == nil && i%8 == 0 {
			s.contents.Answer.Answer, s.contents.Answer.Brief = table.AnswerTo(order.Of(order.Options)), true
			all = append(all, rewrite(s.contents))
		}
	}
	return all
}

// The English buttons are checked against the orders that they name.
func TestEveryButtonInEveryLanguageIsSureAndMeansWhatTheEnglishDoes(t *testing.T) {
	t.Parallel()
	letters := withOptions()
	for _, code := range catalog.Languages()[1:] {
		t.Run(code, func(t *testing.T) {
			writer, tried := newWriter(letter.Settings{Board: sketch, Language: code}), map[string]bool{}
			for _, english := range letters {
				meant := buttons(english.HTML)
				if !slices.ContainsFunc(meant, func(b button) bool { return !tried[english.contents.Asks()+b.body] }) {
					continue
				}
				s := sent{english.contents, must(writer.WriteContents(english.contents, noon))}
				own := buttons(s.HTML)
				if len(own) != len(meant) {
					t.Fatalf("%s has the buttons %q, and the English has %q", s.Subject, bodies(s.HTML), bodies(english.HTML))
				}
				for i, b := range own {
					key := english.contents.Asks() + meant[i].body
					if tried[key] {
						continue
					}
					tried[key] = true
					checkMeansTheSame(t, b, press(s, b, code), press(english, meant[i], catalog.Default))
				}
			}
			if t.Log(len(tried), "buttons"); len(tried) < 200 {
				t.Error("too few were tried")
			}
		})
	}
}

func checkMeansTheSame(t *testing.T, b button, got, want parser.Reading) {
	t.Helper()
	unfinished := strings.HasSuffix(b.body, " ") && (got.Certainty != parser.Sure || got.Orders.Except(order.Tells).Without(order.Allow) == nil)
	if !unfinished && (got.Certainty != parser.Sure || !slices.Equal(got.Orders, want.Orders) || got.WrittenIn != "") {
		t.Errorf("%q is %s %q in %q, want %q", b.body, got.Certainty, got.Best(), got.WrittenIn, want.Orders)
	}
}

func TestAPastedLetterGivesNoOrderInAnyLanguage(t *testing.T) {
	t.Parallel()
	for _, code := range catalog.Languages()[1:] {
		writer, harmless := newWriter(letter.Settings{Board: sketch, Language: code}), map[string]bool{}
		for i := 0; i < len(corpus()); i += 7 {
			s := sent{corpus()[i].contents, must(writer.WriteContents(corpus()[i].contents, noon))}
			for _, reply := range [][2]string{{"", s.HTML}, {show(s.HTML).text, ""}, {s.Text, ""}} {
				for _, to := range addressees(s.contents) {
					p := to.parser().In(code)
					words := p.FindWords("Re: "+s.Subject, reply[0], reply[1], []string{s.Text})
					if key := fmt.Sprint(to.roles, words.Text); !harmless[key] {
						if u := p.Read(words, parser.Situation{}); u.Certainty == parser.Sure && u.Orders.Except(order.Tells) != nil {
							t.Errorf("%s: %q is read in\n%s", s.Subject, u.Orders, words.Text)
						}
						harmless[key] = true
					}
				}
			}
		}
	}
}
