package parser

import (
	"slices"
	"strings"

	"casefile/internal/order"
)

// everyone is the team of "keep everyone".
const everyone = "everyone"

var (
	noChanges   = phrases("no changes")
	justForOnce = phrases("just for once")
	callingsOff = phrases("callings off")
	gameWords   = wordSet("words for a game")
)

// officerGuesser guesses at the mail of a league's keeper or manager, who mostly speaks for other people.
type officerGuesser struct {
	guesser
	finder partyFinder
	news   []news
}

// forOfficer is the readings of an officer's mail. read is what the strict reader found.
func (g guesser) forOfficer(read order.List) guesses {
	o := officerGuesser{guesser: g, finder: partyFinder{g.r, g.league()}}
	o.news = o.findNews()
	o.cues = o.withCancel(o.unused(o.cues))
	o.deniedCues = o.unused(o.deniedCues)
	o.clues = slices.DeleteFunc(slices.Clone(o.clues), func(c clue) bool { return o.isNews(c.from) })
	o.mayAnswer = o.answersForOwnTeam

	known := o.withNews(read)
	all := o.requests(known)
	if len(read) > 0 && len(known) > 0 {
		all = o.beside(o.withRequests(known))
	}
	if len(all) == 0 && o.opensWithYes() && !o.Proposed && len(o.finder.partiesIn(0, g.r.last())) == 0 && !negations.within(g.r, 0, g.r.last()) {
		return guesses{candidates: []candidate{{orders: order.List{{Verb: order.Keep, Text: everyone}}}}}
	}
	if len(all) > 0 {
		if doubt, both := g.teamOrPerson(all[0].orders); doubt != (Doubt{}) {
			return guesses{both, doubt}
		}
	}
	return guesses{candidates: all}
}

func (o officerGuesser) isAskedWhoStays() bool {
	return o.finder.league.Resting && o.serves(order.Manager)
}

// opensWithYes reports whether a manager who is asked who stays starts with a yes.
func (o officerGuesser) opensWithYes() bool {
	i := o.r.greetingLength(0)
	return o.isAskedWhoStays() && plainAnswers[order.Yes].length(o.r, i) > 0 && o.r.isAsserted(i)
}

// findNews reads all of the text but its talk.
func (o officerGuesser) findNews() []news {
	r, n := o.r, newsReader{partyFinder: o.finder}
	allStay := news{verdict: verdict{roster, true}, parties: []party{{}}}
	for i := 0; i < r.last(); {
		switch length := noChanges.length(r, i); {
		case o.startsTalk(i):
			i = r.nextLine(i)
		case length > 0 && o.isAskedWhoStays() && n.endsNews(i+length):
			allStay.from, allStay.to = i, i+length
			i = n.report(allStay)
		default:
			i = n.take(i)
		}
	}
	if len(n.found) == 0 && len(n.excepted) > 0 && o.opensWithYes() {
		allStay.to = n.excepted[0].from
		n.found = []news{allStay}
	}
	return n.withExceptions()
}

func (g guesser) startsTalk(i int) bool {
	return slices.ContainsFunc(g.cues, func(c cue) bool { return c.from == i && isTalk(c.verb) && g.r.talkAfter(c) != "" })
}

// isNews reports whether token i is part of news that the sender can give, or of the rest of its clause.
func (o officerGuesser) isNews(i int) bool {
	return slices.ContainsFunc(o.news, func(n news) bool {
		return i >= n.from && (i < n.to || i < o.r.clauseEnd(n.to-1) && len(o.ordersOf(n)) > 0)
	})
}

// unused leaves out the cues that news has explained: the "mailing list" of "take Sue off the mailing list".
// Nor is the "reminder" of "cancel the reminder" one, or a "deadline" that has yet to be set.
func (o officerGuesser) unused(cues []cue) []cue {
	return slices.DeleteFunc(slices.Clone(cues), func(c cue) bool {
		explained := o.isNews(c.from) || callingsOff.within(o.r, o.r.clauseStart(c.from), c.from)
		return explained && !isTalk(c.verb) || c.verb == order.Extend && o.finder.league.Resting
	})
}

// withCancel adds a cue where a sentence calls the game off, and drops that sentence's others: "cancel Friday's invitation" invites nobody.
func (o officerGuesser) withCancel(cues []cue) []cue {
	r, stances := o.r, o.r.stances()
	for i := 0; i < r.last() && o.serves(order.Keeper) && !o.startsTalk(i); i++ {
		n := callingsOff.length(r, i)
		if n == 0 || stances[i] == denied || o.isNews(i) || len(o.finder.partiesIn(r.clauseStart(i), r.clauseEnd(i))) > 0 {
			continue
		}
		from, to := r.sentenceAround(i)
		ofGame := slices.ContainsFunc(r.tokens[from:to], func(t token) bool {
			return gameWords.has(t.word) || calendarWords.has(strings.TrimSuffix(t.word, "s"))
		})
		requested := subjects.length(r, from)+r.askerLength(from) > 0 && !suppositions.within(r, from, to)
		if (ofGame || r.endsOrder(i+n)) && (r.isAsserted(i) || requested) {
			cues = slices.DeleteFunc(cues, func(c cue) bool { return c.from >= r.clauseStart(i) && c.from < r.clauseEnd(i) && !isTalk(c.verb) })
			return slices.Insert(cues, 0, cue{verb: order.Cancel, from: i, to: i + n})
		}
	}
	return cues
}

func (r *reader) clauseStart(i int) int {
	for !r.startsClause(i) {
		i--
	}
	return i
}

// answersForOwnTeam reports whether a yes or a no can be the officer's own answer to an invitation.
func (o officerGuesser) answersForOwnTeam(c cue) bool {
	r := o.r
	from, to := r.clauseStart(c.from), r.clauseEnd(c.from)
	if c.to == 0 { // it is only implied
		to = r.last()
	}
	ofOthers := slices.ContainsFunc(o.finder.partiesIn(from, to), func(p party) bool { return p.team != o.finder.league.Invited })
	hasOtherBusiness := len(o.news) > 0 || callingsOff.within(r, 0, r.last()) ||
		slices.ContainsFunc(slices.Concat(o.cues, o.deniedCues), func(other cue) bool { return !sameKind(other.verb, order.Yes) && other.verb != order.Character })
	return o.hasOwnInvitation() && !ofOthers && (!hasOtherBusiness || c.to > 0 && r.tone(from, to).any(firstPerson))
}

func (o officerGuesser) hasOwnInvitation() bool {
	return o.isInvited() && (o.League == nil || o.League.Invited != "")
}

// withNews adds the news to the orders that the reader made out.
func (o officerGuesser) withNews(read order.List) order.List {
	if len(read) == 0 {
		read = o.r.ordersBesidePlay()
	}
	read = slices.DeleteFunc(slices.Clone(read), o.isMisreadAnswer)
	var told order.List
	for _, n := range o.news {
		for _, p := range n.parties {
			read = slices.DeleteFunc(read, func(given order.Order) bool { return o.isAbout(given, p) && o.isOverlong(given) })
			if slices.ContainsFunc(read, func(given order.Order) bool { return o.isAbout(given, p) }) {
				continue
			}
			for _, given := range o.ordersOf(news{n.verdict, []party{p}, n.from, n.to}) {
				told = append(slices.DeleteFunc(told, func(earlier order.Order) bool { return earlier.Text == given.Text }), given)
			}
		}
	}
	return slices.Concat(read, told)
}

// isOverlong spots an order that took other words for part of a team's name, as in "drop Hares next time".
// One with a name that nobody has is not, so that the league can say so.
func (o officerGuesser) isOverlong(given order.Order) bool {
	f := partyFinder{o.asTalk(given.Text), o.finder.league}
	for i := 0; i < f.last(); i++ {
		if _, to := f.partyAt(i); to > i {
			i = to - 1
		} else if f.isNamelike(i) && !isTimeWord(f.word(i)) {
			return false
		}
	}
	return !o.knowsArgument(given)
}

// isMisreadAnswer spots a bare yes or no that is about another team, or that nothing has asked the sender for.
func (o officerGuesser) isMisreadAnswer(given order.Order) bool {
	if !sameKind(given.Verb, order.Yes) || given.Text != "" {
		return false
	}
	isOwn := func(s sentence) bool {
		return slices.ContainsFunc(s.clauses, func(c clause) bool { return c.is(given.Verb) && !o.isNews(c.body) })
	}
	return !o.Proposed && !o.hasOwnInvitation() && o.League != nil || len(o.news) > 0 && !slices.ContainsFunc(o.r.sentences(), isOwn)
}

// isAbout reports whether an order answers for a party, keeps it or lets it go.
func (o officerGuesser) isAbout(given order.Order, p party) bool {
	if !slices.Contains([]order.Verb{order.Yes, order.No, order.Keep, order.Drop, order.Remove}, given.Verb) {
		return false
	}
	named := partyFinder{o.asTalk(given.Text), o.finder.league}
	return p.isEveryone() && everyTeam.length(named.reader, 0) > 0 || slices.Contains(named.partiesIn(0, named.last()), p)
}

// ordersOf is what the sender's office can do about some news.
func (o officerGuesser) ordersOf(n news) order.List {
	from, to := o.r.sentenceAround(n.from)
	ofRoster := n.topic == roster || n.topic == whatIsAsked && o.isAskedWhoStays() && !justForOnce.within(o.r, from, to)
	var verb order.Verb
	switch {
	case ofRoster && o.serves(order.Manager):
		verb = n.pick(order.Keep, order.Drop)
	case !ofRoster && o.serves(order.Keeper) && !o.isAskedWhoStays():
		verb = n.pick(order.Yes, order.No)
	default:
		return nil
	}
	var orders order.List
	for _, p := range n.parties {
		switch who := p.person; {
		case p.isEveryone() && verb == order.Keep:
			orders = append(orders, order.Order{Verb: verb, Text: everyone})
		case p.isEveryone():
			for _, team := range o.otherTeams() {
				orders = append(orders, order.Order{Verb: verb, Text: team})
			}
		case !p.isPerson():
			orders = append(orders, order.Order{Verb: verb, Text: p.team})
		case verb == order.Drop:
			orders = append(orders, order.Order{Verb: order.Remove, Text: who.Address})
		case who.Team != "" && (verb == order.Yes || !o.finder.league.hasTeamMates(who)): // a team may play without one of its members
			orders = append(orders, order.Order{Verb: verb, Text: who.Team})
		}
	}
	return orders
}

// otherTeams are the teams of record that the text does not name.
func (o officerGuesser) otherTeams() []string {
	var names []string
	named := o.finder.partiesIn(0, o.r.last())
	for _, team := range o.finder.league.Teams {
		if team.Number != 0 && !slices.Contains(named, party{team: team.Name}) {
			names = append(names, team.Name)
		}
	}
	return names
}
