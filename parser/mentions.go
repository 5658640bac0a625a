package parser

import (
	"slices"
	"strings"
)

var (
	fillers = phrases("fillers")
	closers = phrases("closers")
	// prepositions decide what part a name plays.
	prepositions = map[string]string{"to": "to", "into": "to", "onto": "to", "from": "from", "out": "from", "via": "via",
		"through": "via", "toward": "toward", "towards": "toward", "closer": "toward", "nearer": "toward"}
	approaches = phrases("approaches")
)

// mention is a name among an order's words.
type mention struct {
	match
	at          int
	preposition string
}

// mentions is the names that follow a verb.
type mentions struct {
	all []mention
	to  int // the token after the last that belongs to the order
	// stuck is the first token that is neither name nor filler. It is past to
	// when fillers led to an unknown word, as in "with the banana".
	stuck int
}

func (m mentions) has(c class) bool {
	return slices.ContainsFunc(m.all, func(one mention) bool { return one.class() == c })
}

// mostMentions ends a list that can no longer be one order.
const mostMentions = 12

// gather collects the names from i on. Until enough says that the order is
// whole it reads across commas and lines; after that, only on to more names.
func (r *reader) gather(i int, extra phrasebook, enough func(mentions) bool) mentions {
	m := mentions{to: i}
	for first := true; len(m.all) < mostMentions; first = false {
		if r.gap(i) == stop || r.gap(i) == newline && enough(m) && !r.isRoomLine(m, i) {
			m.stuck = i
			break
		}
		next := r.gatherRun(i, extra)
		whole := len(next.all) > 0 && r.endsOrder(next.to)
		labelled := r.gap(i) == newline && next.stuck == i+1 && strings.HasPrefix(r.tokens[next.stuck].before, ":") // "Weapon: Rope"
		attached := first && !r.startsClause(i)
		if !whole && !attached && !labelled && (enough(m) || r.gap(i) == newline) {
			m.stuck = i
			break
		}
		if len(next.all) > 0 || attached {
			m.all, m.to = append(m.all, next.all...), next.to
		}
		m.stuck = next.stuck
		if next.stuck == i || !r.startsClause(next.stuck) {
			break
		}
		i = next.stuck
	}
	return m
}

// isRoomLine spots the optional room of a suggestion, on a line of its own.
func (r *reader) isRoomLine(m mentions, i int) bool {
	if !m.has(weapon) || !m.has(suspect) || m.has(room) {
		return false
	}
	if r.word(i) == "room" {
		return true
	}
	next := r.gatherRun(i, nil)
	return len(next.all) == 1 && next.has(room) && next.all[0].preposition == ""
}

// longestFiller bounds the small words between two names.
const longestFiller = 16

// gatherRun collects names up to the next punctuation or unknown word.
func (r *reader) gatherRun(from int, extra phrasebook) mentions {
	m := mentions{to: from, stuck: from}
	preposition, titled := "", false
	i := from
	if word := r.word(i); word == "and" || word == "n" || word == "or" {
		i++
	}
	for start := i; i < r.last() && (i == start || r.gap(i) == space) && i-m.to < longestFiller && len(m.all) < mostMentions; {
		closer := closers.length(r, i)
		filler := max(closer, fillers.length(r, i), extra.length(r, i))
		found := r.nameAt(i)
		if filler == 0 && !r.startsAnother(i) {
			found = r.nameOrTypoAt(i)
		}
		switch {
		case found.length > 0 && found.length >= filler:
			found.corrected = found.corrected || titled
			m.all = append(m.all, mention{match: found, at: i, preposition: preposition})
			i += found.length
			m.to, preposition, titled = i, "", false
		case filler > 0:
			preposition = r.prepositionAt(i, preposition)
			if i += filler; filler == closer {
				m.to = i
			}
		case titles.has(r.word(i)): // the wrong one, or it would have been part of a name
			i, titled = i+1, true
		default:
			m.stuck = i
			return m
		}
	}
	m.stuck = i
	return m
}

// prepositionAt is the preposition in force after the filler at i. "Closer to" and "as far as I can to" stay "toward".
func (r *reader) prepositionAt(i int, current string) string {
	next := prepositions[r.word(i)]
	switch {
	case approaches.length(r, i) > 0:
		return "toward"
	case next == "" || next == "to" && current == "toward":
		return current
	}
	return next
}

// startsClause reports whether punctuation or a conjunction comes at i.
func (r *reader) startsClause(i int) bool {
	return r.gap(i) > space || connectors.has(r.word(i)) || conjunctions.has(r.word(i))
}

// startsAnother reports whether the word at i belongs to whatever follows an order.
func (r *reader) startsAnother(i int) bool {
	_, verb := r.verbAt(i)
	return verb || r.isCourteous(i) || conjunctions.has(r.word(i)) || greetings.length(r, i) > 0 || subjects.length(r, i) > 0
}

func (r *reader) endsOrder(i int) bool { return r.startsClause(i) || r.startsAnother(i) }

// clauseEnd is the start of the first clause after i.
func (r *reader) clauseEnd(i int) int {
	for i++; i < r.last() && !r.startsClause(i) && r.tokens[i].talk == nil; {
		i++
	}
	return min(i, r.last())
}

// distinct is the different names that some mentions may mean.
func distinct(all []mention) []name {
	var names []name
	for _, m := range all {
		for _, n := range m.names {
			if !slices.Contains(names, n) {
				names = append(names, n)
			}
		}
	}
	return names
}
