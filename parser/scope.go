package parser

import (
	"cmp"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser/language"
)

// replaced is the scope of a name that a later one has corrected, and passed that of one which is no argument.
const replaced, passed language.Class = "replaced", "passed"

// signs lists the matches of some classes that are no part of a longer wording. "Can't" denies nothing in "can't refute".
func (r *reader) signs(classes ...language.Class) []match {
	wordings := r.tagged(language.Withdrawals, language.Corrections, language.Idioms)
	return slices.DeleteFunc(r.tagged(classes...), func(sign match) bool {
		piece := r.tokens[sign.from].piece
		if sign.Class == language.Corrections || sign.Class == language.Withdrawals {
			return piece != nil && piece.verb() != order.No && piece.to-piece.from > sign.to-sign.from && piece.to >= sign.to || r.has(sign.from, sign.to+2, language.Idioms)
		}
		inPiece := piece != nil && piece.to >= sign.to && (piece.to-piece.from > sign.to-sign.from || r.standsAlone(*piece))
		cued := (sign.Class == language.Conditions || sign.Class == language.Delays) && slices.ContainsFunc(r.matches, func(m match) bool { // as the "if" of "see if anyone has it" is
			return m.from < sign.from && sign.from < m.to && m.Section != nil && m.words == m.to-m.from
		})
		return inPiece || cued || slices.ContainsFunc(wordings, func(m match) bool { return m.has(sign.from) && m.to-m.from > sign.to-sign.from })
	})
}

// markScopes finds the words that are denied, put off, supposed, reported, past or corrected. No order is made of those.
func (r *reader) markScopes() {
	corrections := r.signs(language.Corrections)
	for _, sign := range r.signs(language.Negations, language.Past, language.Conditions, language.Delays, language.Reports, language.Wonderings) {
		from, to := r.reach(sign, corrections)
		if piece := r.tokens[max(to-1, 0)].piece; from < to && piece != nil && piece.isOrder() && piece.words > 0 && piece.body >= from { // which may have commas in it
			to = piece.to
		}
		r.setScope(from, to, sign.Class)
	}
	for _, m := range r.pieces {
		for _, c := range m.captures() {
			if c.unwanted || m.takesRestOfLine() {
				r.setScope(c.from, c.to, passed)
			}
		}
	}
	for _, sign := range r.signs(language.Origins) {
		for _, v := range r.values(language.Place, sign.to, false) {
			r.setScope(sign.to, v.to, language.Origins)
		}
	}
	r.markReplaced(corrections)
}

// reach is the tokens that a sign has in its scope.
func (r *reader) reach(sign match, corrections []match) (from, to int) {
	from, to = r.clauseOf(sign.from, sign.to)
	_, end := r.sentenceOf(sign.from, sign.to)
	switch sign.Class {
	case language.Negations:
		if sign.to == to { // "the Hall no", as some languages put it
			return from, sign.from
		} else if from = sign.to; r.has(to, end, language.Alternatives) { // a list
			to = end
		}
		if at := slices.IndexFunc(corrections, func(c match) bool { return c.from >= from && c.from < to }); at >= 0 { // "no delete that show the Study"
			to = max(corrections[at].from, from+1)
		}
	case language.Wonderings:
		if from, to = r.sentenceOf(sign.from, sign.to); !r.isQuestion(r.tokens[from].sentence) {
			return 0, 0
		}
	case language.Past: // until the sender says what they will do
		for at := to - 1; at > sign.from; at-- {
			if piece := r.tokens[at].piece; piece != nil && piece.isOrder() && piece.from == at && piece.words > 0 &&
				(piece.from < piece.body && !r.is(language.Conjunctions, at) || piece.verb() == order.Pass) {
				to = at
			}
		}
	default:
		if sign.Class == language.Conditions {
			from = sign.from
		}
		for to < r.last() && !r.is(language.Contrasts, to) && (to < end && sign.Class != language.Reports || r.isIntroduced(to) || r.isInQuotation(sign.to, to)) {
			_, to = r.clauseOf(to, to+1)
		}
	}
	return from, to
}

func (r *reader) isInQuotation(from, i int) bool {
	marks := 0
	for _, t := range r.tokens[from : i+1] {
		marks += len(filter([]rune(t.before), func(c rune) bool { return strings.ContainsRune(quoteMarks, c) }))
	}
	return marks%2 == 1
}

func (r *reader) setScope(from, to int, class language.Class) {
	for i := from; i < to; i++ {
		r.tokens[i].scope = cmp.Or(r.tokens[i].scope, class)
	}
}

// markReplaced lets a name after a correction, or with a star before it, take the place of earlier ones of its kind.
// One that is denied takes back its own earlier mention.
func (r *reader) markReplaced(corrections []match) {
	mentions := r.mentions()
	for i, v := range mentions {
		scope := r.tokens[v.from].scope
		starred := strings.HasSuffix(r.tokens[v.from].before, "*") && !strings.Contains(r.after(v.to-1), "*")
		for _, e := range mentions[:i] {
			corrected := starred || slices.ContainsFunc(corrections, func(c match) bool { return c.from >= e.to && c.to <= v.from })
			sameKind := e.slot == v.slot || r.asked == game.ForRefutation
			if scope == "" && corrected && sameKind && e.text != v.text || scope == language.Negations && e.text == v.text && r.tokens[v.from].piece != r.tokens[e.from].piece {
				r.setScope(e.from, e.to, replaced)
			}
		}
	}
}

// mentions lists the cards, places and teams that the text names, each by its best and longest reading. A greeting names none.
func (r *reader) mentions() (all []value) {
	for i := 0; i < r.last(); i++ {
		names := slices.DeleteFunc(slices.Clone(r.tokens[i].names), func(v value) bool { return v.slot == ownCharacter })
		if r.League != nil {
			names = append(names, r.named(language.Team, i)...)
		}
		if piece := r.tokens[i].piece; len(names) == 0 || piece != nil && piece.Section == nil && piece.to >= names[0].to {
			continue
		}
		rank := func(v value) int { return 2*(v.to-v.from) + int(v.quality) }
		best := slices.MaxFunc(names, func(a, b value) int { return rank(a) - rank(b) })
		all = append(all, slices.DeleteFunc(names, func(v value) bool { return rank(v) < rank(best) })...)
		i = best.to - 1
	}
	return all
}

// isLive reports whether a match is outside every scope, but for what it passes over itself.
func (r *reader) isLive(m match) bool {
	return !slices.ContainsFunc(r.tokens[m.body:m.to], func(t token) bool { return t.scope != "" && t.scope != passed })
}

func (r *reader) isQuestion(i int) bool {
	s := r.sentences[i]
	opens := slices.ContainsFunc(r.tagged(language.QuestionWords), func(m match) bool {
		piece := r.tokens[m.from].piece // "so nah wie möglich" asks nothing
		return (piece == nil || !piece.isOrder() || piece.body >= m.from) && m.from >= s.from && m.from < min(s.to, s.from+3) && r.leftOver(s.from, m.from) <= 1 && !strings.Contains(r.after(m.to-1), ":")
	})
	return s.asks || opens && !strings.Contains(r.after(min(s.to, r.last())-1), "!")
}

// withdrawal is the words, if any, that take back what stands before them and put nothing in its place.
func (r *reader) withdrawal() string {
	for _, sign := range slices.Backward(r.signs(language.Withdrawals)) {
		piece := r.tokens[sign.from].piece
		hasOrder := func(m match) bool { return m.isOrder() && m.words > 0 && !isAnswer(m.verb()) && m.verb() != order.Undo }
		before := slices.ContainsFunc(r.pieces, func(m match) bool {
			return m.to <= sign.from && m.isOrder() && order.RowOf(m.verb()).Is(order.Answers|order.Final)
		})
		after := slices.ContainsFunc(r.pieces, func(m match) bool { return m.from >= sign.to && hasOrder(m) }) ||
			slices.ContainsFunc(r.mentions(), func(v value) bool { return v.from >= sign.to && v.quality > guessed && r.tokens[v.from].scope == "" })
		if piece != nil && piece.verb() == order.Wait && r.isPlainWait(*piece) || after {
			return ""
		} else if before || piece == nil && r.Standing != nil && !slices.ContainsFunc(r.pieces, hasOrder) {
			return excerpt(r.typed(r.clauseOf(sign.from, sign.to)))
		}
	}
	return ""
}

func (r *reader) isWithdrawn() bool { return r.withdrawal() != "" }

// isPlainWait reports whether "wait" is the order, straight after a suggestion, and not second thoughts.
func (r *reader) isPlainWait(m match) bool {
	pieces, t := r.orderPieces(), r.tokens[m.body]
	follows := len(pieces) > 1 && pieces[len(pieces)-1].from == m.from && pieces[len(pieces)-2].verb() == order.Suggest
	joined := r.is(language.Conjunctions, max(m.body-1, 0)) || strings.TrimSpace(t.before) == ";" || t.gap >= newline && strings.TrimSpace(t.before) == ""
	typed := r.typed(m.body, m.to)
	return follows && joined && typed != strings.ToUpper(typed) && slices.Contains([]string{"", "."}, strings.TrimSpace(r.after(m.to-1)))
}
