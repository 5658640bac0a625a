package ownwords

import (
	"slices"
	"strings"
)

// This package reads no orders. It knows only how one starts, so as to keep a
// line that layout alone would take for part of a signature or of our prose.

func (f *Finder) startsWithOrder(text string) bool {
	previous := ""
	for word := range wordsOf(head(text, 60)) {
		if f.orderVerbs.has(word) {
			return true
		}
		if !f.orderLeadIns.has(word) && !isListNumber(word) && (!f.infinitives.has(word) || !f.wishes.has(previous)) {
			break
		}
		previous = word
	}
	return false
}

// startsWithKeyword is false of an address such as help@example.org.
func (f *Finder) startsWithKeyword(text string) bool {
	first, _, _ := strings.Cut(head(text, 100), " ")
	return !strings.Contains(first, "@") && (f.orderVerbs.has(firstWord(first)) || f.otherKeywords.has(firstWord(first)))
}

func isListNumber(word string) bool { return len(word) == 1 && isDigit(word[0]) }

// isTalk reports whether text is an order whose words must arrive untouched.
func (f *Finder) isTalk(text string) bool { return f.talkVerbs.has(firstWord(head(text, 20))) }

// isTerseOrder tells "Move Hall" from a job title or a slogan.
func (f *Finder) isTerseOrder(text string) bool {
	if startsWithAny(strings.ToLower(head(text, 40)), f.longOrders) || startsWithAny(text, f.lowerCaseOrders) {
		return true
	}
	if len(text) > 200 || !f.startsWithOrder(text) {
		return f.isTalk(text)
	}
	if startsLower(text) && (f.isTalk(text) || hasDate(text) || hasAddress(text)) {
		return true
	}
	return countWords(text) <= 14 && !f.isBusinessLine(text) && !f.sloganWords.occursIn(text)
}

func (f *Finder) isPostscript(text string) bool {
	return startsWithAny(strings.ToLower(strings.Join(slices.Collect(wordsOf(head(text, 12))), " "))+" ", f.postscripts)
}

// startsWithAny reports whether text starts with one of the phrases, and then a space.
func startsWithAny(text string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.HasPrefix(text, phrase+" ") })
}

func (f *Finder) isAfterthought(text string) bool {
	word := firstWord(text)
	return (f.afterthoughts.has(word) || f.firstPerson.has(word) && f.startsWithOrder(text)) && f.orderVerbs.occursIn(head(text, 200))
}
