package parser

import (
	"casefile/game"
	"casefile/internal/order"
)

// kind is what a clause turns out to be.
type kind int

const (
	chat     kind = iota
	courtesy      // "thanks", "ok": not even chat
	anOrder
	attempt // an order that cannot be read
	bare    // names with no verb
	hint    // perhaps an order; asked about only if the mail has none
)

// clause is a part of a sentence, with the small words that lead into it.
type clause struct {
	kind     kind
	from, to int
	body     int // the first token after the lead-in
	order    order.Order
	problem  Problem

	chained   bool // follows "and" or "then"
	subject   bool // has its own "I" or "we"
	hedged    bool
	unsure    bool // an accusation that must be confirmed
	request   bool // "Can I … please?"
	loose     bool // its verb is common in chat
	weak      bool // one everyday word with no names to bear it out, such as "pass"
	faint     bool // an attempt with no known name
	informal  bool // its verb is informal or implied
	nameOnly  bool // is or was bare
	signature bool // a bare suspect, as players sign themselves
}

func ordered(o order.Order) clause { return clause{kind: anOrder, order: o} }

func failed(p Problem) clause { return clause{kind: attempt, problem: p} }

func incomplete(verb order.Verb, missing ...string) clause {
	return failed(Problem{Reason: Incomplete, Verb: verb, Missing: missing})
}

// oneOf is the order if there is just one reading, and otherwise a question.
func oneOf(verb order.Verb, readings order.List) clause {
	switch len(readings) {
	case 0:
		return failed(Problem{Reason: Unclear, Verb: verb})
	case 1:
		return ordered(readings[0])
	}
	return failed(Problem{Reason: Ambiguous, Verb: verb, Choices: canonical(readings)})
}

func canonical(orders order.List) []string {
	texts := make([]string, len(orders))
	for i, o := range orders {
		texts[i] = o.String()
	}
	return texts
}

func (c clause) isAttempt() bool { return c.kind == anOrder || c.kind == attempt }

func (c clause) is(verbs ...order.Verb) bool {
	for _, verb := range verbs {
		if c.kind == anOrder && c.order.Verb == verb {
			return true
		}
	}
	return false
}

// doubted turns an order into a question about it.
func (c clause) doubted() clause {
	if c.kind == anOrder {
		c.kind, c.problem = attempt, Problem{Reason: Unclear, Verb: c.order.Verb, Choices: []string{c.order.String()}}
	}
	return c
}

func (c clause) asChat() clause {
	c.kind = chat
	return c
}

func (r *reader) chatFrom(i int) clause { return clause{kind: chat, to: r.clauseEnd(i)} }

// clauseAt reads the clause that starts at from. It covers at least one token.
func (r *reader) clauseAt(from int) clause {
	lead := r.leadIn(from)
	c := clause{kind: courtesy, to: lead.body}
	if i := lead.body; i == from || !r.endsLeadIn(i) {
		c = r.bodyAt(i, lead.subject)
		c.to = max(c.to, i+1)
	} else if lead.hedged {
		c.kind = chat
	}
	c.from, c.body, c.chained, c.hedged = from, lead.body, lead.chained, lead.hedged
	c.subject, c.informal, c.request = c.subject || lead.subject, c.informal || lead.request, lead.request
	return c
}

// bodyAt reads what follows a lead-in.
func (r *reader) bodyAt(i int, subject bool) clause {
	if talk := r.tokens[i].talk; talk != nil {
		c := *talk
		c.to = i + 1
		return c
	}
	h, found := r.verbAt(i)
	if !found || r.nameAt(i).length > h.to-i {
		if c, verbless := r.readVerbless(i); verbless {
			return c
		}
		h, found = r.misspeltVerbAt(i)
	}
	// A theme may have a card called Log, or First Mate.
	if n := r.nameAt(i + 1).length; found && r.word(i) == "show" && n > 0 && (h.verb != order.ShowFirst || n > 1 || r.nameAt(h.to).length == 0) {
		h = head{verb: order.Show, from: i, to: i + 1}
		found = r.allows(order.Show)
	}
	if !found || h.verb == idiom || h.firmness == solitary && subject && (h.to == i+1 || r.word(i-1) != "you") {
		return r.chatFrom(i)
	}
	c := r.readOrder(h)
	if r.isNoun(h, c) {
		return r.chatFrom(i)
	}
	c.loose, c.informal = h.firmness != plain, c.informal || h.firmness == informal
	if h.verb == order.Away && subject && c.isAttempt() { // as out-of-office notes say
		c = c.doubted()
		c.kind = hint
	}
	return c
}

// isNoun spots "Great move" and "next move". To a seat that is polled, "fine show the Rope" is an order all the same.
func (r *reader) isNoun(h head, c clause) bool {
	previous := r.word(h.from - 1)
	if r.gap(h.from) != space || r.asked == game.ForRefutation && c.is(order.Show) && r.gap(h.to) == space {
		return false
	}
	return adjectives.has(previous) || ordinals.has(previous) && c.problem.Reason == Incomplete && c.to == h.to
}

func (r *reader) readOrder(h head) clause {
	switch h.verb {
	case order.Move, order.Enter, order.Sail:
		if h.firmness == informal && r.gatherRun(h.to, nil).has(weapon) { // "Let's try Plum with the Rope"
			h.verb = order.Suggest
			return r.readTrio(h, nil)
		}
		return r.readMove(h)
	case order.Passage:
		return r.readPassage(h)
	case idle:
		return r.readIdle(h)
	case order.Suggest, order.Accuse:
		return r.readTrio(h, nil)
	case order.Show, order.Character:
		return r.readCard(h)
	case order.ShowFirst:
		return r.readShowFirst(h)
	case order.Autoshow, order.Updates, order.Pace, order.Copies:
		return r.readSwitch(h)
	case order.Away, order.Extend, order.Invite, order.Timezone:
		return r.readTime(h)
	case order.CallMe:
		return r.readCallMe(h)
	case order.NewAddress, order.Watcher, order.Subscribe, order.Remove, order.InvitePeople:
		return r.readAddresses(h)
	case order.Add:
		return r.readAdd(h)
	case order.AddBots:
		return r.readValue(h, botCount, "number")
	case order.PickVariant:
		return r.readValue(h, variantNamed, "variant")
	case order.Ask, order.Keep, order.Drop:
		return r.readTeam(h)
	case order.Replace, order.Disqualify, order.Resend, order.Allow:
		if r.serves(order.Host) && (h.verb != order.Allow || !r.serves(order.Player|order.Member) || !r.startsClause(h.to)) {
			return r.readSeatOrder(h)
		}
	}
	c := ordered(order.Order{Verb: h.verb})
	c.to, c.weak = h.to, h.firmness != plain || h.to == h.from+1
	return c
}
