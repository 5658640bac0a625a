package parser

import (
	"slices"
	"strings"

	"casefile/internal/order"
)

// liftWait takes out a "wait" that keeps the turn open after a suggestion (P6).
// Any other stays among the tokens, where it is a sign of second thoughts.
func (r *reader) liftWait() {
	if r.traits.DisproofEndsTurn || !r.serves(order.Player) {
		return
	}
	at := slices.IndexFunc(r.tokens, func(t token) bool { return t.word == string(order.Wait) })
	if at < 1 || !r.closesCalmly(at) {
		return
	}
	from := at
	for from > 1 && r.gap(from) == space && connectors.has(r.word(from-1)) {
		from--
	}
	parting := strings.TrimSpace(r.tokens[from].trailing())
	listed := parting == ";" || (r.opensLine(from) || from < at) && (parting == "" || parting == ".") || from < at && parting == ","
	if !listed || !r.onlyParts(from, ";,.") {
		return
	}
	without := *r
	without.tokens = slices.Concat(r.tokens[:from], r.tokens[at+1:])
	tokens, sentences := without.tokens, without.sentences()
	for _, s := range sentences {
		for _, c := range s.clauses {
			if c.isAttempt() && c.from >= from {
				return
			}
		}
	}
	r.waits = slices.ContainsFunc(sentences, func(s sentence) bool { return s.to == from && s.clauses[len(s.clauses)-1].is(order.Suggest) })
	if r.waits {
		r.tokens = tokens
	}
}

// closesCalmly reports whether word i is neither shouted nor trailed off, and has at most a sign-off below it.
func (r *reader) closesCalmly(i int) bool {
	const longestSignOff = 6 // words, with the name
	next, typed := i+1, r.typed(i, i+1)
	shouted := typed == strings.ToUpper(typed) && r.text != strings.ToUpper(r.text)
	ending := strings.Trim(r.tokens[next].trailing(), " *_")
	signsOff := r.opensLine(next) && signOffs.length(r, next) > 0 && r.last()-next <= longestSignOff
	return !shouted && (ending == "" || ending == ".") && (next == r.last() || signsOff)
}

// withWait puts the text's "wait", if it has one, after the suggestion that some orders end with.
func (r *reader) withWait(orders order.List) order.List {
	if last := len(orders) - 1; r.waits && last >= 0 && orders[last].Verb == order.Suggest {
		return append(slices.Clip(orders), order.Order{Verb: order.Wait})
	}
	return orders
}
