package draw

import (
	_ "embed"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// The fonts have the same characters. fonts/subset.sh makes them.
var (
	//go:embed fonts/NotoSans-Regular.ttf
	regularFont []byte
	//go:embed fonts/NotoSans-Bold.ttf
	boldFont []byte
)

// em is the size at which glyphs are loaded. Their units are 1/em of the type size.
const em = 1024

// capHeight is the height of a capital, as a share of the type size.
const capHeight = 0.714

// typeface measures and outlines text. It is not safe for concurrent use.
type typeface struct {
	font   *sfnt.Font
	buffer sfnt.Buffer
	latin  [256]metrics // filled in on first use
}

// metrics has a glyph of 0 for a character that the font lacks.
type metrics struct {
	glyph   sfnt.GlyphIndex
	advance int // in units of 1/em
}

type fonts struct{ regular, bold *typeface }

// loadFonts cannot fail, as the fonts are compiled in.
func loadFonts() fonts {
	regular, _ := sfnt.Parse(regularFont)
	bold, _ := sfnt.Parse(boldFont)
	return fonts{&typeface{font: regular}, &typeface{font: bold}}
}

func (t *typeface) measure(c rune) metrics {
	isLatin := int(c) < len(t.latin)
	if isLatin && t.latin[c].glyph != 0 {
		return t.latin[c]
	}
	glyph, _ := t.font.GlyphIndex(&t.buffer, c)
	advance, _ := t.font.GlyphAdvance(&t.buffer, glyph, fixed.Int26_6(em), font.HintingNone)
	m := metrics{glyph, int(advance)}
	if isLatin {
		t.latin[c] = m
	}
	return m
}

func (t *typeface) has(c rune) bool { return t.measure(c).glyph != 0 }

// outline is a character's shape in units of 1/em, with y downward from the
// baseline. It is valid until the next call, and empty for a broken glyph.
func (t *typeface) outline(c rune) sfnt.Segments {
	segments, _ := t.font.LoadGlyph(&t.buffer, t.measure(c).glyph, fixed.Int26_6(em), nil)
	return segments
}

// style is a typeface at a size.
type style struct {
	*typeface
	size float64
}

func (t *typeface) at(size float64) style { return style{t, size} }

func (s style) width(text string) float64 {
	units := 0
	for _, c := range text {
		units += s.measure(c).advance
	}
	return float64(units) * s.size / em
}

// cut ends text with an ellipsis if it is wider than width.
func (s style) cut(text string, width float64) string {
	if s.width(text) <= width {
		return text
	}
	left := width - s.width("…")
	for i, c := range text {
		if left -= s.width(string(c)); left < 0 {
			return strings.TrimRight(text[:i], " ,") + "…"
		}
	}
	return text
}

// shrunk returns the largest style, down to least, in which text fits width.
func (s style) shrunk(text string, width, least float64) style {
	if full := s.width(text); full > width {
		s.size = max(least, s.size*width/full-0.01)
	}
	return s
}

// wrap joins words into lines. A word wider than width gets a line of its own.
func (s style) wrap(words []string, width float64) []string {
	var lines []string
	for _, word := range words {
		if last := len(lines) - 1; last >= 0 && s.width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
