package parser

import (
	"strings"

	"casefile/internal/order"
)

var (
	emptyHanded = phrases("empty handed")
	reasons     = wordSet("reasons")
	wellWishing = wordSet("well wishing")
	// vagueVerbs may be orders: "I'll try the Hall", or "Scarlet moves to the Hall" from Scarlet's player.
	vagueVerbs = map[string]order.Verb{"try": order.Move, "check": order.Move, "search": order.Move, "explore": order.Move,
		"investigate": order.Move, "moves": order.Move, "goes": order.Move, "heads": order.Move, "enters": order.Enter,
		"suggests": order.Suggest, "accuses": order.Accuse, "shows": order.Show}
	praise = wordSet("praise")
)

// aside sums up the chat on one side of an order.
type aside struct {
	present bool
	tone    tone
	excuse  bool // it says why the sender passes
}

func (r *reader) addAside(a aside, c clause) aside {
	if c.kind != chat && c.kind != bare {
		return a
	}
	t := r.tone(c.from, c.to)
	if t.any(apology) {
		t &^= otherTime | unreal | reporting
	}
	if reasons.has(r.word(c.from)) {
		t &= condition | hedge | retraction
	}
	excuse := emptyHanded.within(r, c.from, c.to)
	return aside{present: true, tone: a.tone | t, excuse: a.excuse || excuse}
}

// weigh judges each order by the chat that shares its sentence.
func (r *reader) weigh(s *sentence) {
	after := make([]aside, len(s.clauses)+1)
	for i := len(s.clauses) - 1; i >= 0; i-- {
		after[i] = r.addAside(after[i+1], s.clauses[i])
	}
	var before aside
	previous := clause{kind: courtesy}
	for i, c := range s.clauses {
		switch {
		case c.isAttempt():
			c = r.weighBefore(c, previous, before)
			c = r.weighAfter(c, s.clauses[i+1:], after[i+1])
			if c.is(order.Accuse) && (before.present || after[i+1].present) { // too much is at stake to trust chat
				c.unsure = true
			}
			if s.question {
				c = asked(c, before, after[i+1])
			}
		case c.kind == chat && !s.question && !before.tone.any(governs):
			c = r.buriedOrder(c)
		case c.kind == hint && (s.question || before.present || c.weak && after[i+1].present):
			c = c.asChat()
		}
		s.clauses[i] = c
		before = r.addAside(before, c)
		if c.kind != courtesy {
			previous = c
		}
	}
	if s.question || s.has(chat) && !s.has(anOrder) {
		for i, c := range s.clauses {
			if c.kind == bare {
				s.clauses[i] = c.asChat()
			}
		}
	}
}

// weighBefore judges an order by what leads up to it.
func (r *reader) weighBefore(c, previous clause, before aside) clause {
	if c.hedged {
		if c.subject || c.weak {
			return c.asChat()
		}
		return c.doubted()
	}
	t := before.tone
	follows := previous.kind == chat || previous.kind == bare
	switch {
	case !before.present:
		return c
	case c.is(order.Pass) && before.excuse && !t.any(condition|hedge|otherTime|reporting):
		return c
	case r.isInvited() && c.is(order.Yes, order.No) && !c.weak && !t.any(condition|hedge|reporting):
		return c
	case follows && c.chained && !c.subject && t.any(governs) && (!t.any(condition) || r.word(c.from) == "and"):
		return c.asChat() // "I was going to move and suggest…"
	case t.any(otherTime) && c.subject, t.any(reporting) && !t.any(firstPerson):
		return c.asChat()
	case c.weak && !c.is(order.Pass, order.End, order.Passage, order.Resign) && !t.any(apology), c.faint && t.any(governs):
		return c.asChat()
	case t.any(condition | hedge | otherTime | reporting):
		return c.doubted()
	case c.subject:
		return c
	case c.weak && !t.any(apology), t.any(namesThing), t.any(negation) && t.any(ofGame), follows && r.leansOn(c, previous, t.any(apology)):
		return c.doubted()
	}
	return c
}

// leansOn reports whether an order with no subject of its own may belong to the chat before it:
// "Bob, move to the Hall", "To finish: end", or a line of prose that wrapped.
func (r *reader) leansOn(c, previous clause, apologised bool) bool {
	t := r.tone(previous.from, previous.to)
	labelled := strings.Contains(r.tokens[c.from].before, ":") && !t.any(firstPerson|apology)
	addressed := previous.to-previous.body == 1 && !previous.subject && r.word(c.from) != "so" || previous.signature
	wrapped := r.gap(c.from) == wrap && (c.weak || r.tokens[c.body].talk != nil || t.any(governs) && !apologised)
	return c.chained || labelled || addressed || wrapped
}

// weighAfter judges an order by the rest of its sentence.
func (r *reader) weighAfter(c clause, rest []clause, after aside) clause {
	if !after.present || !c.isAttempt() {
		return c
	}
	t, next := after.tone, rest[0]
	sure := !t.any(condition | hedge | retraction)
	switch {
	case c.is(order.Pass) && after.excuse && sure:
		return c
	case r.isInvited() && c.is(order.Yes, order.No):
		return r.weighInviteeAnswer(c, next, t)
	case c.weak && !c.is(order.Pass, order.End, order.Passage, order.Resign), c.faint && next.kind == chat && !r.hasOrder(rest):
		return c.asChat()
	case !sure, t.any(otherTime | reporting | namesThing), t.any(negation) && (t.any(ofGame) || next.to-next.from <= 2),
		t.any(namesSuspect) && c.is(order.Suggest, order.Accuse, order.Show, order.Character) && next.kind == bare,
		c.weak && !c.subject && !t.any(apology), next.kind == chat && r.qualifies(next):
		return c.doubted()
	}
	return c
}

var (
	unavailable  = phrases("unavailable")
	officerVerbs = wordSet("officer verbs")
)

// weighInviteeAnswer judges a yes or a no by the clause after it, and the tone of the rest.
func (r *reader) weighInviteeAnswer(c, next clause, t tone) clause {
	if c.weak && officerVerbs.has(r.word(next.body)) {
		return c.asChat() // "Yes, keep the Foxes" answers no invitation
	}
	explained := c.is(order.No) && !t.any(negation) && unavailable.within(r, next.from, next.to)
	borneOut := !c.weak || t.any(apology) || next.is(c.order.Verb) || explained
	if t.any(condition|hedge|retraction) || r.word(next.from) == "but" || c.is(order.Yes) && t.any(negation) || !borneOut {
		return c.doubted()
	}
	return c
}

func (r *reader) hasOrder(clauses []clause) bool {
	return sentence{clauses: clauses[:min(len(clauses), MaxOrders)]}.has(anOrder)
}

var afterthoughts = phrases("afterthoughts")

// qualifies reports whether chat straight after an order may be a rider to it, or another order.
func (r *reader) qualifies(c clause) bool {
	if n := afterthoughts.length(r, c.from); n > 0 && c.from+n == c.to || r.word(c.from) == "but" {
		return true
	}
	return c.chained && !wellWishing.has(r.word(c.body)) && !c.subject
}

// asked judges an order in a sentence that ends with a question mark.
func asked(c clause, before, after aside) clause {
	switch {
	case c.is(order.Status, order.Help, order.Log, order.Notebook) && !before.present && !after.present:
		return c
	case c.weak || c.faint || c.kind != anOrder && c.problem.Reason != Unclear || before.tone.any(governs):
		return c.asChat()
	}
	return c.doubted()
}

// buriedOrder looks in chat for an order worded in a way that we do not know,
// since playing the rest of the mail without it could cost a turn.
func (r *reader) buriedOrder(c clause) clause {
	if !r.serves(order.Player) || r.tone(c.from, c.to).any(otherTime|condition|hedge) {
		return c
	}
	const furthest = 12 // words into the clause
	for i := c.body; i < min(c.to, c.body+furthest); i++ {
		h, found := r.verbAt(i)
		if verb, vague := vagueVerbs[r.word(i)]; vague {
			h, found = head{verb: verb, firmness: loose, from: i, to: i + 1}, true
		} else if !found && c.subject && prepositions[r.word(i)] == "to" { // "I'll amble to the Hall"
			h, found = head{verb: order.Move, firmness: loose, from: i, to: i}, true
		}
		if !found || i > c.body && praise.has(r.word(i-1)) {
			continue
		}
		buried := r.readOrder(h)
		if buried.kind == anOrder && !buried.weak && buried.order.Text == "" && r.endsOrder(buried.to) && !r.tone(c.from, i).any(governs) {
			doubt := buried.doubted()
			c.kind, c.problem = doubt.kind, doubt.problem
			break
		}
	}
	return c
}
