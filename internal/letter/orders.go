package letter

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/order"
	"casefile/internal/when"
)

// inWords is an order in the reader's language. One that is all fixed words has a message of its own, and any other its verb's.
func (s speaker) inWords(o order.Order) catalog.Words {
	if o.Planned {
		o.Planned = false
		return s.T("order.plan", "what", s.inWords(o))
	}
	if id := orderID(o.String()); o.HasFixedWords() && s.wording.catalog.Has(id) {
		return s.bare(s.T(id, "what", "", "place", ""))
	}
	var what []string
	for _, word := range []catalog.Words{s.seatIn(o), s.Words(o.Card), s.argumentOf(o)} {
		if word != "" {
			what = append(what, string(word))
		}
	}
	return s.bare(s.T(orderID(string(o.Verb)), "what", catalog.Words(strings.Join(what, " ")), "place", o.Place, "card", o.Card,
		"suspect", o.Cards[game.Suspect], "weapon", o.Cards[game.Weapon], "room", o.Cards[game.Room]))
}

func orderID(shortForm string) string { return "order." + strings.ReplaceAll(shortForm, " ", "-") }

func (s speaker) bare(words catalog.Words) catalog.Words {
	return catalog.Words(oneLine(s.wording.marker.strip(words)))
}

func (s speaker) seatIn(o order.Order) catalog.Words {
	if o.Seat == 0 {
		return ""
	}
	return catalog.Words(strconv.Itoa(int(o.Seat)))
}

// argumentOf is an order's other words. They stay as typed, unless they are names that the reader has put into English.
func (s speaker) argumentOf(o order.Order) catalog.Words {
	switch {
	case o.Verb == order.ShowFirst:
		return s.Words(s.CardsIn(o.Text))
	case o.Verb == order.Language && slices.Contains(catalog.Languages(), o.Text):
		return s.LanguageNamed(o.Text)
	case s.wording.catalog.Language == catalog.Default:
		return s.Words(o.Text)
	}
	return cmp.Or(s.timesOf(o), s.Words(o.Text))
}

// CardsIn is the cards that an order lists.
func (s speaker) CardsIn(text string) catalog.List {
	return catalog.ListOf(catalog.Commas, strings.Split(text, ", "), func(name string) catalog.Value { return s.noun(game.Card(name)) })
}

// LanguageNamed is a language's own name for itself.
func (s speaker) LanguageNamed(code string) catalog.Words {
	return catalog.BuiltIn(code).Say("language.name", nil)
}

// timesOf words the times in an order, which are kept in English. It is "" if there are none.
func (s speaker) timesOf(o order.Order) catalog.Words {
	typed, err := order.List{o}.Typed(s.now)
	if err != nil {
		return ""
	}
	t := typed[0]
	switch length, err := when.Duration(o.Text); {
	case t.Length == 0 && t.Until.IsZero() && t.Start.IsZero():
		return ""
	case err == nil:
		return s.Words(length)
	case t.Until.IsZero():
		return s.Words(t.Start)
	case t.Start.After(s.now) && t.Start.Before(t.Until):
		return s.T("order-time.from-until", "start", t.Start, "time", t.Until)
	case t.Start.After(s.now):
		return s.T("order-time.by-and-start", "start", t.Start, "time", t.Until)
	case o.Verb == order.Invite:
		return s.Words(t.Until)
	}
	return s.T("order-time.until", "time", t.Until)
}

// isGrave reports whether an order is one that a slip of the thumb must never send.
func isGrave(o order.Order) bool {
	return slices.Contains([]game.Verb{game.Accuse, order.Resign, order.Stop, order.Abort}, o.Verb)
}

func (s speaker) marked(kind spanKind, label catalog.Words, orders order.List) catalog.Words {
	var text catalog.Words
	var forms []string
	for i, o := range s.asSaid(orders) {
		words := s.inWords(o)
		if forms = append(forms, string(words)); i > 0 {
			words = s.T(catalog.And, "first", text, "last", words)
		}
		text = words
	}
	if label == "" {
		label = text
	}
	return s.wording.marker.mark(kind, string(label), forms...)
}

// SendAll is the button for some orders. Talk takes the rest of its line, so there is room for only one piece, at the end.
func (s speaker) SendAll(orders order.List) catalog.Words {
	kind := orderSpan
	if talk := orders.Only(order.Talks); talk != nil || slices.ContainsFunc(orders, isGrave) {
		orders = append(orders.Except(order.Talks), talk[:min(len(talk), 1)]...)
		kind = mentionSpan // and somebody's text is never part of a link
	}
	return s.marked(kind, "", orders)
}

// SendSolution is the one button that accuses.
func (s speaker) SendSolution(orders order.List) catalog.Words {
	return s.marked(orderSpan, "", orders)
}

// SendAbout is the button for an order that names a card.
func (s speaker) SendAbout(verb order.Verb, card game.Card) catalog.Words {
	return s.SendAll(order.List{{Verb: verb, Card: card}})
}

// SendAs is the button that sends some words as they stand.
func (s speaker) SendAs(words catalog.Words) catalog.Words {
	return s.wording.marker.mark(orderSpan, string(words), string(words))
}

// Button sends an order that is all fixed words, named by its English short form.
func (s speaker) Button(shortForm string) catalog.Words {
	return s.SendAs(s.bare(s.T(orderID(shortForm), "what", "")))
}

// Pick is a small Button, for a row of them.
func (s speaker) Pick(shortForm string) catalog.Words {
	words := string(s.bare(s.T(orderID(shortForm), "what", "")))
	return s.wording.marker.mark(pickSpan, words, words)
}

// PickAs is a small button with a label of its own.
func (s speaker) PickAs(label catalog.Words, orders order.List) catalog.Words {
	return s.marked(pickSpan, label, orders)
}

// OtherLanguages lists the codes of those that the letter is not in.
func (s speaker) OtherLanguages() []string {
	return slices.DeleteFunc(catalog.Languages(), func(code string) bool { return code == s.wording.catalog.Language })
}

// choosing is the order that chooses a language, and its name, both in that language.
func choosing(code string) (words, name string) {
	c := catalog.BuiltIn(code)
	own := c.Say("language.name", nil)
	return string(c.Say("order.language", catalog.Facts{"what": own})), string(own)
}

// PickLanguage is a small button with a language's name.
func (s speaker) PickLanguage(code string) catalog.Words {
	words, name := choosing(code)
	return s.wording.marker.mark(pickSpan, name, words)
}

// OfferOf offers a language to somebody who has written in it.
func (s speaker) OfferOf(code string) catalog.Words {
	words, _ := choosing(code)
	return catalog.BuiltIn(code).Say("language.offer", nil) + " " + s.SendAs(catalog.Words(words))
}
