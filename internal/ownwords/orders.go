package ownwords

// This package reads no orders. It knows only how one starts, so as to keep a
// line that layout alone would take for part of a signature or of our prose.

var orderVerbs = newVocabulary(`move, go, head, walk, take, use, stay, passage, enter, roll, sail, suggest,
	accuse, end, done, show, reveal, pass, autoshow, yes, no, character, allow, status, help, log, notebook,
	say, team, updates, away, back, timezone, resign, stop, pause, resume, abort, extend, replace, disqualify,
	announce, resend, rematch, invite, start, ask, keep, drop`)

var orderLeadIns = newVocabulary(`i, ll, d, m, will, would, like, want, to, let, s, lets, please, then,
	and, now, ok, okay, so`)

func startsWithOrder(text string) bool {
	for word := range wordsOf(head(text, 60)) {
		if orderVerbs.has(word) {
			return true
		}
		if !orderLeadIns.has(word) && !isListNumber(word) {
			break
		}
	}
	return false
}

func isListNumber(word string) bool { return len(word) == 1 && isDigit(word[0]) }

var talkVerbs = newVocabulary("say, team, announce")

// isTalk reports whether text is an order whose words must arrive untouched.
func isTalk(text string) bool { return talkVerbs.has(firstWord(head(text, 20))) }
