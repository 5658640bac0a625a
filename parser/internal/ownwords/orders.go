package ownwords

import "strings"

// This package reads no orders. It knows only how one starts, so as to keep a
// line that layout alone would take for part of a signature or of our prose.

var orderVerbs = newVocabulary(`move, go, head, walk, take, use, stay, passage, enter, roll, sail, suggest,
	accuse, end, done, show, reveal, pass, autoshow, yes, no, character, allow, status, help, log, notebook,
	say, team, updates, away, back, timezone, resign, stop, pause, resume, abort, extend, replace, disqualify,
	announce, resend, rematch, invite, start, ask, keep, drop`)

// everydayVerbs are the order verbs that more often start a line of chat.
var everydayVerbs = newVocabulary(`go, head, walk, take, use, stay, done, no, help, away, back, stop, start,
	ask, keep, drop`)

var orderLeadIns = newVocabulary(`i, ll, d, m, will, would, like, want, going, let, s, lets, please, then,
	and, now, ok, okay, so, hereby`)

var wishes = newVocabulary("like, want, going")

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

func isListNumber(word string) bool { return len(word) == 1 && isDigit(word[0]) }

var talkVerbs = newVocabulary("say, team, announce")

// isTalk reports whether text is an order whose words must arrive untouched.
func isTalk(text string) bool { return talkVerbs.has(firstWord(head(text, 20))) }

// isTerseOrder tells "Move Hall" from a job title or a slogan.
func isTerseOrder(text string) bool {
	if len(text) > 200 || !startsWithOrder(text) {
		return isTalk(text)
	}
	if startsLower(text) && (isTalk(text) || hasDate(text) || hasAddress(text)) {
		return true
	}
	return countWords(text) <= 14 && !isBusinessLine(text) && !sloganWords.occursIn(text)
}

var sloganWords = newVocabulary("us, our, your, of")

func isPostscript(text string) bool {
	text = strings.ToLower(strings.TrimLeft(head(text, 12), "(*"))
	word := firstWord(text)
	return word == "ps" || word == "pps" || hasAnyPrefix(text, "p.s", "p. s", "p.p.s")
}

var afterthoughts = newVocabulary("oh, oops, also, and, actually, wait, btw, sorry, edit, correction, forgot, almost")

func isAfterthought(text string) bool {
	word := firstWord(text)
	return (afterthoughts.has(word) || word == "I" && startsWithOrder(text)) && orderVerbs.occursIn(head(text, 200))
}
