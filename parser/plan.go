package parser

import (
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
)

// planMark is the words that make a plan of a mail's turn orders (P1).
type planMark struct {
	words   string // as typed; "" if the mail has no plan
	offset  int    // where they are in the text
	from    int    // the first token of the plan
	implied bool   // it rests on words like "next turn"
}

func (m planMark) covers(i int) bool { return m.words != "" && i >= m.from }

// isWordy is false for the "plan" of the short form.
func (m planMark) isWordy() bool {
	return m.implied || m.words != "" && !strings.EqualFold(m.words, "plan")
}

var (
	planOpeners = phrases("plan openers")
	nextTurns   = phrases("next turns")
)

// planReach is how many words from its mark a plan must show itself.
const planReach = 24

// liftPlanMarks notes where a plan starts and takes its marks out of the tokens, so that what is left reads as any turn does.
func (r *reader) liftPlanMarks() {
	for i, tries := 0, 0; i < r.last() && tries < MaxOrders && r.serves(order.Player); i++ {
		outright, implied := planOpeners.length(r, i), bonus(r.ahead, nextTurns.length(r, i))
		if outright+implied == 0 {
			continue
		}
		tries++
		end, from, found := i+outright, i, false
		if implied > outright {
			end = i + implied
			from, found = r.impliesPlan(i, end)
		} else {
			found = r.opensPlan(i, end)
		}
		if !found {
			continue
		}
		if r.plan.words == "" {
			r.plan = planMark{words: r.typed(i, end), offset: r.tokens[from].from, from: from}
		}
		r.plan.implied = r.plan.implied || implied > outright
		if from == i {
			r.tokens[end].before, r.tokens[end].gap = r.tokens[i].before, r.tokens[i].gap
		}
		r.tokens = slices.Delete(r.tokens, i, end)
		i--
	}
}

// opensPlan tells "Plan: move Hall" from "Great plan", "Plan ahead" and "Plan for next week".
func (r *reader) opensPlan(i, end int) bool {
	opens := r.gap(i) > space || r.hailBefore(i) < i || r.isCourteous(i-1) && !adjectives.has(r.word(i-1))
	h, _ := r.verbAt(end + subjects.length(r, end))
	if !opens || !r.onlyParts(end, ":") || h.verb == order.Show || h.verb == order.Pass || !r.ahead && r.word(end) == "for" {
		return false
	}
	return r.speaksOfTurn(end, r.reachOfMark(end))
}

// impliesPlan judges a "next turn" from a seat between its turns, and finds where the plan starts.
// After other turn orders, those are the plan, and the words speak of the turn after it.
func (r *reader) impliesPlan(i, end int) (from int, found bool) {
	for from = i; from > 0 && r.gap(from) < newline; {
		from--
	}
	switch {
	case i > longestGuess || r.ordersTurn(0, from):
		return 0, false
	case !r.speaksOfTurn(from, i):
		return i, r.onlyParts(end, ":,") && r.speaksOfTurn(end, r.reachOfMark(end))
	}
	sequel := slices.ContainsFunc(r.tokens[from:i], func(t token) bool { return t.word == "then" })
	return from, !sequel && r.gap(i) == space && !connectors.has(r.word(i-1)) && (r.startsClause(end) || r.isCourteous(end))
}

// onlyParts reports whether nothing but layout and the given punctuation stands before word i.
func (r *reader) onlyParts(i int, punctuation string) bool {
	return i < r.last() && strings.Trim(r.tokens[i].before, " \n-–—*_•"+punctuation) == ""
}

// reachOfMark is the end of what a mark before i leads into: its sentence, or the lines below it if it is a heading.
func (r *reader) reachOfMark(i int) int {
	end := i + 1
	for end < min(r.last(), i+planReach) && (r.gap(end) < newline || r.opensLine(i)) {
		end++
	}
	return end
}

// ordersTurn looks for a cue of a turn order, whatever the sender is being asked.
func (r *reader) ordersTurn(from, to int) bool {
	onTurn := *r
	onTurn.asked = game.ForTurn
	for i := from; i < to; i++ {
		if verb, _ := onTurn.cueAt(i); verb == idle || slices.Contains(turnVerbs, verb) {
			return true
		}
	}
	return false
}

func (r *reader) speaksOfTurn(from, to int) bool {
	for i := from; i < to; i++ {
		if m := r.nameOrTypoAt(i); m.length > 0 && m.class() != suspect {
			return true
		}
	}
	return r.ordersTurn(from, to)
}

// planStart is the index of the order that starts a plan, or the number of orders if none does.
func planStart(orders order.List) int {
	if at := slices.IndexFunc(orders, func(o order.Order) bool { return o.Planned }); at >= 0 {
		return at
	}
	return len(orders)
}

// plannedFrom makes a plan of the turn orders from an index on.
func plannedFrom(at int, orders order.List) order.List {
	orders = unplanned(orders)
	if first := find(orders[at:], turnVerbs...); first >= 0 {
		orders[at+first].Planned = true
	}
	return orders
}

func unplanned(orders order.List) order.List {
	orders = slices.Clone(orders)
	for i := range orders {
		orders[i].Planned = false
	}
	return orders
}

// keepingPlan gives another way to put some orders the plan that they have.
func keepingPlan(orders, other order.List) order.List {
	if at := planStart(orders); at < len(orders) && len(other) > 0 {
		return plannedFrom(min(at, len(other)-1), other)
	}
	return other
}

// laterFrom is where the orders of a turn that the View does not show begin. Only the caller can judge those.
func (h hearing) laterFrom(orders order.List) int {
	at := planStart(orders)
	if h.isAhead() || h.asked() == game.ForTurn && find(orders[:at], turnVerbs...) < 0 {
		return len(orders)
	}
	return at
}

// guessWithPlan guesses at a text with a plan in it. Whatever answers the open question first is guessed at apart.
func (h hearing) guessWithPlan(r *reader, read order.List) guesses {
	var now []candidate
	if !h.isAhead() && (h.asked() != game.ForTurn || r.ordersTurn(0, r.plan.from)) {
		at := planStart(read)
		if at == len(read) {
			at, read = 0, nil
		}
		first := h.guessFrom(h.reader(r.text[:r.plan.offset]), read[:at])
		now = slices.DeleteFunc(first.candidates, func(c candidate) bool {
			return at == 0 && !slices.ContainsFunc(c.orders, func(o order.Order) bool { return isPlay(o.Verb) })
		})
		if len(now) == 0 && first.doubt.Cause != Withdrawn {
			before := h.strictly(r.text[:r.plan.offset])
			if len(before.Problems) > 0 { // the plan alone would be half a mail
				return guesses{}
			}
			now = []candidate{{orders: before.Orders}}
		}
		h.View, h.Asks = nil, game.ForTurn
		r, read = h.reader(r.text[r.plan.offset:]), read[at:]
	}
	plan := h.guessFrom(r, unplanned(read))
	for i, c := range plan.candidates {
		plan.candidates[i].orders = plannedFrom(0, c.orders)
	}
	if len(plan.candidates) > 0 {
		plan.candidates = combine(now, plan.candidates)
	}
	return plan
}
