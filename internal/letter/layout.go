package letter

import (
	"slices"
	"strings"
	"unicode/utf8"

	"casefile/internal/catalog"
)

type blockKind int

const (
	paragraph blockKind = iota
	heading
	item
)

// style says how the HTML shows a line or, on a heading, its whole section.
type style string

// The styles that Go code goes by. The others, such as "alert" and "talk", matter only to the look.
const (
	logStyle       style = "log"       // a section that is the first to be cut, oldest lines first
	otherwiseStyle style = "otherwise" // a line whose button is paler
	quietStyle     style = "quiet"
	previewStyle   style = "preview" // a line that is sent only to fill an inbox's preview
)

// previewLength is how many characters of a letter inboxes show.
const previewLength = 200

// block is a heading, a paragraph or an item.
type block struct {
	kind  blockKind
	style style
	spans []span
}

// blocks reads what shapes have printed. A line is a heading after "# ", an item
// after "- ", more of the block before it after "+ ", and otherwise a paragraph.
func (m marker) blocks(rendered catalog.Words) (all []block) {
	for line := range strings.Lines(string(rendered)) {
		line = oneLine(line)
		sign, rest, _ := strings.Cut(line, " ")
		switch last := len(all) - 1; {
		case line == "" || line == "+":
			continue
		case sign == "#":
			all, line = append(all, block{kind: heading}), rest
		case sign == "-":
			all, line = append(all, block{kind: item}), rest
		case sign == "+" && last >= 0 && all[last].kind != heading:
			if line = rest; all[last].spans != nil {
				line = " " + rest
			}
		case sign == "+":
			all, line = append(all, block{}), rest
		default:
			all = append(all, block{})
		}
		all[len(all)-1].add(m.spans(line))
	}
	return fillPreview(all)
}

func (b *block) add(spans []span) {
	for _, s := range spans {
		switch last := len(b.spans) - 1; {
		case s.kind == styleSpan:
			b.style = style(s.args[0])
		case s.kind == textSpan && last >= 0 && b.spans[last].kind == textSpan:
			b.spans[last].text += s.text
		default:
			b.spans = append(b.spans, s)
		}
	}
}

// fillPreview keeps what follows a line in the preview style out of an inbox's preview, however short the wording is.
// The line is left out if the words before it are enough, and is followed by a row of dots if it is too short itself.
func fillPreview(all []block) (filled []block) {
	length := 0
	for _, b := range all {
		if b.style == previewStyle && length >= previewLength {
			continue
		}
		if text := plainText(b.spans); length < previewLength && text != "" {
			length += utf8.RuneCountInString(text) + 1
		}
		if filled = append(filled, b); b.style != previewStyle {
			continue
		}
		if filled[len(filled)-1].style = quietStyle; length < previewLength {
			dots := strings.Repeat("·", max(previewLength-length, 20))
			filled, length = append(filled, block{style: quietStyle, spans: []span{{kind: textSpan, text: dots}}}), previewLength
		}
	}
	return filled
}

// afterLead puts more blocks before the first heading.
func afterLead(all, more []block) []block {
	at := slices.IndexFunc(all, func(b block) bool { return b.kind == heading })
	if at < 0 {
		at = len(all)
	}
	return slices.Insert(all, at, more...)
}

// plain is the block's text. An order that is mentioned inside a sentence gets quotation marks, where the HTML has bold.
func (b block) plain(c *catalog.Catalog) string {
	spans := slices.Clone(b.spans)
	for i, s := range spans {
		if endsLine := i == len(spans)-1 && i > 0 && strings.HasSuffix(spans[i-1].text, ": "); s.kind == mentionSpan && !endsLine {
			spans[i].text = string(c.Say("word.quotation", catalog.Facts{"text": catalog.Words(s.text)}))
		}
	}
	return plainText(spans)
}

// layOut writes blocks as plain text. It leaves paragraphs unwrapped, since a
// phone makes a ragged mess of lines that were broken for a wider screen.
func layOut(all []block, c *catalog.Catalog) string {
	var text strings.Builder
	previous := heading
	for _, b := range all {
		line := strings.TrimSpace(b.plain(c))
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
