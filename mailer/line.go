package mailer

import (
	"strings"
	"unicode"
)

// cleanLine makes text safe to show or to put in a header: one line of valid
// UTF-8, single-spaced, with no control or text-direction characters.
func cleanLine(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case isHidden(r):
			return -1
		}
		return r
	}, text)), " ")
}

func isHidden(r rune) bool {
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u200b' || r == '\ufeff'
}

// shortLine is cleanLine, cut to at most limit bytes.
func shortLine(text string, limit int) string {
	return strings.TrimSpace(prefix(cleanLine(prefix(text, 8*limit)), limit))
}

// prefix returns at most the first limit bytes of text, in whole characters.
func prefix(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "")
}
