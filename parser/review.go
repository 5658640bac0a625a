package parser

import (
	"slices"
	"strings"

	"casefile/game"
)

// review weighs the sentences against each other, and gives the mail's reading.
func (r *reader) review(sentences []sentence) Reading {
	var found findings
	conditional := false // under a heading such as "If nobody shows a card:"
	for i, s := range sentences {
		if len(found.orders) > 0 && r.takesBack(s, found.orders) {
			found.ask(Problem{Reason: Unclear}, r.quoteOf(s))
			continue
		}
		for _, c := range s.clauses {
			if c = r.inContext(c, sentences, i); conditional {
				c = c.doubted()
			}
			found.add(c, r.quoteOf(s))
		}
		conditional = conditional || r.isConditionalHeading(s)
		if len(found.orders) > MaxOrders {
			return Reading{Problems: []Problem{{Reason: TooMany, Text: excerpt(r.quoteOf(s))}}}
		}
	}
	return found.reading()
}

// quoteOf is a sentence as typed, with its question mark.
func (r *reader) quoteOf(s sentence) string {
	if end := r.tokens[s.to-1].to; s.question || r.tokens[s.to-1].talk != nil || strings.HasPrefix(r.text[end:], ")") {
		return r.text[r.tokens[s.from].from : end+len(r.tokens[s.to].trailing())]
	}
	return r.typed(s.from, s.to)
}

// inContext applies the rules that depend on what else is on a clause's line.
func (r *reader) inContext(c clause, sentences []sentence, i int) clause {
	s := sentences[i]
	ownLine := r.opensLine(s.from) && r.opensLine(s.to)
	switch {
	case c.kind == bare && c.signature:
		if len(sentences) > 1 && (i > 0 || sentences[1].has(chat)) && !s.has(order) {
			return c.asChat()
		}
		c.kind = hint
	case c.is(game.Accuse) && i+1 < len(sentences) && r.remarksOnLast(sentences[i+1]):
		c.order.Unsure = true
	case c.is(game.Abort) && (s.to != s.from+1):
		return c.doubted()
	case c.is(game.Stop) && r.word(c.body) == "stop" && !ownLine:
		if s.has(chat) || len(s.clauses) == 1 && r.sharesLineWithChat(c, sentences, i) {
			return c.asChat()
		}
		return c.doubted()
	case c.is(game.Stop, game.Resign) && (!ownLine || s.has(chat)):
		return c.doubted()
	case c.is(game.Yes, game.No) && c.weak && !ownLine && r.role == Player:
		return r.sharedAnswer(c, sentences, i)
	case c.is(game.Help, game.Back, game.Start, game.Roll, game.Log) && c.weak && c.to == c.body+1 && r.sharesLineWithChat(c, sentences, i):
		if !c.subject && strings.Contains(r.tokens[s.to].trailing(), "!") && !r.opensLine(s.to) { // "Help! Plum is winning"
			return c.asChat()
		}
	}
	return c
}

var pointers = phrases("that|thats|this|above|until|hold|format")

// remarksOnLast spots "That was a test" and "Is this how I write it?".
func (r *reader) remarksOnLast(s sentence) bool {
	return s.has(chat) && pointers.within(r, s.from, s.to) && !r.tone(s.from, s.to).any(apology)
}

// neighbours are the sentences just before and after sentence i on its line.
func (r *reader) neighbours(sentences []sentence, i int) []sentence {
	var near []sentence
	if !r.opensLine(sentences[i].from) {
		near = append(near, sentences[i-1])
	}
	if !r.opensLine(sentences[i].to) {
		near = append(near, sentences[i+1])
	}
	return near
}

func (r *reader) sharesLineWithChat(c clause, sentences []sentence, i int) bool {
	return slices.ContainsFunc(r.neighbours(sentences, i), func(s sentence) bool {
		return slices.ContainsFunc(s.clauses, func(other clause) bool { return other.kind == chat && !r.assures(c.order.Verb, other) })
	})
}

// sharedAnswer judges a yes or a no that has other sentences on its line. A
// yes can confirm an accusation, so "Yes! Good game" must not be one.
func (r *reader) sharedAnswer(c clause, sentences []sentence, i int) clause {
	ordering := slices.ContainsFunc(r.neighbours(sentences, i), func(s sentence) bool {
		return slices.ContainsFunc(s.clauses, func(other clause) bool { return other.isAttempt() && !other.is(c.order.Verb) })
	})
	switch {
	case r.sharesLineWithChat(c, sentences, i), ordering && strings.Contains(r.tokens[c.to].trailing(), "!"):
		c = c.doubted()
		c.kind = hint
	case ordering:
		return c.doubted()
	}
	return c
}

func (r *reader) isConditionalHeading(s sentence) bool {
	if !strings.Contains(r.tokens[s.to].trailing(), ":") || !r.opensLine(s.to) || r.tokens[s.to-1].word == sealed || s.has(order) {
		return false
	}
	final := s.clauses[len(s.clauses)-1]
	t := r.tone(final.from, final.to)
	return r.tone(s.from, s.to).any(condition) || t.any(hedge|negation|otherTime) && !t.any(apology)
}
