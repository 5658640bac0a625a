package parser

import (
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
)

var (
	movers     = phrases("movers")
	lateMovers = phrases("late movers")
	purposes   = phrases("purposes")
	sides      = wordSet("sides")
)

func anyName(m mentions) bool { return len(m.all) > 0 }

func hasDestination(m mentions) bool {
	return slices.ContainsFunc(m.all, func(one mention) bool { return one.preposition != "from" })
}

// readMove reads where a move, an entrance or a boat goes.
func (r *reader) readMove(h head) clause {
	m := r.gather(h.to, movers, hasDestination)
	// On a turn, a suspect and a weapon in the next clause start a suggestion.
	if place := r.gatherRun(h.to, movers); r.asked == game.ForTurn && hasDestination(place) && m.has(suspect) && m.has(weapon) {
		m = place
	}
	return r.moveOf(h, m)
}

func (r *reader) moveOf(h head, m mentions) clause {
	goals := slices.DeleteFunc(slices.Clone(m.all), func(one mention) bool { return one.preposition == "from" })
	if len(goals) == 2 && r.isOrigin(goals[0]) {
		goals = goals[1:]
	}
	if len(goals) == 0 && h.verb == order.Enter && m.has(entrance) {
		goals = m.all
	}
	if len(goals) == 0 {
		if h.firmness != plain && r.word(h.to) != "to" {
			return r.chatFrom(h.from)
		}
		return r.unnamed(h, m, r.placeWord(h.verb))
	}
	var choices order.List
	doubtful := false
	for _, goal := range goals {
		doubtful = doubtful || r.isDoubtfulGoal(h, goal)
		for _, n := range goal.names {
			if o := r.moveTo(h, goal, n); n.class >= room && !slices.Contains(choices, o) {
				choices = append(choices, o)
			}
		}
	}
	astray := r.goesAstray(h.to, goals[len(goals)-1].at)
	if h.firmness != plain && (len(choices) == 0 || astray) { // "Go Plum!", "Head of Dining"
		return r.chatFrom(h.from)
	}
	c := oneOf(h.verb, choices)
	if doubtful || astray {
		c = c.doubted()
	}
	c.to = m.to
	if n := lateMovers.length(r, m.to); n > 0 && r.gap(m.to) == space && r.startsClause(m.to+n) {
		c.to += n
	}
	return c
}

// isOrigin spots the square in "H7 to the Library" and "H7 -> Library".
func (r *reader) isOrigin(m mention) bool {
	next := m.at + m.length
	arrow := strings.TrimSpace(r.tokens[next].before)
	return m.class() == square && m.preposition == "" &&
		(r.word(next) == "to" && r.gap(next) == space || arrow == "->" || arrow == "→")
}

var detours = wordSet("detours")

// goesAstray reports whether the words before a place mean something other than going there.
func (r *reader) goesAstray(from, to int) bool {
	for i := from; i < to; i++ {
		if n := max(r.nameAt(i).length, closers.length(r, i), approaches.length(r, i)); n > 0 {
			i += n - 1
		} else if detours.has(r.word(i)) && r.word(i-1) != "out" && (r.word(i+1) != "to" || r.word(i) == "next") {
			return true
		}
	}
	return false
}

func (r *reader) placeWord(verb order.Verb) string {
	switch {
	case verb == order.Sail:
		return r.kindWord(game.Room)
	case verb == order.Enter && r.traits.Boulevard:
		return "entrance"
	}
	return "place"
}

func (r *reader) isDoubtfulGoal(h head, goal mention) bool {
	// "I'm going to study" may be about homework.
	verbLike := r.word(h.from) == "going" && goal.at == h.to+1 && r.word(h.to) == "to" && goal.class() == room &&
		startsLower(r.typed(goal.at, goal.at+1)) && (r.word(goal.at) == "study" || r.word(goal.at) == "lounge")
	side := h.verb != order.Enter && goal.length == 1 && sides.has(r.word(goal.at))
	route := goal.preposition == "via" && goal.class() != entrance
	cheer := r.traits.Boulevard && r.word(goal.at-1) == "go" && goal.class() == room &&
		strings.HasPrefix(r.tokens[goal.at+goal.length].before, "!") // "Go Canada!"
	return cheer || goal.class() < room || route || verbLike || side
}

func (r *reader) moveTo(h head, goal mention, n name) order.Order {
	o := order.Order{Verb: h.verb, Place: game.Place(n.full)}
	switch {
	case h.verb == order.Enter && n.class != entrance:
		o.Verb = order.Move
	case h.verb == order.Move && goal.preposition == "via" && n.class == entrance:
		o.Verb = order.Enter
	case h.verb == order.Move && goal.preposition == "toward":
		o.Verb = order.Toward
	}
	return o
}

// readPassage reads a passage, and keeps the room that it is said to lead to.
func (r *reader) readPassage(h head) clause {
	c := ordered(order.Order{Verb: order.Passage})
	c.to = h.to
	if r.startsClause(h.to) {
		return c
	}
	m := r.gather(h.to, purposes, anyName)
	c.to = m.to
	for _, one := range m.all {
		switch {
		case one.preposition == "from":
		case len(one.names) > 1 || one.class() != room || c.order.Place != "" || one.preposition == "toward":
			return c.doubted()
		default:
			c.order.Place = game.Place(one.names[0].full)
		}
	}
	c.weak = !anyName(m) && h.to == h.from+1
	return c
}

// readIdle reads "stay in the Hall" and the like. It is asked about only in a mail with no order.
func (r *reader) readIdle(h head) clause {
	c := failed(Problem{Reason: Unclear, Verb: order.End, Choices: []string{string(order.End)}})
	c.kind, c.to, c.weak = hint, h.to, true
	if m := r.gatherRun(h.to, nil); r.word(h.to) == "in" && r.gap(h.to) == space && len(m.all) == 1 && m.has(room) {
		c.to = m.to
	}
	return c
}
