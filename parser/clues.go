package parser

import (
	"slices"
	"strings"

	"casefile/game"
	"casefile/parser/internal/vocabulary"
)

// cueTable maps a word to the cues that start with it. A cue points to a verb, without being a whole wording of it.
var cueTable = func() wordings {
	table := wordings{}
	for verb, patterns := range vocabulary.Family("cue") {
		table.add(wording{verb: game.Verb(verb), phrases: newPhrasebook(patterns)})
	}
	return table
}()

// cueAt finds the longest cue at i. The reader's wordings count too, unless they are everyday words that take no name.
func (r *reader) cueAt(i int) (verb game.Verb, length int) {
	for _, w := range cueTable[r.word(i)] {
		if n := w.phrases.length(r, i); n > length && r.allows(w.verb) && r.fitsQuestion(w.verb) {
			verb, length = w.verb, n
		}
	}
	h, found := r.verbAt(i)
	if !found && length == 0 {
		if h, found = r.misspeltVerbAt(i); !found {
			return r.resembledVerbAt(i)
		}
	}
	named := slices.Contains([]game.Verb{game.Move, game.Enter, game.Sail, game.Suggest, game.Accuse, game.Show, game.Character}, h.verb)
	if found && h.to-i > length && (named || h.firmness == plain || h.to > i+1) {
		return h.verb, h.to - i
	}
	return verb, length
}

// resembledVerbAt finds a long verb that a word sounds like or nearly spells: "sergest", "massage".
func (r *reader) resembledVerbAt(i int) (verb game.Verb, length int) {
	word := r.word(i)
	if len(word) < 5 || strings.HasSuffix(word, "ed") || !r.serves(Player) || r.nameAt(i).length > 0 {
		return "", 0
	}
	for _, verb := range []game.Verb{game.Suggest, game.Passage} {
		if distance(word, string(verb), 1) == 1 || word[0] == verb[0] && distance(word, string(verb), 2) == 2 && len(word) >= 6 {
			return verb, 1
		}
	}
	return "", 0
}

// fitsQuestion keeps a poll's cues out of a turn, and the other way round.
func (r *reader) fitsQuestion(verb game.Verb) bool {
	switch verb {
	case game.Show, game.Pass:
		return r.asked == game.ForRefutation
	case game.Character:
		return r.serves(Invitee)
	}
	return r.asked != game.ForRefutation || verb != idle && !isPlay(verb)
}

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
	cues   []cue
	clues  []clue
	denied []clue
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

var selves = phrases("selves")

// anyNameAt finds a name however it is spelt, and says how surely.
func (r *reader) anyNameAt(i int, isCue bool) (match, int) {
	exact := r.nameAt(i)
	if exact.length == 0 && (isCue || r.isSmallWord(i)) {
		return match{}, 0
	}
	if m := r.nameOrTypoAt(i); m.corrected {
		return m, mended
	}
	if exact.length > 0 {
		return exact, exactly
	}
	if i == 0 || r.startsClause(i) || fillers.length(r, i-1) > 0 || titles.has(r.word(i-1)) || r.followsCueOrName(i) {
		if m := r.ownerAt(i); m.length > 0 {
			return m, faintly
		}
		for length := 3; length > 0; length-- {
			if key, whole := r.joined(i, length); whole && i+length <= r.last() && (length == 1 || r.nameAt(i+length-1).length == 0) {
				if names := r.names.resembling(key, length); len(names) > 0 {
					return match{names: names, length: length, corrected: true}, faintly
				}
			}
		}
	}
	return match{}, 0
}

func (r *reader) isSmallWord(i int) bool {
	word := r.word(i)
	return word == sealed || notNames.has(word) || danglers.has(word) || connectors.has(word) || conjunctions.has(word) ||
		titles.has(word) && fillers.length(r, i+1) == 0 && !r.startsClause(i+1) || fillers.length(r, i) == 1 || r.mannersLength(i) == 1 || subjects.length(r, i) == 1 || strings.Contains(word, "@")
}

func (r *reader) followsCueOrName(i int) bool {
	verb, _ := r.cueAt(i - 1)
	return verb != "" || r.word(i-1) == "and" || r.nameOrTypoAt(i-1).length > 0 || r.last() <= 5
}
