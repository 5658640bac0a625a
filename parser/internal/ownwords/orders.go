package ownwords

import "strings"

// This package reads no orders. It knows only how one starts, so as to keep a
// line that layout alone would take for part of a signature or of our prose.

var orderVerbs = listed("order verbs")

var everydayVerbs = listed("everyday verbs")

var orderLeadIns = listed("order lead ins")

var wishes = listed("wishes")

func startsWithOrder(text string) bool {
	previous := ""
	for word := range wordsOf(head(text, 60)) {
		if orderVerbs.has(word) {
			return true
		}
		if !orderLeadIns.has(word) && !isListNumber(word) && (word != "to" || !wishes.has(previous)) {
			break
		}
		previous = word
	}
	return false
}

var otherKeywords = listed("other keywords")

// startsWithKeyword is false of an address such as help@example.org.
func startsWithKeyword(text string) bool {
	first, _, _ := strings.Cut(head(text, 100), " ")
	return !strings.Contains(first, "@") && (orderVerbs.has(firstWord(first)) || otherKeywords.has(firstWord(first)))
}

func isListNumber(word string) bool { return len(word) == 1 && isDigit(word[0]) }

var talkVerbs = listed("talk verbs")

// isTalk reports whether text is an order whose words must arrive untouched.
func isTalk(text string) bool { return talkVerbs.has(firstWord(head(text, 20))) }

// longOrder starts the one order that may be a long list of names.
const longOrder = "show first "

// lowerCaseOrders would start a line of a signature if they had a capital.
var lowerCaseOrders = []string{"call me ", "address ", "host ", "tell ", "name ", "add ", "subscribe ", "remove "}

// isTerseOrder tells "Move Hall" from a job title or a slogan.
func isTerseOrder(text string) bool {
	if strings.EqualFold(head(text, len(longOrder)), longOrder) || hasAnyPrefix(text, lowerCaseOrders...) {
		return true
	}
	if len(text) > 200 || !startsWithOrder(text) {
		return isTalk(text)
	}
	if startsLower(text) && (isTalk(text) || hasDate(text) || hasAddress(text)) {
		return true
	}
	return countWords(text) <= 14 && !isBusinessLine(text) && !sloganWords.occursIn(text)
}

var sloganWords = listed("slogan words")

func isPostscript(text string) bool {
	text = strings.ToLower(strings.TrimLeft(head(text, 12), "(*"))
	word := firstWord(text)
	return word == "ps" || word == "pps" || hasAnyPrefix(text, "p.s", "p. s", "p.p.s")
}

var afterthoughts = listed("afterthought openers")

func isAfterthought(text string) bool {
	word := firstWord(text)
	return (afterthoughts.has(word) || word == "I" && startsWithOrder(text)) && orderVerbs.occursIn(head(text, 200))
}
