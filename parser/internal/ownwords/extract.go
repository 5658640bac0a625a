// Package ownwords finds what a person typed in a reply, apart from the mail
// that they quote, their signature and whatever their software added.
//
// Where a line could be either theirs or ours it is left out: a lost order can
// be sent again, but a quoted example that is played cannot be taken back.
package ownwords

import "strings"

// TooLong stands in for words that run past the limits. Their start is not
// returned, since the rest might take it back.
const TooLong = "[too long to read]"

// Extract returns the sender's own words, with the sender's line breaks, or TooLong.
// plain and html are the body in each form, "" if absent: UTF-8 with LF line
// ends, and format=flowed already unwrapped.
func Extract(plain, html string) string {
	markup := htmlLines(html)
	lines, found := markQuotes(markup)
	// HTML wins a tie, since only it knows real breaks and struck-out text.
	if found != markedQuoting {
		fromPlain, foundInPlain := markQuotes(plainLines(plain))
		if foundInPlain > found || found == noQuoting && !showsText(markup) {
			lines = unwrap(fromPlain)
		}
	}
	if isCutShort(lines) {
		return TooLong
	}
	markSignatures(lines)
	return joinTyped(lines)
}

// joinTyped leaves one blank line wherever something came between typed lines.
func joinTyped(lines []line) string {
	var words strings.Builder
	gap := false
	for _, l := range lines {
		if !l.isTyped() || isRule(l.text) {
			gap = true
			continue
		}
		if words.Len() > 0 {
			words.WriteByte('\n')
			if gap {
				words.WriteByte('\n')
			}
		}
		words.WriteString(l.text)
		gap = false
	}
	return words.String()
}
