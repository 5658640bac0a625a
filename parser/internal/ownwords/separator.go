package ownwords

import "strings"

// outlookRule is how Outlook writes a horizontal rule in plain text.
const outlookRule = "________________________________"

// findSeparator knows a long rule, and titles like "-----Original Message-----".
func (f *Finder) findSeparator(lines []line) opener {
	text := lines[0].text
	if len(text) >= 20 && strings.Trim(text, "_") == "" {
		if next := skipBlanks(lines, 1); next < len(lines) && lines[next].isTyped() && f.isTerseOrder(lines[next].text) {
			return opener{}
		}
		return opener{kind: separator, lines: 1}
	}
	if len(text) < 60 {
		title := strings.Trim(text, ":*=_— ")
		if strings.Contains(title, " ") && f.originalTitles.has(title) {
			return opener{kind: separator, lines: 1}
		}
		if endsWithColon(text) && strings.Contains(title, " ") && f.isForwardTitle(title) {
			return opener{kind: final, lines: 1}
		}
	}
	if strings.HasPrefix(text, "---") && strings.HasSuffix(text, "---") && !f.isForwardTitle(head(text, 200)) &&
		len(lines) > 1 && f.countHeaderLines(lines[1:]) > 0 {
		return opener{kind: separator, lines: 1}
	}
	return f.findDashedTitle(text)
}

func (f *Finder) findDashedTitle(text string) opener {
	for rest := text; ; {
		start := strings.Index(rest, "--")
		if start < 0 {
			return opener{}
		}
		before := text[:len(text)-len(rest)+start]
		rest = strings.TrimLeft(rest[start:], "- ")
		title, after, closed := strings.Cut(head(rest, 200), "--")
		if !closed {
			continue
		}
		original := f.originalTitles.has(strings.TrimSpace(title))
		if !original && !f.isForwardTitle(title) {
			continue
		}
		o := opener{kind: final, lines: 1, before: strings.TrimSpace(before)}
		if original && strings.Trim(after, "- ") == "" {
			o.kind = separator
		}
		return o
	}
}

func (f *Finder) isForwardTitle(title string) bool {
	return f.forwardWords.occursIn(title) && !f.chatWords.occursIn(title)
}
