package letter

import "strings"

type blockKind int

const (
	paragraph blockKind = iota
	heading
	item
)

// block is one line of a template's output.
type block struct {
	kind blockKind
	text string
}

func blocks(rendered string) []block {
	var all []block
	for line := range strings.Lines(rendered) {
		line = strings.TrimSpace(line)
		if text, ok := strings.CutPrefix(line, "# "); ok {
			all = append(all, block{heading, text})
		} else if text, ok := strings.CutPrefix(line, "- "); ok {
			all = append(all, block{item, text})
		} else if line != "" {
			all = append(all, block{paragraph, line})
		}
	}
	return all
}

// layOut writes blocks as plain text. It leaves paragraphs unwrapped, since a
// phone makes a ragged mess of lines that were broken for a wider screen.
func layOut(all []block) string {
	var text strings.Builder
	for i, b := range all {
		if i > 0 && b.kind != item && all[i-1].kind != heading {
			text.WriteString("\n")
		}
		switch b.kind {
		case heading:
			text.WriteString("== " + b.text + " ==\n")
		case item:
			text.WriteString("- " + b.text + "\n")
		case paragraph:
			text.WriteString(b.text + "\n")
		}
	}
	return text.String()
}
