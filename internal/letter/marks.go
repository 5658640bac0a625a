package letter

import (
	"crypto/rand"
	"strings"

	"casefile/internal/catalog"
)

// A marker brackets what a shape says to the layouts rather than to the
// reader. It is random and never sent, so nobody's text can pose as a mark.
type marker string

func newMarker() marker { return marker(rand.Text()) }

type spanKind string

const (
	textSpan spanKind = "text"
	// An order is sent as it stands, and a draft once the reader has finished it.
	orderSpan spanKind = "order"
	draftSpan spanKind = "draft"
	// A pick is one of several small buttons in a line.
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

func (m marker) mark(kind spanKind, text string, args ...string) catalog.Words {
	fields := append([]string{string(kind), text}, args...)
	for i, field := range fields {
		fields[i] = strings.ReplaceAll(m.strip(catalog.Words(field)), fieldSeparator, "")
	}
	return catalog.Words(string(m) + strings.Join(fields, fieldSeparator) + string(m))
}

// mentions are the marks that the catalog puts round an order that a sentence mentions.
func (m marker) mentions() catalog.Marks {
	return catalog.Marks{Open: string(m) + string(mentionSpan) + fieldSeparator, Close: string(m)}
}

// asText keeps words from being taken for the sign that starts a heading or an item.
func (m marker) asText(words catalog.Words) catalog.Words {
	if strings.IndexAny(string(words), "#-+") == 0 {
		return m.mark(textSpan, "") + words
	}
	return words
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
func (m marker) strip(words catalog.Words) string {
	if !strings.Contains(string(words), string(m)) {
		return string(words)
	}
	return plainText(m.spans(string(words)))
}

func (m marker) stripAll(lines []catalog.Words) []string {
	stripped := make([]string, len(lines))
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
