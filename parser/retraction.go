package parser

import (
	"slices"
	"strings"

	"casefile/internal/order"
)

var (
	riders      = phrases("riders")
	corrections = phrases("corrections")
	changes     = phrases("changes")
	reorderings = phrases("reorderings")
	misgivings  = wordSet("misgivings")
)

// takesBack reports whether a sentence corrects, limits or withdraws an earlier order.
func (r *reader) takesBack(s sentence, earlier []finding) bool {
	previous := earlier[len(earlier)-1].order.Verb
	if r.standsApart(s, previous) {
		return false
	}
	return r.opensWithDoubt(s, previous) || r.retracts(s) || r.renames(s) || r.swaps(s) ||
		r.reorders(s, previous) || r.denies(s, earlier) || r.prefersAnother(s, earlier)
}

// standsApart reports whether a sentence cannot be a correction, whatever its words.
func (r *reader) standsApart(s sentence, previous order.Verb) bool {
	first := s.clauses[0]
	onlyNames := len(s.clauses) == 1 && first.kind == bare && first.body == s.from && !first.signature // asked about anyway
	explainsNo := previous == order.No && !s.has(anOrder)
	return onlyNames || explainsNo || r.tokens[s.from].talk != nil || first.is(order.Stop)
}

// opensWithDoubt spots "Wait, …", "Only if …" and "Actually the Study is nearer".
func (r *reader) opensWithDoubt(s sentence, previous order.Verb) bool {
	start := s.from
	for start < s.to-1 && r.isCourteous(start) && corrections.length(r, start) == 0 {
		start++
	}
	switch word := r.word(start); {
	case r.isMisgiving(start) && (word != "no" || isPlay(previous)), riders.length(r, start) > 0:
		return true
	case word == "if" && s.question:
		return false
	}
	return corrections.length(r, start) > 0 && r.tone(s.from, s.to).any(ofGame|negation)
}

// isMisgiving spots a word like "wait" or "no" that ends its clause.
func (r *reader) isMisgiving(i int) bool { return misgivings.has(r.word(i)) && r.gap(i+1) > space }

// retracts spots "Scratch that".
func (r *reader) retracts(s sentence) bool {
	t := r.tone(s.from, s.to)
	return t.any(retraction) && (t.any(ofGame) || s.to-s.from <= longestRetraction)
}

// renames spots "Sorry, Study", "*Study" and "Edit: Study".
func (r *reader) renames(s sentence) bool {
	if s.has(bare) && (r.word(s.from) == "sorry" || strings.HasSuffix(r.tokens[s.from].before, "*")) {
		return true
	}
	return s.to-s.from <= longestRenaming && slices.ContainsFunc(s.clauses, func(c clause) bool { return c.nameOnly && !c.signature })
}

// swaps spots "The Study instead" and "Change the Rope to the Knife".
func (r *reader) swaps(s sentence) bool {
	t := r.tone(s.from, s.to)
	switch {
	case s.question:
		return false
	case r.word(s.to-1) == "instead" && t.any(ofGame):
		return true
	}
	return t.any(namesThing|namesSuspect) && !s.has(anOrder) && s.to-s.from <= longestRetraction && changes.within(r, s.from, s.to)
}

// reorders spots "But move to the Hall first".
func (r *reader) reorders(s sentence, previous order.Verb) bool {
	endsInFreeText := s.clauses[len(s.clauses)-1].order.Text != ""
	showsFirst := slices.ContainsFunc(s.clauses, func(c clause) bool { return c.is(order.ShowFirst) })
	return isPlay(previous) && s.has(anOrder) && !endsInFreeText && !showsFirst && reorderings.within(r, s.from, s.to)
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
			if h.verb == order.Accuse || !denied.weak && slices.ContainsFunc(earlier, func(f finding) bool { return unplanned(order.List{f.order})[0] == denied.order }) {
				return true
			}
		}
	}
	return false
}

var (
	choosing = phrases("choosing")
	remarks  = phrases("remarks")
)

// prefersAnother spots a correction in words that we do not know, by its naming
// a rival to something that was ordered: "show Rope. The Knife would be smarter".
func (r *reader) prefersAnother(s sentence, earlier []finding) bool {
	if s.question || s.has(anOrder, attempt) || r.tone(s.from, s.to).any(otherTime) || remarks.within(r, s.from, s.to) {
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
func couldReplace(n name, o order.Order) bool {
	switch o.Verb {
	case order.Move, order.Toward, order.Sail, order.Enter:
		return n.class >= room && n.full != string(o.Place)
	case order.Show:
		return n.class <= room && n.full != string(o.Card)
	case order.Suggest, order.Accuse:
		return n.class <= room && o.Cards[n.class] != "" && n.full != string(o.Cards[n.class])
	}
	return false
}
