package ownwords

import "strings"

// unguessableWords is more of an honest reply than a rival could foresee and
// say first, in the hope of having it dropped as an echo.
const unguessableWords = 20

// dropAttributedTalk drops relayed talk that comes back with its `Name says: "`.
func (l *letters) dropAttributedTalk(p passage) {
	for i := 0; i+1 < len(p.words); i++ {
		if !p.opensTalk(i + 1) {
			continue
		}
		at, ok := l.talk.step(0, speaking(p.words[i].symbol))
		if !ok {
			continue
		}
		start := i
		for start > 0 && !p.words[start-1].dropped && l.speakers[[2]symbol{p.words[start-1].symbol, p.words[start].symbol}] {
			start--
		}
		if p.words[start].inTalkOrder && !p.startsLine(start) {
			continue
		}
		end := l.endOfTalk(p, i+1, at)
		p.drop(start, end)
		if end < len(p.words) {
			p.words[end].startsSentence = true
		}
		i = end - 1
	}
}

// endOfTalk returns where the talk that starts at word i ends. If it came back
// altered, it runs on to a closing quotation mark or the end of the paragraph.
func (l *letters) endOfTalk(p passage, i int, at state) int {
	start, complete := i, 0
	for ; i < len(p.words); i++ {
		to, ok := l.talk.step(at, p.words[i].symbol)
		if !ok {
			break
		}
		at = to
		if l.endsTalk(at) && p.closesTalk(i+1) {
			complete = i + 1
		}
	}
	if complete > 0 && i-complete < unguessableWords {
		return complete
	}
	if firstLine, _, broken := strings.Cut(strings.TrimLeft(p.gapBefore(start), ": \n"), "\n"); broken && isClosedQuotation(firstLine) {
		// The talk had no words in it.
		return start
	}
	for i = max(i, start+1); !p.startsParagraph(i) && (!p.startsLine(i) || !p.closesTalk(i)); {
		i++
	}
	return i
}

func isClosedQuotation(text string) bool {
	return strings.ContainsAny(text, doubleQuotes) && !opensQuotation(text+" ")
}

func (l *letters) endsTalk(at state) bool {
	_, ok := l.talk.step(at, boundary)
	return ok
}

// dropStrayTalk drops talk that comes back without its speaker, if it could
// not be an honest reply: it has a closing mark and no opening one, or it is
// long and spans lines.
func (l *letters) dropStrayTalk(p passage) {
	for i := 0; i < len(p.words); {
		n, at := l.talk.longest(p.words[i:])
		start, end := i, i+n
		i += max(n, 1)
		for start < end && !p.startsLine(start) {
			start++
		}
		if start == end {
			continue
		}
		opening := p.gapBefore(start)
		opening = opening[strings.LastIndex(opening, "\n")+1:]
		if l.endsTalk(at) && p.closesTalk(end) && !opensQuotation(opening+p.span(start, end)) {
			p.drop(start, end)
			continue
		}
		for end > start && !p.startsLine(end) {
			end--
		}
		if end-start >= unguessableWords && strings.Contains(p.span(start, end), "\n") {
			p.drop(start, end)
		}
		if end > start {
			i = end
		}
	}
}
