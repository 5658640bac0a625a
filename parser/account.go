package parser

import (
	"net/mail"
	"regexp"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/when"
	"casefile/parser/internal/vocabulary"
)

// weight is how much some left-over words matter.
type weight int

const (
	nothing  weight = iota
	harmless        // in other sentences, with no name and no cue of doubt
	telling
)

// leftovers is what the allow-list does not account for (R1).
type leftovers struct {
	most    weight
	doubt   Doubt    // about the first of the weightiest
	hunches []string // to be remembered
	// strangers are the tokens that were taken for somebody's name, and where each ends.
	strangers map[int]int
}

func (l *leftovers) note(w weight, cause Cause, text string) {
	if w > l.most {
		l.most, l.doubt = w, Doubt{Cause: cause, Words: excerpt(text)}
	}
}

func (l *leftovers) remember(text string) {
	if text = oneLine(text); len(text) <= longestAside && len(l.hunches) < mostAsides && !slices.Contains(l.hunches, text) {
		l.hunches = append(l.hunches, text)
	}
}

var (
	niceties   = phrases("niceties")
	closings   = phrases("closings")
	misgivers  = phrases("cues of doubt")
	timeWords  = wordSet("time words")
	signOffs   = foldedPhrases(vocabulary.List("sign offs"))
	addressees = phrases("addressees")
)

// account goes through the whole text, and finds the words that are no part of an order or of good manners.
func (h hearing) account(r *reader, sentences []sentence) leftovers {
	left := leftovers{strangers: map[int]int{}}
	travels := slices.ContainsFunc(sentences, func(s sentence) bool {
		return slices.ContainsFunc(s.clauses, func(c clause) bool { return c.is(travelVerbs...) })
	})
	next, ordered := 0, false // the first token that has not been looked at, and whether an order came before it
	for _, s := range sentences {
		for _, c := range s.clauses {
			switch {
			case c.kind == order || c.kind == courtesy || c.isIdle() && !travels && !ordered:
				h.accountForNames(r, &left, max(next, c.from), c.body)
				if c.kind == order && !h.knowsArgument(c.order) {
					left.note(telling, LeftOver, c.order.Text)
				}
				if c.kind == order && c.informal {
					left.note(r.weightOfWording(s), Reworded, "")
				}
				if c.is(game.No, game.Undo) && ordered { // it may take that order back
					left.note(telling, LeftOver, r.typed(c.from, c.to))
				}
				next, ordered = max(next, c.to), ordered || c.kind == order && !c.is(game.No)
			case next < c.to:
				// A phrase may span clauses, so the scan starts from the sentence's last order.
				if next = h.skipManners(r, &left, max(next, c.from), c.to); next < c.to {
					w := r.weightOf(s.from, s.to)
					if s.has(order) {
						w = telling
					}
					left.note(w, LeftOver, r.typed(c.from, r.endOfChat(s, c)))
					next = c.to
				}
			}
		}
		if r.hesitates(s) && s.from > 0 {
			left.note(telling, LeftOver, r.typed(s.from, s.to))
		}
	}
	return left
}

// weightOfWording judges a sentence with an informal order in it, which a laugh or a "next" can turn into chat.
func (r *reader) weightOfWording(s sentence) weight {
	if jests.within(r, s.from, s.to) || r.word(s.to-1) == "next" {
		return telling
	}
	return harmless
}

func (c clause) isIdle() bool { return c.kind == hint && c.problem.Verb == game.End }

// endOfChat is where the run of clauses from c on meets an order or the end of its sentence.
func (r *reader) endOfChat(s sentence, c clause) int {
	for _, next := range s.clauses {
		if next.from > c.from && next.kind == order {
			return next.from
		}
	}
	return s.to
}

// hesitates spots a sentence that is all courtesies, and yet sounds like second thoughts: "Oops", "Hmm, actually".
func (r *reader) hesitates(s sentence) bool {
	return !s.has(order) && slices.ContainsFunc(r.tokens[s.from:s.to], func(t token) bool { return hesitations.has(t.word) })
}

var hesitations = wordSet("hesitations")

// accountForNames looks at whoever is greeted in a lead-in, whose other words are all known.
func (h hearing) accountForNames(r *reader, left *leftovers, from, to int) {
	for i := from; i < to; i++ {
		n := greetings.length(r, i)
		if end := min(to, i+r.greetingLength(i)); n > 0 && i+n < end {
			if h.skipName(r, left, i, i+n) < end && !r.isCourteous(i+n) {
				left.note(telling, LeftOver, r.typed(i+n, end))
			}
			i = end - 1
		}
	}
}

// skipManners returns the first token from i on that is no greeting, thanks, sign-off or signature. It may pass to.
func (h hearing) skipManners(r *reader, left *leftovers, i, to int) int {
	for i < to {
		hail := max(greetings.length(r, i), signOffs.length(r, i))
		n := max(hail, r.mannersLength(i), closings.length(r, i))
		switch {
		case n > 0 && n == hail:
			i = h.skipName(r, left, i, i+n)
		case n > 0:
			i += n
		default:
			end := h.skipName(r, left, r.hailBefore(i), i)
			if end == i {
				return i
			}
			i = end
		}
	}
	return i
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
func (h hearing) skipName(r *reader, left *leftovers, hail, i int) int {
	signs := r.opensLine(i) && r.isLastLine(i) && i > 0
	if hail == i && !signs || hail < i && r.gap(i) == stop && !signs {
		return i
	}
	if end := i + h.knownNameLength(r, i); end > i && r.endsName(end) {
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
	if left.strangers[i] = end; (signedOff || dashed) && r.isKisses(end) {
		return end
	}
	name := r.typed(hail, end)
	if left.remember(name); !h.isFamiliar(name) {
		left.note(harmless, SetAside, name)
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

// weightOf judges left-over words that stand apart from the orders. Its lists can only make a mail less sure.
func (r *reader) weightOf(from, to int) weight {
	const doubts = condition | hedge | negation | otherTime | reporting | retraction
	if r.tone(from, to).any(doubts|ofGame) || misgivers.within(r, from, to) || strings.ContainsAny(r.tokens[to].trailing(), "?？:") {
		return telling
	}
	for i := from; i < to; i++ {
		if r.word(i) == sealed || r.ownerAt(i).length > 0 || r.isMisgiving(i) {
			return telling
		}
	}
	return harmless
}

// knowsArgument reports whether every word of an order's free text is accounted for. Only the caller knows the teams.
func (h hearing) knowsArgument(o game.Order) bool {
	if o.Verb == game.Ask || o.Verb == game.Keep || o.Verb == game.Drop {
		return h.Legal == nil || h.Legal([]game.Order{o})
	}
	return hasKnownArgument(o)
}

func hasKnownArgument(o game.Order) bool {
	switch o.Verb {
	case game.Timezone:
		_, err := when.Zone(o.Text)
		return err == nil
	case game.Away, game.Extend, game.Invite:
		return !slices.ContainsFunc(foldedWords(o.Text), func(word string) bool { return !isTimeWord(word) })
	case game.Replace, game.Allow:
		_, err := mail.ParseAddressList(o.Text)
		return err == nil || o.Text == "bot" ||
			!slices.ContainsFunc(strings.Fields(o.Text), func(word string) bool { return !strings.Contains(word, "@") && word != "and" })
	}
	return true
}

// figures matches "3", "36h", "1h30m", "3rd", "6pm" and the "03t1800" of a date and time.
var figures = regexp.MustCompile(`^(\d+(st|nd|rd|th|[ap]m|t|z|ms|s|secs?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|wks?|weeks?)?)+$`)

func isTimeWord(word string) bool {
	return figures.MatchString(word) || timeWords.has(word) || timeUnits.has(word) || amounts.has(word) || calendarWords.has(word)
}
