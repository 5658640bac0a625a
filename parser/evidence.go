package parser

import (
	"slices"

	"casefile/game"
)

// cue is a sign of a verb in the text.
type cue struct {
	verb     game.Verb
	from, to int
	revision int
}

// clue is a name in the text.
type clue struct {
	name
	from, to    int
	strength    int
	under       game.Verb // the last cue before it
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

func (e evidence) cue(verbs ...game.Verb) (cue, bool) {
	at := slices.IndexFunc(e.cues, func(c cue) bool { return slices.Contains(verbs, c.verb) })
	if at < 0 {
		return cue{}, false
	}
	return e.cues[at], true
}

func (e evidence) has(verbs ...game.Verb) bool {
	_, found := e.cue(verbs...)
	return found
}

// gatherEvidence collects the cues and names that are meant, and applies the sender's corrections.
func (r *reader) gatherEvidence() evidence {
	var e evidence
	stances := r.stances()
	at := clue{}
	retracted := -1 // where something was last taken back, until something replaces it
	for i := 0; i < r.last(); {
		if r.gap(i) >= newline {
			at.sentence++
			at.preposition = ""
			if len(e.clues) > 0 && e.clues[len(e.clues)-1].under == at.under && !r.opensLine(i) || at.under == game.Move {
				at.under = ""
			}
		}
		if amends, retracts := r.amendmentAt(i); amends && len(e.cues)+len(e.clues) > 0 {
			at.revision++
			e.amendment = r.typed(i, r.clauseEnd(i))
			if retracts {
				retracted = i
				i += retractions.length(r, i)
				continue
			}
		}
		verb, n := r.cueAt(i)
		m, strength := r.anyNameAt(i, n > 0)
		switch {
		case m.length > 0 && m.length >= n:
			at.from, at.to, at.strength, n = i, i+m.length, strength, m.length
			if e.addName(at, m, stances[i]) {
				retracted = -1
			}
			at.preposition = ""
		case n > 0 && verb != idiom:
			if e.addCue(cue{verb: verb, from: i, to: i + n, revision: at.revision}, stances[i], retracted >= 0) {
				at.under, retracted = verb, -1
			}
			if at.preposition != "toward" {
				at.preposition = r.guessPreposition(i+n-1, "")
			}
			if isTalk(verb) && stances[i] == meant && r.talkAfter(e.cues[len(e.cues)-1]) != "" { // the rest of the line is the talk
				n = r.nextLine(i) - i
				e.dropLeadIn(r, i)
			}
		default:
			at.preposition = r.guessPreposition(i, at.preposition)
		}
		i += max(n, 1)
	}
	e.withdrawn = e.withdrawn || retracted >= 0
	e.dropStrays(r.last())
	e.borrowNames(r)
	return e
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
		e.withdrawn = e.withdrawn || c.verb == game.Accuse && slices.ContainsFunc(e.cues, replaced)
	case remarked:
	}
	return s == meant
}

// dropLeadIn forgets the cues that only lead into the one at i: the "pass" of "pass this on to the others".
func (e *evidence) dropLeadIn(r *reader, i int) {
	e.cues = slices.DeleteFunc(e.cues, func(c cue) bool { return c.from < i && r.clauseEnd(c.from) > i })
}

func sameKind(a, b game.Verb) bool {
	groups := [][]game.Verb{append(slices.Clip(travelVerbs), idle), {game.Suggest, game.Accuse}, {game.Show, game.Pass}, {game.Yes, game.No}}
	return a == b || slices.ContainsFunc(groups, func(g []game.Verb) bool { return slices.Contains(g, a) && slices.Contains(g, b) })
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

var anaphors = phrases("anaphors")

// borrowNames lets a remark supply what an order lacks: the place that "there" points to, or the other half of a suggestion.
func (e *evidence) borrowNames(r *reader) {
	lacks := func(kind class) bool {
		return !slices.ContainsFunc(e.clues, func(c clue) bool { return c.class == kind })
	}
	move, moves := e.cue(game.Move)
	for _, c := range slices.Backward(slices.Concat(e.denied, e.remarked)) {
		if c.class == room && lacks(room) && moves && c.from < move.from && anaphors.within(r, move.to, min(move.to+2, r.last())) {
			c.under, c.preposition = game.Move, "to"
			if r.word(move.to) == "that" { // "head that way"
				c.preposition = "toward"
			}
			e.clues = append(e.clues, c)
		}
	}
	for _, c := range e.remarked {
		other := suspect + weapon - c.class
		if c.class < room && lacks(c.class) && c.strength > faintly && slices.ContainsFunc(e.clues, func(meant clue) bool {
			return meant.class == other && meant.sentence == c.sentence
		}) && r.asked != game.ForRefutation {
			e.clues = append(e.clues, c)
		}
	}
}
