package ownwords

import "strings"

// outlookRule is how Outlook writes a horizontal rule in plain text.
const outlookRule = "________________________________"

var originalTitles = listed("original titles")

var forwardWords = listed("forward words")

// findSeparator knows a long rule, and titles like "-----Original Message-----".
func findSeparator(lines []line) opener {
	text := lines[0].text
	if len(text) >= 20 && strings.Trim(text, "_") == "" {
		if next := skipBlanks(lines, 1); next < len(lines) && lines[next].isTyped() && isTerseOrder(lines[next].text) {
			return opener{}
		}
		return opener{kind: separator, lines: 1}
	}
	if len(text) < 60 {
		title := strings.Trim(text, ":*=_— ")
		if strings.Contains(title, " ") && originalTitles.has(title) {
			return opener{kind: separator, lines: 1}
		}
		if endsWithColon(text) && strings.Contains(title, " ") && isForwardTitle(title) {
			return opener{kind: final, lines: 1}
		}
	}
	if strings.HasPrefix(text, "---") && strings.HasSuffix(text, "---") && !isForwardTitle(head(text, 200)) &&
		len(lines) > 1 && countHeaderLines(lines[1:]) > 0 {
		return opener{kind: separator, lines: 1}
	}
	return findDashedTitle(text)
}

func findDashedTitle(text string) opener {
	for rest := text; ; {
		start := strings.Index(rest, "--")
		if start < 0 {
			return opener{}
		}
		before := text[:len(text)-len(rest)+start]
		rest = strings.TrimLeft(rest[start:], "- ")
		title, after, closed := strings.Cut(head(rest, 200), "--")
		if !closed || len(title) < len("original") {
			continue
		}
		original := originalTitles.has(strings.TrimSpace(title))
		if !original && !isForwardTitle(title) {
			continue
		}
		o := opener{kind: final, lines: 1, before: strings.TrimSpace(before)}
		if original && strings.Trim(after, "- ") == "" {
			o.kind = separator
		}
		return o
	}
}

func isForwardTitle(title string) bool {
	return forwardWords.occursIn(title) && !chatWords.occursIn(title)
}
