package parser

import (
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser/internal/vocabulary"
)

// A cue points to a verb, without being a whole wording of it.
var cueTable, cueWords = loadCues()

// officerCues would be other orders, or chat, from anybody but a league's keeper or manager.
var officerCues = loadWordings("officer's cue")

// cueWord is a cue of one word.
type cueWord struct {
	word string
	verb order.Verb
}

func loadCues() (table wordings, single []cueWord) {
	table = wordings{}
	for verb, patterns := range vocabulary.Family("cue") {
		table.add(wording{verb: order.Verb(verb), phrases: newPhrasebook(patterns)})
		for _, pattern := range patterns {
			for word := range strings.SplitSeq(pattern, "|") {
				if !strings.Contains(pattern, " ") {
					single = append(single, cueWord{word, order.Verb(verb)})
				}
			}
		}
	}
	return table, single
}

// cueAt finds the longest cue at i. The reader's wordings count too, unless they are everyday words that take no name.
func (r *reader) cueAt(i int) (verb order.Verb, length int) {
	for _, w := range cueTable[r.word(i)] {
		n := w.phrases.length(r, i)
		heading := r.word(i) == "to" || r.word(i) == "for" // "To the table: …", but not "I put it to the table that …"
		if n > length && r.allows(w.verb) && r.fitsQuestion(w.verb) && (!isTalk(w.verb) || !heading || r.gap(i+n) > space) {
			verb, length = w.verb, n
		}
	}
	for _, w := range officerCues[r.word(i)] {
		// Beside an address, "join" is no yes.
		if n := w.phrases.length(r, i); (n > length || n > 0 && n == length && r.fitsQuestion(w.verb)) && r.isOfficer() && r.allows(w.verb) {
			verb, length = w.verb, n
		}
	}
	h, found := r.verbAt(i)
	if !found && length == 0 {
		if h, found = r.misspeltVerbAt(i); !found {
			return r.resembledVerbAt(i)
		}
	}
	named := slices.Contains([]order.Verb{order.Move, order.Enter, order.Sail, order.Suggest, order.Accuse, order.Show, order.Character}, h.verb)
	if found && h.to-i > length && (named || h.firmness == plain || h.to > i+1) {
		verb, length = h.verb, h.to-i
	}
	if verb == idle && denials.length(r, i) > 0 && prepositions[r.word(i+length)] != "" { // "not going to the Hall"
		return "", 0
	}
	return verb, length
}

// resembledVerbAt finds a cue of one word that has an ending on it or a slip in it: "passes", "nothin", "sergest".
func (r *reader) resembledVerbAt(i int) (verb order.Verb, length int) {
	word := r.word(i)
	if len(word) < 5 || everydayWords.has(word) || strings.HasSuffix(word, "ed") || r.nameAt(i).length > 0 || r.isSmallWord(i) {
		return "", 0
	}
	for _, c := range cueWords {
		ending, extends := strings.CutPrefix(word, c.word)
		slips := bonus(len(c.word) >= 6, 1) + bonus(c.word == string(order.Suggest) || c.word == string(order.Accuse), 1)
		alike := extends && (ending == "s" || ending == "es" || ending == "ing") ||
			slips > 0 && (word[0] == c.word[0] || word[1:] == c.word[1:]) && distance(word, c.word, slips) <= slips
		if alike && r.allows(c.verb) && r.fitsQuestion(c.verb) {
			return c.verb, 1
		}
	}
	return "", 0
}

// fitsQuestion keeps a poll's cues out of a turn, and the other way round, and drops those that nothing could bear out.
func (r *reader) fitsQuestion(verb order.Verb) bool {
	if takesAddress(verb) {
		return strings.Contains(r.text, "@")
	}
	switch verb {
	case order.Show, order.Pass:
		return r.asked == game.ForRefutation
	case order.Character:
		return r.serves(order.Invitee)
	case order.Rematch: // "same again" is a turn while there is one to take
		return r.asked == ""
	}
	return r.asked != game.ForRefutation || verb != idle && !isPlay(verb)
}
