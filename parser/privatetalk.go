package parser

import (
	"regexp"
	"strings"

	"casefile/internal/order"
)

// This file finds where talk between a player and the host opens (T5). talk.go reads the rest.

var (
	hostTellings = phrases("tellings to the host")
	hostOpeners  = wordSet("host openers")
	// personalLeadIn parts whoever is spoken to from the message.
	personalLeadIn = regexp.MustCompile(`^(,| [-–—] )`)
)

// hostOpening finds "host", "Host," or "tell the host" at i, and the token after it. Otherwise it returns i.
func (r *reader) hostOpening(i int) int {
	if !r.allows(order.ToHost) {
		return i
	}
	if n := hostTellings.length(r, i); n > 0 && (r.introduces(i+n) || hostOpeners.has(r.word(i+n)) && r.gap(i+n) == space) {
		return i + n
	}
	if r.word(i) != string(order.ToHost) || !r.opensStatement(i) && !r.introduces(i+1) {
		return i
	}
	short := r.typed(i, i+1) == string(order.ToHost) && !strings.HasPrefix(r.tokens[i+1].before, ",")
	if !short && i > 0 && looksLikeName(r.typed(i+1, r.nextLine(i))) { // "Host, The Breakfast Show" is a signature
		return i
	}
	if short && (!r.opensLine(i+1) || strings.TrimSpace(r.tokens[i+1].trailing()) != "" || i == 0) || r.introduces(i+1) && !r.opensLine(i+1) {
		return i + 1
	}
	// "Host, move me to the Hall" speaks to the program, and "Host of the year" to nobody.
	spoken := strings.HasPrefix(r.tokens[i+1].before, ",") || hostOpeners.has(r.word(i+1))
	if !spoken || r.opensLine(i+1) || r.ordersOnLine(i+1) {
		return i
	}
	return i + 1
}

// ordersOnLine reports whether any clause from i to the end of its line tries to be an order.
func (r *reader) ordersOnLine(i int) bool {
	for end := min(r.nextLine(i), i+longestArgument); i < end; {
		c := r.clauseAt(i)
		if c.isAttempt() && !c.weak || c.isAttempt() && r.opensLine(c.to) {
			return true
		}
		i = c.to
	}
	return false
}

// toldSeat reads whom the host's "tell" at i is for, and finds the token after them. With nobody it returns i.
func (r *reader) toldSeat(i int) (order.Order, int) {
	o, to := r.readSeat(head{verb: order.Tell, from: i, to: i + 1})
	if o.Seat == 0 && o.Card == "" {
		to = i
	}
	rivalled := false
	for name, seat := range r.seats {
		end := i + 1 + r.wholeNameLength(i+1, name)
		if words := foldedWords(name); end == i+1 && len(words) > 0 && !notNames.has(words[0]) && !plainWords.has(words[0]) {
			end += r.sharedLength(i+1, words) // a first name
		}
		switch {
		case end == i+1 || end < to || r.opensLine(i+1):
		case end > to:
			o, to, rivalled = order.Order{Verb: order.Tell, Seat: seat}, end, false
		case o.Seat != seat:
			rivalled = true
		}
	}
	if rivalled {
		return order.Order{Verb: order.Tell}, to
	}
	return o, to
}

// tellOpening finds the host's "tell SEAT" at i, and the token after it. Otherwise it returns i.
func (r *reader) tellOpening(i int) int {
	if r.word(i) != string(order.Tell) || !r.allows(order.Tell) {
		return i
	}
	if _, to := r.toldSeat(i); to > i {
		return to
	}
	if _, toAll := r.cueAt(i); toAll == 0 && r.opensLine(i) && !r.opensLine(i+1) && !notNames.has(r.word(i+1)) && !plainWords.has(r.word(i+1)) {
		return i + 2 // somebody whom we do not know
	}
	return i
}
