package ownwords

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isChatty looks for such words outside addresses and names. In those, "it" and "My" say nothing about who wrote the line.
func (f *Finder) isChatty(text string) bool {
	fields := strings.Fields(quotedName.ReplaceAllString(text, " <"))
	for i, field := range fields {
		first, _ := utf8.DecodeRuneInString(field)
		isName := unicode.IsUpper(first) && len(field) > 1 && !strings.ContainsAny(field, "'’") && (i > 0 || len(fields) > 1 && hasAddress(text))
		if !hasAddress(field) && !isName && f.chatWords.occursIn(field) {
			return true
		}
	}
	return false
}

var quotedName = regexp.MustCompile(`"[^"]*" ?<`)

// maxAttribution is in bytes, and allows for a link repeating a long address.
const maxAttribution = 400

// findAttribution knows "On <date>, <name> wrote:" in any language by its
// parts: a date, an address, a verb and a colon, not all of which need be there.
func (f *Finder) findAttribution(lines []line) opener {
	first := lines[0].text
	if isGroupWiseAttribution(first) {
		return opener{kind: final, lines: 1}
	}
	if o := f.findGluedAttribution(first); o.lines > 0 {
		return o
	}
	if len(first) > maxAttribution || f.isTalk(first) || f.startsWithOrder(first) && !f.wroteVerbs.occursIn(first) {
		return opener{}
	}
	found := 0
	if f.isAttribution(first) || f.isShortAttribution(first, lines[1:]) {
		found = 1
	}
	if endsWithColon(first) || !hasDate(first) && !strings.ContainsAny(first, "<@") || f.startsWithOrder(first) {
		return opener{lines: found}
	}
	return opener{lines: max(found, f.countWrappedAttribution(lines))}
}

func (f *Finder) countWrappedAttribution(lines []line) int {
	const maxWrappedLines = 4
	found, rest := 0, ""
	for i := 1; i < min(len(lines), maxWrappedLines) && lines[i].isTyped(); i++ {
		if len(rest)+len(lines[i].text) > maxAttribution || f.startsWithOrder(lines[i].text) {
			break
		}
		rest += " " + lines[i].text
		if f.isAttribution(rest) && !f.splitsDate(lines[0].text, lines[1].text) {
			// It starts lower down, and the first line is the person's.
			return 0
		}
		if whole := lines[0].text + rest; (found == 0 || endsWithColon(whole)) && f.isAttribution(whole) {
			found = i + 1
		}
		if endsWithColon(rest) {
			break
		}
	}
	return found
}

func (f *Finder) splitsDate(first, second string) bool {
	return isDigit(second[0]) && !endsSentence(first) && !f.chatWords.occursIn(first) && !f.orderVerbs.occursIn(first) &&
		!hasAddress(first) && (strings.HasSuffix(first, ",") || f.beforeTimes.has(lastWord(first)))
}

func (f *Finder) isAttribution(text string) bool {
	text = strings.Trim(text, "-* ")
	if !hasDate(text) {
		return false
	}
	address := hasAddress(text)
	bracketed := address && strings.Contains(text, "<") && strings.Contains(text, ">")
	verb := f.wroteVerbs.occursIn(text)
	closed := endsWithColon(text) || startsOrEndsWith(f.wroteVerbs, text)
	if bracketed && verb && closed {
		return true
	}
	return (bracketed || closed && (address || verb)) && !f.isChatty(text)
}

// isShortAttribution knows the forms with no date, like "Casefile wrote:".
func (f *Finder) isShortAttribution(text string, below []line) bool {
	if !hasAnySuffix(text, ":", "：", "---") || f.isChatty(text) || f.startsWithOrder(text) {
		return false
	}
	if strings.HasSuffix(text, ">:") && hasAddress(text) {
		return true
	}
	if f.wroteVerbs.occursIn(text) && (hasAddress(text) || f.wroteVerbs.has(lastWord(text)) && countWords(text) <= 5) {
		return true
	}
	next := skipBlanks(below, 0)
	return next < len(below) && below[next].origin == quoted &&
		(hasAddress(text) || hasDate(text) || f.wroteVerbs.occursIn(text))
}

// findGluedAttribution finds one that shares its line with the person's words
// or with the message, as in the plain text that Yahoo and Samsung derive.
func (f *Finder) findGluedAttribution(text string) opener {
	for _, form := range f.gluedAttributions {
		opening, closing, _ := strings.Cut(form, "… ")
		end := strings.Index(text, closing)
		if end < 0 {
			continue
		}
		end += len(closing)
		start := strings.LastIndex(text[:end], opening)
		if start < 0 || end-start > maxAttribution || !f.isAttribution(text[start:end]) {
			continue
		}
		if f.isTalk(text) && !hasAddress(text[start:end]) {
			continue
		}
		o := opener{lines: 1, before: strings.Trim(text[:start], "- ")}
		if strings.Trim(text[end:], "- ") != "" {
			o.kind = final
		}
		return o
	}
	return opener{}
}

// isGroupWiseAttribution knows ">>> Name <address> date >>>", which looks
// quoted but heads a message that is not.
func isGroupWiseAttribution(text string) bool {
	return strings.HasPrefix(text, ">>> ") && strings.HasSuffix(text, ">>>") && hasDate(text)
}

func endsWithColon(text string) bool { return hasAnySuffix(text, ":", "：") }
