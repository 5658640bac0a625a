package draw

import (
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// em is the size at which glyphs are loaded. Their units are 1/em of the type size.
const em = 1024

// capHeight is the height of a capital in the Go fonts, as a share of the type size.
const capHeight = 0.72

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
	regular, _ := sfnt.Parse(goregular.TTF)
	bold, _ := sfnt.Parse(gobold.TTF)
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

// printable returns text on one line, in characters that the font has. A letter
// loses the accents that it must, or else becomes a box; other things vanish.
func (t *typeface) printable(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(c rune) rune {
		switch {
		case unicode.IsSpace(c):
			return ' '
		case !unicode.IsGraphic(c), c == unicode.ReplacementChar:
			return -1
		case t.measure(c).glyph != 0:
			return c
		}
		for parts := []rune(norm.NFKD.String(string(c))); len(parts) > 0; parts = parts[:len(parts)-1] {
			if plainer := []rune(norm.NFC.String(string(parts)))[0]; t.measure(plainer).glyph != 0 {
				return plainer
			}
		}
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return '□'
		}
		return -1
	}, norm.NFC.String(text))), " ")
}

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
