package ownwords

import (
	"regexp"
	"strings"
)

// unwrap joins the lines that the sender's client broke.
func unwrap(lines []line) []line {
	for _, l := range lines {
		if l.isTyped() && l.width > widestWrap && strings.Count(l.text, " ") > 8 {
			return lines
		}
	}
	joined := lines[:0]
	for i := 0; i < len(lines); {
		if n := countDoubtfulTalk(lines[i:]); n > 0 {
			joined = append(joined, lines[i:i+n]...)
			i += n
			continue
		}
		first, talk := lines[i], talkOpening.MatchString(head(lines[i].text, 4*widestWrap))
		message := talk || messageOpening.MatchString(head(first.text, 4*widestWrap))
		parts := []string{first.text}
		for i++; fillsLine(lines, i-1) && continues(lines[i-1], lines[i], talk); i++ {
			if !message && endsList(lines[i-1].text, lines[i].text) {
				break
			}
			parts = append(parts, lines[i].text)
		}
		first.text = strings.Join(parts, " ")
		joined = append(joined, first)
	}
	return joined
}

const clauseOpening = `(?i)(^\W*|[.,;:!)] +|\b(and|then|please|also) +)`

var (
	talkOpening    = regexp.MustCompile(clauseOpening + `(say|team|announce)\b`)
	messageOpening = regexp.MustCompile(clauseOpening + `(host|tell)[ :,]`)
	anyAddress     = regexp.MustCompile(`\S+@\S*\pL`)
	closingAddress = regexp.MustCompile(`\S@\S+\.\pL{2,}[>)]?$`)
)

// endsList reports whether an address ends a line, and a keyword starts the next.
// A list of addresses often fills its line, which is then no sign of a wrap.
func endsList(text, next string) bool {
	return closingAddress.MatchString(text) && startsWithKeyword(next) &&
		!doubts.occursIn(lastSentence(anyAddress.ReplaceAllString(text, "")))
}

func lastSentence(text string) string { return text[strings.LastIndexAny(text, ".!?")+1:] }

// countDoubtfulTalk counts the lines of wrapped talk, if one of them starts like
// an order. Their breaks are kept, so that the order reader can see the doubt.
func countDoubtfulTalk(lines []line) int {
	if !fillsLine(lines, 0) || !talkOpening.MatchString(lines[0].text) {
		return 0
	}
	n, unsure := 1, false
	for ; fillsLine(lines, n-1); n++ {
		unsure = unsure || startsWithOrder(lines[n].text)
	}
	if !unsure {
		return 0
	}
	return n
}

// fillsLine reports whether typed line i may run on into the next.
func fillsLine(lines []line, i int) bool {
	return i+1 < len(lines) && lines[i].isTyped() && lines[i+1].isTyped() && isWrapped(lines[i], lines[i+1], usualWrap)
}

var doubts = listed("doubts")

func continues(l, next line, inTalk bool) bool {
	switch word := firstWord(next.text); {
	case hasAnyPrefix(next.text, "- ", "* ", "•", "--", "__") || isSignOff(next.text) || isTagline(next.text):
		return false
	case endsSentence(l.text) || strings.HasSuffix(l.text, ":"):
		return inTalk
	case startsLower(next.text) && (orderLeadIns.has(word) || everydayVerbs.has(word) && strings.Contains(next.text, " ")):
		return true
	case startsWithOrder(next.text):
		// Parted from a doubt above it, "accuse Plum" would be obeyed.
		return breaksOff(l.text) || startsLower(next.text) && doubts.occursIn(lastSentence(l.text))
	}
	return true
}
