package ownwords

import "slices"

// quoting is how surely a body shows where the earlier message lies.
type quoting uint8

const (
	noQuoting       quoting = iota
	unmarkedQuoting         // only its start is known
	markedQuoting           // each of its lines is known
)

type openerKind uint8

const (
	attribution openerKind = iota
	headerBlock
	separator
	final // nothing below it can be the person's
)

// opener is the run of lines that introduces an earlier message.
type opener struct {
	kind   openerKind
	lines  int    // 0 if there is none
	before string // the person's words, where the opener is glued on after them
}

// markQuotes marks each opener, and cuts the body at the first one whose
// message is not marked line by line.
func (f *Finder) markQuotes(lines []line) ([]line, quoting) {
	f.markBanners(lines)
	lines, found := f.markOpeners(lines)
	if rule := slices.IndexFunc(lines, func(l line) bool { return l.origin == typedRule }); rule >= 0 {
		setAside(lines[rule:], doubtful)
		found = unmarkedQuoting
	}
	return lines, found
}

func (f *Finder) markOpeners(lines []line) ([]line, quoting) {
	found, introduced := noQuoting, false
	for i := 0; i < len(lines); i++ {
		switch l := lines[i]; {
		case l.origin == original:
			return lines[:i], unmarkedQuoting
		case l.origin == quoted:
			end := endOfQuotation(lines, i)
			// Some clients mark the attribution, and then not the message.
			if f.isOnlyAnOpener(lines[i:end]) && !f.isAnswerAboveQuote(lines[end:]) {
				return lines[:i], unmarkedQuoting
			}
			found, i = markedQuoting, end-1
		case l.text != "" && (l.origin == typed || l.origin == signature):
			o := f.findOpener(lines[i:])
			if o.lines == 0 {
				continue
			}
			mark(lines[i:i+o.lines], added)
			if o.before != "" {
				lines[i] = line{text: o.before, origin: l.origin}
			}
			if !introduced {
				markIndents(lines[:i])
			}
			switch {
			case f.leadsToMarkedQuote(o, lines[i+o.lines:]):
			case isRule(l.text):
				lines[i].origin = typedRule
			default:
				return lines[:i+1], unmarkedQuoting
			}
			i, introduced = i+o.lines-1, true
		}
	}
	return lines, found
}

// markIndents takes the lines above a mail's first opener. The client quoted
// nothing there, so a blockquote may be an editor's way to indent.
func markIndents(lines []line) {
	for i, l := range lines {
		if l.origin == quoted && l.width == 0 {
			lines[i].origin = doubtful
		}
	}
}

func endOfQuotation(lines []line, i int) int {
	for i < len(lines) && (lines[i].origin == quoted || lines[i].isBlank()) {
		i++
	}
	return i
}

func (f *Finder) findOpener(lines []line) opener {
	if o := f.findSeparator(lines); o.lines > 0 {
		return o
	}
	if n := f.countHeaderLines(lines); n > 0 {
		return opener{kind: headerBlock, lines: n}
	}
	return f.findAttribution(lines)
}

func (f *Finder) leadsToMarkedQuote(o opener, below []line) bool {
	below = below[skipBlanks(below, 0):]
	switch {
	case o.kind == final || len(below) == 0:
		return false
	case below[0].origin == unread:
		return true
	case below[0].origin == quoted:
		// Under headers in HTML, a blockquote may be just a part of our letter.
		return o.kind != headerBlock || below[0].width > 0
	case o.kind == separator:
		return f.findOpener(below).lines > 0
	}
	return o.kind == attribution && f.isAnswerAboveQuote(below)
}

// isAnswerAboveQuote tells an order typed just under an attribution from an
// unmarked letter: it is short, and a marked quotation runs from it to the end.
func (f *Finder) isAnswerAboveQuote(lines []line) bool {
	const maxAnswerLines = 6
	hasOrder := false
	for i, l := range lines[:min(len(lines), maxAnswerLines+1)] {
		if l.origin == quoted {
			end := endOfQuotation(lines, i)
			return hasOrder && (end == len(lines) || lines[end].origin == signature || lines[end].text == "--")
		}
		hasOrder = hasOrder || f.isTerseOrder(l.text)
	}
	return false
}

func (f *Finder) isOnlyAnOpener(quotation []line) bool {
	var texts []line
	for _, l := range quotation {
		if l.text != "" {
			texts = append(texts, line{text: l.text})
		}
		if len(texts) > quoteLinesKept/2 || len(l.text) > maxAttribution {
			return false
		}
	}
	if len(texts) == 0 || isRule(texts[0].text) {
		return false
	}
	o := f.findOpener(texts)
	return o.lines == len(texts) && o.before == ""
}
