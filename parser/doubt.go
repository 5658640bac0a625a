package parser

import (
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/parser/language"
)

// doubt says why the pieces' orders may not be all that the mail means. It is zero if they may be done at once.
func (r *reader) doubt() Doubt {
	pieces := r.orderPieces()
	if len(pieces) == 0 {
		return Doubt{}
	}
	start, _ := r.sentenceOf(pieces[0].from, pieces[0].to)
	given := r.ordersOf(pieces)
	switch {
	case r.leftOver(start, r.last()) > 0, r.leftOver(0, start) > 0 && !r.isHarmless(start, pieces):
		return Doubt{reason.LeftOver, r.leftOverWords(nil)}
	case hasRivals(given), r.isWithdrawn(), r.hasMisgiving(), r.isReaction(), r.isHeaded(pieces), r.beliesYes(), r.isOutOfOrder(given), slices.ContainsFunc(pieces, func(m match) bool { return !r.isLive(m) || r.isAsked(m) }):
		return Doubt{Cause: reason.Reworded}
	}
	for _, m := range pieces {
		if doubt := r.doubtOfPiece(m, given); doubt.Cause != "" {
			return doubt
		}
	}
	return Doubt{}
}

// isHarmless reports whether the chat before a token names nothing, doubts nothing, and does not lead into the orders, of which one must be firm.
func (r *reader) isHarmless(to int, pieces []match) bool {
	last := r.sentenceOfToken(to - 1)
	leadsIn := r.isIntroduced(to) || r.opensQuote(to) || last.asks || r.has(last.from, last.to, language.Inversions) || r.isInQuotation(0, to)
	return !leadsIn &&
		slices.ContainsFunc(pieces, func(m match) bool { return m.Strength == language.Firm && !isAnswer(m.verb()) }) &&
		!slices.ContainsFunc(r.mentions(), func(v value) bool { return v.from < to && v.quality > guessed }) &&
		!slices.ContainsFunc(r.signs(language.Doubts, language.Conditions, language.Delays, language.Reports, language.Withdrawals, language.Framings), func(m match) bool { return m.from < to }) &&
		!slices.ContainsFunc(r.candidates(), func(c candidate) bool { return c.at < to && !c.companion && c.orders.Except(order.Tells) != nil })
}

// hasMisgiving reports whether a play is followed by words that would be harmless before it, such as "oh no".
func (r *reader) hasMisgiving() bool {
	at := slices.IndexFunc(r.pieces, func(m match) bool { return m.isOrder() && order.RowOf(m.verb()).Is(order.OfTurn|order.OfPoll) })
	return at >= 0 && slices.ContainsFunc(r.tagged(language.Misgivings), func(sign match) bool {
		piece := r.tokens[sign.from].piece
		return sign.from >= r.pieces[at].to && (piece == nil || !piece.isOrder() || isAnswer(piece.verb()))
	})
}

// isHeaded reports whether the first of several orders may be only a heading for the rest, as "Options" is.
func (r *reader) isHeaded(pieces []match) bool {
	return len(pieces) > 1 && slices.ContainsFunc(r.tagged(language.Framings), func(sign match) bool { return sign.to == pieces[0].to })
}

// isReaction reports whether a mail's one order is names with no verb, beside an exclamation, as in "Aha, the Library".
func (r *reader) isReaction() bool {
	pieces := slices.DeleteFunc(r.orderPieces(), func(m match) bool { return isAnswer(m.verb()) })
	return len(pieces) == 1 && !r.hasVerb(pieces[0]) && slices.ContainsFunc(r.tagged(language.Reactions), func(sign match) bool {
		piece := r.tokens[sign.from].piece
		return piece == nil || piece.to-piece.from <= sign.to-sign.from // "sorry for the delay" is none
	})
}

// isOutOfOrder reports whether everyday words give a move after the suggestion that it leads to, or run on into the next turn.
func (r *reader) isOutOfOrder(orders order.List) bool {
	at := find(orders, order.Suggest)
	plan := slices.IndexFunc(orders, func(o order.Order) bool { return o.Planned })
	if end := find(orders, order.End); end >= 0 && plan < 0 && orders[end+1:].Any(order.OfTurn) {
		return true
	}
	return !r.isAllFirm() && (at >= 0 && plan < 0 && slices.ContainsFunc(orders[at:], travels) || plan > 0 && orders[:plan].Any(order.OfTurn))
}

// doubtOfPiece is strictest about what cannot be taken back. That needs its own verb, rightly spelt, in a mail with no chat and no laugh.
func (r *reader) doubtOfPiece(m match, given order.List) Doubt {
	verb := m.verb()
	isFinal := slices.ContainsFunc(m.Section.Forms, func(f language.Form) bool { return order.RowOf(f.Verb).Is(order.Final) })
	laughs := slices.ContainsFunc(r.pieces, func(p match) bool { return p.Class == language.Laughs })
	chats := laughs || r.leftOver(0, r.last()) > 0 || slices.ContainsFunc(r.pieces, func(p match) bool { return p.Class == language.SmallTalk })
	switch {
	case verb == order.Wait && !r.isPlainWait(m), m.typos && m.values == nil && m.words == 1 && len(r.tokens[m.body].word) < shortestLoneTypo:
		return Doubt{reason.LeftOver, excerpt(r.typed(m.from, m.to))}
	case verb == order.Yes && m.Strength == language.Firm && r.Final && (laughs || r.leftOver(0, r.last()) > 0),
		isAnswer(verb) && m.when() != language.Invited && given.Has(verb) && given.Has(order.YesFor, order.NoFor) && r.tokens[m.to].gap < stop, // "No, the Foxes are out"
		m.Strength < language.Firm && (m.values == nil && laughs || slices.ContainsFunc(m.captures(), func(c *capture) bool { return c.slot == language.Words && r.startsLower(c.from) }) || verb == order.End && len(given) > 1 && given.Has(verb)),
		verb == order.Away && len(given) > 1 && (m.Strength < language.Firm || m.from < m.body): // which may be only news
		return Doubt{Cause: reason.Reworded}
	case !isFinal:
		return Doubt{}
	case verb == order.Accuse:
		return r.doubtOfAccusation(m, chats)
	case m.Strength < language.Firm, m.typos, m.from < m.body, chats, (verb == order.Resign || verb == order.Stop) && len(given) > 1:
		return Doubt{Cause: reason.Reworded}
	case m.takesRestOfLine():
		return r.doubtOfTalk(m)
	}
	return Doubt{}
}

// shortestLoneTypo is how long a word must be to be mended into an order all by itself.
const shortestLoneTypo = 6

func (r *reader) doubtOfAccusation(m match, chats bool) Doubt {
	names := m.captures()
	if at := slices.IndexFunc(names, func(c *capture) bool { return c.quality < exact }); at >= 0 {
		return Doubt{reason.MendedName, excerpt(r.typed(names[at].from, names[at].to))}
	}
	short, wordyPlan := m.words == 1, slices.ContainsFunc(r.pieces, func(p match) bool { return p.verb() == language.Plan && p.words > 1 })
	runsOn := r.tokens[m.from].sentence != r.tokens[m.to-1].sentence
	if m.Strength < language.Firm || m.typos || m.from < m.body || chats || wordyPlan || runsOn || !short && (r.opensQuote(m.from) || strings.Contains(r.after(m.to-1), "..")) {
		return Doubt{Cause: reason.LooseAccusation}
	}
	given := r.given()
	room := game.Place(given[find(given, order.Accuse)].Cards[game.Room])
	visits := r.position == room || slices.ContainsFunc(given, func(o order.Order) bool {
		return o.Place == room || o.Verb == order.Passage && r.View != nil && r.View.Check(game.Order{Verb: order.Passage, Place: room}) == nil
	})
	if visits && !short {
		return Doubt{reason.MaybeSuggestion, string(room)}
	}
	return Doubt{}
}

// leftOverWords quotes each run of words that neither a piece nor a guess has used, unless it has only words that say nothing.
func (r *reader) leftOverWords(used []candidate) string {
	isLeft := func(i int) bool {
		piece := r.tokens[i].piece
		isFree := piece == nil || piece.isOrder() && used != nil && !isAnswer(piece.verb())
		return isFree && !slices.ContainsFunc(used, func(c candidate) bool { return slices.Contains(c.uses, i) })
	}
	var runs []string
	for i := 0; i < r.last(); i++ {
		from, telling := i, false
		for ; i < r.last() && isLeft(i); i++ {
			telling = telling || !r.is(language.Links, i) && !r.is(language.Articles, i) && !r.is(language.Leads, i) && !r.is(language.Dangling, i)
		}
		if telling || i > from && used == nil {
			runs = append(runs, r.typed(from, i))
		}
	}
	return excerpt(strings.Join(runs, " … "))
}

// doubtOfGuess says what a guess has left out, or else why it is only a guess.
func (r *reader) doubtOfGuess(best []candidate, doubt Doubt) Doubt {
	if from := slices.IndexFunc(r.tokens, func(t token) bool { return t.scope == replaced }); from >= 0 {
		_, from = r.clauseOf(from, from+1)
		return Doubt{reason.Corrected, excerpt(r.typed(min(from, r.last()-1), r.last()))}
	}
	if doubt.Cause != "" && doubt.Cause != reason.LeftOver && doubt.Cause != reason.Reworded {
		return doubt
	} else if r.wholeTalk() != nil {
		return Doubt{Cause: reason.LongTalk}
	} else if words := r.leftOverWords(best); words != "" {
		return Doubt{reason.LeftOver, words}
	}
	return Doubt{Cause: reason.Reworded}
}

// isGraver reports whether a guard's doubt matters more than whatever else made a mail a guess.
func (r *reader) isGraver(doubt Doubt) bool {
	return doubt.Cause == reason.SecretInTalk || doubt.Cause == reason.PrivateTalk || doubt.Cause != "" && r.leftOver(0, r.last()) == 0
}
