package letter

import (
	"strings"

	"casefile/internal/letter/draw"
)

// Story is the paragraphs of the theme's own opening, which stay text whatever they start with.
func (p *page) Story() (paragraphs []string) {
	for line := range strings.Lines(p.View.Box.Theme().Story) {
		paragraphs = append(paragraphs, p.wording.marker.mark(textSpan, plain(line)))
	}
	return paragraphs
}

// Printable is what a drawing can show of a name, which may be nothing.
func (*page) Printable(name string) string { return draw.Printable(name) }

// StandIns lists the theme's names that the drawings spell otherwise.
func (p *page) StandIns() []draw.StandIn { return draw.StandIns(p.View.Box.Theme()) }
