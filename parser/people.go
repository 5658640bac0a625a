package parser

import (
	"slices"
	"strings"
	"unicode/utf8"

	"casefile/internal/order"
)

var (
	nameJoiners = wordSet("name joiners")
	nameTails   = phrases("name tails")
	callTimes   = wordSet("times to call")
)

// longestOwnName is in words.
const longestOwnName = 5

// readCallMe reads "call me Tom", and leaves "call me later" as chat.
func (r *reader) readCallMe(h head) clause {
	text, to := r.ownNameAt(h.to)
	switch {
	case r.isAlone(h):
		return incomplete(h.verb, "name")
	case text == "":
		return r.chatFrom(h.from)
	}
	c := ordered(order.Order{Verb: h.verb, Text: text})
	c.to = to + nameTails.length(r, to)
	return c
}

// ownNameAt is the name that somebody gives themselves at i. It is empty if the words are no name.
func (r *reader) ownNameAt(from int) (name string, to int) {
	signs := r.gap(from) > space && !strings.HasPrefix(r.tokens[from].before, ":") // "Call me - Mum"
	if from >= r.last() || r.gap(from) >= newline || signs || r.word(from) == "and" || startsWithDigit(r.word(from)) {
		return "", from
	}
	for to = from; to == from || to < r.last() && r.continuesOwnName(to); to++ {
		word, lower := r.word(to), startsLower(r.typed(to, to+1))
		everyday := notNames.has(word) && !r.isInitial(to) || lower && (isTimeWord(word) || r.tone(to, to+1).any(governs|hedge))
		if to-from == longestOwnName || word == sealed || strings.Contains(word, "@") || callTimes.has(word) ||
			everyday && (to == from || lower && !nameJoiners.has(word)) {
			return "", from
		}
	}
	return oneLine(r.typed(from, to)), to
}

func (r *reader) continuesOwnName(i int) bool {
	if r.isInitial(i-1) && !r.opensLine(i) {
		return true
	}
	_, ordersMore := r.verbAt(i + 1 + subjects.length(r, i+1))
	return r.gap(i) == space && !r.endsArgument(i) && nameTails.length(r, i) == 0 && !r.isKisses(i) &&
		(!connectors.has(r.word(i)) || !ordersMore && r.word(i+1) != sealed)
}

func (r *reader) isInitial(i int) bool {
	return utf8.RuneCountInString(r.word(i)) == 1 && strings.HasPrefix(r.tokens[i+1].before, ".") && !startsLower(r.typed(i, i+1))
}

// looksLikeName is an allow-list: it takes capitals to tell "call me Grace" from "call me crazy".
func looksLikeName(text string) bool {
	const initials = 3 // letters
	words := strings.Fields(text)
	if len(words) == 0 || notNames.has(fold(text)) || len(text) > initials && text == strings.ToUpper(text) && text != strings.ToLower(text) {
		return false
	}
	return !startsLower(words[len(words)-1]) &&
		!slices.ContainsFunc(words, func(word string) bool { return startsLower(word) && !nameJoiners.has(word) })
}

// isKnownName reports whether text is all or the start of one of the situation's names.
func (h hearing) isKnownName(text string) bool {
	r := h.asTalk(text)
	return slices.ContainsFunc(h.Names, func(name string) bool { return r.sharedLength(0, foldedWords(name)) == r.last() })
}

// wholeNameLength covers a name at i, with or without its "the".
func (r *reader) wholeNameLength(i int, name string) int {
	words, article := foldedWords(name), bonus(r.word(i) == "the", 1)
	if len(words) > 1 && words[0] == "the" {
		words = words[1:]
	}
	if len(words) == 0 || r.sharedLength(i+article, words) < len(words) {
		return 0
	}
	return article + len(words)
}

// teamAnswerAt reads the keeper's "yes TEAM" or "no TEAM". With none, as in "yes please", it returns nil and i.
func (r *reader) teamAnswerAt(i int) (*clause, int) {
	verb := order.Verb(r.word(i))
	if verb != order.Yes && verb != order.No || !r.serves(order.Keeper) || !r.opensStatement(i) || r.opensLine(i+1) {
		return nil, i
	}
	from := i + 1 + bonus(r.word(i+1) == "for" || r.word(i+1) == "from", 1)
	if r.gap(from) > space && !strings.HasPrefix(r.tokens[from].before, ":") {
		return nil, i
	}
	to := r.endOfTeams(from)
	if r.guessing && (to > from || isNumber(r.word(from))) {
		return nil, i
	}
	// A name that we do not know must look like one, so that the league can say that it has no such team.
	filler := r.mannersLength(from)+subjects.length(r, from)+assurances[verb].length(r, from) > 0
	if to == from && r.typed(i, from) == string(verb) && !startsLower(r.typed(from, from+1)) && !filler {
		for to++; to < from+longestTeamName && r.gap(to) == space && !r.endsArgument(to); {
			to++
		}
	}
	if to == from || r.gap(to) == space && !r.endsArgument(to) || strings.ContainsAny(r.tokens[to].trailing(), "?？") {
		return nil, i
	}
	c := ordered(order.Order{Verb: verb, Text: oneLine(r.typed(from, to))})
	if r.gap(to) < newline && !r.opensStatement(to) && !r.isCourteous(to) && r.word(to) != "thanks" && !r.startsLikeAnswer(to) {
		c = c.doubted()
	}
	return &c, to
}

// endOfTeams finds the end of "Foxes, team 3 and ann@example.org". With no team at from, it returns from.
func (r *reader) endOfTeams(from int) int {
	to := r.endOfTeam(from)
	for to > from && to < r.last() && r.gap(to) < newline {
		next := to + bonus(r.word(to) == "and", 1)
		end := r.endOfTeam(next)
		if end == next || next == to && !strings.ContainsAny(r.tokens[to].before, ",&") || r.gap(end) == space && !r.endsArgument(end) && r.word(end) != "and" {
			break
		}
		to = end
	}
	return to
}

// endOfTeam covers a known name, "team 3" or an address.
func (r *reader) endOfTeam(i int) int {
	if i >= r.last() {
		return i
	}
	to := i + bonus(r.word(i) == "team" && isNumber(r.word(i+1)), 2)
	if address.MatchString(r.chunk(i)) {
		for to = i + 1; to < r.last() && !strings.ContainsAny(r.tokens[to].before, " \n"); {
			to++
		}
	}
	for _, name := range r.known {
		to = max(to, i+r.wholeNameLength(i, name))
	}
	return to
}

func (r *reader) startsLikeAnswer(i int) bool {
	return (r.word(i) == "yes" || r.word(i) == "no") && r.gap(i+1) == space
}

// opensStatement reports whether i starts a sentence, or follows a semicolon.
func (r *reader) opensStatement(i int) bool {
	return r.gap(i) >= newline || strings.Contains(r.tokens[i].before, ";")
}
