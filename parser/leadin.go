package parser

import (
	"strings"

	"casefile/internal/order"
)

// endsLeadIn reports whether small words up to i are a clause to themselves.
func (r *reader) endsLeadIn(i int) bool {
	return r.gap(i) >= newline || conjunctions.has(r.word(i)) && r.word(i) != "so"
}

// leadIn skips the small words before a verb, and notes what they imply.
func (r *reader) leadIn(from int) clause {
	c := clause{body: from}
	for i := from; i == from || r.gap(i) < newline; i = c.body {
		if n := r.askerLength(i); n > 0 {
			c.subject, c.request, c.body = true, true, i+n
			continue
		}
		if n := r.whereaboutsLength(i); n > 0 {
			c.body = i + n
			continue
		}
		subject, polite := subjects.length(r, i), max(courtesies.length(r, i), r.greetingLength(i), r.nicetyLength(i))
		if subject > 2 && r.word(i+subject-2) == "going" && anyName(r.gatherRun(i+subject, nil)) {
			subject -= 2 // "I'm going to the Hall"
		}
		h, _ := r.verbAt(i)
		if longest := max(subject, polite); longest > 0 && max(h.to-i, r.nameAt(i).length-1) >= longest {
			break
		}
		switch {
		case connectors.has(r.word(i)):
			c.chained, c.body = true, i+1
		case hedges.length(r, i) > 0:
			c.hedged, c.body = true, i+1
		case subject > polite || subject > 0 && subject == polite && r.isPossessive(i): // "we'll", not "well"
			c.subject, c.body = true, i+subject
		case polite > 0:
			c.body = i + polite
		case assents.has(r.word(i)) && !r.allows(order.Yes) && (r.gap(i+1) > space || !strings.HasPrefix(r.word(i), "n")):
			c.body = i + 1
		case r.linkLength(i) > 0:
			c.body = i + r.linkLength(i)
		case r.word(i) == "but" && r.gap(i) < newline && subjects.length(r, i+1) > 0:
			c.body = i + 1
		default:
			return c
		}
	}
	return c
}

// linkLength covers the link in "move Hall to suggest…" and "…where I suggest…", "leave the Hall and", or "no suggestion, end".
func (r *reader) linkLength(i int) int {
	switch r.word(i) {
	case "to", "where":
		if h, _ := r.verbAt(i + 1 + subjects.length(r, i+1)); h.verb == order.Suggest && r.gap(i) <= pause {
			return 1
		}
	case "no":
		if h, _ := r.verbAt(i + 2); h.verb == order.End && r.word(i+1) == "suggestion" && r.gap(i+2) == pause {
			return 2
		}
	case "leave", "exit":
		if m := r.gatherRun(i+1, nil); len(m.all) == 1 && m.has(room) && connectors.has(r.word(m.to)) {
			if h, _ := r.verbAt(m.to + 1); h.verb == order.Move || h.verb == order.Passage {
				return m.to - i
			}
		}
	}
	return 0
}

// greetingLength covers a greeting or thanks, and the name of whoever is greeted.
func (r *reader) greetingLength(i int) int {
	n := greetings.length(r, i)
	at := i + n
	if n == 0 || r.gap(at) >= newline || r.startsAnother(at) || r.word(at) == sealed {
		return n
	}
	if m := r.nameAt(at); m.length > 0 {
		if m.class() == suspect && r.gap(at) == space && r.gap(at+m.length) > space {
			return n + m.length
		}
	} else if r.gap(at+1) > space && r.tone(at, at+1) == 0 {
		return n + 1
	}
	return n
}
