package ownwords

import "strings"

// unwrap joins the lines that the sender's client broke.
func unwrap(lines []line) []line {
	for _, l := range lines {
		if l.isTyped() && l.width > widestWrap && strings.Count(l.text, " ") > 8 {
			return lines
		}
	}
	joined := lines[:0]
	for i := 0; i < len(lines); {
		first, talk := lines[i], isTalk(lines[i].text)
		parts := []string{first.text}
		for i++; i < len(lines) && continues(lines[i-1], lines[i], talk); i++ {
			parts = append(parts, lines[i].text)
		}
		first.text = strings.Join(parts, " ")
		joined = append(joined, first)
	}
	return joined
}

var doubts = newVocabulary("not, t, never, cannot, if, whether, might, should, unless, before")

func continues(l, next line, inTalk bool) bool {
	switch word := firstWord(next.text); {
	case !l.isTyped() || !next.isTyped() || !isWrapped(l, next, usualWrap):
		return false
	case hasAnyPrefix(next.text, "- ", "* ", "•", "--", "__") || isSignOff(next.text) || isTagline(next.text):
		return false
	case endsSentence(l.text) || strings.HasSuffix(l.text, ":"):
		return inTalk && !startsWithOrder(next.text)
	case startsLower(next.text) && (orderLeadIns.has(word) || everydayVerbs.has(word) && strings.Contains(next.text, " ")):
		return true
	case startsWithOrder(next.text):
		// Parted from a doubt above it, "accuse Plum" would be obeyed.
		lastSentence := l.text[strings.LastIndexAny(l.text, ".!?")+1:]
		return breaksOff(l.text) || !inTalk && startsLower(next.text) && doubts.occursIn(lastSentence)
	}
	return true
}
