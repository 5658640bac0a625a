package parser

import (
	"slices"

	"casefile/game"
	"casefile/internal/order"
)

// turns puts the ways to travel together with the suggestions and accusations that the text may hold.
func (g guesser) turns() []candidate {
	if g.unfinished() {
		return nil
	}
	travels, suggestions, accusations := g.travels(), g.suggestions(), g.accusations()
	var all []candidate
	switch {
	case len(accusations) > 0 && len(suggestions) > 0 && g.suggestsFirst():
		all = combine(combine(travels, suggestions), accusations[:1])
	case len(accusations) > 0:
		if goals := g.goals(); len(goals) > 0 && (!slices.Contains(travelVerbs, goals[0].under) || goals[0].preposition == "in") {
			travels = nil
		}
		for _, c := range combine(travels, accusations) {
			for _, way := range g.withAlternatives(c.orders) {
				all = append(all, candidate{orders: way.orders, behind: c.behind, fallback: way.fallback || c.fallback})
			}
		}
	default:
		all = combine(travels, suggestions)
		if rooms := g.cards(room, order.Accuse); len(suggestions) > 0 && len(rooms) > 0 && !g.has(order.Suggest, idle) && !g.has(travelVerbs...) {
			trio := suggestions[0].orders[0].Cards
			trio[game.Room] = game.Card(rooms[0].full)
			all = append(all, candidate{orders: order.List{{Verb: order.Accuse, Cards: trio}}, behind: tie})
		}
	}
	end := []candidate{{orders: order.List{{Verb: order.End}}}}
	if len(all) == 0 && g.idles() || len(all) > 0 && g.endsOutright() {
		all = combine(all, end)
	}
	return slices.DeleteFunc(all, func(c candidate) bool { return len(c.orders) == 0 })
}

// combine follows each of the first orders with each of the second. Either may be missing.
func combine(first, second []candidate) []candidate {
	if len(first) == 0 || len(second) == 0 {
		return slices.Concat(first, second)
	}
	var all []candidate
	for _, b := range second {
		for _, a := range first {
			all = append(all, candidate{orders: slices.Concat(a.orders, b.orders), behind: a.behind + b.behind, fallback: a.fallback || b.fallback})
		}
	}
	return all
}

// idles reports whether the text says that there is nothing more to do: "I'm done", or just "No accusation".
func (g guesser) idles() bool {
	declines := g.isShort() && len(g.cues)+len(g.clues)+len(g.denied) == 0 &&
		slices.ContainsFunc(g.deniedCues, func(c cue) bool { return c.verb == order.Accuse || c.verb == order.Suggest })
	return declines || g.has(idle, order.End) && !g.has(order.Suggest)
}

func (g guesser) endsOutright() bool {
	return slices.ContainsFunc(g.cues, func(c cue) bool { return c.verb == order.End && g.r.word(c.from) == string(order.End) })
}

// suggestsFirst reports whether the text has a suggestion of its own, before its accusation.
func (g guesser) suggestsFirst() bool {
	accusation, _ := g.cue(order.Accuse)
	return slices.ContainsFunc(g.clues, func(c clue) bool {
		return c.class == weapon && c.under == order.Suggest && c.from < accusation.from && c.revision == accusation.revision
	}) && slices.ContainsFunc(g.cues, func(c cue) bool {
		h, _ := g.r.verbAt(c.from)
		return c.verb == order.Suggest && h.verb == order.Suggest
	})
}

// unfinished reports whether the text starts a suggestion or an accusation and
// does not name enough for one. The rest would be half a mail.
func (g guesser) unfinished() bool {
	started := slices.ContainsFunc(g.cues, func(c cue) bool {
		h, _ := g.r.verbAt(c.from)
		return (c.verb == order.Suggest || c.verb == order.Accuse) && h.verb == c.verb
	})
	named := slices.ContainsFunc(g.clues, func(c clue) bool { return c.class < room && (c.under == order.Suggest || c.under == order.Accuse) })
	return started && named && len(g.suggestions()) == 0
}

// cards ranks the names of one kind for a suggestion or an accusation.
func (g guesser) cards(kind class, verb order.Verb) []option {
	options := g.rank(func(c clue) int {
		if c.class != kind || g.isSpokenTo(c) || c.preposition == "from" && !g.traits.Boulevard {
			return 0
		}
		paired := slices.ContainsFunc(g.clues, func(other clue) bool {
			return other.class < room && other.class != kind && other.sentence == c.sentence && other.under == c.under
		})
		return c.strength + bonus(c.under == verb, underCue) + bonus(paired, tie+1)
	})
	if kind != suspect || g.self() == "" || len(options) > 0 && options[0].strength > faintly {
		return options
	}
	if start, found := g.cue(order.Suggest, order.Accuse); found && selves.within(g.r, start.to, g.r.last()) {
		return []option{{clue: clue{name: name{full: string(g.self())}, strength: exactly}}}
	}
	return options
}

func (g guesser) trios(verb order.Verb, rooms []option) []candidate {
	var all []candidate
	for _, who := range g.cards(suspect, verb) {
		for _, what := range g.cards(weapon, verb) {
			for _, where := range rooms {
				trio := game.Trio{game.Card(who.full), game.Card(what.full), game.Card(where.full)}
				all = append(all, candidate{orders: order.List{{Verb: verb, Cards: trio}}, behind: who.behind + what.behind + where.behind})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return a.behind - b.behind })
	return all[:min(len(all), 2*mostRivals)]
}

// suggestions name their room only if the text does so apart from the move.
func (g guesser) suggestions() []candidate {
	where := g.scene()
	if goals := g.goals(); len(goals) > 0 {
		for _, c := range g.clues {
			if c.name == goals[0].name && c.from > goals[0].from && c.under == order.Suggest && goals[0].under != order.Suggest {
				where.name = c.name
			}
		}
	}
	return g.trios(order.Suggest, []option{where})
}

// scene is a room that is named within a suggestion, with no word of going there. In a game, the piece's place decides that.
func (g guesser) scene() option {
	goals := g.goals()
	if g.View != nil || len(goals) != 1 || goals[0].class != room || goals[0].under != order.Suggest || goals[0].preposition == "to" ||
		g.has(travelVerbs...) || !g.says(order.Suggest) || len(g.cards(weapon, order.Suggest)) == 0 {
		return option{}
	}
	return goals[0]
}

// accusations need their cue. Where only the move names a room, a suggestion is likelier meant.
func (g guesser) accusations() []candidate {
	if !g.has(order.Accuse) {
		return nil
	}
	rooms := slices.DeleteFunc(g.cards(room, order.Accuse), func(o option) bool {
		return slices.Contains(travelVerbs, o.under) && o.preposition != "in" && !g.suggestsFirst()
	})
	return g.trios(order.Accuse, rooms)
}

// goals ranks the places that the piece may be sent to.
func (g guesser) goals() []option {
	stay, stays := g.cue(idle)
	stays = stays && !slices.ContainsFunc(g.cues, func(c cue) bool { return slices.Contains(travelVerbs, c.verb) && c.revision >= stay.revision })
	return g.rank(func(c clue) int {
		led, headed := slices.Contains(travelVerbs, c.under), c.preposition == "to" || c.preposition == "toward"
		switch {
		case c.class < room || c.class == entrance || c.preposition == "from" || c.under == order.Show, stays && !headed:
			return 0
		case c.strength == faintly && !led && c.preposition == "" && len(g.clues) > 1 && c.from > 0:
			return 0
		}
		return c.strength + bonus(led, underCue) + bonus(headed, tie+1) - bonus(c.preposition == "via" || c.class == direction, underCue)
	})
}

// travels lists the ways to move that the text may mean. None means that the piece stays.
func (g guesser) travels() []candidate {
	var start []candidate
	for _, gate := range g.rank(func(c clue) int {
		return bonus(c.class == entrance, c.strength-bonus(sides.has(g.r.word(c.from)), tie+1))
	}) {
		if g.View == nil && (!sides.has(g.r.word(gate.from)) || gate.under == order.Enter) || g.View == nil && len(g.clues) == 1 || g.position() == game.Hotel {
			start = append(start, candidate{orders: order.List{{Verb: order.Enter, Place: game.Place(gate.full)}}, behind: gate.behind})
		}
	}
	var all []candidate
	for _, goal := range g.goals() {
		for i, orders := range g.waysTo(goal) {
			all = append(all, candidate{orders: orders, behind: goal.behind, fallback: i > 0})
		}
	}
	switch {
	case len(all) > 0 || len(start) > 0:
	case g.has(order.Passage) && !g.traits.Boulevard:
		all = []candidate{{orders: order.List{{Verb: order.Passage}}}}
	case g.has(order.Sail) && g.View != nil:
		for _, o := range g.View.Options() {
			if o.Way == game.ByBoat {
				all = append(all, candidate{orders: order.FromPlay(o.Order)})
			}
		}
	case g.has(order.Roll) && g.traits.Boulevard:
		all = []candidate{{orders: order.List{{Verb: order.Roll}}}}
	}
	return combine(start, all)
}

// waysTo gives the likeliest way to a place, and then the ways to fall back on.
func (g guesser) waysTo(goal option) []order.List {
	to := game.Place(goal.full)
	move, sail := order.Order{Verb: order.Move, Place: to}, order.Order{Verb: order.Sail, Place: to}
	switch {
	case goal.name == g.scene().name, to == g.position() && (goal.preposition != "to" || len(g.cards(weapon, order.Suggest)) > 0):
		return []order.List{nil}
	case g.has(order.Passage) && !g.traits.Boulevard:
		return []order.List{{{Verb: order.Passage, Place: to}}, {{Verb: order.Passage}, move}, {move}}
	case g.has(order.Sail) && g.traits.Boulevard:
		return []order.List{{sail}, {move}}
	case goal.class != direction && (goal.preposition == "toward" || nearing.within(g.r, goal.to, g.r.last())):
		return []order.List{{{Verb: order.Toward, Place: to}}}
	}
	return []order.List{{move}}
}
