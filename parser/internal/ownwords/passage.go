package ownwords

import "strings"

// word is one word of a passage.
type word struct {
	start, end     int32
	symbol         symbol
	startsLine     bool
	startsSentence bool // also true at the start of a line
	inTalkOrder    bool // on a line that starts with "say"
	dropped        bool
}

// passage is text as a list of words, so that comparing it ignores wrapping,
// bullets, punctuation and case.
type passage struct {
	text  string
	words []word
}

func (f *Finder) newPassage(text string, symbolOf func(string) symbol) passage {
	p := passage{text: text, words: make([]word, 0, countWords(text))}
	end, previous, talk := 0, "", false
	for spelling := range wordsOf(text) {
		gap := text[end : end+strings.IndexFunc(text[end:], isWordRune)]
		start := end + len(gap)
		w := word{start: int32(start), end: int32(start + len(spelling)), symbol: symbolOf(spelling)}
		if w.startsLine = end == 0 || strings.Contains(gap, "\n"); w.startsLine {
			talk = f.talkVerbs.has(spelling)
		}
		w.inTalkOrder = talk
		w.startsSentence = w.startsLine || !talk && len(gap) > 1 && strings.ContainsAny(gap, ".!?") && !f.titles.has(previous)
		p.words = append(p.words, w)
		end, previous = int(w.end), spelling
	}
	return p
}

// span returns the text from word i up to, and without, word j.
func (p passage) span(i, j int) string { return p.text[p.words[i].start:p.words[j-1].end] }

// gapBefore returns what lies between word i and the one before. i may be one
// past the last word.
func (p passage) gapBefore(i int) string {
	start, end := 0, len(p.text)
	if i > 0 {
		start = int(p.words[i-1].end)
	}
	if i < len(p.words) {
		end = int(p.words[i].start)
	}
	return p.text[start:end]
}

func (p passage) startsLine(i int) bool     { return i == len(p.words) || p.words[i].startsLine }
func (p passage) startsSentence(i int) bool { return i == len(p.words) || p.words[i].startsSentence }

const doubleQuotes = `"“”„«»`

// opensTalk reports whether word i follows a colon and an opening quotation mark.
func (p passage) opensTalk(i int) bool {
	_, after, colon := strings.Cut(p.gapBefore(i), ":")
	return colon && i > 0 && i < len(p.words) && strings.ContainsAny(after, doubleQuotes)
}

// closesTalk reports whether a closing quotation mark follows word i-1.
func (p passage) closesTalk(i int) bool {
	gap := p.gapBefore(i)
	if i < len(p.words) {
		gap = gap[:max(0, strings.LastIndexAny(gap, " \n"))]
	}
	return strings.ContainsAny(gap, doubleQuotes)
}

func (p passage) startsParagraph(i int) bool {
	return i == len(p.words) || strings.Count(p.gapBefore(i), "\n") > 1
}

func (p passage) drop(i, j int) {
	for ; i < j; i++ {
		p.words[i].dropped = true
	}
}

// remainder returns the text without its dropped words. What was on either
// side of them ends up on separate lines.
func (p passage) remainder() string {
	var kept []string
	for i := 0; i < len(p.words); i++ {
		if p.words[i].dropped {
			continue
		}
		first := i
		for i < len(p.words) && !p.words[i].dropped {
			i++
		}
		if i-first == len(p.words) {
			return p.text
		}
		before, after := p.gapBefore(first), p.gapBefore(i)
		before = before[strings.LastIndex(before, "\n")+1:]
		after, _, _ = strings.Cut(after, "\n")
		if !p.startsLine(first) {
			before = ""
		}
		kept = append(kept, strings.TrimSpace(before+p.span(first, i)+after))
	}
	if len(p.words) == 0 {
		return p.text
	}
	return strings.Join(kept, "\n\n")
}
