package parser

import (
	"slices"

	"casefile/game"
)

// readVerbless reads a clause that starts with names: "from H7 to the Hall",
// "Plum with the Rope is my suggestion", or just "Library".
func (r *reader) readVerbless(i int) (clause, bool) {
	if !r.serves(Player) && !r.serves(Invitee) {
		return clause{}, false
	}
	run := r.gatherRun(i, nil)
	if !anyName(run) {
		return clause{}, false
	}
	if word := r.word(i); r.serves(Player) && (word == "to" || word == "into" || word == "from" || run.all[0].at == i && r.isOrigin(run.all[0])) {
		if goal := run.all[len(run.all)-1]; goal.preposition == "to" && goal.class() >= room && r.endsOrder(run.to) {
			return r.moveOf(head{verb: game.Move, firmness: loose, from: i, to: i}, r.gatherMore(run)), true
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
	if !found || r.gap(m.to) >= newline || h.verb != game.Suggest && h.verb != game.Accuse {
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
	var choices []game.Order
	if len(m.all) == 1 {
		if first.at > i+1 || first.at > i && r.word(i) != "the" || first.corrected && len(r.word(first.at)) < 6 {
			return clause{}, false
		}
		for _, n := range names {
			choices = append(choices, r.ordersNaming(n)...)
		}
	} else if trio := r.trioOf(game.Suggest, m.all); trio.kind == order && m.has(suspect) && m.has(weapon) && r.serves(Player) {
		choices = append(choices, trio.order)
		if m.has(room) {
			choices = append(choices, game.Order{Verb: game.Accuse, Cards: trio.order.Cards})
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

func (r *reader) ordersNaming(n name) []game.Order {
	move := game.Order{Verb: game.Move, Place: game.Place(n.full)}
	show := game.Order{Verb: game.Show, Card: game.Card(n.full)}
	orders := [...][]game.Order{suspect: {show}, weapon: {show}, room: {move, show}, square: {move}, direction: {move},
		entrance: {{Verb: game.Enter, Place: move.Place}}}[n.class]
	if r.serves(Invitee) && n.class == suspect {
		return []game.Order{{Verb: game.Character, Card: show.Card}}
	}
	return slices.DeleteFunc(orders, func(o game.Order) bool { return !r.allows(o.Verb) })
}
