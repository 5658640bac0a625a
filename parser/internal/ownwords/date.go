package ownwords

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// hasDate looks for a year, a time of day or a date in figures.
func hasDate(text string) bool {
	for i := 0; i < len(text); i++ {
		n := countDigits(text[i:])
		if n == 0 {
			continue
		}
		inName := i > 0 && startsLower(text[i-1:i])
		if n == 4 && !inName && hasAnyPrefix(text[i:], "19", "20", "25") || n <= 2 && continuesDate(text[i+n:]) {
			return true
		}
		i += n
	}
	return strings.ContainsFunc(text, isEasternDigit)
}

// continuesDate knows what follows the first number in 9:14 and in 10/11/26.
func continuesDate(rest string) bool {
	if rest == "" {
		return false
	}
	n := countDigits(rest[1:])
	if rest[0] == ':' {
		return n == 2
	}
	return hasAnyPrefix(rest, "/", ".", "-") && (n == 1 || n == 2) &&
		strings.HasPrefix(rest[1+n:], rest[:1]) && countDigits(rest[2+n:]) >= 2
}

func countDigits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

func isEasternDigit(r rune) bool { return r >= utf8.RuneSelf && unicode.IsDigit(r) }
