package parser

import (
	"strings"

	"casefile/internal/order"
)

var (
	// plainAnswers say yes or no wherever they stand.
	plainAnswers = map[order.Verb]phrasebook{order.Yes: phrases("plain yes"), order.No: phrases("plain no")}
	// faintAnswers do so only in reply to a proposal, like the assurances.
	faintAnswers = map[order.Verb]phrasebook{order.Yes: phrases("faint yes"), order.No: phrases("faint no")}
)

// bareAnswer reads a mail that says yes or no, and nothing else but good manners. Every role can be asked for one.
func (h hearing) bareAnswer(r *reader, left leftovers) (order.Order, bool) {
	said, hinted := map[order.Verb]bool{}, map[order.Verb]bool{}
	for i := 0; i < r.last(); {
		n := max(r.mannersLength(i), left.strangers[i]-i)
		if i > 0 && (r.hailBefore(i) < i || r.opensLine(i) && r.isLastLine(i)) {
			n = max(n, h.knownNameLength(r, i))
		}
		verb, length, isPlain := r.answerAt(i)
		switch head, _ := r.verbAt(i); {
		case head.verb == idiom && !h.Proposed, max(n, length) == 0:
			return order.Order{}, false
		case length >= n && isPlain:
			said[verb] = true
		case length >= n:
			hinted[verb] = true
		}
		i += max(n, length)
	}
	if r.last() == 0 && strings.Contains(r.text, "👍") {
		hinted[order.Yes] = true
	}
	// "Yes, wait" is no yes, but "OK, no" is a no. What cannot be taken back takes more than an "OK".
	mayHint := len(said) == 0 && h.Proposed && !h.Final
	switch {
	case strings.ContainsAny(r.text, "?？"):
	case said[order.No] && !said[order.Yes], mayHint && hinted[order.No]:
		return order.Order{Verb: order.No}, true
	case (said[order.Yes] || mayHint && hinted[order.Yes]) && !said[order.No] && !hinted[order.No]:
		return order.Order{Verb: order.Yes}, true
	}
	return order.Order{}, false
}

// answerAt finds the longest way to say yes or no at i.
func (r *reader) answerAt(i int) (verb order.Verb, length int, isPlain bool) {
	for _, answer := range []order.Verb{order.Yes, order.No} {
		if n := plainAnswers[answer].length(r, i); n > 0 && n >= length {
			verb, length, isPlain = answer, n, true
		}
		if n := max(faintAnswers[answer].length(r, i), assurances[answer].length(r, i)); n > length {
			verb, length, isPlain = answer, n, false
		}
	}
	return verb, length, isPlain
}

// besideAnswer is what is left over once a text is known to be a bare answer: at most a stranger's name.
func (h hearing) besideAnswer(left leftovers) leftovers {
	rest := leftovers{hunches: left.hunches}
	for _, name := range left.hunches {
		if !h.Proposed && !h.isFamiliar(name) {
			rest.note(harmless, SetAside, name)
		}
	}
	return rest
}
