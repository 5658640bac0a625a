package parser

import (
	"slices"
	"strings"

	"casefile/internal/order"
)

// This file guesses whom a manager adds, and to what.

var (
	waitingLists = phrases("waiting lists")
	newTeams     = phrases("new teams")
	swaps        = wordSet("swaps")
	transfers    = wordSet("transfers")
)

// withNewcomers adds the orders that a cue of "add" points to, unless their people have been placed already.
func (g guesser) withNewcomers(orders order.List, c cue) order.List {
	f := partyFinder{g.r, g.league()}
	for from, end := g.r.orderAround(c); from < end; {
		to := f.endOfPlacing(from, end)
		people := g.r.peopleIn(from, to, c)
		if !slices.ContainsFunc(orders, func(o order.Order) bool {
			return o.Verb == order.Add && len(people) > 0 && strings.Contains(o.Text, people[0].address)
		}) {
			orders = append(orders, f.place(people, from, to, g.r.word(c.from))...)
		}
		from = to
	}
	return orders
}

// endOfPlacing finds the "and" of "jo@example.org to the Owls and kit@example.org to the Foxes". With none it returns to.
func (f partyFinder) endOfPlacing(from, to int) int {
	places := func(from, to int) bool {
		return strings.Contains(f.typed(from, to), "@") && f.destination(from, to) != ""
	}
	for i := from + 1; i < to && i < from+longestArgument; i++ {
		if f.startsClause(i) && strings.Contains(f.tokens[i].before, " ") && places(from, i) && places(i, to) {
			return i
		}
	}
	return to
}

// place fills in "add Jo <jo@example.org> to the Owls". Whoever is moved comes off their old team first.
// Whoever is replaced comes off last, so that the team is never empty.
func (f partyFinder) place(people []listed, from, to int, verb string) order.List {
	team := f.destination(from, to)
	var moved, replaced order.List
	for _, p := range f.partiesIn(from, to) {
		who := p.person
		others := slices.DeleteFunc(slices.Clone(people), func(l listed) bool { return strings.EqualFold(l.address, who.Address) })
		switch removal := (order.Order{Verb: order.Remove, Text: who.Address}); {
		case who.Team == "":
		case swaps.has(verb):
			team, people, replaced = who.Team, others, append(replaced, removal)
		case transfers.has(verb) && who.Team != team:
			people, moved = slices.Concat(others, []listed{{address: who.Address}}), append(moved, removal)
		}
	}
	if len(people) == 0 || team == "" {
		return nil
	}
	if people[0].name != "" {
		team += ":"
	}
	return slices.Concat(moved, order.List{{Verb: order.Add, Text: team + " " + joinAddresses(people)}}, replaced)
}

// orderAround is a cue's sentence, with the next if that starts with the missing address.
// It leaves out any other order about people, and what follows a "not".
func (r *reader) orderAround(c cue) (from, to int) {
	from, to = r.sentenceAround(c.from)
	if _, end := r.addressAt(to); end > to && !strings.Contains(r.typed(from, to), "@") {
		_, to = r.sentenceAround(to)
	}
	for i := from; i < to; i++ {
		verb, _ := r.cueAt(i)
		h, _ := r.verbAt(i)
		another := (takesAddress(verb) || takesTeam(h.verb)) && (r.startsClause(i) || connectors.has(r.word(i-1)))
		switch {
		case nearAddress.MatchString(r.chunk(i)):
		case i >= c.to && (another || denials.length(r, i) > 0):
			return from, i
		case i < c.from && (takesAddress(verb) || takesTeam(h.verb)) && r.clauseStart(c.from) > i:
			from = r.clauseStart(c.from)
		}
	}
	return from, to
}

// peopleNear lists the addresses that go with a cue, each with the name that stands before it.
func (r *reader) peopleNear(c cue) []listed {
	from, to := r.orderAround(c)
	return r.peopleIn(from, to, c)
}

func (r *reader) peopleIn(from, to int, c cue) []listed {
	var all []listed
	for i := from; i < to; i++ {
		text, end := r.addressAt(i)
		if end == i {
			continue
		}
		name := i
		for name > from && name != c.to && !strings.ContainsAny(r.tokens[name].before, ",:;") && !strings.Contains(r.word(name-1), "@") &&
			r.isNamelike(name-1) && (name == i || r.gap(name) == space) {
			name--
		}
		if before := r.word(name - 1); before == "the" || before == "to" || before == "into" { // it is the team's
			name = i
		}
		if !slices.ContainsFunc(all, func(l listed) bool { return l.address == text }) {
			all = append(all, listed{name: nameMarks.Replace(r.typed(name, i)), address: text})
		}
		i = end - 1
	}
	return all
}

// destination finds the team that people join: a known one, the waiting list, or a new one with capitals.
func (f partyFinder) destination(from, to int) (team string) {
	for i := from; i < to; i++ {
		p, end := f.partyAt(i)
		start := i + max(newTeams.length(f.reader, i), bonus(f.word(i) == "to" || f.word(i) == "into", 1))
		switch {
		case p.team != "" && f.word(i-1) != "from":
			return p.team
		case end > i:
			i = end - 1
		case waitingLists.length(f.reader, i) > 0 && team == "":
			team = "waiting list"
		case start > i && f.newNameAt(start) != "":
			team = f.newNameAt(start)
		}
	}
	return team
}

func (f partyFinder) newNameAt(from int) string {
	from += bonus(f.typed(from, min(from+1, f.last())) == "the", 1)
	to := from
	for to < f.last() && to < from+longestTeamName && (to == from || f.gap(to) == space) && !startsLower(f.typed(to, to+1)) {
		if _, end := f.partyAt(to); end > to || waitingLists.length(f.reader, to) > 0 {
			break
		}
		to++
	}
	return f.typed(from, to)
}
