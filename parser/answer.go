package parser

import (
	"strings"

	"casefile/game"
)

var (
	// plainAnswers say yes or no wherever they stand.
	plainAnswers = map[game.Verb]phrasebook{game.Yes: phrases("plain yes"), game.No: phrases("plain no")}
	// faintAnswers do so only in reply to a proposal, like the assurances.
	faintAnswers = map[game.Verb]phrasebook{game.Yes: phrases("faint yes"), game.No: phrases("faint no")}
)

// bareAnswer reads a mail that says yes or no, and nothing else but good manners. Every role can be asked for one.
func (h hearing) bareAnswer(r *reader, left leftovers) (game.Order, bool) {
	said, hinted := map[game.Verb]bool{}, map[game.Verb]bool{}
	for i := 0; i < r.last(); {
		n := max(r.mannersLength(i), left.strangers[i]-i)
		if i > 0 && (r.hailBefore(i) < i || r.opensLine(i) && r.isLastLine(i)) {
			n = max(n, h.knownNameLength(r, i))
		}
		verb, length, isPlain := r.answerAt(i)
		switch head, _ := r.verbAt(i); {
		case head.verb == idiom && !h.Proposed, max(n, length) == 0:
			return game.Order{}, false
		case length >= n && isPlain:
			said[verb] = true
		case length >= n:
			hinted[verb] = true
		}
		i += max(n, length)
	}
	if r.last() == 0 && strings.Contains(r.text, "👍") {
		hinted[game.Yes] = true
	}
	// "Yes, wait" is no yes, but "OK, no" is a no. An accusation takes more than an "OK".
	mayHint := len(said) == 0 && h.Proposed && h.asked() != game.ForConfirmation
	switch {
	case strings.ContainsAny(r.text, "?？"):
	case said[game.No] && !said[game.Yes], mayHint && hinted[game.No]:
		return game.Order{Verb: game.No}, true
	case (said[game.Yes] || mayHint && hinted[game.Yes]) && !said[game.No] && !hinted[game.No]:
		return game.Order{Verb: game.Yes}, true
	}
	return game.Order{}, false
}

// answerAt finds the longest way to say yes or no at i.
func (r *reader) answerAt(i int) (verb game.Verb, length int, isPlain bool) {
	for _, answer := range []game.Verb{game.Yes, game.No} {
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
		if !h.awaitsAnswer() && !h.isFamiliar(name) {
			rest.note(harmless, SetAside, name)
		}
	}
	return rest
}
