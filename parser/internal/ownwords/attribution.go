package ownwords

import "strings"

var wroteVerbs = listed("wrote verbs")

var chatWords = listed("chat words")

// isChatty looks for such words outside addresses, where "it" and "my" are only parts of a domain.
func isChatty(text string) bool {
	for field := range strings.FieldsSeq(text) {
		if !hasAddress(field) && chatWords.occursIn(field) {
			return true
		}
	}
	return false
}

// maxAttribution is in bytes, and allows for a link repeating a long address.
const maxAttribution = 400

// findAttribution knows "On <date>, <name> wrote:" in any language by its
// parts: a date, an address, a verb and a colon, not all of which need be there.
func findAttribution(lines []line) opener {
	first := lines[0].text
	if isGroupWiseAttribution(first) {
		return opener{kind: final, lines: 1}
	}
	if o := findGluedAttribution(first); o.lines > 0 {
		return o
	}
	if len(first) > maxAttribution || isTalk(first) || startsWithOrder(first) && !wroteVerbs.occursIn(first) {
		return opener{}
	}
	found := 0
	if isAttribution(first) || isShortAttribution(first, lines[1:]) {
		found = 1
	}
	if endsWithColon(first) || !hasDate(first) && !strings.ContainsAny(first, "<@") || startsWithOrder(first) {
		return opener{lines: found}
	}
	return opener{lines: max(found, countWrappedAttribution(lines))}
}

func countWrappedAttribution(lines []line) int {
	const maxWrappedLines = 4
	found, rest := 0, ""
	for i := 1; i < min(len(lines), maxWrappedLines) && lines[i].isTyped(); i++ {
		if len(rest)+len(lines[i].text) > maxAttribution || startsWithOrder(lines[i].text) {
			break
		}
		rest += " " + lines[i].text
		if isAttribution(rest) && !splitsDate(lines[0].text, lines[1].text) {
			// It starts lower down, and the first line is the person's.
			return 0
		}
		if whole := lines[0].text + rest; (found == 0 || endsWithColon(whole)) && isAttribution(whole) {
			found = i + 1
		}
		if endsWithColon(rest) {
			break
		}
	}
	return found
}

func splitsDate(first, second string) bool {
	return isDigit(second[0]) && !endsSentence(first) && !chatWords.occursIn(first) && !orderVerbs.occursIn(first) &&
		!hasAddress(first) && hasAnySuffix(first, ",", " at", " um", " à", " om", " las")
}

func isAttribution(text string) bool {
	text = strings.Trim(text, "-* ")
	if !hasDate(text) {
		return false
	}
	address := hasAddress(text)
	bracketed := address && strings.Contains(text, "<") && strings.Contains(text, ">")
	verb := wroteVerbs.occursIn(text)
	closed := endsWithColon(text) || startsOrEndsWith(wroteVerbs, text)
	if bracketed && verb && closed {
		return true
	}
	return (bracketed || closed && (address || verb)) && !isChatty(text)
}

// isShortAttribution knows the forms with no date, like "Casefile wrote:".
func isShortAttribution(text string, below []line) bool {
	if !hasAnySuffix(text, ":", "：", "---") || isChatty(text) || startsWithOrder(text) {
		return false
	}
	if strings.HasSuffix(text, ">:") && hasAddress(text) {
		return true
	}
	if wroteVerbs.occursIn(text) && (hasAddress(text) || wroteVerbs.has(lastWord(text)) && countWords(text) <= 5) {
		return true
	}
	next := skipBlanks(below, 0)
	return next < len(below) && below[next].origin == quoted &&
		(hasAddress(text) || hasDate(text) || wroteVerbs.occursIn(text))
}

// findGluedAttribution finds one that shares its line with the person's words
// or with the message, as in the plain text that Yahoo and Samsung derive.
func findGluedAttribution(text string) opener {
	for _, form := range [...][2]string{
		{"On ", "wrote:"}, {"Le ", "a écrit :"}, {"El ", "escribió:"}, {"Em ", "escreveu:"},
		{"Il ", "ha scritto:"}, {"Am ", "geschrieben:"}, {"Am ", ">:"}, {"Op ", ">:"},
	} {
		end := strings.Index(text, form[1])
		if end < 0 {
			continue
		}
		end += len(form[1])
		start := strings.LastIndex(text[:end], form[0])
		if start < 0 || end-start > maxAttribution || !isAttribution(text[start:end]) {
			continue
		}
		if isTalk(text) && !hasAddress(text[start:end]) {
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
