package parser

import (
	"slices"
	"strconv"
	"strings"

	"casefile/game"
	"casefile/internal/order"
)

var (
	newGames    = phrases("wording: new game, loose")
	namings     = phrases("namings")
	botCounts   = []string{"no", "one", "two", "three", "four", "five", "six"}
	botSynonyms = map[string]string{"none": "no", "zero": "no", "without": "no", "a": "one"}
)

// StartsGame reports whether a mail has "new game" as its subject or its first line (T2). The subject of
// a reply or a forward does not count. A Starter's parser then finds game.NewGame among the mail's orders.
func (w Words) StartsGame() bool {
	_, inSubject := newGameTitle(w.subject)
	_, inText := newGameTitle(w.Text)
	return inSubject || inText
}

// newGameTitle reports whether text opens with "new game", good manners apart. The title is what follows a colon or a dash.
func newGameTitle(text string) (title string, found bool) {
	const enough = 1000 // bytes
	r := New(game.Theme{}, order.Starter).asTalk(printable(text[:min(len(text), enough)]))
	i := 0
	for newGames.length(r, i) == 0 {
		n := max(r.greetingLength(i), r.mannersLength(i), subjects.length(r, i))
		if n == 0 {
			return "", false
		}
		i += n
	}
	end := i + newGames.length(r, i)
	if r.opensTitle(end) {
		start := r.tokens[end].from
		title = r.text[start:lineEnd(r.text, start)]
	}
	return title, r.gap(end) > space || r.mannersLength(end) > 0
}

func (r *reader) opensTitle(i int) bool {
	return !r.opensLine(i) && r.gap(i) == pause && strings.ContainsAny(r.tokens[i].before, ":-–—")
}

// withSubjectOrder makes a first line of a subject that says "new game". A name in the text beats one in the subject.
func (h hearing) withSubjectOrder() Words {
	words := h.words
	if !h.allows(order.NewGame) {
		return words
	}
	title, found := newGameTitle(words.subject)
	if !found {
		return words
	}
	line := string(order.NewGame)
	if title != "" && find(h.reader(words.Text).ordersBesidePlay(), order.NameGame) < 0 {
		line += ": " + title
	}
	words.Text = strings.TrimSpace(line + "\n\n" + words.Text)
	return words
}

// gameNameAt reads "name TEXT", or the title in "new game: TEXT". With neither it returns nil and i.
func (r *reader) gameNameAt(i int) (*clause, int) {
	if !r.allows(order.NameGame) {
		return nil, i
	}
	from := i + namings.length(r, i)
	if from > i+1 && !startsLower(r.typed(i+1, i+2)) && r.word(i) == "name" { // "name The Game of Kings"
		from = i + 1
	}
	titled := from == i && r.word(i-2) == "new" && r.word(i-1) == "game" && r.opensTitle(i) && !r.setsUp(i) && r.mannersLength(i) == 0
	if !titled && (from == i || r.gap(i) == space && !r.isCourteous(i-1) || r.opensLine(from)) {
		return nil, i
	}
	to := from + 1
	for !r.opensLine(to) && !strings.Contains(r.tokens[to].before, ";") && (!r.startsClause(to) || !r.setsUp(to)) {
		to++
	}
	text := r.typed(from, to)
	if r.opensLine(to) {
		text += strings.TrimRight(r.tokens[to].trailing(), " .,;")
	}
	c := ordered(order.Order{Verb: order.NameGame, Text: oneLine(r.unquoted(from, text))})
	// "Name the day!" is chat, though a phone gives the short form a capital too.
	if !titled && !r.introduces(from) && r.typed(i, from) != string(order.NameGame) && startsLower(text) {
		if notNames.has(r.word(from)) || plainWords.has(r.word(from)) {
			return nil, i
		}
		c = c.doubted()
	}
	return &c, to
}

// setsUp reports whether another of a new game's settings starts at i.
func (r *reader) setsUp(i int) bool {
	i += bonus(connectors.has(r.word(i)), 1)
	h, found := r.verbAt(i)
	return found && order.RowOf(h.verb).Is(order.Amends) && r.readOrder(h).kind == anOrder
}

// botCount is a word as a number of bots, in digits, or "".
func botCount(word string) string {
	if synonym, found := botSynonyms[word]; found {
		word = synonym
	}
	if n := slices.Index(botCounts, word); n >= 0 {
		return strconv.Itoa(n)
	}
	if isNumber(word) {
		return word
	}
	return ""
}

func variantNamed(word string) string {
	if slices.Contains(game.Variants(), game.Variant(word)) {
		return word
	}
	return ""
}

// readValue reads "bots 2" or "variant mansion". The value may be in the verb: "two bots".
func (r *reader) readValue(h head, value func(word string) string, missing string) clause {
	at := h.to + bonus(links.has(r.word(h.to)) && r.gap(h.to) == space, 1)
	for i := h.from; i <= at && (i < h.to || r.gap(i) < newline); i++ {
		if text := value(r.word(i)); text != "" && !strings.HasSuffix(r.tokens[i].before, " -") {
			c := ordered(order.Order{Verb: h.verb, Text: text})
			c.to = max(h.to, i+1)
			return c
		}
	}
	c := incomplete(h.verb, missing)
	switch c.to = h.to; {
	case r.gap(h.to) >= newline:
	case r.gap(at+1) < newline:
		return r.chatFrom(h.from)
	case h.verb == order.PickVariant: // the lobby says which there are
		c = ordered(order.Order{Verb: h.verb, Text: r.word(at)})
		fallthrough
	default:
		c.to = at + 1
	}
	return c
}
