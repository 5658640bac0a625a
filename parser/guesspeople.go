package parser

import (
	"cmp"
	"slices"
	"strings"

	"casefile/internal/order"
)

// This file fills in the guesses at orders about people, new games and leagues.

func takesAddress(verb order.Verb) bool {
	return slices.Contains([]order.Verb{order.NewAddress, order.Watcher, order.Subscribe, order.Remove, order.InvitePeople, order.Add}, verb)
}

// sentenceAround is the tokens of the sentence that holds i.
func (r *reader) sentenceAround(i int) (from, to int) {
	for from = i; r.gap(from) < newline; {
		from--
	}
	for to = i + 1; r.gap(to) < newline; {
		to++
	}
	return from, to
}

// addressesNear are those in a cue's sentence, less any after a "not" or an "instead of".
func (r *reader) addressesNear(c cue) []string {
	from, to := r.sentenceAround(c.from)
	for i := c.to; i < to; i++ {
		if denials.length(r, i) > 0 && !nearAddress.MatchString(r.chunk(i)) {
			to = i
		}
	}
	return slices.Compact(address.FindAllString(r.typed(from, to), -1))
}

// guessAddresses fills in an order that takes addresses. Of "from A to B", an address is the last.
func (g guesser) guessAddresses(c cue) string {
	found := g.r.addressesNear(c)
	switch {
	case len(found) == 0:
	case c.verb == order.InvitePeople:
		return strings.Join(found, ", ")
	case c.verb == order.Subscribe || c.verb == order.Remove:
		people := g.r.peopleNear(c)
		if len(people) == 1 { // as the reader has it
			return people[0].address
		}
		return joinAddresses(people)
	case len(found) == 1 || c.verb == order.NewAddress:
		return found[len(found)-1]
	}
	return ""
}

// valueNear finds the value that stands nearest before the end of a cue, or else after it, in its sentence.
func (r *reader) valueNear(c cue, value func(word string) string) string {
	const reach = 3 // words
	from, to := r.sentenceAround(c.from)
	for i := c.to - 1; i >= max(from, c.from-reach); i-- {
		if text := value(r.word(i)); text != "" {
			return text
		}
	}
	for i := c.to; i < min(to, c.to+reach); i++ {
		if text := value(r.word(i)); text != "" {
			return text
		}
	}
	return ""
}

var gameNights = phrases("game nights")

// gameNight finds the start in "invite by Thursday, and we play on Friday at 19:00" (L10).
func (r *reader) gameNight() string {
	for i := range r.last() {
		if n := gameNights.length(r, i); n > 0 && r.dateAt(i+n) != "" {
			return r.dateAt(i + n)
		}
	}
	return ""
}

var deadlineMarks = phrases("deadline marks")

// deadlineAndStart reads "Saturday 7pm, replies by Thursday": the day that is marked as the deadline, and any other as the start.
func (r *reader) deadlineAndStart() string {
	var deadline, start string
	for i := 0; i < r.last(); i++ {
		n := deadlineMarks.length(r, i)
		date := r.dateAt(i + n)
		switch {
		case date == "":
			continue
		case n > 0:
			deadline = cmp.Or(deadline, date)
		case strings.Contains(date, ":"), strings.HasSuffix(strings.ToLower(date), "m"): // a start needs a time of day
			start = cmp.Or(start, date)
		}
		for i += n; isTimeWord(r.word(i+1)) && r.gap(i+1) == space && deadlineMarks.length(r, i+1) == 0; {
			i++
		}
	}
	if deadline == "" || start == "" {
		return deadline
	}
	return deadline + " at " + start
}

func (r *reader) withGameNight(o order.Order) order.Order {
	if o.Verb != order.Invite {
		return o
	}
	if night := r.gameNight(); night != "" && !strings.Contains(o.Text, night) {
		o.Text += " at " + night
	}
	return o
}
