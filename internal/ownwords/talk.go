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
	for i = max(i, start+1); !p.startsParagraph(i) && (!p.startsLine(i) || !p.closesTalk(i)); {
		i++
	}
	return i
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
		if n == 0 {
			i++
			continue
		}
		end := i + n
		opening := p.gapBefore(i)
		opening = opening[strings.LastIndex(opening, "\n")+1:]
		tail := p.startsLine(i) && l.endsTalk(at) && strings.ContainsAny(p.gapBefore(end), doubleQuotes) &&
			p.closesTalk(end) && !opensQuotation(opening+p.span(i, end))
		if tail || n >= unguessableWords && strings.Contains(p.span(i, end), "\n") {
			for !tail && end > i+1 && !p.startsSentence(end) {
				end--
			}
			p.drop(i, end)
			n = max(end-i, n/2)
		}
		i += n
	}
}
