package parser

import (
	"strings"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser/internal/vocabulary"
)

var (
	niceties   = phrases("niceties")
	closings   = phrases("closings")
	addressees = phrases("addressees")
	signOffs   = foldedPhrases(vocabulary.List("sign offs"))
)

// checkGreetings looks at whoever is greeted in a lead-in, whose other words are all known.
func (a *accountant) checkGreetings(from, to int) {
	r := a.r
	for i := from; i < to; i++ {
		n := greetings.length(r, i)
		if end := min(to, i+r.greetingLength(i)); n > 0 && i+n < end {
			if a.skipName(i, i+n) < end && !r.isCourteous(i+n) {
				a.left.note(telling, LeftOver, r.typed(i+n, end))
			}
			i = end - 1
		}
	}
}

// skipManners returns the first token from i on that is no greeting, thanks, sign-off or signature. It may pass to.
func (a *accountant) skipManners(i, to int) int {
	r := a.r
	for i < to {
		hail := max(greetings.length(r, i), signOffs.length(r, i))
		n := max(hail, r.mannersLength(i), closings.length(r, i), a.excuseLength(i))
		switch {
		case n > 0 && n == hail:
			i = a.skipName(i, i+n)
		case n > 0:
			i += n
		default:
			end := a.skipName(r.hailBefore(i), i)
			if end == i {
				return i
			}
			i = end
		}
	}
	return i
}

// excuseLength covers the "I have none" that goes with a pass.
func (a *accountant) excuseLength(i int) (longest int) {
	for _, w := range askedWordings[game.ForRefutation][a.r.word(i)] {
		if a.passes && w.verb == order.Pass {
			longest = max(longest, w.phrases.length(a.r, i))
		}
	}
	return longest
}

func (r *reader) mannersLength(i int) int {
	n := max(courtesies.length(r, i), niceties.length(r, i), greetings.length(r, i), signOffs.length(r, i))
	if n == 0 && (connectors.has(r.word(i)) || assents.has(r.word(i)) && r.word(i)[0] == 'y') {
		return 1
	}
	return n
}

// hailBefore finds the greeting or sign-off that ends just before i. With none it returns i.
func (r *reader) hailBefore(i int) int {
	const longestHail = 4
	for from := max(0, i-longestHail); from < i; from++ {
		if from+max(greetings.length(r, from), signOffs.length(r, from)) == i {
			return from
		}
	}
	return i
}

// skipName covers a person's name at i, after the greeting or sign-off that starts at hail, or alone on the last line.
// A name that we know is accounted for, and so is a signature. Any other is a hunch, since it could be any word.
func (a *accountant) skipName(hail, i int) int {
	r := a.r
	signs := r.opensLine(i) && r.isLastLine(i) && i > 0
	if hail == i && !signs || hail < i && r.gap(i) == stop && !signs {
		return i
	}
	if end := i + a.knownNameLength(r, i); end > i && r.endsName(end) {
		return end
	}
	end := i
	for end < i+3 && end < r.last() && (end == i || r.gap(end) == space) && r.isNamelike(end) {
		end++
	}
	if end == i || !r.endsName(end) {
		return i
	}
	signedOff := hail < i && signOffs.length(r, hail) > 0 && r.gap(hail) >= newline && hail > 0
	dashed := signs && strings.ContainsAny(r.tokens[i].before[len(r.tokens[i].trailing()):], "-–—~")
	if a.left.strangers[i] = end; (signedOff || dashed) && r.isKisses(end) {
		return end
	}
	name := r.typed(hail, end)
	if a.left.remember(name); !a.isFamiliar(name) {
		a.left.note(harmless, SetAside, name)
	}
	return end
}

func (r *reader) isLastLine(i int) bool {
	const longestLine = 6 // words
	return r.last()-i <= longestLine && r.nextLine(i) == r.last()
}

func (r *reader) endsName(i int) bool { return r.gap(i) > space || r.isKisses(i) }

// isKisses reports whether nothing but "xx" is left from i on.
func (r *reader) isKisses(i int) bool {
	return i == r.last() || i+1 == r.last() && strings.Trim(r.word(i), "xo") == ""
}

func (r *reader) isNamelike(i int) bool {
	_, verb := r.verbAt(i)
	return !verb && r.word(i) != sealed && !startsLower(r.typed(i, i+1)) && !startsWithDigit(r.word(i)) && !r.isKisses(i) &&
		r.mannersLength(i) == 0 && !notNames.has(r.word(i)) && r.weightOf(i, i+1) == harmless
}

// knownNameLength covers a suspect, a word like "everyone", or all or the start of one of the situation's names.
func (h hearing) knownNameLength(r *reader, i int) int {
	longest := addressees.length(r, i)
	if m := r.nameAt(i); m.length > 0 && m.class() == suspect {
		longest = max(longest, m.length)
	}
	for _, name := range h.Names {
		longest = max(longest, r.sharedLength(i, foldedWords(name)))
	}
	if longest == 1 && r.isMisgiving(i) {
		return 0
	}
	return longest
}

// sharedLength is how many of the words, from their first, stand at i.
func (r *reader) sharedLength(i int, words []string) int {
	n := 0
	for n < len(words) && r.word(i+n) == words[n] {
		n++
	}
	return n
}
