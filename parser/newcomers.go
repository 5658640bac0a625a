package parser

import (
	"slices"
	"strings"

	"casefile/game"
)

// This file guesses whom a manager adds, and to what.

var (
	waitingLists = phrases("waiting lists")
	newTeams     = phrases("new teams")
	transfers    = wordSet("transfers")
)

// withNewcomers adds the orders that a cue of "add" points to, unless their people have been placed already.
func (g guesser) withNewcomers(orders []game.Order, c cue) []game.Order {
	more := g.guessAdd(c)
	if len(more) == 0 || slices.ContainsFunc(orders, func(o game.Order) bool {
		return o.Verb == game.Add && strings.Contains(o.Text, address.FindString(more[len(more)-1].Text))
	}) {
		return orders
	}
	return append(orders, more...)
}

// guessAdd fills in "add Jo <jo@example.org> to the Owls". Somebody who is moved comes off their old team first.
func (g guesser) guessAdd(c cue) []game.Order {
	f := partyFinder{g.r, g.league()}
	from, to := g.r.orderAround(c)
	people, team := g.r.peopleNear(c), f.destination(from, to)
	var orders []game.Order
	if transfers.has(g.r.word(c.from)) {
		for _, p := range f.partiesIn(from, to) {
			if who := p.person; who.Team != "" && who.Team != team {
				orders = append(orders, game.Order{Verb: game.Remove, Text: who.Address})
				people = slices.DeleteFunc(people, func(l listed) bool { return strings.EqualFold(l.address, who.Address) })
				people = append(people, listed{address: who.Address})
			}
		}
	}
	if len(people) == 0 || team == "" {
		return nil
	}
	if people[0].name != "" {
		team += ":"
	}
	return append(orders, game.Order{Verb: game.Add, Text: team + " " + joinAddresses(people)})
}

// orderAround is a cue's sentence, less any other order about people, and what follows a "not".
func (r *reader) orderAround(c cue) (from, to int) {
	from, to = r.sentenceAround(c.from)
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
		if objectMarks.has(r.word(name - 1)) { // it is the team's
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
