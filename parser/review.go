package parser

import (
	"slices"
	"strings"

	"casefile/internal/order"
)

// review weighs the sentences against each other, settles their clauses, and gives the mail's reading.
func (r *reader) review(sentences []sentence) Reading {
	var found findings
	conditional := false // under a heading such as "If nobody shows a card:"
	planned := false
	for i, s := range sentences {
		if len(found.orders) > 0 && r.takesBack(s, found.orders) {
			found.ask(Problem{Reason: Unclear}, r.quoteOf(s))
			continue
		}
		for j, c := range s.clauses {
			if c = r.inContext(c, sentences, i); conditional {
				c = c.doubted()
			}
			if !planned && c.is(turnVerbs...) && r.plan.covers(c.to-1) {
				c.order.Planned, planned = true, true
			}
			s.clauses[j] = c
			found.add(c, r.quoteOf(s))
		}
		conditional = conditional || r.isConditionalHeading(s)
		if len(found.orders) > MaxOrders {
			return Reading{Problems: []Problem{{Reason: TooMany, Text: excerpt(r.quoteOf(s))}}}
		}
	}
	reading := found.reading()
	reading.Orders = r.withWait(reading.Orders)
	return reading
}

// quoteOf is a sentence as typed, with its question mark.
func (r *reader) quoteOf(s sentence) string {
	if end := r.tokens[s.to-1].to; s.question || r.tokens[s.to-1].talk != nil || strings.HasPrefix(r.text[end:], ")") {
		return r.text[r.tokens[s.from].from : end+len(r.tokens[s.to].trailing())]
	}
	return r.typed(s.from, s.to)
}

// inContext applies the rules that depend on what stands round a clause of sentence i.
func (r *reader) inContext(c clause, sentences []sentence, i int) clause {
	s := sentences[i]
	switch {
	case c.kind == bare && c.signature:
		return loneSuspect(c, sentences, i)
	case c.is(order.Accuse):
		c.unsure = c.unsure || i+1 < len(sentences) && r.remarksOnLast(sentences[i+1])
	case c.is(order.Abort) && s.to != s.from+1:
		return c.doubted()
	case c.is(order.Stop, order.Resign):
		return r.leaving(c, sentences, i)
	case c.is(order.Yes, order.No) && c.weak && !r.hasOwnLine(s) && r.serves(order.Player):
		return r.sharedAnswer(c, sentences, i)
	case r.isExclamation(c, s) && r.sharesLineWithChat(c, sentences, i):
		return c.asChat()
	}
	return c
}

func (r *reader) hasOwnLine(s sentence) bool { return r.opensLine(s.from) && r.opensLine(s.to) }

// loneSuspect takes a suspect's name for a signature or a greeting, if the mail has more to say.
func loneSuspect(c clause, sentences []sentence, i int) clause {
	if len(sentences) > 1 && (i > 0 || sentences[1].has(chat)) && !sentences[i].has(anOrder) {
		return c.asChat()
	}
	c.kind = hint
	return c
}

// leaving wants a stop or a resign on a line of its own (D4). Among chat, "stop" is just a word.
func (r *reader) leaving(c clause, sentences []sentence, i int) clause {
	s := sentences[i]
	amongChat := s.has(chat) || len(s.clauses) == 1 && r.sharesLineWithChat(c, sentences, i)
	switch {
	case r.word(c.body) == "stop" && !r.hasOwnLine(s) && amongChat:
		return c.asChat()
	case !r.hasOwnLine(s) || s.has(chat):
		return c.doubted()
	}
	return c
}

// isExclamation spots the first word of "Help! Plum is winning".
func (r *reader) isExclamation(c clause, s sentence) bool {
	oneWord := c.is(order.Help, order.Back, order.Start, order.Roll, order.Log, order.ShowRecord) && c.weak && c.to == c.body+1 && !c.subject
	return oneWord && strings.Contains(r.tokens[s.to].trailing(), "!") && !r.opensLine(s.to)
}

var pointers = phrases("pointers")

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
	if !strings.Contains(r.tokens[s.to].trailing(), ":") || !r.opensLine(s.to) || r.tokens[s.to-1].word == sealed || s.has(anOrder) {
		return false
	}
	final := s.clauses[len(s.clauses)-1]
	t := r.tone(final.from, final.to)
	return r.tone(s.from, s.to).any(condition) || t.any(hedge|negation|otherTime) && !t.any(apology)
}
