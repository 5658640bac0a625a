package ownwords

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// wordList is a set of lower-case words or phrases, never changed once made.
type wordList map[string]bool

func (v wordList) has(entry string) bool { return v[strings.ToLower(entry)] }

// count returns how many words of text are in v.
func (v wordList) count(text string) int {
	n := 0
	for word := range wordsOf(text) {
		if v.has(word) {
			n++
		}
	}
	return n
}

func (v wordList) occursIn(text string) bool { return v.count(text) > 0 }

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func isNotWordRune(r rune) bool { return !isWordRune(r) }

// wordsOf yields each run of letters and digits, so "I'll" is two words.
func wordsOf(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, isNotWordRune)
}

func firstWord(text string) string {
	for word := range wordsOf(text) {
		return word
	}
	return ""
}

func lastWord(text string) string {
	text = strings.TrimRightFunc(text, isNotWordRune)
	return text[len(strings.TrimRightFunc(text, isWordRune)):]
}

func countWords(text string) int {
	n := 0
	for range wordsOf(text) {
		n++
	}
	return n
}

func startsUpper(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(r)
}

func startsLower(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(r)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// head returns at most the first n bytes, to bound the work on a long line.
func head(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for n > 0 && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n]
}

func endsSentence(text string) bool {
	return hasAnySuffix(strings.TrimRight(text, `"”’')`), ".", "!", "?", "…", "。")
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return matchesAny(strings.HasPrefix, text, prefixes)
}

func hasAnySuffix(text string, suffixes ...string) bool {
	return matchesAny(strings.HasSuffix, text, suffixes)
}

func containsAny(text string, parts ...string) bool {
	return matchesAny(strings.Contains, text, parts)
}

func matchesAny(matches func(text, part string) bool, text string, parts []string) bool {
	for _, part := range parts {
		if matches(text, part) {
			return true
		}
	}
	return false
}

func hasAddress(text string) bool {
	at := strings.IndexByte(text, '@')
	return at > 0 && text[at-1] != ' ' && at+1 < len(text) && text[at+1] != ' '
}
