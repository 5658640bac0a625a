package parser

import (
	"casefile/game"
	"casefile/internal/order"
)

var (
	picks      = phrases("picks")
	askers     = phrases("askers")
	whereabout = phrases("whereabouts")
)

// readImplied reads names whose verb goes without saying, once the question is known: "Kitchen, please",
// or "Plum with the Rope" after a move. Names with nothing to bear them out are left to the guesser.
func (r *reader) readImplied(i int, run, all mentions) (clause, bool) {
	var c clause
	first := run.all[0]
	lone := len(run.all) == 1 && len(first.names) == 1 && (first.at == i || first.at == i+1 && r.word(i) == "the")
	switch {
	case r.asked == game.ForTurn && r.travelled && len(all.all) == 2 && all.has(suspect) && all.has(weapon) && r.endsOrder(all.to):
		c = r.trioOf(order.Suggest, all.all)
		c.to = all.to
	case !lone || picks.length(r, run.to) == 0 && !r.suggestsAt(run.to):
		return c, false
	case r.asked == game.ForTurn && first.class() >= room && !sides.has(r.word(first.at)):
		c = ordered(r.ordersNaming(first.names[0])[0])
		c.to = run.to + picks.length(r, run.to)
	case r.asked == game.ForRefutation && first.class() <= room && first.class() != suspect:
		c = ordered(order.Order{Verb: order.Show, Card: game.Card(first.names[0].full)})
		c.to = run.to + picks.length(r, run.to)
	}
	c.informal = true
	return c, c.kind == anOrder
}

// suggestsAt reports whether ", and I'll suggest" or the like comes at i.
func (r *reader) suggestsAt(i int) bool {
	if !r.startsClause(i) || i >= r.last() {
		return false
	}
	for n := 1; n > 0; i += n {
		if h, _ := r.verbAt(i); h.verb == order.Suggest {
			return true
		}
		if n = subjects.length(r, i); n == 0 && connectors.has(r.word(i)) {
			n = 1
		}
	}
	return false
}

// askerLength covers the "Can I" of a sentence that has a "please" to show that it is a request.
func (r *reader) askerLength(i int) int {
	const reach = 24 // words
	n := askers.length(r, i)
	if n == 0 || r.asked == "" {
		return 0
	}
	for at := max(0, i-1); at < min(r.last(), i+reach) && (at <= i || r.gap(at) < newline); at++ {
		if word := r.word(at); word == "please" || word == "pls" || word == "plz" {
			return n
		}
	}
	return 0
}

// whereaboutsLength covers "Since I'm in the Hall", which only sets the scene for an order.
func (r *reader) whereaboutsLength(i int) int {
	n := whereabout.length(r, i)
	if n == 0 || r.asked != game.ForTurn {
		return 0
	}
	if m := r.gatherRun(i+n, nil); r.gap(i+n) == space && (len(m.all) == 0 || len(m.all) == 1 && m.has(room)) {
		return m.to - i
	}
	return n
}

// nicetyLength covers a whole clause of good manners, such as "next player" or "show that one".
func (r *reader) nicetyLength(i int) int {
	if n := niceties.length(r, i); r.asked != "" && r.startsClause(i) && r.startsClause(i+n) {
		return n
	}
	return 0
}

// onlyIdles reports whether a text says no more than "I'll stay put" or "That's all".
func onlyIdles(sentences []sentence) bool {
	idles := false
	for _, s := range sentences {
		for _, c := range s.clauses {
			if idles = idles || c.isIdle(); !c.isIdle() && c.kind != courtesy && c.kind != chat {
				return false
			}
		}
	}
	return idles
}
