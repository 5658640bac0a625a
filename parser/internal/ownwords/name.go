package ownwords

import (
	"slices"
	"strings"
)

func (f *Finder) isSignOff(text string) bool {
	if len(text) > 50 || f.startsWithOrder(text) && !f.orderLikeSignOffs.has(firstWord(text)) {
		return false
	}
	return f.signOffs.has(strings.Join(slices.Collect(wordsOf(text)), " "))
}

func (f *Finder) isName(text string) bool {
	name, letters, _ := strings.Cut(text, ",")
	if end := strings.IndexAny(name, "|("); end >= 0 {
		name = name[:end]
	}
	if len(name) > 50 || f.greetings.has(firstWord(name)) || f.startsWithOrder(name) || f.isPostscript(name) || strings.ContainsAny(name, "0123456789:?!") {
		return false
	}
	if letters != "" && !f.businessWords.occursIn(head(letters, 100)) {
		return false
	}
	n := countWords(name)
	for word := range wordsOf(name) {
		if n > 1 && len(word) > 1 && startsLower(word) && !f.nameParticles.has(word) {
			return false
		}
	}
	return n >= 1 && n <= 5
}

func (f *Finder) isFullName(text string) bool { return strings.Contains(text, " ") && f.isName(text) }

// hasBusinessCard reports whether a job, an address or a number comes soon,
// with no order before it.
func (f *Finder) hasBusinessCard(lines []line) bool {
	for _, l := range lines[:min(len(lines), 3)] {
		if !l.isTyped() || f.isTerseOrder(l.text) || f.isAfterthought(l.text) {
			return false
		}
		if f.isBusinessLine(l.text) && !f.isSentence(l.text) {
			return true
		}
	}
	return false
}

func (f *Finder) isSentence(text string) bool {
	for word := range wordsOf(head(text, 120)) {
		if f.sentenceWords.has(word) && (f.firstPerson.has(word) || startsLower(word)) {
			return true
		}
	}
	return false
}

func (f *Finder) isBusinessLine(text string) bool {
	text = head(text, 120)
	digits := 0
	for i := range len(text) {
		if isDigit(text[i]) {
			digits++
		}
	}
	return digits >= 5 || strings.Contains(text, "|") || hasAddress(text) || f.businessWords.occursIn(text)
}
