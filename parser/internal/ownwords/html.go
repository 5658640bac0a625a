package ownwords

import (
	"iter"
	"strings"

	"casefile/internal/htmltext"
)

func (f *Finder) htmlLines(shownLines iter.Seq[htmltext.Line]) []line {
	origins := [...]origin{htmltext.Body: typed, htmltext.Quoted: quoted, htmltext.Signature: signature, htmltext.Original: original}
	b := body{Finder: f}
	hasStruckText := false
	for shown := range shownLines {
		if shown.Kind == htmltext.Unread {
			b.cutShort = true
			break
		}
		if shown.Kind == htmltext.Struck {
			hasStruckText = true
			continue
		}
		l := f.newLine(shown.Text, origins[shown.Kind])
		if b.add(l); l.origin == original || b.isFull() {
			break
		}
	}
	if hasStruckText {
		b.add(line{origin: struck})
	}
	return b.finish()
}

// withButtons is what the sender typed, with the label of any button of ours that they have pasted.
func (f *Finder) withButtons(markup string) string {
	if !strings.Contains(markup, "body=") {
		return ""
	}
	lines, _ := f.markQuotes(f.htmlLines(htmltext.LinesWithButtons(markup)))
	f.markSignatures(lines)
	return f.join(lines, typed)
}

// isGridRow knows a row of a pasted notebook, which our plain letters lack and
// the echo check therefore cannot match.
func isGridRow(text string) bool {
	marks := text[len(strings.TrimRight(text, "✓×?· ")):]
	return strings.ContainsAny(marks, "✓×") && len(strings.Fields(marks)) > 1
}
