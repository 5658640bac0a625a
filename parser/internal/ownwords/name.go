package ownwords

import (
	"slices"
	"strings"
)

var signOffs = listed("sign offs")

var thanks = listed("thanks")

func isSignOff(text string) bool {
	if len(text) > 50 || startsWithOrder(text) && !strings.EqualFold(firstWord(text), "take") {
		return false
	}
	return signOffs.has(strings.Join(slices.Collect(wordsOf(text)), " "))
}

var nameParticles = listed("name particles")

var greetings = listed("salutations")

func isName(text string) bool {
	name, letters, _ := strings.Cut(text, ",")
	if end := strings.IndexAny(name, "|("); end >= 0 {
		name = name[:end]
	}
	if len(name) > 50 || greetings.has(firstWord(name)) || startsWithOrder(name) || isPostscript(name) || strings.ContainsAny(name, "0123456789:?!") {
		return false
	}
	if letters != "" && !businessWords.occursIn(head(letters, 100)) {
		return false
	}
	n := countWords(name)
	for word := range wordsOf(name) {
		if n > 1 && len(word) > 1 && startsLower(word) && !nameParticles.has(word) {
			return false
		}
	}
	return n >= 1 && n <= 5
}

func isFullName(text string) bool { return strings.Contains(text, " ") && isName(text) }

var businessWords = listed("business words")

// hasBusinessCard reports whether a job, an address or a number comes soon,
// with no order before it.
func hasBusinessCard(lines []line) bool {
	for _, l := range lines[:min(len(lines), 3)] {
		if !l.isTyped() || isTerseOrder(l.text) || isAfterthought(l.text) {
			return false
		}
		if isBusinessLine(l.text) && !isSentence(l.text) {
			return true
		}
	}
	return false
}

var sentenceWords = listed("sentence words")

func isSentence(text string) bool {
	for word := range wordsOf(head(text, 120)) {
		if sentenceWords.has(word) && (word == "I" || startsLower(word)) {
			return true
		}
	}
	return false
}

func isBusinessLine(text string) bool {
	text = head(text, 120)
	digits := 0
	for i := range len(text) {
		if isDigit(text[i]) {
			digits++
		}
	}
	return digits >= 5 || strings.Contains(text, "|") || hasAddress(text) || businessWords.occursIn(text)
}
