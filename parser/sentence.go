package parser

import (
	"slices"
	"strings"

	"casefile/internal/order"
)

// sentence is a run of clauses.
type sentence struct {
	from, to int
	clauses  []clause
	question bool
}

func (s sentence) has(kinds ...kind) bool {
	return slices.ContainsFunc(s.clauses, func(c clause) bool { return slices.Contains(kinds, c.kind) })
}

// sentences reads the whole text, judging each sentence by itself.
func (r *reader) sentences() []sentence {
	var all []sentence
	for i := 0; i < r.last(); {
		s := sentence{from: i}
		for i == s.from || r.gap(i) < newline {
			c := r.clauseAt(i)
			s.clauses = append(s.clauses, c)
			i, r.travelled = c.to, r.travelled || c.is(travelVerbs...)
		}
		s.to = i
		s.question = strings.ContainsAny(r.tokens[i].trailing(), "?？") && r.tokens[i-1].talk == nil &&
			!slices.ContainsFunc(s.clauses, func(c clause) bool { return c.request })
		r.absorbLeftovers(&s)
		r.settleAnswers(&s)
		r.weigh(&s)
		all = append(all, s)
	}
	return all
}

// absorbLeftovers deals with words that run straight on from an order.
func (r *reader) absorbLeftovers(s *sentence) {
	var kept []clause
	for _, c := range s.clauses {
		last := len(kept) - 1
		if last < 0 || r.startsClause(c.from) || c.kind == courtesy || greetings.length(r, c.from) > 0 ||
			kept[last].kind == chat || kept[last].kind == courtesy {
			kept = append(kept, c)
			continue
		}
		previous := kept[last]
		switch {
		case r.assures(previous.order.Verb, c),
			c.isAttempt() && (!previous.weak || previous.is(order.Yes, order.Passage, order.Roll) || previous.is(order.No) && (c.subject || c.informal)):
			kept = append(kept, c)
			continue
		case c.isAttempt() && !c.loose:
			previous = c.doubted()
			previous.from = kept[last].from
		case r.isChatAfterAll(previous, c):
			previous = previous.asChat()
		default:
			previous = previous.doubted()
		}
		previous.to = c.to
		kept[last] = previous
	}
	s.clauses = kept
}

// isChatAfterAll spots "pass the popcorn", "I'll accuse Plum tomorrow" and "moving to the Hall was a mistake".
func (r *reader) isChatAfterAll(c, leftover clause) bool {
	t := r.tone(leftover.from, leftover.to)
	switch {
	case t.any(condition) && c.is(order.Pass, order.End, order.Passage) && r.word(leftover.from) != "of":
		return false
	case c.weak || !c.isAttempt() || c.is(order.Yes, order.No) && !t.any(condition|hedge):
		return true
	case t.any(otherTime):
		return c.subject || c.loose
	case c.loose && !c.subject && c.is(order.Move) && c.to <= c.body+2 && !t.any(condition|hedge): // "Head Library Assistant"
		return true
	case c.faint:
		return c.loose || t.any(governs) || leftover.to-leftover.from > 4
	}
	return c.loose && !c.subject && t.any(unreal)
}

var (
	// assurances may follow a yes or a no without making it chat.
	assurances = map[order.Verb]phrasebook{
		order.Yes: phrases("assurances of yes"),
		order.No:  phrases("assurances of no"),
	}
)

// assures reports whether a clause only backs up the answer.
func (r *reader) assures(verb order.Verb, c clause) bool {
	for i := c.from; i <= c.body; i++ {
		if n := assurances[verb].length(r, i); n > 0 && (i+n >= c.to || r.isCourteous(i+n) && i+n+1 == c.to) {
			return true
		}
	}
	return false
}

// settleAnswers keeps a yes or a no only where it is the point of its sentence.
func (r *reader) settleAnswers(s *sentence) {
	at := slices.IndexFunc(s.clauses, func(c clause) bool { return c.is(order.Yes, order.No) })
	if at < 0 {
		return
	}
	answer := s.clauses[at].order.Verb
	for i, c := range s.clauses {
		if i != at && !c.is(order.Yes, order.No) && r.assures(answer, c) {
			s.clauses[i].kind = courtesy
		}
	}
	others := slices.ContainsFunc(s.clauses, func(c clause) bool {
		// An invitee's yes stands beside their other orders, but not as the start of an officer's.
		return c.isAttempt() && !c.is(order.Yes, order.No) && (!r.isInvited() || officerVerbs.has(r.word(c.body)))
	})
	if !others {
		return
	}
	for i, c := range s.clauses {
		listed := c.chained || strings.Contains(r.tokens[c.from].before+r.tokens[c.to].before, ";") || connectors.has(r.word(c.to))
		switch {
		case !c.is(order.Yes, order.No) || listed:
		case c.is(order.No) && slices.ContainsFunc(s.clauses[:min(i, MaxOrders)], clause.isAttempt): // "move Hall, no, Study"
			s.clauses[i] = c.doubted()
		default:
			s.clauses[i].kind = courtesy
		}
	}
}
