package ownwords

import (
	"strings"
	"unicode/utf8"
)

// Clients that hard-wrap do so between these columns.
const (
	narrowestWrap = 68
	widestWrap    = 80
)

func plainLines(plain string) []line {
	var b body
	widestQuote := 0
	for raw := range strings.Lines(plain) {
		if b.isFull() {
			break
		}
		if raw == "\n" {
			b.add(line{})
			continue
		}
		raw = strings.TrimRight(raw, " \r\n")
		l := newLine(raw, typed)
		l.width = utf8.RuneCountInString(raw)
		// A line with no space in it, such as a link, cannot be wrapped.
		if l.origin == quoted && strings.Contains(l.text, " ") {
			widestQuote = max(widestQuote, l.width)
		}
		b.add(l)
	}
	markArmour(b.lines)
	if widestQuote <= widestWrap {
		markSpills(b.lines, max(widestQuote, narrowestWrap))
	}
	return b.lines
}

// isWrapped reports whether the first word of next would not have fitted on l.
func isWrapped(l, next line, column int) bool {
	word, _, _ := strings.Cut(head(next.text, 4*widestWrap), " ")
	return l.width >= column/2 && l.width <= widestWrap && l.width+1+utf8.RuneCountInString(word) > column
}

// markSpills finds the ends of quoted lines that were wrapped again after
// quoting, and so lost their mark.
func markSpills(lines []line, column int) {
	var doubtful [][]line
	rewrapped := false
	for i := 1; i < len(lines); i++ {
		above := lines[i-1]
		if above.origin != quoted {
			continue
		}
		end := i
		for end < len(lines) && lines[end].isTyped() && isWrapped(lines[end-1], lines[end], column) {
			end++
		}
		if end == i {
			continue
		}
		enclosed := end < len(lines) && lines[end].origin == quoted
		if breaksOff(above.text) || opensQuotation(above.text) || enclosed && !endsSentence(above.text) {
			mark(lines[i:end], quoted)
			rewrapped = true
		} else if enclosed || !startsWithOrder(lines[i].text) {
			doubtful = append(doubtful, lines[i:end])
		}
		i = end
	}
	// After a full stop a spill looks just like an answer, so the rest decide.
	if rewrapped {
		for _, spill := range doubtful {
			mark(spill, quoted)
		}
	}
}

func opensQuotation(text string) bool {
	return strings.Count(text, `"`)%2 == 1 && !strings.HasSuffix(text, `"`) ||
		strings.Count(text, "“") > strings.Count(text, "”")
}

var danglingWords = newVocabulary(`a, an, the, to, of, in, on, with, and, or, as, for, by, if, i, you, we,
	not, t, never, ll, d, will, would, should, could, can, may, might, must, than, that, cannot, maybe`)

// breaksOff reports whether text stops where no sentence could.
func breaksOff(text string) bool {
	word := lastWord(text)
	return strings.HasSuffix(text, ",") || strings.HasSuffix(text, word) && danglingWords.has(word)
}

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
	switch {
	case !l.isTyped() || !next.isTyped() || !isWrapped(l, next, narrowestWrap+2):
		return false
	case hasAnyPrefix(next.text, "- ", "* ", "•", "--", "__") || isSignOff(next.text) || isTagline(next.text):
		return false
	case endsSentence(l.text) || strings.HasSuffix(l.text, ":"):
		return inTalk && !startsWithOrder(next.text)
	case startsWithOrder(next.text) && !orderLeadIns.has(firstWord(next.text)):
		// Parted from a doubt above it, "accuse Plum" would be obeyed.
		lastSentence := l.text[strings.LastIndexAny(l.text, ".!?")+1:]
		return breaksOff(l.text) || !inTalk && startsLower(next.text) && doubts.occursIn(lastSentence)
	}
	return true
}
