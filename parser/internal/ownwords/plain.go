package ownwords

import (
	"strings"
	"unicode/utf8"
)

// Clients that hard-wrap do so between these columns.
const (
	narrowestWrap = 60
	usualWrap     = 70
	widestWrap    = 80
)

func (f *Finder) plainLines(plain string) []line {
	b := body{Finder: f}
	widestQuote := 0
	for raw := range strings.Lines(plain) {
		if b.isFull() {
			break
		}
		if raw == "\n" {
			b.add(line{})
			continue
		}
		raw = strings.TrimRight(raw, " \r\n")
		if last := len(b.lines) - 1; last >= 0 && f.closesAddress(b.lines[last], raw) {
			b.lines[last].text += raw
			b.unquotedBytes += len(raw)
			continue
		}
		l := f.newLine(raw, typed)
		l.width = utf8.RuneCountInString(raw)
		// A line with no space in it, such as a link, cannot be wrapped.
		if l.origin == quoted && strings.Contains(l.text, " ") {
			widestQuote = max(widestQuote, l.width)
		}
		b.add(l)
	}
	lines := b.finish()
	if widestQuote <= widestWrap {
		f.markSpills(lines, max(widestQuote, narrowestWrap))
	}
	return lines
}

// closesAddress reports whether raw is the end of an attribution that was wrapped
// just before its ">", and so only looks quoted.
func (f *Finder) closesAddress(above line, raw string) bool {
	if !above.isTyped() || len(above.text) > maxAttribution || !strings.HasPrefix(raw, ">") || !endsWithColon(raw) {
		return false
	}
	_, address, opened := strings.Cut(above.text[strings.LastIndexByte(above.text, ' ')+1:], "<")
	rest := strings.Trim(raw, ">:： ")
	return opened && hasAddress(address) && !strings.Contains(address, ">") && (rest == "" || countWords(rest) <= 2 && f.wroteVerbs.occursIn(rest))
}

// isWrapped reports whether the first word of next would not have fitted on l.
func isWrapped(l, next line, column int) bool {
	word, _, _ := strings.Cut(head(next.text, 4*widestWrap), " ")
	return l.width >= column/2 && l.width <= widestWrap && l.width+1+utf8.RuneCountInString(word) > column
}

// markSpills finds the ends of quoted lines that were wrapped again after
// quoting, and so lost their mark.
func (f *Finder) markSpills(lines []line, column int) {
	var possible [][]line
	rewrapped := false
	for i := 1; i < len(lines); i++ {
		above := lines[i-1]
		if above.origin != quoted {
			continue
		}
		end := i
		for end < len(lines) && lines[end].isTyped() && isWrapped(lines[end-1], lines[end], column) {
			end++
		}
		if end == i {
			continue
		}
		enclosed := end < len(lines) && lines[end].origin == quoted
		if f.breaksOff(above.text) || opensQuotation(above.text) || enclosed && f.runsOn(above.text, lines[i].text) {
			mark(lines[i:end], quoted)
			rewrapped = true
		} else if enclosed || !f.startsWithOrder(lines[i].text) {
			possible = append(possible, lines[i:end])
		}
		i = end
	}
	// These look just like answers, so the rest of the quotation decides.
	if rewrapped {
		for _, spill := range possible {
			mark(spill, quoted)
		}
	}
}

// runsOn reports whether next reads as the rest of the sentence in text.
func (f *Finder) runsOn(text, next string) bool {
	if f.startsWithOrder(next) {
		return endsWithColon(text) || f.exampleCues.has(lastWord(text)) && !endsSentence(text)
	}
	return !endsSentence(text)
}

func opensQuotation(text string) bool {
	return strings.Count(text, `"`)%2 == 1 && !strings.HasSuffix(text, `"`) ||
		strings.Count(text, "“") > strings.Count(text, "”")
}

// breaksOff reports whether text stops where no sentence could.
func (f *Finder) breaksOff(text string) bool {
	word := lastWord(text)
	return strings.HasSuffix(text, ",") || strings.HasSuffix(text, word) && f.danglingWords.has(word)
}
