package letter

import (
	"errors"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/notice"
	"casefile/internal/order"
)

// Explain says in plain text why the orders that a host entered were refused, in the language with a code.
func (w *Writer) Explain(why error, view game.PublicView, language string) (string, error) {
	words, err := w.wordingIn(language)
	if err != nil {
		return "", err
	}
	p := newPage(words, contents{Case: publicCase(notice.Thread{View: view})}, time.Time{})
	sentence := p.Words(why)
	if refusal, byRules := errors.AsType[*game.Refusal](why); byRules {
		sentence, err = p.ReasonFor(refusal)
	}
	return words.marker.strip(sentence), err
}

// asSaid makes one order of a "for" and the order after it, which is how a host writes them.
func (s speaker) asSaid(orders order.List) order.List {
	if len(orders) < 2 || orders[0].Verb != order.For {
		return orders
	}
	opening := orders[0]
	opening.Text = string(s.inWords(orders[1]))
	return append(order.List{opening}, orders[2:]...)
}

// Skipped reports whether the letter tells the reader that the game did not wait for them.
func (p *page) Skipped() bool {
	return slices.ContainsFunc(facts[game.CutShort](p.View.Log[p.Case.Seen:]), func(f game.CutShort) bool { return f.Seat == p.View.Seat })
}

// Reinstated reports whether it tells them that they are back in the game.
func (p *page) Reinstated() bool {
	return !p.Me.Out && slices.Contains(facts[game.Reinstated](p.View.Log[p.Case.Seen:]), game.Reinstated{Seat: p.View.Seat})
}

// Repaced reports whether it tells of a change of pace.
func (p *page) Repaced() bool { return facts[game.Paced](p.View.Log[p.Case.Seen:]) != nil }
