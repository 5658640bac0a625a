package parser

import (
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/parser/language"
)

// answer reads a mail as a yes or a no to its letter's question. A clause that is wholly one answers it, whatever
// is round it, unless that gives another answer or order, or corrects, conditions or delays.
func (r *reader) answer() (u Reading, answered bool) {
	if !r.awaitsYesOrNo() {
		return u, false
	}
	var said []match
	for _, m := range r.orderPieces() {
		isMeant := m.values != nil && m.words > 0 && m.to <= r.lineEnd(0) && (m.Strength == language.Firm || m.when() == language.Invited)
		switch {
		case !r.standsAlone(m) && !isMeant || !r.isLive(m) && !isAnswer(m.verb()) || r.tokens[m.from].scope == language.Reports:
		case isAnswer(m.verb()):
			said = append(said, m)
		case !r.isRepeated(m):
			return u, false
		}
	}
	if slices.ContainsFunc(said, func(m match) bool { return m.Strength == language.Firm }) { // "OK, no" is a no
		said = slices.DeleteFunc(said, func(m match) bool { return m.Strength < language.Firm && m.verb() == order.Yes })
	}
	if len(said) == 0 || !all(said, func(m match) bool { return m.verb() == said[0].verb() }) {
		return u, false
	}
	u = Reading{Certainty: Sure, Orders: order.Of(said[0].verb()), Doubt: r.inTheWay(said[0])}
	u.AnswersInvitation = slices.ContainsFunc(said, func(m match) bool { return m.when() == language.Invited && m.Strength == language.Firm })
	switch {
	case u.Doubt.Cause == "":
		_, below, _ := strings.Cut(r.text[r.tokens[said[len(said)-1].to-1].to:], "\n")
		u.Signature = linesOf(below)
	case r.changedStanding() != nil || r.isWithdrawn() && said[0].verb() == order.Yes:
		return Reading{}, false
	default:
		u.Certainty, u.Proposals = Guess, []order.List{u.Orders}
	}
	return u, true
}

// hedgedYes quotes a first clause that starts as a yes and is not wholly one, as "yes if it is free" does.
func (r *reader) hedgedYes() Doubt {
	if first := r.tokens[0].piece; first != nil && first.verb() == order.Yes && first.Strength == language.Firm && r.awaitsYesOrNo() {
		_, to := r.clauseOf(0, first.to)
		return Doubt{reason.InTheWay, excerpt(r.typed(first.to, to))}
	}
	return Doubt{}
}

// isRepeated reports whether a piece says only what is proposed. With a firm "suggest", an accusation's names are another order.
func (r *reader) isRepeated(m match) bool {
	return all(r.build(m.Section, m.captures()), func(o order.Order) bool {
		return slices.ContainsFunc(r.Standing.Planned(false), func(s order.Order) bool {
			return repeats(o, s) && (m.Strength < language.Firm || o.Verb == s.Verb || travels(o) && travels(s))
		})
	})
}

// isOverruled reports whether a yes only leads into another order, as in "OK, end my turn". It does so if
// that order cannot go with the proposal, or if the yes is loose and the proposal cannot be taken back.
func (r *reader) isOverruled(yes match) bool {
	return yes.verb() == order.Yes && r.Proposed && slices.ContainsFunc(r.pieces, func(m match) bool {
		return m.isOrder() && !isAnswer(m.verb()) && !r.isRepeated(m) && slices.ContainsFunc(r.build(m.Section, m.captures()), func(o order.Order) bool {
			isPlay := o.Is(order.OfTurn | order.OfPoll)
			return r.Final && (yes.Strength < language.Firm || isPlay && o.Verb != order.End) ||
				isPlay && slices.ContainsFunc(r.Standing, func(s order.Order) bool { return areRivals(o, s) })
		})
	})
}

// beliesYes reports whether a plain yes is overruled, so that the mail may mean either.
func (r *reader) beliesYes() bool {
	return slices.ContainsFunc(r.pieces, func(m match) bool { return m.Strength == language.Firm && r.isOverruled(m) })
}

// repeats reports whether some words only name again what an order has.
func repeats(words, o order.Order) bool {
	names := func(o order.Order) []game.Card { return append(o.Cards[:], o.Card, game.Card(o.Place), "") }
	hasNoOther := all(names(words), func(name game.Card) bool { return slices.Contains(names(o), name) })
	return words == o || hasNoOther && words.Is(order.OfTurn|order.OfPoll) && words != order.Order{Verb: words.Verb}
}

func all[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !test(item) })
}

// filter leaves its list as it is, which slices.DeleteFunc does not.
func filter[T any](list []T, test func(T) bool) (kept []T) {
	for _, item := range list {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// inTheWay says what keeps an answer from counting. What cannot be taken back needs a plain yes, with every other word accounted for.
func (r *reader) inTheWay(said match) Doubt {
	quote := func(from, to int) Doubt { return Doubt{reason.InTheWay, excerpt(r.typed(r.clauseOf(from, to)))} }
	if r.isAsked(said) {
		return quote(said.from, said.to)
	}
	if said.verb() == order.No && !r.isInvited() { // which loses nothing
		if slices.ContainsFunc(r.mentions(), r.namesOther) {
			return Doubt{Cause: reason.Reworded}
		}
		return Doubt{}
	}
	if signs := slices.Concat(r.reservations(), r.objections(said)); len(signs) > 0 {
		return quote(signs[0].from, signs[0].to)
	}
	for _, v := range r.mentions() { // a signature may name anything
		from, to := r.sentenceOf(v.from, v.to)
		if r.namesOther(v) && (v.from < r.lineEnd(said.from) || r.has(from, to, language.Contrasts, language.Negations, language.Corrections)) {
			return quote(v.from, v.to)
		}
	}
	if !r.Final || said.verb() == order.No {
		return Doubt{}
	}
	if at := slices.IndexFunc(r.tokens[:r.last()], func(t token) bool { return t.piece == nil || t.piece.Class == language.Laughs }); at >= 0 {
		return quote(at, at+1)
	}
	if said.Strength < language.Firm {
		return Doubt{Cause: reason.PlainYes}
	}
	return Doubt{}
}

// reservations lists the words left over that take an answer back, put it off or doubt it.
func (r *reader) reservations() []match {
	hedges := filter(r.signs(language.Withdrawals, language.Conditions, language.Delays, language.Doubts, language.Corrections), func(sign match) bool {
		isWeak := sign.Class == language.Doubts || sign.Class == language.Corrections
		return r.tokens[sign.from].piece == nil && (!isWeak || r.leftOver(r.clauseOf(sign.from, sign.to)) <= sign.to-sign.from)
	})
	return append(hedges, filter(r.signs(language.Negations, language.Doubts), func(sign match) bool { // "better not"
		_, to := r.clauseOf(sign.from, sign.to)
		return to == sign.to && r.tokens[sign.from].piece == nil && (sign.Class == language.Negations || sign.Borrowed)
	})...)
}

// objections lists each denial, report, question or hint of the other answer on the line of a loose yes, which may then mean only "I hear you".
func (r *reader) objections(said match) []match {
	noes := filter(r.matches, func(m match) bool { return m.verb() == order.No })
	return filter(append(r.signs(language.Negations, language.Reports, language.QuestionWords), noes...), func(m match) bool {
		return said.Strength < language.Firm && said.verb() == order.Yes && m.from >= said.to && m.from < r.lineEnd(said.from) && r.leftOver(m.from, m.to) > 0
	})
}

// namesOther reports whether a name is none of those that the question is about.
func (r *reader) namesOther(v value) bool {
	return v.quality > guessed && r.Standing != nil && r.tokens[v.from].scope != passed &&
		!slices.ContainsFunc(r.Standing, func(o order.Order) bool { return repeats(order.Order{Verb: order.Show, Card: game.Card(v.text)}, o) })
}
