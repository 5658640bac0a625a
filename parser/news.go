package parser

import (
	"slices"
	"strings"

	"casefile/internal/order"
	"casefile/parser/internal/vocabulary"
)

// This file finds what an officer says of teams and people, and binds each yes or no to those whom it is about.

// topic is what a piece of news settles.
type topic int

const (
	thisGame topic = iota
	roster
	whatIsAsked // a plain yes or no, in or out
)

// verdict is a yes or a no on a topic.
type verdict struct {
	topic topic
	yes   bool
}

func (v verdict) opposite() verdict { return verdict{v.topic, !v.yes} }

func (v verdict) pick(yes, no order.Verb) order.Verb {
	if v.yes {
		return yes
	}
	return no
}

// news is a verdict on some parties, and the tokens that give it.
type news struct {
	verdict
	parties  []party
	from, to int
}

// verdictWords is the ways to give one verdict.
type verdictWords struct {
	verdict
	phrases phrasebook
}

var (
	beforeParty   = loadVerdicts("before a team")
	afterParty    = loadVerdicts("after a team")
	bridges       = wordSet("bridges to news")
	newsTails     = phrases("tails of news")
	exceptions    = phrases("exceptions")
	suppositions  = phrases("suppositions")
	pending       = phrases("no news yet")
	reversals     = phrases("changes of mind")
	likewise      = phrases("likewise")
	objectMarks   = wordSet("marks of an object")
	negations     = phrases("tone negation")
	falseNegation = phrases("false negations")
)

func loadVerdicts(family string) []verdictWords {
	verdicts := map[string]verdict{"plays": {thisGame, true}, "sits out": {thisGame, false},
		"stays": {roster, true}, "leaves": {roster, false}, "yes": {whatIsAsked, true}, "no": {whatIsAsked, false}}
	var all []verdictWords
	for title, patterns := range vocabulary.Family(family) {
		all = append(all, verdictWords{verdicts[title], newPhrasebook(patterns)})
	}
	return all
}

func (r *reader) verdictAt(i int, ways []verdictWords) (v verdict, length int) {
	for _, way := range ways {
		if n := way.phrases.length(r, i); n > length {
			v, length = way.verdict, n
		}
	}
	return v, length
}

// newsReader goes through a text for news.
type newsReader struct {
	partyFinder
	found []news
	// excepted are as in "all but the Hares". Their verdict is the opposite of another's, which may come later.
	excepted []news
	// next is the first token that no news has used.
	next int
}

// take reads any news of the group at i, and returns the token to go on from.
func (n *newsReader) take(i int) int {
	if to := n.takeException(i); to > i {
		return to
	}
	g := n.groupAt(i)
	if len(g.parties) == 0 {
		return i + 1
	}
	lead, from, led := n.verdictBefore(i)
	end := g.to
	if g.parties[0].isEveryone() {
		end = n.takeException(g.to)
	}
	trail, to, trailed := n.verdictAfter(end, n.opensLine(i))
	switch {
	case led && trailed && len(g.parties) > 1 && to > g.to+1: // "yes Owls, Foxes are out"
		g = n.first(g, len(g.parties)-1)
		return n.add(news{lead, g.parties, from, g.to})
	case led && (!trailed || lead.topic != whatIsAsked || n.isParty(to) && n.gap(to) == space):
		swapped := g.parties[0].isPerson() && swaps.has(n.word(from)) // which is also an add
		if (n.endsNews(end) || trailed) && !swapped {
			return n.add(news{lead, g.parties, from, end})
		}
	case trailed && (led || !objectMarks.has(n.word(i-1)) || n.gap(i) > space):
		return n.report(n.asItStands(news{trail, g.parties, i, to}))
	}
	if v, to, found := n.verdictOnPronoun(end); found {
		return n.report(news{v, g.parties, i, to})
	}
	n.takeEcho(g)
	return max(n.first(g, 1).to, bonus(end > g.to, end))
}

// asItStands follows a change of mind: "said yes, but now they can't".
func (n *newsReader) asItStands(item news) news {
	for i := item.to; n.gap(i) < newline && !n.isParty(i); i++ {
		if n.word(i) != "but" && n.word(i) != "then" {
			continue
		}
		end := n.clauseEnd(i)
		if v, to, found := n.verdictOnPronoun(i); found && (v.topic == roster) == (item.topic == roster) {
			item.verdict, item.to = v, to
		} else if reversals.within(n.reader, i, end) && len(n.partiesIn(i, end)) == 0 {
			item.verdict, item.to = item.opposite(), end
		}
		break
	}
	return item
}

func (n *newsReader) isParty(i int) bool {
	_, to := n.partyAt(i)
	return to > i
}

// add keeps news, unless it is only awaited or supposed. An order about the roster may be put as a question.
func (n *newsReader) add(item news) int {
	if !pending.within(n.reader, item.from, n.clauseEnd(item.to-1)) && (item.topic == roster || n.isAsserted(item.from)) {
		n.found = append(n.found, item)
	}
	n.next = item.to
	return item.to
}

// report is add for a statement, which must be a plain one.
func (n *newsReader) report(item news) int {
	if !n.isAsserted(item.from) || n.isDoubtedBefore(item.from) {
		n.next = item.to
		return item.to
	}
	return n.add(item)
}

func (r *reader) isAsserted(i int) bool {
	from, to := r.sentenceAround(i)
	return !strings.ContainsAny(r.tokens[to].trailing(), "?？") && !suppositions.within(r, from, to)
}

// isDoubtedBefore spots the "don't" of "I don't think the Foxes are out".
func (n *newsReader) isDoubtedBefore(i int) bool {
	for ; i > n.next && !n.startsClause(i); i-- {
		if negations.length(n.reader, i-1) > 0 && falseNegation.length(n.reader, i-1) == 0 {
			return true
		}
	}
	return false
}

// verdictBefore reads the "drop" or "don't keep" that leads to i, or a heading such as "Out:".
func (n *newsReader) verdictBefore(i int) (v verdict, from int, found bool) {
	const longestLead = 6 // words
	headed := strings.HasPrefix(n.tokens[i].before, ":")
	for from = max(n.next, i-longestLead); from < i && (headed || n.gap(i) == space || n.gap(i) == wrap); from++ {
		v, length := n.verdictAt(from, beforeParty)
		if from+length != i && headed {
			v, length = n.verdictAt(from, afterParty)
		}
		if from+length != i {
			continue
		}
		for at := from - 1; at >= n.next && n.gap(at+1) == space; at-- {
			if negations.length(n.reader, at) > 0 {
				return v.opposite(), at, true
			} else if !bridges.has(n.word(at)) {
				break
			}
		}
		return v, from, !n.isDoubtedBefore(from)
	}
	return v, i, false
}

// verdictAfter reads the "are out" or ": no" at i. A name that has a line to itself may have its verdict on the next.
func (n *newsReader) verdictAfter(i int, ownLine bool) (v verdict, to int, found bool) {
	negated := false
	for at := i; at < n.last() && (n.gap(at) < newline || at == i && ownLine && n.gap(at) == newline); at++ {
		v, length := n.verdictAt(at, afterParty)
		if to = at + length; length > 0 && n.endsNews(to) && !strings.HasPrefix(n.tokens[to].before, ":") {
			if negated {
				v = v.opposite()
			}
			return v, to, true
		}
		if negations.length(n.reader, at) > 0 || n.word(at) == "unable" || n.word(at) == "longer" && n.word(at-1) == "no" {
			negated = !negated
		} else if !bridges.has(n.word(at)) && (n.word(at) != "no" || n.word(at+1) != "longer") {
			break
		}
	}
	return v, i, false
}

// endsNews tells "are in" and "keep the Owls" from "are in trouble" and "keep the Owls posted".
func (n *newsReader) endsNews(i int) bool {
	day := i + bonus(n.word(i) == "on", 1)
	return n.endsOrder(i) || n.isParty(i) || calendarWords.has(n.word(day)) || teamPronouns.has(n.word(i)) ||
		newsTails.length(n.reader, i)+exceptions.length(n.reader, i) > 0
}

// verdictOnPronoun reads "… rang, and they can't come", up to the start of the next sentence.
func (n *newsReader) verdictOnPronoun(i int) (v verdict, to int, found bool) {
	for at := i; at < n.last() && !n.isParty(at); at++ {
		if teamPronouns.has(n.word(at)) {
			return n.verdictAfter(at+1, false)
		} else if n.gap(at) >= newline {
			break
		}
	}
	return v, i, false
}

// takeException reads "except the Hares" at i, and returns its end, or i. It keeps a name that no team has, for the league to refuse.
func (n *newsReader) takeException(i int) int {
	from := i + exceptions.length(n.reader, i)
	if from == i || from >= n.last() {
		return i
	}
	g := n.groupAt(from)
	_, _, hasOwnNews := n.verdictAfter(g.to, false)
	everyday := n.word(i) == "but" || n.word(i) == "not"
	followsEveryone := n.gap(i) == space && slices.ContainsFunc([]int{1, 2, 3}, func(length int) bool { return everyTeam.length(n.reader, i-length) == length })
	switch {
	case everyday && !followsEveryone && (hasOwnNews || len(g.parties) == 0), len(g.parties) > 0 && g.parties[0].isEveryone():
		return i
	case len(g.parties) == 0:
		g.to = n.clauseEnd(from)
		g.parties = []party{{team: oneLine(n.typed(from, g.to))}}
	}
	n.excepted = append(n.excepted, news{parties: g.parties, from: i, to: g.to})
	return g.to
}

// takeEcho gives the last verdict to the Hares of "Hares too", and moves it to those of "sorry, Hares".
func (n *newsReader) takeEcho(g group) {
	i := g.starts[0]
	echoes := likewise.length(n.reader, g.to) > 0 || likewise.length(n.reader, i-2) == 2 || likewise.length(n.reader, i-1) == 1
	if echoes && len(n.found) == 0 {
		n.takeOwnAnswer(i)
	}
	if len(n.found) == 0 || i == 0 {
		return
	}
	last := &n.found[len(n.found)-1]
	amends, _ := n.amendmentAt(i - 1)
	switch {
	case echoes && n.isAsserted(i):
		n.add(news{last.verdict, g.parties, i, g.to})
	case amends && i-last.to <= 2 && n.gap(g.to) > space && g.parties[0].team != "":
		last.parties, last.to = g.parties, g.to
	}
}

// takeOwnAnswer makes news of the "We're in" that stands before "and so are the Hares".
func (n *newsReader) takeOwnAnswer(before int) {
	for i := 0; i < before && n.league.Invited != ""; i++ {
		if h, _ := n.verbAt(i); sameKind(h.verb, order.Yes) {
			n.report(news{verdict{thisGame, h.verb == order.Yes}, []party{{team: n.league.Invited}}, i, h.to})
			return
		}
	}
}

// withExceptions is all the news, once each exception has the opposite of the verdict on everyone, or else of the last before it.
func (n *newsReader) withExceptions() []news {
	all := slices.Clone(n.found)
	for _, e := range n.excepted {
		from, to := n.sentenceAround(e.from)
		rule := slices.IndexFunc(n.found, func(item news) bool { return item.parties[0].isEveryone() })
		for i, item := range n.found {
			if item.from >= from && item.to <= e.from && (rule < 0 || !n.found[rule].parties[0].isEveryone()) {
				rule = i
			}
		}
		switch {
		case rule < 0:
		case pending.within(n.reader, e.from, to) || suppositions.within(n.reader, e.from, to):
			return nil // everyone cannot be answered for, and the rest is not known
		default:
			e.verdict = n.found[rule].opposite()
			all = append(all, e)
		}
	}
	return all
}
