package ownwords

import (
	"regexp"
	"strings"
)

// unwrap joins the lines that the sender's client broke.
func (f *Finder) unwrap(lines []line) []line {
	for _, l := range lines {
		if l.isTyped() && l.width > widestWrap && strings.Count(l.text, " ") > 8 {
			return lines
		}
	}
	joined := lines[:0]
	for i := 0; i < len(lines); {
		if n := f.countDoubtfulTalk(lines[i:]); n > 0 {
			joined = append(joined, lines[i:i+n]...)
			i += n
			continue
		}
		first, talk := lines[i], f.talkOpening.MatchString(head(lines[i].text, 4*widestWrap))
		message := talk || f.messageOpening.MatchString(head(first.text, 4*widestWrap))
		parts := []string{first.text}
		for i++; fillsLine(lines, i-1) && f.continues(lines[i-1], lines[i], talk); i++ {
			if !message && f.endsList(lines[i-1].text, lines[i].text) {
				break
			}
			parts = append(parts, lines[i].text)
		}
		first.text = strings.Join(parts, " ")
		joined = append(joined, first)
	}
	return joined
}

var (
	anyAddress     = regexp.MustCompile(`\S+@\S*\pL`)
	closingAddress = regexp.MustCompile(`\S@\S+\.\pL{2,}[>)]?$`)
)

// endsList reports whether an address ends a line, and a keyword starts the next.
// A list of addresses often fills its line, which is then no sign of a wrap.
func (f *Finder) endsList(text, next string) bool {
	return closingAddress.MatchString(text) && f.startsWithKeyword(next) &&
		!f.doubts.occursIn(lastSentence(anyAddress.ReplaceAllString(text, "")))
}

func lastSentence(text string) string { return text[strings.LastIndexAny(text, ".!?")+1:] }

// countDoubtfulTalk counts the lines of wrapped talk, if one of them starts like
// an order. Their breaks are kept, so that the order reader can see the doubt.
func (f *Finder) countDoubtfulTalk(lines []line) int {
	if !fillsLine(lines, 0) || !f.talkOpening.MatchString(lines[0].text) {
		return 0
	}
	n, unsure := 1, false
	for ; fillsLine(lines, n-1); n++ {
		unsure = unsure || f.startsWithOrder(lines[n].text)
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

func (f *Finder) continues(l, next line, inTalk bool) bool {
	switch word := firstWord(next.text); {
	case hasAnyPrefix(next.text, "- ", "* ", "•", "--", "__") || f.isSignOff(next.text) || f.isTagline(next.text):
		return false
	case endsSentence(l.text) || strings.HasSuffix(l.text, ":"):
		return inTalk
	case startsLower(next.text) && (f.orderLeadIns.has(word) || f.everydayVerbs.has(word) && strings.Contains(next.text, " ")):
		return true
	case f.startsWithOrder(next.text):
		// Parted from a doubt above it, "accuse Plum" would be obeyed.
		return f.breaksOff(l.text) || startsLower(next.text) && f.doubts.occursIn(lastSentence(l.text))
	}
	return true
}
