package parser

import (
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
)

// readTrio reads a suggestion or an accusation. Some names may have come before the verb.
func (r *reader) readTrio(h head, earlier []mention) clause {
	needed := game.Kinds()
	if h.verb == order.Suggest {
		needed = needed[:game.Room]
	}
	missing := func(m mentions) []string {
		var kinds []string
		for _, kind := range needed {
			if !m.has(class(kind)) && !(mentions{all: earlier}).has(class(kind)) {
				kinds = append(kinds, r.kindWord(kind))
			}
		}
		return kinds
	}
	if r.word(h.to) == "you" && r.gap(h.to+1) == pause && r.nameAt(h.to+1).length > 0 { // "I accuse you, Plum, …"
		h.to++
	}
	if self, found := r.selfAt(h.to); found {
		earlier, h.to = append(slices.Clone(earlier), self), h.to+1
	}
	m := r.gather(h.to, nil, func(m mentions) bool { return len(missing(m)) == 0 })
	if r.announcesNames(h) {
		if next := r.gatherMore(r.gatherRun(h.to, nil)); len(missing(next)) == 0 && r.endsOrder(next.to) {
			m = next
		}
	}
	m.all = append(slices.Clone(earlier), m.all...)
	c := r.trioOf(h.verb, m.all)
	c.to = m.to
	if c.kind != anOrder {
		return c
	}
	if kinds := missing(m); len(kinds) > 0 {
		return r.unnamed(h, m, kinds...)
	}
	if at, found := r.strayRoom(m); found {
		return r.unknownName(h, at)
	}
	if h.firmness == informal && m.has(room) && !r.travelled { // as likely an accusation
		return c.doubted()
	}
	if h.verb == order.Accuse {
		c.unsure = len(earlier) > 0 || r.isUnsure(h, m)
	}
	return c
}

var selves = phrases("selves")

// selfAt reads the "me" of "suggest me with the Rope" as the sender's character.
func (r *reader) selfAt(i int) (mention, bool) {
	self := mention{match: match{names: []name{{full: string(r.self), class: suspect}}, length: 1}, at: i}
	return self, r.self != "" && r.gap(i) < newline && selves.length(r, i) > 0
}

// announcesNames spots a verb that is a sentence to itself, as in "J'accuse! Plum, Rope, Hall".
func (r *reader) announcesNames(h head) bool {
	return h.to < r.last() && r.gap(h.to) == stop && !strings.ContainsAny(r.tokens[h.to].before, "?？")
}

// isUnsure applies C10. A suspect alone on the last line may be the sender's signature, so that is confirmed too.
func (r *reader) isUnsure(h head, m mentions) bool {
	final := m.all[len(m.all)-1]
	return !strings.HasSuffix(r.word(h.from), "accuse") || h.misspelt || r.announcesNames(h) ||
		final.class() == suspect && r.opensLine(final.at) ||
		slices.ContainsFunc(m.all, func(one mention) bool { return one.corrected })
}

// strayRoom finds an unknown word where a suggestion's room would be: "Plum, Rope, Garage".
func (r *reader) strayRoom(m mentions) (int, bool) {
	if m.has(room) || r.gap(m.to) > pause {
		return 0, false
	}
	at := m.to
	for at < m.to+2 && (r.word(at) == "in" || r.word(at) == "the") {
		at++
	}
	lone := r.clauseEnd(at) == at+1 && r.gap(m.to) == pause || r.word(m.to) == "in" && r.clauseEnd(at) <= at+2
	return at, lone && at < r.last() && !r.startsAnother(at) && r.word(at) != sealed && hedges.length(r, at) == 0 &&
		!notNames.has(r.word(at))
}

// trioOf makes an order of the names, unless two are of one kind or one is no card.
func (r *reader) trioOf(verb order.Verb, all []mention) clause {
	var trio game.Trio
	names := distinct(all)
	for _, n := range names {
		if n.class > room {
			return failed(Problem{Reason: Unclear, Verb: verb})
		}
		if trio[n.class] != "" {
			rivals := slices.DeleteFunc(names, func(other name) bool { return other.class != n.class })
			return failed(Problem{Reason: Ambiguous, Verb: verb, Choices: fullNames(rivals)})
		}
		trio[n.class] = game.Card(n.full)
	}
	for _, one := range all {
		if len(one.names) > 1 {
			return failed(Problem{Reason: Ambiguous, Verb: verb, Choices: fullNames(one.names)})
		}
	}
	return ordered(order.Order{Verb: verb, Cards: trio})
}

var recipients = phrases("recipients")

// readCard reads the one card of a show, or the suspect of a character.
func (r *reader) readCard(h head) clause {
	m := r.gather(h.to, recipients, anyName)
	cards := m.all
	if h.verb == order.Show {
		cards = r.withoutRecipient(cards)
	}
	if len(cards) == 0 {
		if h.verb == order.Character {
			return r.unnamed(h, m, "character")
		}
		return r.unnamed(h, m, "card")
	}
	var choices order.List
	for _, n := range distinct(cards) {
		if n.class > room || h.verb == order.Character && n.class != suspect {
			choices = nil
			break
		}
		choices = append(choices, order.Order{Verb: h.verb, Card: game.Card(n.full)})
	}
	c := oneOf(h.verb, choices)
	c.to = m.to
	// "I have Plum" shows a card, and "I have Plum down as the killer" does not.
	if last := cards[len(cards)-1]; h.firmness == informal && m.to > last.at+last.length+1 {
		return c.doubted()
	}
	return c
}

// withoutRecipient drops Plum from "the Knife to Plum" and "Plum the Knife".
func (r *reader) withoutRecipient(all []mention) []mention {
	if len(all) == 2 && all[0].class() == suspect && all[1].class() != suspect {
		next := all[0].at + all[0].length
		if word := r.word(next); r.gap(next) == space && (word == "the" || word == "my" || word == "our") {
			return all[1:]
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(one mention) bool {
		return one.class() == suspect && one.preposition == "to"
	})
}
