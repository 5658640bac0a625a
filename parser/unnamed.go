package parser

import "casefile/internal/order"

var pleasantries = wordSet("pleasantries")

// unnamed explains why an order lacks a name: an unknown word stands in its
// place, or nothing does. With no known name at all it may just be chat.
func (r *reader) unnamed(h head, m mentions, missing ...string) clause {
	at := min(m.stuck, r.last())
	known := anyName(m)
	if !known && r.isFigureOfSpeech(h, at) {
		return r.chatFrom(h.from)
	}
	if at == m.to && r.startsClause(at) || r.gap(at) >= newline || r.isCourteous(at) || pleasantries.has(r.word(at)) {
		if !known && h.firmness != plain {
			return r.chatFrom(h.from)
		}
		c := incomplete(h.verb, missing...)
		c.to = max(m.to, at)
		return c
	}
	end := r.clauseEnd(at)
	namelike := !notNames.has(r.word(at)) && (end-at <= 2 || startsWithDigit(r.word(at)) || pleasantries.has(r.word(at+1)) || pleasantries.has(r.word(at+2)))
	heading := r.word(at-1) == "the" && prepositions[r.word(at-2)] == "to" && !r.tone(at, end).any(otherTime)
	var c clause
	nameFollows := r.tone(at, end).any(namesThing | namesSuspect)
	switch {
	case !known && !nameFollows && (!namelike || h.firmness != plain && !heading):
		return r.chatFrom(h.from)
	case !namelike && (!nameFollows || fillers.length(r, at+1) == 0 || notNames.has(r.word(at))):
		c = failed(Problem{Reason: Unclear, Verb: h.verb})
		c.to = m.to
	default:
		c = r.unknownName(h, at)
		c.problem.Missing = missing
	}
	c.faint = !known && (!nameFollows || notNames.has(r.word(at)) || h.firmness != plain)
	return c
}

// isFigureOfSpeech spots "show me", "move over" and "suggest a break", given where the names ran out.
func (r *reader) isFigureOfSpeech(h head, stuck int) bool {
	if r.gap(h.to) >= newline {
		return false
	}
	first := r.word(h.to)
	particle := r.startsClause(h.to+1) && first != "to"
	return first == "with" && h.verb == order.Move || first == "a" && stuck == h.to+1 || notNames.has(first) && (particle || stuck == h.to)
}

func (r *reader) unknownName(h head, at int) clause {
	c := failed(Problem{Reason: UnknownName, Verb: h.verb, Word: excerpt(r.typed(at, at+1)),
		Choices: fullNames(r.names.nearest(r.word(at), 1, true))})
	c.to = r.clauseEnd(at)
	return c
}
