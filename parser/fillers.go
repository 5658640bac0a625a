package parser

import (
	"slices"

	"casefile/internal/order"
	"casefile/parser/language"
)

// isSettled reports whether the scorer's one reading may be done at once, though no pattern has
// all its words. Each order must be a play that can be taken back, and all that is left must be fillers.
func (r *reader) isSettled(best []candidate, orders order.List) bool {
	wavers := len(r.signs(language.Doubts, language.Withdrawals)) > 0 || r.hasMisgiving() || r.beliesYes()
	if wavers || r.isReaction() && !slices.ContainsFunc(best, r.hasOwnWord) || r.planStart() < r.last() || r.isOutOfOrder(orders) || !all(best, r.isPlain) {
		return false
	}
	first := slices.MinFunc(best, func(a, b candidate) int { return a.at - b.at })
	// A move must come first, or what is before it may be only an opinion. A room with no verb needs a suggestion
	// after it and no "in" before it, or it may be where the sender thinks they are.
	if !all(best, func(c candidate) bool {
		isBareRoom := len(best) > 1 && len(c.uses) == len(c.args) && !r.is(language.Links, max(c.at-1, 0))
		return (r.hasOwnWord(c) || c.orders.Has(order.Suggest) || isBareRoom) && (!travels(c.orders[0]) || travels(first.orders[0]))
	}) {
		return false
	}
	start, _ := r.sentenceOf(first.at, r.last())
	if start == 0 || r.leftOver(0, start) == 0 || !r.isHarmless(start, r.orderPieces()) {
		start = 0
	}
	return all(span(start, r.last()), func(i int) bool {
		t := r.tokens[i]
		if t.scope != "" {
			return t.scope == language.Origins || t.scope == passed
		}
		spoken := slices.ContainsFunc(best, func(c candidate) bool { return r.speaksFor(c, i) })
		return spoken || r.is(language.Fillers, i) || t.piece != nil && (t.piece.Section == nil || t.piece.verb() == order.Yes && !r.awaitsYesOrNo())
	})
}

// speaksFor reports whether a token is a candidate's argument, or a known word that hints at its verb, leads into an order or joins its names.
func (r *reader) speaksFor(c candidate, i int) bool {
	isOwn, isKnown := c.piece != nil && slices.Contains(c.uses, i), !r.isStrange(i) && len(r.tokens[i].names) == 0
	return slices.Contains(c.args, i) || slices.ContainsFunc(r.matches, func(m match) bool {
		belongs := m.verb() == c.orders[0].Verb || m.Class == language.Leads || m.Class == language.Origins || m.Class == language.Links && c.orders.Has(order.Suggest)
		return m.has(i) && belongs && (isOwn || isKnown && m.words+len(m.captures()) >= m.to-m.body)
	})
}

// isPlain reports whether a candidate is a play that names what it is about, in no question.
func (r *reader) isPlain(c candidate) bool {
	from, to := r.sentenceOf(c.at, c.at+1)
	isFirm := c.piece != nil && (c.piece.Strength == language.Firm || c.piece.when() == language.Staying)
	return len(c.orders) == 1 && c.orders[0].Is(order.OfTurn|order.OfPoll) && !c.orders[0].Is(order.Final) && !c.guesses &&
		(c.args != nil || isFirm && c.orders.Has(order.End) || c.orders.Has(order.Passage)) &&
		(!r.isQuestion(r.tokens[c.at].sentence) || r.has(from, to, language.Requests))
}

// hasOwnWord reports whether something more than names and fillers points to a candidate.
func (r *reader) hasOwnWord(c candidate) bool {
	return slices.ContainsFunc(c.uses, func(i int) bool {
		return !slices.Contains(c.args, i) && len(r.tokens[i].names) == 0 && (!r.is(language.Fillers, i) || c.piece != nil && c.piece.words > 0 && !c.orders.Has(order.Show, order.Suggest))
	})
}
