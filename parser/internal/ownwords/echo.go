package ownwords

import (
	"slices"
	"strings"
)

// DropEchoes returns text without whatever repeats the letters in sent, which
// holds the plain text of those that this person recently got from us. An
// example order is an echo only if our words around it came back too.
func (f *Finder) DropEchoes(text string, sent []string) string {
	if text == "" || text == TooLong || len(sent) == 0 {
		return text
	}
	l := f.indexLetters(sent)
	p := f.newPassage(text, l.lookUp)
	l.dropAttributedTalk(p)
	l.dropStrayTalk(p)
	l.dropOurWords(p)
	return p.remainder()
}

// How much of our prose, in words, shows a run to be an echo.
const (
	proseAcrossClauses = 2
	proseInWholeClause = 3
	proseInMixedLine   = 5 // in a sentence that has the player's words too
	proseAnywhere      = 10
)

// longestAnswer is how many words of an answer may follow each other in a letter by chance, as "yes. Please" does.
const longestAnswer = 3

// maxTypedExamples is how many examples in a row a player might send.
const maxTypedExamples = 3

// run is a stretch of a reply that matches a stretch of our letters.
type run struct {
	start  int
	places []place // one for each word
	next   place   // what follows in the letter
}

func (r run) end() int { return r.start + len(r.places) }

// slice narrows r to the words of the reply from i up to j.
func (r run) slice(i, j int) run {
	next := r.next
	if j < r.end() {
		next = r.places[j-r.start]
	}
	return run{start: i, places: r.places[i-r.start : j-r.start], next: next}
}

func (r run) count() (prose, clauses, examples int) {
	for i, at := range r.places {
		if at.isProse {
			prose++
		}
		if at.startsClause || i == 0 {
			clauses++
			if at.inExample {
				examples++
			}
		}
	}
	return prose, clauses, examples
}

func (r run) isEcho() bool {
	prose, clauses, examples := r.count()
	return prose >= proseAnywhere || examples > maxTypedExamples ||
		clauses > 1 && prose >= proseAcrossClauses && len(r.places) > longestAnswer ||
		prose >= proseInWholeClause && r.places[0].startsClause && r.next.startsClause
}

func (l *letters) dropOurWords(p passage) {
	for i := 0; i < len(p.words); {
		n, at := l.ours.longest(p.words[i:])
		if n == 0 {
			i++
			continue
		}
		end := int(l.ours.nodes[at].end)
		i = dropRun(p, run{start: i, places: l.places[end-n : end], next: l.places[end]})
	}
}

// dropRun drops as much of r as is an echo, and returns where to go on from.
// It judges whole sentences, since a match may stray into the player's next one.
func dropRun(p passage, r run) int {
	first, last := r.start, r.end()
	for first < last && !p.startsSentence(first) {
		first++
	}
	for last > first && !p.startsSentence(last) {
		last--
	}
	gluedOn := dropFromMixedSentence(p, r.slice(r.start, first))
	whole := r.slice(first, last)
	if !gluedOn {
		whole = withoutTypedExample(p, whole)
	}
	// The tail of a sentence counts as a neighbour, though it is not dropped.
	if gluedOn || whole.isEcho() || first > r.start && r.slice(r.start, last).isEcho() || finishesEchoedLine(p, whole) {
		p.drop(whole.start, last)
	}
	if last > r.start {
		return last
	}
	dropFromMixedSentence(p, r)
	return r.end()
}

// finishesEchoedLine catches a "Send: end" that is too short to count alone.
func finishesEchoedLine(p passage, r run) bool {
	prose, _, _ := r.count()
	return prose > 0 && !p.startsLine(r.start) && p.words[r.start-1].dropped && r.places[0].startsClause
}

// dropFromMixedSentence drops a run that shares its sentence with other words,
// if it is long and ends with a line of ours. Cut elsewhere, what is left of
// the sentence could be a bare example.
func dropFromMixedSentence(p passage, r run) bool {
	prose, clauses, _ := r.count()
	if prose < proseInMixedLine || clauses < 2 || p.words[r.start].inTalkOrder ||
		!r.next.startsLine && !p.startsSentence(r.end()) {
		return false
	}
	p.drop(r.start, r.end())
	return true
}

// withoutTypedExample spares an order typed just above pasted text, when the
// letter happens to have it there too. It gives itself away by standing alone
// where ours is mid-line, or by coming straight after our own copy.
func withoutTypedExample(p passage, r run) run {
	if len(r.places) == 0 || !r.places[0].inExample || !r.places[0].startsClause || !p.startsLine(r.start) {
		return r
	}
	n := 1
	for n < len(r.places) && !r.places[n].startsClause {
		n++
	}
	repeats := r.start >= n && slices.EqualFunc(p.words[r.start-n:r.start], p.words[r.start:r.start+n],
		func(above, w word) bool { return above.dropped && above.symbol == w.symbol })
	midLine := !r.places[0].startsLine && !strings.HasPrefix(p.gapBefore(r.start), ":")
	if p.startsLine(r.start+n) && (repeats || midLine) {
		return r.slice(r.start+n, r.end())
	}
	return r
}
