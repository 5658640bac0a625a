package parser

import (
	"slices"

	"casefile/game"
	"casefile/internal/order"
)

// readVerbless reads a clause that starts with names: "from H7 to the Hall",
// "Plum with the Rope is my suggestion", or just "Library".
func (r *reader) readVerbless(i int) (clause, bool) {
	if !r.serves(order.Player) && !r.serves(order.Invitee) {
		return clause{}, false
	}
	run := r.gatherRun(i, nil)
	if !anyName(run) {
		return clause{}, false
	}
	if word := r.word(i); r.serves(order.Player) && (word == "to" || word == "into" || word == "from" || run.all[0].at == i && r.isOrigin(run.all[0])) {
		if goal := run.all[len(run.all)-1]; goal.preposition == "to" && goal.class() >= room && r.endsOrder(run.to) {
			return r.moveOf(head{verb: order.Move, firmness: loose, from: i, to: i}, r.gatherMore(run)), true
		}
	}
	m := r.gatherMore(run)
	if c, found := r.readLateVerb(i, m); found {
		return c, true
	}
	if c, found := r.readImplied(i, run, m); found {
		return c, true
	}
	return r.readBareNames(i, m)
}

// gatherMore adds the names that follow a run of them in the same sentence.
func (r *reader) gatherMore(m mentions) mentions {
	if r.startsClause(m.to) && r.gap(m.to) < newline {
		if more := r.gather(m.to, nil, func(mentions) bool { return true }); anyName(more) {
			m.all, m.to = append(m.all, more.all...), more.to
		}
	}
	return m
}

var lateLinks = phrases("late links")

// readLateVerb reads the names before a suggestion or an accusation as part of it.
func (r *reader) readLateVerb(i int, m mentions) (clause, bool) {
	at := m.to + lateLinks.length(r, m.to)
	at += subjects.length(r, at)
	h, found := r.verbAt(at)
	if !found || r.gap(m.to) >= newline || h.verb != order.Suggest && h.verb != order.Accuse {
		return clause{}, false
	}
	// A lone name there is more likely somebody spoken to, or a move.
	if len(m.all) == 1 && r.word(i) != "in" && r.word(i) != "with" {
		return clause{}, false
	}
	return r.readTrio(h, m.all), true
}

// readBareNames offers the orders that names with no verb might be.
func (r *reader) readBareNames(i int, m mentions) (clause, bool) {
	if !r.startsClause(m.to) && !r.isCourteous(m.to) && greetings.length(r, m.to) == 0 {
		return clause{}, false
	}
	names, first := distinct(m.all), m.all[0]
	var choices order.List
	if len(m.all) == 1 {
		if first.at > i+1 || first.at > i && r.word(i) != "the" || first.corrected && len(r.word(first.at)) < 6 {
			return clause{}, false
		}
		for _, n := range names {
			choices = append(choices, r.ordersNaming(n)...)
		}
	} else if trio := r.trioOf(order.Suggest, m.all); trio.kind == anOrder && m.has(suspect) && m.has(weapon) && r.serves(order.Player) {
		choices = append(choices, trio.order)
		if m.has(room) {
			choices = append(choices, order.Order{Verb: order.Accuse, Cards: trio.order.Cards})
		}
	}
	if len(choices) == 0 {
		return clause{}, false
	}
	c := failed(Problem{Reason: Ambiguous, Choices: canonical(choices)})
	c.kind, c.to, c.nameOnly = bare, m.to, true
	c.signature = len(m.all) == 1 && first.class() == suspect
	return c, true
}

func (r *reader) ordersNaming(n name) order.List {
	move := order.Order{Verb: order.Move, Place: game.Place(n.full)}
	show := order.Order{Verb: order.Show, Card: game.Card(n.full)}
	orders := [...]order.List{suspect: {show}, weapon: {show}, room: {move, show}, square: {move}, direction: {move},
		entrance: {{Verb: order.Enter, Place: move.Place}}}[n.class]
	if r.picksCharacter() && n.class == suspect {
		return order.List{{Verb: order.Character, Card: show.Card}}
	}
	return slices.DeleteFunc(orders, func(o order.Order) bool { return !r.allows(o.Verb) })
}

// picksCharacter reports whether a suspect's name alone is an invitee's choice, as it is unless a game asks them something.
func (r *reader) picksCharacter() bool { return r.serves(order.Invitee) && r.asked == "" }
