package parser

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// gap is how firmly two words are parted.
type gap int

const (
	space   gap = iota
	pause       // a comma, dash, colon, bracket or emoji
	wrap        // a line break that a mail program may have put in
	newline     // a line break with no full stop: the end of a sentence, unless an order lacks names
	stop        // the end of a sentence
)

// token is a word, and what stands before it.
type token struct {
	word     string // folded: lower case, without accents or apostrophes
	from, to int    // where it is in the text
	before   string // the spaces and punctuation since the last word
	gap      gap
	talk     *clause // set if the token is a whole order with free text in it, such as table talk
}

// sealed is the word of a token whose text is not to be read.
const sealed = "…"

func (t token) startsLine() bool { return strings.Contains(t.before, "\n") }

func (t token) startsParagraph() bool { return strings.Count(t.before, "\n") > 1 }

// trailing is the punctuation that ends the previous word's line, or all of it if the line goes on.
func (t token) trailing() string {
	trailing, _, _ := strings.Cut(t.before, "\n")
	return trailing
}

// printable drops what cannot be seen, bidi controls among it, and leaves one
// kind of line break and one kind of space. Joiners stay, as emoji need them.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case c == '\n' || c == '\r' || c == '\u2028' || c == '\u2029':
			return '\n'
		case unicode.IsSpace(c):
			return ' '
		case unicode.IsControl(c), unicode.Is(unicode.Cf, c) && !isJoiner(c):
			return -1
		}
		return c
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// escapedBreak is how some mail programs deliver the line breaks and spaces of a button.
// It parts words, but starts no line: talk that we relay cannot break out of its quotation by one.
var escapedBreak = regexp.MustCompile(`^(?i:<br ?/?>|%0[ad]|%20)`)

// scan cuts text into tokens, and adds an empty one to hold the last punctuation.
func scan(text string) []token {
	tokens := make([]token, 0, len(text)/5+1)
	end := 0
	for at := 0; at < len(text); {
		c, size := utf8.DecodeRuneInString(text[at:])
		word := ""
		switch {
		case c == '>' && (at == 0 || text[at-1] == '\n'):
			word, size = sealed, lineEnd(text, at)-at
		case c == '&' || c == '+':
			word = "and"
		case c == '~' && strings.HasPrefix(text[at:], "~~"): // struck out
			word, size = "not", 2
		case (c == '<' || c == '%') && escapedBreak.MatchString(text[at:]):
			size = len(escapedBreak.FindString(text[at:]))
		case isAlphanumeric(c):
			size = wordLength(text[at:])
			word = fold(text[at : at+size])
		}
		if word != "" {
			tokens = append(tokens, token{word: word, from: at, to: at + size, before: text[end:at], gap: gapOf(text[end:at])})
			end = at + size
		}
		at += size
	}
	tokens = append(tokens, token{from: len(text), to: len(text), before: text[end:], gap: stop})
	tokens[0].gap = stop
	return tokens
}

// wordLength keeps "don't", "18:00", "U.K" and the two sides of an "@" whole.
func wordLength(text string) int {
	length, address := 0, false
	var previous rune
	for at, c := range text {
		if isAlphanumeric(c) || unicode.IsMark(c) || isJoiner(c) {
			length, previous = at+utf8.RuneLen(c), c
			continue
		}
		rest := text[at+utf8.RuneLen(c):]
		next, _ := utf8.DecodeRuneInString(rest)
		address = address || c == '@'
		inside := isApostrophe(c) || c == '@' ||
			(c == '.' || c == '-') && address ||
			(c == '.' || c == ':') && unicode.IsDigit(previous) && unicode.IsDigit(next) ||
			c == '.' && (at == 1 || at == 3 && text[1] == '.') && isInitial(rest)
		if !inside || !isAlphanumeric(next) {
			break
		}
	}
	return length
}

func isInitial(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	second, _ := utf8.DecodeRuneInString(text[size:])
	return unicode.IsLetter(first) && !isAlphanumeric(second)
}

func fold(word string) string {
	return strings.Map(func(c rune) rune {
		if isAlphanumeric(c) || c == '@' {
			return unicode.ToLower(c)
		}
		return -1
	}, norm.NFKD.String(word))
}

func gapOf(between string) gap {
	switch between {
	case " ", "", "-", "%20":
		return space
	case ".": // as in a web address
		return pause
	}
	trailing, _, broken := strings.Cut(between, "\n")
	ellipsis := strings.Contains(trailing, "..")
	switch {
	case strings.Count(between, "\n") > 1, strings.ContainsAny(trailing, "!?。！？"),
		strings.Contains(trailing, ".") && !ellipsis:
		return stop
	case broken:
		return newline
	case strings.Trim(between, " *_"+quoteMarks) == "":
		return space
	}
	return pause
}

func lineEnd(text string, at int) int {
	if length := strings.IndexByte(text[at:], '\n'); length >= 0 {
		return at + length
	}
	return len(text)
}

func isAlphanumeric(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

func isApostrophe(c rune) bool { return c == '\'' || c == '’' || c == '`' || c == '´' }

func isJoiner(c rune) bool { return c == '\u200c' || c == '\u200d' }

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

func startsWithDigit(word string) bool { return word != "" && isNumber(word[:1]) }

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}
