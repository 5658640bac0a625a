package ownwords

import (
	"slices"
	"strings"
	"unicode"
)

// maxHeaderLines allows for wrapped values and double spacing.
const maxHeaderLines = 16

// countHeaderLines returns the length of the From/Sent/To/Subject block that
// starts at lines[0], or 0. Known labels only lower the evidence needed.
func (f *Finder) countHeaderLines(lines []line) int {
	label, value, ok := f.cutField(lines[0].text)
	if !ok {
		return 0
	}
	h := f.scanHeaders(lines)
	known := f.fromLabels.has(label) || f.otherLabels.has(label)
	switch {
	case f.fromLabels.has(label) && (hasAddress(value) && !f.isChatty(value) || containsAny(value, f.subjectLabels...)),
		known && h.known >= 2 && (h.dated || h.addressed),
		known && h.known >= 3,
		known && h.fields >= 3 && h.dated,
		hasAddress(value) && h.fields >= 3 && h.dated,
		h.fields >= 4 && h.datedSecond && !h.knownFrom:
		return h.lines
	}
	return 0
}

type headerEvidence struct {
	*Finder
	lines, fields, known                     int
	dated, datedSecond, addressed, knownFrom bool
}

func (f *Finder) scanHeaders(lines []line) headerEvidence {
	h := headerEvidence{Finder: f}
	var labels []string
	wrappedValue := ""
	for i, l := range lines[:min(len(lines), maxHeaderLines)] {
		label, value, ok := f.cutField(l.text)
		if l.origin == quoted || i-h.lines > 2 || slices.Contains(labels, label) || !ok && f.startsWithOrder(l.text) {
			break
		}
		if !ok {
			wrappedValue += value
			continue
		}
		if i > h.lines && !h.knownFrom && f.fromLabels.has(label) && lines[i-1].isBlank() {
			// The block starts here, and the fields above are the person's.
			break
		}
		labels = append(labels, label)
		h.add(label, value+wrappedValue)
		h.lines, wrappedValue = i+1, ""
	}
	return h
}

func (h *headerEvidence) add(label, value string) {
	h.fields++
	h.knownFrom = h.knownFrom || h.fromLabels.has(label)
	if h.fromLabels.has(label) || h.otherLabels.has(label) {
		h.known++
	}
	if hasDate(value) {
		h.dated = true
		h.datedSecond = h.datedSecond || h.fields == 2
	}
	h.addressed = h.addressed || hasAddress(value)
}

// cutField parts "Label: value". If text is no field, all of it is the value.
func (f *Finder) cutField(text string) (label, value string, ok bool) {
	text = head(text, 200)
	colon := strings.IndexAny(head(text, 50), ":：")
	if colon < 0 {
		return "", text, false
	}
	label = strings.Trim(text[:colon], "*| \t")
	isLabel := label != "" && strings.Count(label, " ") < 3 && !strings.HasPrefix(text[colon:], "://") &&
		!strings.ContainsFunc(label, isNotLabelRune) && !f.orderVerbs.has(firstWord(label))
	if !isLabel {
		return "", text, false
	}
	return label, text[colon:], true
}

func isNotLabelRune(r rune) bool {
	return r != ' ' && r != '-' && (!isWordRune(r) || unicode.IsDigit(r))
}
