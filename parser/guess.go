package parser

import (
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
)

// Past these bounds a text is too long to guess at, and a kind of name has too many rivals.
const (
	longestGuess = 600 // words
	mostRivals   = 3
)

// guesses is what the guesser makes of a text.
type guesses struct {
	candidates []candidate
	doubt      Doubt // set if the text corrects itself
}

// guess scores the orders that fit the question against the names and cues in a text (R2).
// read is what the strict reader found, which stands unless the other words change or add to it.
func (h hearing) guess(text string, read order.List) guesses {
	r := h.emptyReader()
	r.guessing = true
	if r.take(text); r.last() > longestGuess {
		return guesses{candidates: []candidate{{orders: read}}}
	}
	if r.plan.covers(r.last()) {
		return h.guessWithPlan(r, read)
	}
	return h.guessFrom(r, read)
}

func (h hearing) guessFrom(r *reader, read order.List) guesses {
	g := guesser{hearing: h, r: r, evidence: r.gatherEvidence()}
	var found guesses
	if g.withdrawn && find(read, order.No, order.Undo) < 0 {
		return guesses{doubt: Doubt{Withdrawn, excerpt(g.amendment)}}
	}
	plays := g.plays(read)
	if g.isOfficer() && (len(plays) == 0 || g.asked() == "") {
		if found = g.forOfficer(read); len(found.candidates) > 0 || !g.serves(order.Player) {
			return found
		}
	}
	if g.isCorrected() && len(plays) > 0 {
		found.doubt = Doubt{Corrected, excerpt(g.amendment)}
	}
	if len(read) > 0 && (len(plays) == 0 && !g.unfinished() || len(plays) > 0 && addsNothing(plays[0].orders, read)) {
		found = guesses{candidates: g.beside(g.withRequests(read))}
		for i := range plays { // they are offered only if what was read is illegal
			plays[i].behind += 2*tie + 2
		}
	}
	others := r.ordersBesidePlay()
	for _, c := range plays {
		orders := slices.Concat(r.withWait(c.orders), others)
		if bySea, to := h.byBoat(orders); to != "" {
			orders = bySea
		}
		found.candidates = append(found.candidates, candidate{orders: orders, behind: c.behind, fallback: c.fallback})
	}
	if len(found.candidates) == 0 && !g.unfinished() {
		found.candidates = g.requests(others)
	}
	return found
}

// guesser is the evidence of one text, in its situation.
type guesser struct {
	hearing
	evidence
	r *reader
	// mayAnswer, if set, judges whether a yes or a no is the sender's own answer to an invitation.
	mayAnswer func(cue) bool
}

// isShort reports whether a text is brief enough to be nothing but an answer to the question.
func (g guesser) isShort() bool { return g.r.last() <= 12 }

func (g guesser) isCorrected() bool {
	first := -1
	for _, c := range g.clues {
		if first < 0 {
			first = c.revision
		}
		if c.revision > first {
			return true
		}
	}
	return false
}

// plays are the turns, or the answers to a poll, that the text may be.
func (g guesser) plays(read order.List) []candidate {
	switch {
	case !g.serves(order.Player):
		return nil
	case find(read, turnVerbs...) >= 0:
	case g.asked() == game.ForRefutation && !g.has(order.Move, order.Suggest, order.Accuse) || g.has(order.Show) && !g.has(turnVerbs...):
		return g.pollAnswers()
	case g.asked() == game.ForRefutation:
		return slices.Concat(g.pollAnswers(), g.turns())
	}
	return g.turns()
}

// beside offers what the reader found. An accusation comes second if the other words speak of a suggestion.
func (g guesser) beside(read order.List) []candidate {
	all := g.withAlternatives(read)
	if len(all) > 1 && g.has(order.Suggest) && find(read, order.Accuse) >= 0 {
		all[0].behind = 1
	}
	return all
}

// addsNothing reports whether a guess only repeats what the reader found, or some of it.
func addsNothing(guess, read order.List) bool {
	return !slices.ContainsFunc(guess, func(g order.Order) bool {
		return !slices.ContainsFunc(read, func(o order.Order) bool {
			sameTrio := g.Cards != game.Trio{} && g.Cards[game.Suspect] == o.Cards[game.Suspect] && g.Cards[game.Weapon] == o.Cards[game.Weapon]
			return g.String() == o.String() || sameTrio || g.Verb == order.End ||
				g.Verb == order.Move && g.Place == game.Place(o.Cards[game.Room]) || g.Place != "" && g.Place == o.Place
		})
	})
}

// ordersBesidePlay are the settings and the talk that the reader makes out, whatever it thinks of the rest.
func (r *reader) ordersBesidePlay() order.List {
	var orders order.List
	for _, s := range r.sentences() {
		for _, c := range s.clauses {
			if c.kind == anOrder && !isPlay(c.order.Verb) && !c.is(order.Yes, order.No, order.Stop, order.Resign) &&
				(!c.weak || !s.has(chat)) && hasKnownArgument(c.order) && !slices.Contains(orders, c.order) {
				orders = append(orders, c.order)
			}
		}
	}
	return orders
}

// option is a name that could fill a place in an order.
type option struct {
	clue
	behind int
}

// rank orders the names that could fill one place, by the score that fits gives them; 0 rules one out.
// Only those named since the last correction of that place count.
func (g guesser) rank(score func(clue) int) []option {
	var options []option
	best, latest := 0, 0
	for _, c := range g.clues {
		points := score(c)
		if points <= 0 || c.under == order.ShowFirst {
			continue
		}
		if c.revision > latest && c.strength > faintly || len(options) == 0 {
			options, best, latest = nil, 0, c.revision
		}
		options, best = append(options, option{clue: c, behind: -points}), max(best, points)
	}
	slices.SortStableFunc(options, func(a, b option) int { return a.behind - b.behind })
	var distinct []option
	for _, o := range options {
		if len(distinct) < mostRivals && !slices.ContainsFunc(distinct, func(d option) bool { return d.name == o.name }) {
			o.behind += best
			distinct = append(distinct, o)
		}
	}
	return distinct
}

func bonus(earned bool, points int) int {
	if earned {
		return points
	}
	return 0
}

// pollAnswers finds the card to show, or the sign that there is none.
func (g guesser) pollAnswers() []candidate {
	cards := g.rank(func(c clue) int {
		if c.class > room || g.isSpokenTo(c) {
			return 0
		}
		recipient := c.class == suspect && (c.preposition == "to" || slices.ContainsFunc(g.clues, func(later clue) bool {
			return later.from >= c.to && later.from < g.r.clauseEnd(c.from) // "Give Plum a look at the Rope"
		}))
		return c.strength + bonus(c.under == order.Show, underCue) + bonus(g.isChosen(c), underCue) - bonus(recipient, exactly+2)
	})
	var all []candidate
	for _, card := range cards {
		all = append(all, candidate{orders: order.List{{Verb: order.Show, Card: game.Card(card.full)}}, behind: card.behind})
	}
	refuses := len(g.denied) > 0 || g.isShort() && denials.within(g.r, 0, g.r.last())
	emptyHanded := g.asked() == game.ForRefutation && (g.has(order.Pass) || refuses)
	pass := candidate{orders: order.List{{Verb: order.Pass}}}
	switch {
	case len(cards) > 0 && (!emptyHanded || cards[0].strength > faintly):
		return all
	case g.has(order.Status, order.Help, order.Notebook, order.Away, order.Autoshow):
	case g.has(order.Show) && !emptyHanded:
		return g.everyShow(nil)
	case emptyHanded:
		all = []candidate{pass}
		for _, other := range g.everyShow(g.denied) { // for a seat that cannot pass
			all = append(all, candidate{orders: other.orders, behind: tie + 1})
		}
		return all
	}
	return nil
}

var choosers = phrases("choosers")

// isChosen tells "show the Rope" from "I have the Knife" in the same text.
func (g guesser) isChosen(c clue) bool {
	const reach = 4 // words
	for i := c.from - 1; i >= max(0, c.from-reach); i-- {
		if choosers.length(g.r, i) > 0 {
			return true
		}
		if g.r.nameAt(i).length > 0 && g.r.nameAt(i).class() != suspect {
			break
		}
	}
	return false
}

// isSpokenTo spots a suspect who is greeted or who signs, and so is a player and no card.
func (g guesser) isSpokenTo(c clue) bool {
	r := g.r
	others := len(g.clues) > 1 || len(g.cues) > 0 || len(g.deniedCues) > 0
	apart := r.gap(c.from) > space && r.gap(c.to) > space || r.word(c.from-1) == "sorry"
	return c.class == suspect && c.under == "" && others && (r.hailBefore(c.from) < c.from || apart && g.asked() == game.ForRefutation)
}

// everyShow lists the cards that the seat could show, for a text that names none.
func (h hearing) everyShow(except []clue) []candidate {
	if h.View == nil {
		return nil
	}
	var all []candidate
	for _, card := range h.View.Turn.Suggestion.Among(h.View.Player(h.View.Seat).Hand) {
		if !slices.ContainsFunc(except, func(c clue) bool { return c.full == string(card) }) {
			all = append(all, candidate{orders: order.List{{Verb: order.Show, Card: card}}})
		}
	}
	return all
}

// says reports whether a verb's own word is among the cues, with or without an ending.
func (g guesser) says(verb order.Verb) bool {
	return slices.ContainsFunc(g.cues, func(c cue) bool { return c.verb == verb && strings.HasPrefix(g.r.word(c.from), string(verb)) })
}
