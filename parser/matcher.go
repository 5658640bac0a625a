package parser

import (
	"cmp"
	"math"
	"slices"

	"casefile/internal/order"
	"casefile/parser/language"
)

// match is one pattern, fitted to the tokens from one index up to another.
type match struct {
	*language.Pattern
	from, to int
	// body is where the pattern starts, after any words that lead into it.
	body   int
	values *capture
	// words counts the pattern's own. typos says that one of them, or a name, was mended.
	words int
	typos bool
}

// capture is a list of the values that have filled a pattern's slots, last first.
type capture struct {
	value
	key      language.Slot
	unwanted bool
	earlier  *capture
}

// cursor is how far a pattern has got.
type cursor struct {
	match
	// pause allows punctuation before the next token.
	pause                bool
	repeats, hesitations int
}

const (
	// These bound the work at one token.
	mostSteps, mostRepeats, mostHesitations = 20_000, 24, 3
	// longestGap is how many words "..." stands for.
	longestGap = 5
)

// noSection stands in for that of a class's wording, which has no verb and no condition.
var noSection = &language.Section{Forms: []language.Form{{}}}

func (m match) verb() order.Verb { return cmp.Or(m.Section, noSection).Forms[0].Verb }

func (m match) when() language.Condition { return cmp.Or(m.Section, noSection).When }

// isOrder reports whether the match gives orders, and is no mere hint or mark.
func (m match) isOrder() bool {
	return m.Section != nil && m.Strength > language.Cue && m.verb() != language.Plan
}

func (m match) has(i int) bool { return m.from <= i && i < m.to }

// captures lists the values in the order of the text.
func (m match) captures() (all []*capture) {
	for c := m.values; c != nil; c = c.earlier {
		all = append(all, c)
	}
	slices.Reverse(all)
	return all
}

// matchAll fits every pattern at every token.
func (r *reader) matchAll() {
	r.planFrom = math.MaxInt
	leads := map[int][]int{} // where they start, by where they end
	for i := range r.last() {
		first := len(r.matches)
		r.steps = 0
		patterns := r.language.Patterns(r.tokens[i].word)
		r.matchEach(slices.Concat(patterns[0], patterns[1], r.language.Patterns(r.tokens[i].keyword)[0]), i)
		for _, m := range r.matches[first:] {
			switch {
			case m.Class == language.Leads:
				leads[m.to] = append(leads[m.to], m.from)
			case m.verb() == language.Plan:
				r.planFrom = min(r.planFrom, m.from)
			case m.isOrder() && m.words > 0 && !m.takesRestOfLine():
				r.addLeads(m, leads)
			}
		}
	}
	r.matches = slices.DeleteFunc(r.matches, r.isIdiom())
	slices.SortStableFunc(r.matches, func(a, b match) int { return a.from - b.from })
}

func (r *reader) matchEach(patterns []*language.Pattern, i int) {
	for _, p := range patterns {
		if p.Section != nil && !r.applies(p.Section, p.Strength, i) {
			continue
		}
		first := len(r.matches)
		r.fit(p.Node, cursor{match: match{Pattern: p, from: i, to: i, body: i}}, func(c cursor) {
			same := slices.IndexFunc(r.matches[first:], func(m match) bool { return m.to == c.to })
			if p.Borrowed && p.Section == nil && !slices.ContainsFunc(span(i, c.to), r.isForeign) { // a word of this language has only its meaning here
				return
			}
			if same >= 0 && c.cost() < r.matches[first+same].cost() {
				r.matches[first+same] = c.match
			} else if same < 0 && c.to > i {
				r.matches = append(r.matches, c.match)
			}
		})
	}
}

// phrase is the longest wording of some classes that starts with a token's word. It is for what cannot wait until all is matched.
func (r *reader) phrase(lang *language.Language, i int, classes ...language.Class) match {
	longest := match{Pattern: &language.Pattern{}}
	for _, p := range lang.Patterns(r.tokens[i].word)[0] {
		if slices.Contains(classes, p.Class) {
			r.fit(p.Node, cursor{match: match{Pattern: p, from: i, to: i}}, func(c cursor) {
				if c.to > longest.to {
					longest = c.match
				}
			})
		}
	}
	return longest
}

// isForeign reports whether a token is a word that only some other language has. An initial is none.
func (r *reader) isForeign(i int) bool {
	return r.isStrange(i) && (len(r.tokens[i].word) > 1 || r.startsLower(i)) && r.isAnyonesWord(r.tokens[i].word)
}

func (r *reader) isAnyonesWord(word string) bool {
	return slices.ContainsFunc(r.language.All, func(l *language.Language) bool { return l.Knows(word) })
}

// addLeads adds the match again with each run of words that leads into it.
func (r *reader) addLeads(m match, leads map[int][]int) {
	for at := m.body; at > max(m.body-mostHesitations-1, 0) && r.tokens[at].gap == space; at-- {
		for _, m.from = range leads[at] {
			r.matches = append(r.matches, m)
		}
		if !r.is(language.Hesitations, at-1) {
			break
		}
	}
}

// fit calls found with each way in which a part of a pattern fits at a cursor.
func (r *reader) fit(n *language.Node, c cursor, found func(cursor)) {
	if r.steps++; r.steps > mostSteps {
		return
	}
	t := &r.tokens[c.to]
	switch n.Kind {
	case language.Sequence:
		r.fitEach(n.Parts, c, found)
	case language.Choice:
		r.fitChoice(n, c, found)
	case language.AnyOrder:
		r.fitAnyOrder(n.Parts, c, found)
	case language.Repeat:
		r.fit(n.Parts[0], c, func(next cursor) {
			if found(next); next.to > c.to && c.repeats < mostRepeats {
				next.repeats++
				r.fit(n, next, found)
			}
		})
	case language.Gap:
		found(c)
		for end := c.to + longestGap; c.to < min(end, r.last()) && (r.tokens[c.to].gap < stop || c.to == c.from); {
			c.to, c.pause = c.to+1, true
			found(c)
		}
	case language.Word, language.Fill:
		r.fitToken(n, c, found)
	default:
		c.pause = c.pause || n.Kind == language.Pause || n.Kind == language.Colon
		if n.Kind == language.Pause || n.Kind == language.Colon && r.isIntroduced(c.to) || n.Kind == language.Break && t.gap >= comma ||
			n.Kind == language.End && t.gap >= stop || n.Kind == language.Start && t.gap >= stop {
			found(c)
		}
	}
}

func (r *reader) fitEach(parts []*language.Node, c cursor, found func(cursor)) {
	if len(parts) == 0 {
		found(c)
		return
	}
	r.fit(parts[0], c, func(next cursor) { r.fitEach(parts[1:], next, found) })
}

func (r *reader) fitChoice(n *language.Node, c cursor, found func(cursor)) {
	t := r.tokens[c.to]
	choices := n.Choices(t.word)
	lists := [][]*language.Node{choices[0], choices[1], n.Choices(t.keyword)[0]}
	for at := c.to; c.to > c.from && at < c.to+mostHesitations && r.is(language.Hesitations, at); at++ {
		lists = append(lists, n.Choices(r.tokens[at+1].word)[0])
	}
	for _, list := range lists {
		for _, part := range list {
			r.fit(part, c, found)
		}
	}
}

func (r *reader) fitAnyOrder(parts []*language.Node, c cursor, found func(cursor)) {
	if len(parts) == 0 {
		found(c)
	}
	for i, part := range parts {
		r.fit(part, c, func(next cursor) {
			if next.to > c.to || len(parts) == 1 { // one that is left out need be so only at the end
				r.fitAnyOrder(slices.Concat(parts[:i], parts[i+1:]), next, found)
			}
		})
	}
}

// fitToken takes a word or fills a slot. It passes over any hesitation.
func (r *reader) fitToken(n *language.Node, c cursor, found func(cursor)) {
	i, pause := c.to, c.pause
	t := &r.tokens[i]
	c.pause = false
	takesLine := n.Kind == language.Fill && (n.Slot == language.Text || n.Slot == language.Title)
	if !takesLine && (i == r.last() || i > c.from && t.gap > space && (!pause || t.gap == paragraph)) {
		return
	}
	if n.Kind == language.Word && (t.word == n.Word || t.keyword == n.Word && c.mayMend(t)) {
		next := c
		next.to, next.words, next.typos = i+1, c.words+1, c.typos || t.word != n.Word
		found(next)
	} else if n.Kind == language.Fill {
		for _, v := range r.values(n.Slot.Kind(), i, pause) {
			if next := c; v.quality > guessed && (v.slot != ownCharacter || c.verb() == order.Suggest && c.words > 0) {
				next.to, next.typos, next.values = v.to, c.typos || v.quality < exact, &capture{v, n.Slot, n.Unwanted, c.values}
				found(next)
			}
		}
	}
	if !takesLine && i > c.from && c.hesitations < mostHesitations && r.is(language.Hesitations, i) {
		c.to, c.pause, c.hesitations = i+1, pause, c.hesitations+1
		r.fitToken(n, c, found)
	}
}

// mayMend reports whether a pattern may take a token for the keyword that it is a typo of.
func (m match) mayMend(t *token) bool {
	if m.Section == nil {
		return m.Class == language.Courtesies && !t.far
	}
	isClear := !t.far && (m.Strength == language.Firm || len(t.keyword) > shortestMended) // "save" is no typo of "have"
	return (isClear || m.Strength == language.Cue) && !order.RowOf(m.verb()).Is(order.Talks)
}

// tagged lists the matches of some classes.
func (r *reader) tagged(classes ...language.Class) []match {
	return filter(r.matches, func(m match) bool { return m.Section == nil && slices.Contains(classes, m.Class) })
}

// isIdiom gives the test for a match that only looks like an order.
func (r *reader) isIdiom() func(match) bool {
	idioms, neverTalk := r.tagged(language.Idioms), r.tagged(language.NeverTalk)
	plays := filter(r.matches, func(m match) bool {
		return m.isOrder() && order.RowOf(m.verb()).Is(order.OfTurn|order.OfPoll) && m.words > 0
	})
	inIdiom := func(i int) bool { return slices.ContainsFunc(idioms, func(m match) bool { return m.has(i) }) }
	return func(m match) bool {
		switch {
		case m.Section == nil:
			return false
		case m.takesRestOfLine():
			return !r.opensTalk(m) || !r.hasColon(m) && slices.ContainsFunc(neverTalk, func(sign match) bool { return sign.from == m.from }) ||
				!r.isMarked(m) && (inIdiom(m.from) || m.Strength == language.Firm && slices.ContainsFunc(plays, func(play match) bool { return play.from == m.values.from }))
		}
		namesTeam := m.values != nil && (m.values.slot == language.Team || m.values.slot == language.Seat)
		return inIdiom(m.to-1) && !namesTeam || inIdiom(m.body) && m.verb() == order.CallMe
	}
}
