package parser

import (
	"slices"
	"strings"
	"unicode/utf8"

	"casefile/internal/order"
)

// Mail programs break lines at 72 to 80 columns, or earlier before a long word.
const (
	wrapColumn  = 70
	widestWrap  = 80
	longestName = 6 // words
)

// mendGaps corrects the gaps that punctuation alone gets wrong: the numbers of
// a list, the full stop of "Mrs.", and line breaks inside a sentence.
func (r *reader) mendGaps() {
	r.dropNumbering()
	r.partGluedOrders()
	for i := 1; i < r.last(); i++ {
		t := &r.tokens[i]
		switch {
		case t.startsParagraph():
		case strings.TrimSpace(t.before) == "." && r.isAbbreviation(i-1):
			t.gap = space
		case t.gap == newline:
			t.gap = r.lineBreak(i)
		}
	}
}

func (r *reader) dropNumbering() {
	kept := r.tokens[:0]
	for i, t := range r.tokens {
		if i == r.last() || !r.isNumbering(i) {
			kept = append(kept, t)
			continue
		}
		next := &r.tokens[i+1]
		next.before, next.gap = t.before+"-", max(t.gap, pause)
	}
	r.tokens = kept
}

// partGluedOrders mends "move Hallsuggest …", which is a button whose line break was dropped.
func (r *reader) partGluedOrders() {
	const verb = string(order.Suggest)
	for i := 0; i < r.last(); i++ {
		t := r.tokens[i]
		place, glued := strings.CutSuffix(t.word, verb)
		if !glued || !strings.HasSuffix(r.text[:t.to], verb) {
			continue
		}
		if place == string(order.Passage) || r.names.spellings[place] != nil || place != "" && r.names.spellings[r.word(i-1)+place] != nil {
			r.tokens[i].word, r.tokens[i].to = place, t.to-len(verb)
			r.tokens = slices.Insert(r.tokens, i+1, token{word: verb, from: t.to - len(verb), to: t.to, gap: pause})
			return // a mail has one suggestion
		}
	}
}

func (r *reader) isNumbering(i int) bool {
	t, next := r.tokens[i], r.tokens[i+1]
	if next.startsLine() || next.word == "" || next.before == "" || isNumber(next.word) {
		return false
	}
	numbered := isNumber(t.word) && len(t.word) <= 2
	if i == 0 || t.startsLine() {
		return (numbered || len(t.word) == 1) && strings.ContainsAny(next.before[:1], ".):")
	}
	return numbered && next.before[0] == ')'
}

func (r *reader) isAbbreviation(i int) bool {
	word := r.word(i)
	return alwaysAbbreviated.has(word) || r.names.abbreviations[word] && r.nameSpans(i+1)
}

// nameSpans reports whether one name runs across the gap before i.
func (r *reader) nameSpans(i int) bool {
	for from := max(0, i-longestName+1); from < i; from++ {
		key := ""
		for to := from; to < min(from+longestName, r.last()); to++ {
			if key += r.word(to); !r.names.prefixes[key] {
				break
			}
			if to >= i && r.names.spellings[key] != nil {
				return true
			}
		}
	}
	return false
}

// lineBreak judges a single line break that follows no full stop.
func (r *reader) lineBreak(i int) gap {
	t := r.tokens[i]
	trailing := strings.TrimSpace(t.trailing())
	bulleted := strings.ContainsAny(t.before[len(t.trailing()):], "-*•–")
	lower := startsLower(r.typed(i, i+1))
	switch {
	case trailing == "" && !bulleted && (r.dangles(i-1) || r.nameSpans(i)):
		return space
	case bulleted || strings.Contains(trailing, ":"):
		return newline
	case trailing == ",", lower && continuers.has(t.word):
		return pause
	case (lower || subjects.length(r, i) > 0) && r.looksWrapped(i) && !r.followsList(i):
		return wrap
	}
	return newline
}

// followsList reports whether a keyword at i comes after an address that is no part of talk or of a doubt.
// A list of addresses often fills its line, which is then no sign of a wrap.
func (r *reader) followsList(i int) bool {
	_, verb := r.verbAt(i)
	keyword := verb || namings.length(r, i) > 0 || r.opensTalk(i)
	if !keyword || nearAddress.MatchString(r.chunk(i)) || !address.MatchString(r.typed(i-1, i)) {
		return false
	}
	for at := i - 1; at >= max(0, i-longestArgument); at-- {
		if r.opensTalk(at) || r.tone(at, at+1).any(condition|hedge|negation) {
			return false
		}
		if r.opensLine(at) && r.gap(at) >= newline {
			break
		}
	}
	return true
}

func (r *reader) opensTalk(i int) bool {
	verb, _ := r.talkOpening(i)
	return verb != ""
}

func (r *reader) dangles(i int) bool {
	typed := r.typed(i, i+1)
	return danglers.has(r.word(i)) && typed != "May" && typed != "Will" && typed != "A"
}

// looksWrapped reports whether word i starts a line only because it did not fit on the last.
func (r *reader) looksWrapped(i int) bool {
	t := r.tokens[i]
	end := r.tokens[i-1].to + len(t.trailing())
	line := r.text[max(0, end-utf8.UTFMax*(widestWrap+1)):end]
	width := utf8.RuneCountInString(line[strings.LastIndexByte(line, '\n')+1:])
	return width <= widestWrap && width+1+t.to-t.from >= wrapColumn
}

// nextLine is the first token of the line after the one that holds i.
func (r *reader) nextLine(i int) int {
	for i++; i < r.last() && !r.tokens[i].startsLine(); {
		i++
	}
	return min(i, r.last())
}

// opensLine reports whether no word precedes i on its line; the end of the text counts.
func (r *reader) opensLine(i int) bool {
	return i == 0 || i >= r.last() || r.tokens[i].startsLine()
}
