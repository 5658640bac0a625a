package ownwords

import (
	"slices"
	"strings"
)

// markSignatures marks signatures and disclaimers. Each ends at a quotation,
// since people also write below one.
func (f *Finder) markSignatures(lines []line) {
	f.reclaimSignatureBlock(lines)
	start, wordsAbove := 0, false
	for i := 0; i <= len(lines); i++ {
		if i == len(lines) || lines[i].origin == quoted {
			wordsAbove = f.markClosing(lines[start:i], wordsAbove)
			start = i + 1
		}
	}
}

// reclaimSignatureBlock rescues a reply typed wholly inside the element that
// holds the signature, which is where an editor may put the cursor.
func (f *Finder) reclaimSignatureBlock(lines []line) {
	start := slices.IndexFunc(lines, func(l line) bool { return l.origin == signature && l.text != "" })
	if start < 0 || slices.ContainsFunc(lines, line.isTyped) {
		return
	}
	end := start
	for end < len(lines) && lines[end].origin == signature {
		end++
	}
	block := lines[start:end]
	next := start + 1
	for next < end && lines[next].text == "" {
		next++
	}
	if f.isTerseOrder(block[0].text) || next < end && f.isTagline(lines[next].text) {
		mark(block, typed)
	}
}

// markClosing works on the lines between two quotations, and reports whether
// the person has written anything so far.
func (f *Finder) markClosing(lines []line, wordsAbove bool) bool {
	for i := 0; i < len(lines); i++ {
		delimitsTyped := lines[i].text == "--" && i+1 < len(lines) && lines[i+1].isTyped()
		if !lines[i].isTyped() && !delimitsTyped {
			continue
		}
		f.cutGluedTagline(&lines[i])
		switch text := lines[i].text; {
		case text == "--":
			setAside(lines[i:], signature)
			return wordsAbove
		case f.isTagline(text):
			lines[i].origin = signature
		case f.startsDisclaimer(lines[i:]):
			i += f.markBlock(lines[i:], 1, false) - 1
		default:
			if n := f.countNameLines(lines, i, wordsAbove); n > 0 {
				i += f.markBlock(lines[i:], n, true) - 1
			} else {
				wordsAbove = true
			}
		}
	}
	return wordsAbove
}

// markBlock marks the first n lines and all below them, up to where the person
// takes up writing again. It returns how many it marked.
func (f *Finder) markBlock(lines []line, n int, onlyName bool) int {
	// Straight under a full name, "Move Hall" is likelier to be an address.
	informal := onlyName && countWords(lines[n-1].text) == 1
	signed := 0 // the lines of a sign-off and a name, which are no mere hunch
	if onlyName && n > 1 && !startsLower(lines[n-1].text) {
		signed = n
	}
	for ; n < len(lines); n++ {
		if !lines[n].isTyped() {
			continue
		}
		text, newParagraph := lines[n].text, lines[n-1].text == ""
		if text == "--" || f.isPostscript(text) || (onlyName || newParagraph) && f.isAfterthought(text) {
			break
		}
		expected := onlyName && (newParagraph || informal) || startsLower(text) && (onlyName || newParagraph)
		if expected && f.isTerseOrder(text) && (startsLower(text) || !f.hasBusinessCard(lines[n+1:])) {
			break
		}
		onlyName = onlyName && f.isTagline(text)
	}
	setAside(lines[:signed], signature)
	f.sortBlock(lines[signed:n])
	return n
}

// sortBlock tells the taglines and legal paragraphs of a closing from what only stands among them.
func (f *Finder) sortBlock(lines []line) {
	as := doubtful
	for i, l := range lines {
		switch {
		case !l.isTyped():
			as = doubtful
		case f.isTagline(l.text):
			lines[i].origin = signature
			continue
		case f.startsDisclaimer(lines[i:]):
			as = boilerplate
		}
		setAside(lines[i:i+1], as)
	}
}

// countNameLines returns how many lines from i on make the top of a signature:
// a sign-off and a name, or a name with a job or an address under it.
func (f *Finder) countNameLines(lines []line, i int, wordsAbove bool) int {
	text := lines[i].text
	if len(text) > 80 {
		return 0
	}
	next := skipBlanks(lines, i+1)
	// With nothing above it, "Thanks!" opens the mail and does not close it.
	greets := !wordsAbove && !strings.HasSuffix(text, ",") && (f.thanks.occursIn(text) || strings.HasSuffix(text, "!"))
	if f.isSignOff(text) {
		if next < len(lines) && lines[next].isTyped() && f.isName(lines[next].text) && !greets {
			return next + 1 - i
		}
		return 0
	}
	if signOff, name, ok := strings.Cut(text, ","); ok && f.isSignOff(signOff) && f.isName(strings.TrimSpace(name)) {
		placeBelow := next == i+1 && next < len(lines) && f.isFullName(lines[next].text)
		if f.hasBusinessCard(lines[i+1:]) || placeBelow && (wordsAbove || !f.thanks.has(signOff)) {
			return 1
		}
		return 0
	}
	// After a bare "I accuse" or "show", a name is the rest of the order.
	standsApart := i == 0 || !lines[i-1].isTyped() || !f.orderVerbs.has(lastWord(lines[i-1].text))
	name, role, _ := strings.Cut(text, "|")
	if standsApart && f.isFullName(strings.TrimSpace(name)) && (role != "" || f.hasBusinessCard(lines[i+1:])) {
		return 1
	}
	return 0
}
