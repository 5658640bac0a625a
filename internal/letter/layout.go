package letter

import (
	"fmt"
	"slices"
	"strings"
)

type blockKind int

const (
	paragraph blockKind = iota
	heading
	item
)

// style says how the HTML shows a line or, on a heading, its whole section.
type style string

// The styles of a section. The first four move up to follow the lead, but a
// question and its alternatives follow the board if there is one.
const (
	alertStyle     style = "alert"
	exhibitStyle   style = "exhibit"
	questionStyle  style = "question"
	otherwiseStyle style = "otherwise" // has paler buttons, as may a single line
	choicesStyle   style = "choices"   // has buttons, but stays where it is
	logStyle       style = "log"       // is the first to be cut, oldest lines first
	referenceStyle style = "reference" // links none of its orders
	smallStyle     style = "small"     // is small print
)

// The styles of a line.
const (
	quietStyle     style = "quiet"
	exampleStyle   style = "example" // its order is a link in the text, and not a button
	talkStyle      style = "talk"
	revealStyle    style = "reveal"
	plainOnlyStyle style = "plain-only"
)

func (s style) check() error {
	all := []style{alertStyle, exhibitStyle, questionStyle, otherwiseStyle, choicesStyle, logStyle, referenceStyle, smallStyle,
		quietStyle, exampleStyle, talkStyle, revealStyle, plainOnlyStyle}
	if !slices.Contains(all, s) {
		return fmt.Errorf("there is no style %q, only %q", s, all)
	}
	return nil
}

// block is one line of a template's output.
type block struct {
	kind  blockKind
	style style
	spans []span
}

func (m marker) blocks(rendered string) []block {
	var all []block
	for line := range strings.Lines(rendered) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		var b block
		if text, ok := strings.CutPrefix(line, "# "); ok {
			b.kind, line = heading, text
		} else if text, ok := strings.CutPrefix(line, "- "); ok {
			b.kind, line = item, text
		}
		for _, s := range m.spans(line) {
			if s.kind == styleSpan {
				b.style = style(s.args[0])
			} else {
				b.spans = append(b.spans, s)
			}
		}
		all = append(all, b)
	}
	return all
}

// layOut writes blocks as plain text. It leaves paragraphs unwrapped, since a
// phone makes a ragged mess of lines that were broken for a wider screen.
func layOut(all []block) string {
	var text strings.Builder
	previous := heading
	for _, b := range all {
		line := strings.TrimSpace(plainText(b.spans))
		if line == "" {
			continue
		}
		if b.kind != item && previous != heading {
			text.WriteString("\n")
		}
		switch previous = b.kind; b.kind {
		case heading:
			text.WriteString("== " + line + " ==\n")
		case item:
			text.WriteString("- " + line + "\n")
		case paragraph:
			text.WriteString(line + "\n")
		}
	}
	return text.String()
}
