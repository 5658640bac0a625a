package parser

import "strings"

const (
	doubleQuotes = "\"“”„«»"
	quoteMarks   = doubleQuotes + "'‘’`"
)

// seal turns each piece of table talk, free text, reported speech or quoted example
// into one token, so that nothing inside it can be read as an order.
func (r *reader) seal() {
	kept := make([]token, 0, len(r.tokens))
	quoteEnd := 0  // where the last quotation that was left open to reading ends
	spoken := true // the line so far is only courtesies and such quotations
	for i := 0; i < r.last(); {
		t, end := r.tokens[i], i
		spoken = spoken || t.startsLine()
		if i >= quoteEnd && r.opensQuote(i) {
			if quoteEnd = r.quoteEnd(i); r.isReported(i, quoteEnd, spoken) {
				end = quoteEnd
			}
		}
		if end == i {
			end = r.reportEnd(i)
		}
		for _, freeTextAt := range []func(int) (*clause, int){r.talkAt, r.gameNameAt, r.teamAnswerAt} {
			if end == i {
				t.talk, end = freeTextAt(i)
			}
		}
		if end > i {
			t.word, t.to = sealed, r.tokens[end-1].to
		}
		if t.talk != nil {
			r.tokens[end].gap = stop
		}
		spoken = spoken && (i < quoteEnd || r.isCourteous(i))
		kept = append(kept, t)
		i = max(end, i+1)
	}
	kept = append(kept, r.tokens[r.last()])
	r.tokens = kept
}

func (r *reader) isCourteous(i int) bool {
	return connectors.has(r.word(i)) || courtesies.length(r, i) > 0
}

func (r *reader) opensQuote(i int) bool {
	before := r.tokens[i].before
	if i > 0 && !strings.ContainsAny(before, " \n:") {
		return false
	}
	return strings.ContainsAny(before[strings.LastIndexAny(before, " \n")+1:], quoteMarks) ||
		strings.HasSuffix(before, "« ")
}

// quoteEnd is the token after the quotation that opens at i. One that is never closed ends with its paragraph.
func (r *reader) quoteEnd(i int) int {
	marks := quoteMarks
	if strings.ContainsAny(r.tokens[i].before, doubleQuotes) {
		marks = doubleQuotes
	}
	for i++; i < r.last(); i++ {
		if t := r.tokens[i]; t.startsParagraph() || strings.ContainsAny(t.before, marks) {
			break
		}
	}
	return i
}

// isReported tells an order that is being talked about from one, or a name, that merely has quotes round it.
func (r *reader) isReported(from, to int, spoken bool) bool {
	if spoken && (r.opensLine(to) || r.isCourteous(to)) {
		return false
	}
	for i := from; i < to; i++ {
		if _, found := r.verbAt(i); found || r.talkVerb(i) != "" {
			return true
		}
	}
	return false
}

// reportEnd is the end of what `says:` or `send:` at i introduces, or i if there is no such thing.
func (r *reader) reportEnd(i int) int {
	next := r.tokens[i+1]
	if !reporters.has(r.word(i)) || !strings.Contains(next.trailing(), ":") || next.startsParagraph() {
		return i
	}
	end := r.nextLine(i + 1)
	if !strings.ContainsAny(next.before, doubleQuotes) {
		return end
	}
	// The speaker may have typed quotation marks too, so only one that ends a line closes the speech.
	for end < r.last() && !r.tokens[end].startsParagraph() && !strings.ContainsAny(r.tokens[end].trailing(), doubleQuotes) {
		end = r.nextLine(end)
	}
	return end
}
