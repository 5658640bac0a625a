package letter

import (
	"crypto/rand"
	"slices"
	"strings"
)

// A marker brackets what a template says to the layouts rather than to the
// reader. It is random and never sent, so nobody's text can pose as a mark.
type marker string

func newMarker() marker { return marker(rand.Text()) }

type spanKind string

const (
	textSpan spanKind = "text"
	// An order is sent as it stands, and a draft once the reader has finished it.
	orderSpan spanKind = "order"
	draftSpan spanKind = "draft"
	// A shortcut is a draft that only the HTML offers.
	shortcutSpan spanKind = "shortcut"
	// A pick is one of many small buttons in a line, with a card for its label.
	pickSpan    spanKind = "pick"
	mentionSpan spanKind = "mention"
	linkSpan    spanKind = "link"
	cardsSpan   spanKind = "cards"

	styleSpan spanKind = "style"
	aboutSpan spanKind = "about"
	boardSpan spanKind = "board"
	chartSpan spanKind = "chart"
	gridSpan  spanKind = "grid"
)

// span is a stretch of a line.
type span struct {
	kind spanKind
	text string // as the plain part prints it
	args []string
}

const fieldSeparator = "\x1f"

func (m marker) mark(kind spanKind, text string, args ...string) string {
	fields := append([]string{string(kind), text}, args...)
	for i, field := range fields {
		fields[i] = strings.ReplaceAll(m.strip(field), fieldSeparator, "")
	}
	return string(m) + strings.Join(fields, fieldSeparator) + string(m)
}

func (m marker) spans(line string) []span {
	var all []span
	marked := false
	for part := range strings.SplitSeq(line, string(m)) {
		if marked && strings.Contains(part, fieldSeparator) {
			fields := strings.Split(part, fieldSeparator)
			all = append(all, span{spanKind(fields[0]), fields[1], fields[2:]})
		} else if part != "" {
			all = append(all, span{kind: textSpan, text: part})
		}
		marked = !marked
	}
	return all
}

// strip leaves what the plain part would print.
func (m marker) strip(text string) string {
	if !strings.Contains(text, string(m)) {
		return text
	}
	return plainText(m.spans(text))
}

func (m marker) stripAll(lines []string) []string {
	stripped := slices.Clone(lines)
	for i, line := range lines {
		stripped[i] = m.strip(line)
	}
	return stripped
}

func plainText(spans []span) string {
	var text strings.Builder
	for _, s := range spans {
		text.WriteString(s.text)
	}
	return text.String()
}
