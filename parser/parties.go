package parser

import (
	"slices"
	"strconv"
)

// party is whom an officer speaks of: a team, a person, or with neither every team.
type party struct {
	team   string
	person Person
}

func (p party) isEveryone() bool { return p == party{} }

func (p party) isPerson() bool { return p.person.Address != "" }

var (
	everyTeam = phrases("every team")
	theirTeam = wordSet("words for a team")
)

// partyFinder finds a league's teams and people in a text.
type partyFinder struct {
	*reader
	league League
}

// partyAt finds the party that is named at i, and the token after it. With none it returns i.
func (f partyFinder) partyAt(i int) (found party, to int) {
	if i >= f.last() || f.gap(i) == space && f.hailBefore(i) < i {
		return party{}, i
	}
	if who, to := f.addressAt(i); to > i {
		return party{person: f.league.personAt(who)}, to
	}
	to = i + everyTeam.length(f.reader, i)
	for _, team := range f.league.Teams {
		if end := i + max(f.wholeNameLength(i, team.Name), f.numberLength(i, team)); end > i && end >= to {
			found, to = party{team: team.Name}, end
		}
	}
	if who, end := f.personNamedAt(i); end > to {
		return who, end
	}
	return found, to
}

// addressAt reads an address that starts at i.
func (r *reader) addressAt(i int) (text string, to int) {
	at := address.FindStringIndex(r.chunk(i))
	if at == nil || at[0] > 0 {
		return "", i
	}
	for to = i; to < r.last() && r.tokens[to].from < r.tokens[i].from+at[1]; {
		to++
	}
	return r.chunk(i)[:at[1]], to
}

// numberLength covers "team 3", and the 3 of "teams 2 and 3", "drop 3" or "except 3".
func (f partyFinder) numberLength(i int, team Team) int {
	number := strconv.Itoa(int(team.Number))
	switch {
	case team.Number == 0:
	case (f.word(i) == "team" || f.word(i) == "teams") && f.word(i+1) == number:
		return 2
	case f.word(i) == number && !timeUnits.has(f.word(i+1)) && !calendarWords.has(f.word(i+1)):
		previous := f.word(i - 1 - bonus(f.word(i-1) == "and", 1))
		_, lead := f.verdictAt(i-1, beforeParty)
		return bonus(len(previous) == 1 && isNumber(previous) || lead+exceptions.length(f.reader, i-1) > 0, 1)
	}
	return 0
}

// personNamedAt reads "Amy", "Amy Lee" or "Amy's team". It takes a capital, and a name that nobody else has.
func (f partyFinder) personNamedAt(i int) (found party, to int) {
	if startsLower(f.typed(i, i+1)) || bridges.has(f.word(i)) {
		return party{}, i
	}
	to, shared := i, false
	for _, who := range f.league.People {
		words := foldedWords(who.Name)
		p, end := party{person: who}, i+f.sharedLength(i, words)
		if len(words) > 0 && f.word(i) == words[0]+"s" && theirTeam.has(f.word(i+1)) && who.Team != "" {
			p, end = party{team: who.Team}, i+2
		}
		if end > to {
			found, to, shared = p, end, false
		} else if end == to && p != found {
			shared = true
		}
	}
	if shared {
		return party{}, i
	}
	return found, to
}

// group is a list of parties of one kind.
type group struct {
	parties []party
	// starts has the first token of each party.
	starts []int
	to     int
}

// groupAt reads "Foxes, Hares and team 5", or names that have a line each.
func (f partyFinder) groupAt(i int) group {
	g := group{to: i}
	for len(g.parties) < MaxOrders {
		p, to := f.partyAt(i)
		if to == i || len(g.parties) > 0 && (p.isEveryone() || p.isPerson() != g.parties[0].isPerson() || f.gap(i) >= newline && !f.opensLine(to)) {
			break
		}
		g.parties, g.starts, g.to = append(g.parties, p), append(g.starts, i), to
		if i = to + bonus(f.word(to) == "and", 1); p.isEveryone() || f.gap(to) == stop {
			break
		}
	}
	return g
}

// first is the group's first n parties.
func (f partyFinder) first(g group, n int) group {
	_, to := f.partyAt(g.starts[n-1])
	return group{parties: g.parties[:n], starts: g.starts[:n], to: to}
}

// partiesIn lists the teams and people that some tokens name.
func (f partyFinder) partiesIn(from, to int) []party {
	var all []party
	for i := from; i < to; i++ {
		if p, end := f.partyAt(i); !p.isEveryone() && !slices.Contains(all, p) {
			all, i = append(all, p), end-1
		}
	}
	return all
}
