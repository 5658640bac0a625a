package parser

import (
	"slices"
	"strings"

	"casefile/game"
)

var (
	harmlessWords = phrases("harmless words")
	openers       = phrases("harmless openers")
	onlookers     = phrases("onlookers")
	opinions      = phrases("opinions")
	musings       = phrases("musings")
)

// isPlain reports whether a guess is all that a text can mean, and so needs no yes. It is an allow-list too: the orders
// use every name and cue, the other words of their sentences are harmless, and so is any other sentence.
func (h hearing) isPlain(r *reader, sentences []sentence, orders []game.Order) bool {
	var asides leftovers
	h.weighAsides(&asides, false)
	g := guesser{hearing: h, r: r, evidence: r.gatherEvidence()}
	doubted := asides.most == telling || g.amendment != "" || musings.within(r, 0, r.last()) ||
		otherSenses.within(r, 0, r.last()) || r.laughs() || r.hasSign(doubtSigns)
	travels := find(orders, travelVerbs...) >= 0
	unfounded := slices.ContainsFunc(orders, func(o game.Order) bool { return !g.bearsOut(o, travels) })
	if doubted || unfounded || !h.serves(Player) || len(g.denied)+len(g.remarked)+len(g.deniedCues) > 0 {
		return false
	}
	used := map[int]int{} // the length of each name and cue that the orders use, by where it starts
	for _, c := range g.clues {
		if used[c.from] = c.to - c.from; !g.usesName(orders, c) {
			return false
		}
	}
	for _, c := range g.cues {
		fits := find(orders, c.verb) >= 0 || c.verb == game.Move && travels || c.verb == idle && !travels
		used[c.from] = bonus(fits, c.to-c.from)
	}
	a := accountant{hearing: h, r: r, left: leftovers{strangers: map[int]int{}}, passes: orders[0].Verb == game.Pass}
	for _, s := range sentences {
		i, ordering := a.skipPlain(s, used, takesTime(orders[0].Verb))
		isChat := !ordering && len(g.clues) > 0 && a.weightOfChat(s) == harmless
		if s.question || i < s.to && !isChat {
			return false
		}
		a.ordered = a.ordered || ordering
	}
	return true
}

// skipPlain returns the first token of a sentence that is neither used nor harmless, and whether the sentence orders anything.
// Only a subject or a courtesy may lead into an order, since "Sorry about my move" and "Nice move" merely speak of one.
func (a *accountant) skipPlain(s sentence, used map[int]int, timed bool) (i int, ordering bool) {
	r, start := a.r, s.from
	for start < s.to && used[start] == 0 {
		start++
	}
	for i = s.from; i < s.to; {
		n := max(used[i], subjects.length(r, i), openers.length(r, i))
		if end := a.skipManners(i, i+1); i > start || r.gap(end) > space || r.isCourteous(i) && !adjectives.has(r.word(i)) {
			n = max(n, end-i)
		}
		if i > start || r.gap(i+1) > space {
			n = max(n, harmlessWords.length(r, i), bonus(timed && isTimeWord(r.word(i)), 1),
				bonus(r.asked == game.ForTurn, movers.length(r, i)), bonus(r.asked == game.ForRefutation, onlookers.length(r, i)))
		}
		if n == 0 {
			break
		}
		i += n
	}
	return i, start < s.to
}

// bearsOut reports whether an order has a cue of its own. A move and a suggestion can lend each other one.
func (g guesser) bearsOut(o game.Order, travels bool) bool {
	placeFirst := len(g.clues) > 0 && g.clues[0].class >= room
	switch o.Verb {
	case game.Move, game.Toward:
		return g.has(game.Move) || placeFirst && (g.clues[0].preposition == "to" || g.has(game.Suggest))
	case game.Suggest:
		mayAccuse := opinions.within(g.r, 0, g.r.last()) || slices.ContainsFunc(g.clues, func(c clue) bool { return c.class == room })
		return g.says(game.Suggest) || travels && (placeFirst || g.has(game.Passage, game.Suggest)) || g.has(game.Suggest) && !mayAccuse
	case game.Show: // a suspect may be the player who is spoken to
		return len(g.clues) == 1 && g.clues[0].class != suspect && (g.hasFirmCue(o.Verb) || g.has(o.Verb) && onlookers.within(g.r, 0, g.r.last()))
	case game.End:
		return g.hasFirmCue(game.End) || g.hasFirmCue(idle)
	case game.Passage, game.Sail, game.Enter, game.Roll, game.Pass, game.Status, game.Help, game.Log, game.Notebook:
		return g.hasFirmCue(o.Verb)
	}
	return o.Verb == game.Away && g.says(game.Away)
}

// says reports whether a verb's own word is among the cues, with or without an ending.
func (g guesser) says(verb game.Verb) bool {
	return slices.ContainsFunc(g.cues, func(c cue) bool { return c.verb == verb && strings.HasPrefix(g.r.word(c.from), string(verb)) })
}

// hasFirmCue is false where the only cue is an everyday word, such as "nothing" or "look".
func (g guesser) hasFirmCue(verb game.Verb) bool {
	return g.says(verb) || slices.ContainsFunc(g.cues, func(c cue) bool { return c.verb == verb && c.to > c.from+1 })
}

// usesName is true of the room that the piece is in, which goes without saying.
func (g guesser) usesName(orders []game.Order, c clue) bool {
	return c.strength > faintly && (game.Place(c.full) == g.position() || slices.ContainsFunc(orders, func(o game.Order) bool {
		return strings.Contains(o.String(), c.full) || o.Verb == game.Passage && c.class == room && c.preposition == "to"
	}))
}
