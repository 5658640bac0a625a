package parser

import (
	"slices"
	"strings"

	"casefile/internal/order"
)

// longestShowFirst is in cards.
const longestShowFirst = 12

// readShowFirst reads the cards of a show first, in their order (P5). They may be one to a line if the first is.
func (r *reader) readShowFirst(h head) clause {
	m := r.gatherRun(h.to, nil)
	if !anyName(m) {
		return r.unnamed(h, m, "card")
	}
	for len(m.all) <= longestShowFirst && (r.gap(m.to) < newline || r.gap(m.to) == newline && r.opensLine(h.to)) {
		at := m.to
		for at < m.to+2 && connectors.has(r.word(at)) {
			at++
		}
		next := r.gatherRun(at, nil)
		if !anyName(next) && r.isUnknownCard(next.stuck) {
			return r.unknownName(h, next.stuck)
		}
		if !anyName(next) || !r.endsOrder(next.to) || next.all[0].preposition != "" {
			break
		}
		m.all, m.to = append(m.all, next.all...), next.to
	}
	o, isList := showFirst(distinct(m.all))
	c := ordered(o)
	if at := slices.IndexFunc(m.all, func(one mention) bool { return len(one.names) > 1 }); at >= 0 {
		c = failed(Problem{Reason: Ambiguous, Verb: h.verb, Choices: fullNames(m.all[at].names)})
	} else if !isList || slices.ContainsFunc(m.all, func(one mention) bool { return one.preposition != "" }) {
		c = failed(Problem{Reason: Unclear, Verb: h.verb})
	}
	c.to = m.to
	return c
}

// isUnknownCard reports whether a word or two at i can only be the next of a list of names.
func (r *reader) isUnknownCard(i int) bool {
	return i < r.last() && r.clauseEnd(i) <= i+2 && !r.startsAnother(i) && r.word(i) != sealed && !notNames.has(r.word(i)) &&
		r.mannersLength(i) == 0 && !r.isMisgiving(i) && r.tone(i, i+1) == 0
}

// showFirst makes the order, and reports whether the names are cards, and not too many.
func showFirst(names []name) (o order.Order, isList bool) {
	return order.Order{Verb: order.ShowFirst, Text: strings.Join(fullNames(names), ", ")},
		len(names) > 0 && len(names) <= longestShowFirst && !slices.ContainsFunc(names, func(n name) bool { return n.class > room })
}

// guessShowFirst lists the cards that follow a cue. It leaves no unknown name out.
func (g guesser) guessShowFirst(c cue) (o order.Order, complete bool) {
	unknown := g.r.readShowFirst(head{verb: c.verb, from: c.from, to: c.to}).problem.Word
	var names []name
	for _, card := range g.clues {
		if card.under == order.ShowFirst && !slices.Contains(names, card.name) {
			names = append(names, card.name)
		}
		if g.r.typed(card.from, card.from+1) == unknown {
			unknown = ""
		}
	}
	o, complete = showFirst(names)
	return o, complete && unknown == ""
}
