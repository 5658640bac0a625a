package parser

import (
	"slices"

	"casefile/game"
	"casefile/internal/order"
)

// cue is a sign of a verb in the text.
type cue struct {
	verb     order.Verb
	from, to int
	revision int
}

// clue is a name in the text.
type clue struct {
	name
	from, to    int
	strength    int
	under       order.Verb // the last cue before it
	preposition string
	revision    int // how many times the sender had corrected themselves by then
	sentence    int
}

// How strongly a word points to a name.
const (
	exactly  = 10
	mended   = 8
	faintly  = 4
	underCue = 6 // more, if it follows a cue of the order that it would fill
)

// evidence is what the sender seems to mean.
type evidence struct {
	cues     []cue
	clues    []clue
	denied   []clue
	remarked []clue
	// deniedCues are as in "I can't come" and "don't show it".
	deniedCues []cue
	// amendment is the last correction, and withdrawn is set if nothing came in the place of what it took back.
	amendment string
	withdrawn bool
}

func (e evidence) cue(verbs ...order.Verb) (cue, bool) {
	at := slices.IndexFunc(e.cues, func(c cue) bool { return slices.Contains(verbs, c.verb) })
	if at < 0 {
		return cue{}, false
	}
	return e.cues[at], true
}

func (e evidence) has(verbs ...order.Verb) bool {
	_, found := e.cue(verbs...)
	return found
}

// gatherer goes through a text for evidence.
type gatherer struct {
	evidence
	r       *reader
	stances []stance
	// next is the setting of the next name: its cue, preposition, revision and sentence.
	next clue
	// retracted is set from when something is taken back until something replaces it.
	retracted bool
}

// gatherEvidence collects the cues and names that are meant, and applies the sender's corrections.
func (r *reader) gatherEvidence() evidence {
	g := gatherer{r: r, stances: r.stances()}
	for i := 0; i < r.last(); {
		if r.gap(i) >= newline {
			g.startSentence(i)
		}
		i += max(g.take(i), 1)
	}
	g.withdrawn = g.withdrawn || g.retracted
	g.dropStrays(r.last())
	g.borrowNames(r)
	return g.evidence
}

// startSentence lets a cue reach into the next sentence only if it still lacks names, or if they come as a list.
func (g *gatherer) startSentence(i int) {
	g.next.sentence++
	g.next.preposition = ""
	served := len(g.clues) > 0 && g.clues[len(g.clues)-1].under == g.next.under
	if served && !g.r.opensLine(i) || g.next.under == order.Move {
		g.next.under = ""
	}
}

// take reads the correction, name or cue at i, and returns its length.
func (g *gatherer) take(i int) int {
	r := g.r
	if amends, retracts := r.amendmentAt(i); amends && len(g.cues)+len(g.clues) > 0 {
		g.next.revision++
		g.amendment = r.typed(i, r.clauseEnd(i))
		if retracts {
			g.retracted = true
			return retractions.length(r, i)
		}
	}
	verb, n := r.cueAt(i)
	m, strength := r.anyNameAt(i, n > 0)
	switch {
	case m.length > 0 && m.length >= n:
		g.next.from, g.next.to, g.next.strength = i, i+m.length, strength
		g.retracted = !g.addName(g.next, m, g.stances[i]) && g.retracted
		g.next.preposition = ""
		return m.length
	case n > 0 && verb != idiom:
		return g.takeCue(cue{verb: verb, from: i, to: i + n, revision: g.next.revision})
	}
	g.next.preposition = r.guessPreposition(i, g.next.preposition)
	return n
}

func (g *gatherer) takeCue(c cue) int {
	isMeant := g.addCue(c, g.stances[c.from], g.retracted)
	if isMeant {
		g.next.under, g.retracted = c.verb, false
	}
	if g.next.preposition != "toward" {
		g.next.preposition = g.r.guessPreposition(c.to-1, "")
	}
	if isMeant && isTalk(c.verb) && g.r.talkAfter(c) != "" { // the rest of the line is the talk
		g.dropLeadIn(g.r, c.from)
		return g.r.nextLine(c.from) - c.from
	}
	return c.to - c.from
}

var (
	origins = phrases("origins")
	nearing = phrases("nearing")
)

// guessPreposition is prepositionAt with a wider ear.
func (r *reader) guessPreposition(i int, current string) string {
	switch {
	case origins.length(r, i) > 0:
		return "from"
	case nearing.length(r, i) > 0:
		return "toward"
	case r.word(i) == "out": // "check out the Hall"
		return current
	case r.startsClause(i) && current == "from":
		current = ""
	}
	if r.word(i) == "in" && current == "" {
		return "in"
	}
	return r.prepositionAt(i, current)
}

// addName reports whether the name is meant.
func (e *evidence) addName(at clue, m match, s stance) bool {
	for _, n := range m.names {
		switch at.name = n; s {
		case meant:
			e.clues = append(e.clues, at)
		case denied:
			e.denied = append(e.denied, at)
			e.clues = slices.DeleteFunc(e.clues, func(c clue) bool { return c.name == n && c.revision < at.revision })
		case remarked:
			e.remarked = append(e.remarked, at)
		}
	}
	return s == meant
}

// addCue reports whether the cue is meant. After a correction it replaces the earlier cues
// of its kind; after a retraction, if there are none, it replaces everything.
func (e *evidence) addCue(c cue, s stance, afterRetraction bool) bool {
	replaced := func(earlier cue) bool { return earlier.revision < c.revision && sameKind(earlier.verb, c.verb) }
	switch s {
	case meant:
		if afterRetraction && !slices.ContainsFunc(e.cues, replaced) {
			e.cues, e.clues = nil, nil
		}
		e.cues = append(slices.DeleteFunc(e.cues, replaced), c)
	case denied:
		e.deniedCues = append(e.deniedCues, c)
		e.withdrawn = e.withdrawn || c.verb == order.Accuse && slices.ContainsFunc(e.cues, replaced)
	case remarked:
	}
	return s == meant
}

// dropLeadIn forgets the cues that only lead into the one at i: the "pass" of "pass this on to the others".
func (e *evidence) dropLeadIn(r *reader, i int) {
	e.cues = slices.DeleteFunc(e.cues, func(c cue) bool { return c.from < i && r.clauseEnd(c.from) > i })
}

func sameKind(a, b order.Verb) bool {
	groups := [][]order.Verb{append(slices.Clip(travelVerbs), idle), {order.Suggest, order.Accuse}, {order.Show, order.Pass}, {order.Yes, order.No}}
	return a == b || slices.ContainsFunc(groups, func(g []order.Verb) bool { return slices.Contains(g, a) && slices.Contains(g, b) })
}

// dropStrays forgets faint names that nothing in their sentence bears out, unless they
// are nearly all of the text. In a long text with no name, a cue of one word is chance too.
func (e *evidence) dropStrays(words int) {
	const terse, long = 5, 30
	if words > long && len(e.clues) == 0 {
		e.cues = slices.DeleteFunc(e.cues, func(c cue) bool { return c.to == c.from+1 && !takesTime(c.verb) })
	}
	firm := map[int]bool{}
	for _, c := range e.clues {
		firm[c.sentence] = firm[c.sentence] || c.strength > faintly || c.under != "" || words <= terse
	}
	e.clues = slices.DeleteFunc(e.clues, func(c clue) bool { return !firm[c.sentence] })
}

var (
	anaphors     = phrases("anaphors")
	thirdPersons = phrases("third persons")
)

// borrowNames lets a remark supply what an order lacks: the place that "there" points to, or the other half of a suggestion.
func (e *evidence) borrowNames(r *reader) {
	lacks := func(kind class) bool {
		return !slices.ContainsFunc(e.clues, func(c clue) bool { return c.class == kind })
	}
	move, moves := e.cue(order.Move)
	for _, c := range slices.Backward(slices.Concat(e.denied, e.remarked)) {
		if c.class == room && lacks(room) && moves && c.from < move.from && anaphors.within(r, move.to, min(move.to+2, r.last())) {
			c.under, c.preposition = order.Move, "to"
			if r.word(move.to) == "that" { // "head that way"
				c.preposition = "toward"
			}
			e.clues = append(e.clues, c)
		}
	}
	for _, c := range e.remarked {
		other := suspect + weapon - c.class
		pointsBack := c.class == suspect && thirdPersons.within(r, c.to, r.last()) // "I suggest him"
		if c.class < room && lacks(c.class) && c.strength > faintly && slices.ContainsFunc(e.clues, func(meant clue) bool {
			return meant.class == other && (meant.sentence == c.sentence || pointsBack && meant.sentence == c.sentence+1)
		}) && r.asked != game.ForRefutation {
			e.clues = append(e.clues, c)
		}
	}
}
