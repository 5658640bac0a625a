package parser

import (
	"slices"
	"strings"

	"casefile/game"
)

var (
	// riders open a sentence that limits the order before it.
	riders = phrases("only|just if|when|after", "but only|not", "unless|otherwise|provided|providing|assuming", "if not|so|possible",
		"as|so long as", "failing that")
	// corrections open a sentence that changes the order before it, if it goes on to speak of the game.
	corrections = phrases("actually|wait|oops|whoops|or|rather|instead|if|but|except|alternatively")
	changes     = phrases("change|switch|swap|prefer|rather|better|instead|actually|edit", "should be|say|read|have", "after all")
	// reorderings ask for an order to run before one that was written earlier.
	reorderings = phrases("first|beforehand", "before that")
	misgivings  = wordSet("no nope nah wait not dont maybe perhaps cancel undo oops whoops actually stop")
)

// takesBack reports whether a sentence corrects, limits or withdraws an earlier order.
func (r *reader) takesBack(s sentence, earlier []finding) bool {
	previous := earlier[len(earlier)-1].order.Verb
	if len(s.clauses) == 1 && s.has(bare) && s.clauses[0].body == s.from && !s.clauses[0].signature {
		return false // it is asked about anyway, and with choices
	}
	if r.tokens[s.from].talk != nil || previous == game.No && !s.has(order) || s.clauses[0].is(game.Stop) {
		return false
	}
	t := r.tone(s.from, s.to)
	start := s.from
	for start < s.to-1 && r.isCourteous(start) && corrections.length(r, start) == 0 {
		start++
	}
	if misgivings.has(r.word(start)) && r.gap(start+1) > space && (r.word(start) != "no" || isPlay(previous)) {
		return true
	}
	corrects := corrections.length(r, start) > 0 && t.any(ofGame|negation) && (!s.question || r.word(start) != "if")
	renames := s.has(bare) && (r.word(s.from) == "sorry" || strings.HasSuffix(r.tokens[s.from].before, "*")) ||
		s.to-s.from <= longestRenaming && slices.ContainsFunc(s.clauses, func(c clause) bool { return c.nameOnly && !c.signature })
	instead := !s.question && (t.any(ofGame) && r.word(s.to-1) == "instead" ||
		t.any(namesThing|namesSuspect) && !s.has(order) && s.to-s.from <= longestRetraction && changes.within(r, s.from, s.to))
	reorders := isPlay(previous) && s.has(order) && s.clauses[len(s.clauses)-1].order.Text == "" && reorderings.within(r, s.from, s.to)
	return reorders || t.any(retraction) && (t.any(ofGame) || s.to-s.from <= longestRetraction) ||
		riders.length(r, start) > 0 || corrects || renames || instead || r.denies(s, earlier) || r.prefersAnother(s, earlier)
}

// Past these many words, a sentence is about something else.
const (
	longestRetraction = 10 // "Forget that", with nothing of the game in it
	longestRenaming   = 6  // "Edit: Study"
)

// denies spots "I don't want to accuse" after an accusation, and "Not the Hall" after a move there.
func (r *reader) denies(s sentence, earlier []finding) bool {
	for _, c := range s.clauses {
		if c.kind != chat || !r.tone(c.from, c.to).any(negation) {
			continue
		}
		if r.word(c.body) == "not" && anyName(r.gatherRun(c.body+1, nil)) {
			return true
		}
		for i := c.body; i < c.to; i++ {
			h, found := r.verbAt(i)
			if !found || !slices.ContainsFunc(earlier, func(f finding) bool { return f.order.Verb == h.verb }) {
				continue
			}
			denied := r.readOrder(h)
			if h.verb == game.Accuse || !denied.weak && slices.ContainsFunc(earlier, func(f finding) bool { return f.order == denied.order }) {
				return true
			}
		}
	}
	return false
}

var (
	// choosing are signs that a name is being picked, and not just talked about.
	choosing = phrases(`use|take|make|makes|pick|choose|want|read|replace|substitute|correct|smarter|wiser|safer|nicer|closer|nearer|choice`,
		"go with|for", "lets say|do|try", "should be|have|say", "is|be best")
	// remarks are signs that a card is named for the sake of the past, or of some other player.
	remarks = phrases("was|were|he|she|they|you|hes|shes|who|someone|somebody|anyone|nobody|everyone|has|holds|bet|suspect")
)

// prefersAnother spots a correction in words that we do not know, by its naming
// a rival to something that was ordered: "show Rope. The Knife would be smarter".
func (r *reader) prefersAnother(s sentence, earlier []finding) bool {
	if s.question || s.has(order, attempt) || r.tone(s.from, s.to).any(otherTime) || remarks.within(r, s.from, s.to) {
		return false
	}
	chosen := choosing.within(r, s.from, s.to)
	terse := s.to-s.from <= longestRenaming && !r.tone(s.from, s.to).any(unreal|negation|firstPerson|apology)
	for i := s.from; i < s.to; i++ {
		m := r.nameAt(i)
		if m.length == 0 {
			continue
		}
		picked := chosen || terse && r.startsClause(i+m.length)
		if m.class() == suspect { // a player too, and so often just spoken to
			picked = r.gap(i) == space && (choosing.length(r, i-1) == 1 || choosing.length(r, i-2) == 2)
		}
		if picked && slices.ContainsFunc(earlier, func(f finding) bool { return couldReplace(m.names[0], f.order) }) {
			return true
		}
	}
	return false
}

// couldReplace reports whether a name could take the place of another in the order.
func couldReplace(n name, o game.Order) bool {
	switch o.Verb {
	case game.Move, game.Toward, game.Sail, game.Enter:
		return n.class >= room && n.full != string(o.Place)
	case game.Show:
		return n.class <= room && n.full != string(o.Card)
	case game.Suggest, game.Accuse:
		return n.class <= room && o.Cards[n.class] != "" && n.full != string(o.Cards[n.class])
	}
	return false
}

// isPlay reports whether a verb spends a turn or answers a poll.
func isPlay(verb game.Verb) bool {
	return slices.Contains([]game.Verb{game.Move, game.Toward, game.Passage, game.Enter, game.Roll, game.Sail,
		game.Suggest, game.Accuse, game.End, game.Show, game.Pass}, verb)
}
