package parser

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"casefile/parser/language"
)

// gap is what parts a token from the one before.
type gap int

const (
	space gap = iota
	comma
	stop
	newline
	paragraph
)

// token is a word, a number, an address or a symbol.
type token struct {
	from, to int
	// word is folded. keyword is the word of an order that it is a typo of, or "".
	word, keyword string
	// far says that the typo is too great, or too like an everyday word, to be more than a cue.
	far bool
	// before is the text between it and the token before.
	before   string
	gap      gap
	sentence int
	clause   int
	names    []value

	// piece is the one that covers it, or nil if it is left over.
	piece *match
	// scope is the class of the words, if any, that keep it from being part of an order.
	scope language.Class
}

// sentence is the tokens from one index up to another.
type sentence struct {
	from, to int
	// asks says that it is a question.
	asks bool
}

const quoteMarks = `"“”„«»‘`

var (
	// writtenBreak is a line break of a button's link, as some mail programs leave it.
	writtenBreak = regexp.MustCompile(`(?i)<br ?/?>|(%0d)?%0a`)
	tokenShape   = regexp.MustCompile(`\w+://[^\s<>"“”«»]*[^\s<>"“”«».,;:!?)\]*]|(?:mailto:)?([^\s<>()\[\],;:"“”*@]*@[^\s<>()\[\],;:"“”*!?]*[\pL\pN])` +
		`|\d+(?:[:./-]\d+)+\pL*|[\pL\pN][\pL\pN\pM]*(?:['’]\pL+)*`)
	dayInFigures = regexp.MustCompile(`^\d\d?(\.\d\d?)?$`)
	listNumber   = regexp.MustCompile(`^\d\d?[.)] `)
)

// Only so many words at each end of a text are read, which bounds the work. Those between count as one unknown word.
const firstWords, lastWords = 700, 200

// scan cuts a text into tokens, clauses and sentences.
func (r *reader) scan(text string) {
	r.text = writtenBreak.ReplaceAllString(printable(text), "\n")
	end := 0
	words := tokenShape.FindAllStringSubmatchIndex(r.text, -1)
	for i, at := range words {
		from := max(at[0], at[2])
		if unread := len(words) - lastWords; i >= firstWords && i < unread {
			if i == firstWords {
				end = r.addToken(end, from, words[unread-1][1], "…")
			}
			continue
		}
		if listNumber.MatchString(r.text[from:]) && (r.text[at[1]] == ')' || end == 0 || strings.Contains(r.text[end:from], "\n")) {
			continue
		}
		end = r.addWord(r.addSymbols(end, at[0]), from, at[1])
	}
	end = r.addSymbols(end, len(r.text))
	r.addToken(end, len(r.text), len(r.text), "") // so that every token has a next
	r.tokens[r.last()].gap = paragraph
	r.divide()
}

// addSymbols adds the emoji that mean something from between two words, and returns where the last ends.
func (r *reader) addSymbols(end, limit int) int {
	for at := end; at < limit; at++ {
		if r.text[at] == ' ' {
			continue
		}
		if i := slices.IndexFunc(r.language.Symbols, func(s string) bool { return strings.HasPrefix(r.text[at:limit], s) }); i >= 0 {
			symbol := r.language.Symbols[i]
			end = r.addToken(end, at, at+len(symbol), language.Fold(symbol))
			at = end - 1
		}
	}
	return end
}

// addWord parts an elided word from the next, and a name from a verb that has been glued to it, as happens when a button's line break is lost.
func (r *reader) addWord(end, from, to int) int {
	word := r.language.Word(r.text[from:to])
	if elided, rest, found := r.language.CutElision(r.text[from:to]); found {
		return r.addWord(r.addToken(end, from, from+len(elided), language.Fold(elided)), to-len(rest), to)
	}
	for cut := shortestMended; cut <= len(word)-shortestMended && len(word) == to-from && len(word) < longestName; cut++ {
		if _, isName := r.names.spellings[word[:cut]]; isName && r.names.spellings[word] == nil && slices.Contains(r.language.Keywords, word[cut:]) {
			return r.addToken(r.addToken(end, from, from+cut, word[:cut]), from+cut, to, word[cut:])
		}
	}
	return r.addToken(end, from, to, r.withLettersInPlace(word))
}

// withLettersInPlace mends a joining word in which two letters have changed places. It is too short for any other typo.
func (r *reader) withLettersInPlace(word string) string {
	for i := 1; i < len(word) && len(word) <= shortestMended && !r.isAnyonesWord(word) && r.names.spellings[word] == nil; i++ {
		swapped := word[:i-1] + word[i:i+1] + word[i-1:i] + word[i+1:]
		if _, joins := r.language.Member(language.Dangling, swapped); joins && len(word) > 2 {
			return swapped
		}
	}
	return word
}

func (r *reader) addToken(end, from, to int, word string) int {
	t := token{from: from, to: to, word: word, before: norm.NFKC.String(r.text[end:from]), gap: paragraph}
	if len(r.tokens) > 0 {
		last := r.tokens[len(r.tokens)-1].word
		t.gap = r.gapAfter(last, t.before)
		if _, isTime := r.language.Member(language.Times, word); t.before == ". " && slices.Contains(r.dayMarks(), ".") && dayInFigures.MatchString(last) &&
			(isTime || strings.ToLower(r.text[from:to]) == r.text[from:to]) { // "am 14. Juni"
			t.gap = space
		}
	}
	r.tokens = append(r.tokens, t)
	return to
}

func (r *reader) gapAfter(word, between string) gap {
	_, isTitle := r.language.Member(language.Titles, word)
	if isTitle || utf8.RuneCountInString(word) == 1 && unicode.IsLetter([]rune(word)[0]) && !r.language.Knows(word) {
		between = strings.TrimPrefix(between, ".")
	}
	_, dangles := r.language.Member(language.Dangling, word)
	switch {
	case strings.TrimSpace(between) == "" && strings.Count(between, "\n") == 1 && (dangles || isTitle):
		return space
	case strings.Count(between, "\n") > 1:
		return paragraph
	case strings.Contains(between, "\n"):
		return newline
	case strings.ContainsAny(between, ".!?;。"):
		return stop
	case strings.ContainsAny(between, ",:/+&()[]=>|–—、") || strings.Contains(between, "-") && between != "-":
		return comma
	}
	return space
}

// divide numbers the sentences and the clauses.
func (r *reader) divide() {
	clause := 0
	for i := range r.tokens {
		t := &r.tokens[i]
		if t.gap >= stop {
			r.sentences = append(r.sentences, sentence{from: i})
		}
		if _, contrasts := r.language.Member(language.Contrasts, t.word); t.gap >= comma || contrasts {
			clause++
		}
		t.sentence, t.clause = len(r.sentences)-1, clause
		s := &r.sentences[t.sentence]
		s.to, s.asks = i+1, s.asks || i < r.last() && (strings.Contains(r.after(i), "?") || strings.Contains(t.before, "¿"))
	}
}

// last is the index of the empty token that follows the text.
func (r *reader) last() int { return len(r.tokens) - 1 }

// typed is the tokens from one index up to another, as the sender wrote them.
func (r *reader) typed(from, to int) string {
	if from >= to {
		return ""
	}
	return r.text[r.tokens[from].from:r.tokens[to-1].to]
}

// after is the marks that follow a token on its line.
func (r *reader) after(i int) string {
	marks, _, _ := strings.Cut(r.tokens[i+1].before, "\n")
	return marks
}

// isIntroduced reports whether a colon or an opening quotation mark stands before a token.
func (r *reader) isIntroduced(i int) bool {
	t := r.tokens[i]
	return strings.ContainsAny(t.before, ":]") || t.gap < newline && r.opensQuote(i)
}

func (r *reader) opensQuote(i int) bool {
	last, _ := utf8.DecodeLastRuneInString(r.tokens[i].before)
	return strings.ContainsRune(quoteMarks, last) || strings.HasSuffix(r.tokens[i].before, " « ")
}

func (r *reader) startsLine(i int) bool { return strings.Contains(r.tokens[i].before, "\n") }

// isHeading reports whether a token's line lies below others and has three or more words, each with a capital, as a signature's does.
func (r *reader) isHeading(i int) bool {
	for i > 0 && !r.startsLine(i) {
		i--
	}
	line := r.typed(i, r.lineEnd(i))
	return i > 0 && r.lineEnd(i)-i >= 3 && line != strings.ToUpper(line) && !slices.ContainsFunc(span(i, r.lineEnd(i)), r.startsLower)
}

// lineEnd is the index of the first token on a later line than token i.
func (r *reader) lineEnd(i int) int {
	for i++; i < r.last() && !r.startsLine(i); {
		i++
	}
	return min(i, r.last())
}

func (r *reader) is(class language.Class, i int) bool {
	_, found := r.language.Member(class, r.tokens[i].word)
	return found
}

func (r *reader) isAddress(i int) bool { return strings.Contains(r.tokens[i].word, "@") }

func (r *reader) startsLower(i int) bool {
	first, _ := utf8.DecodeRuneInString(r.text[r.tokens[i].from:])
	return unicode.IsLower(first)
}

// printable drops control characters and the marks that turn text round, and makes a tab a space.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case c == '\n':
		case unicode.IsSpace(c):
			return ' '
		case unicode.IsControl(c) || unicode.Is(unicode.Bidi_Control, c):
			return -1
		}
		return c
	}, strings.ToValidUTF8(text, ""))
}
