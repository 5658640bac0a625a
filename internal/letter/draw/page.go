package draw

import (
	"bytes"
	"fmt"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// The page is as wide as A4 and as tall as Letter, so it prints unscaled on
// both. Lengths are in points.
const (
	pageWidth  = 595
	pageHeight = 792
	pageMargin = 42
	gutter     = 16
)

// page is a PDF of one page. Nothing drawn on it can start another.
type page struct {
	fonts
	pdf    *fpdf.Fpdf
	words  Words
	facts  BriefingFacts
	labels labels
}

func newPage(date time.Time) *page {
	pdf := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: pageWidth, Ht: pageHeight}})
	if date.IsZero() { // fpdf would read the clock
		date = time.Unix(0, 0)
	}
	pdf.SetCreationDate(date.UTC())
	pdf.SetModificationDate(date.UTC())
	pdf.SetCatalogSort(true)
	pdf.SetAutoPageBreak(false, 0)
	// fpdf writes into the bytes that it subsets.
	pdf.AddUTF8FontFromBytes("sans", "", bytes.Clone(regularFont))
	pdf.AddUTF8FontFromBytes("sans", "B", bytes.Clone(boldFont))
	pdf.AddPage()
	return &page{pdf: pdf, fonts: loadFonts()}
}

func (p *page) word(name string) string {
	return p.regular.printable(p.words.Say("pdf/"+name, p.facts))
}

func (p *page) bytes() ([]byte, error) {
	var out bytes.Buffer
	if err := p.pdf.Output(&out); err != nil {
		return nil, fmt.Errorf("write the PDF: %w", err)
	}
	return out.Bytes(), nil
}

func channels(t tint) (r, g, b int) {
	c := t.rgba()
	return int(c.R), int(c.G), int(c.B)
}

// text writes from a point on the baseline, shrinking and then cutting to fit width.
func (p *page) text(at point, width float64, s style, t tint, text string) {
	text = s.printable(text)
	s = s.shrunk(text, width, s.size*0.7)
	weight := ""
	if s.typeface == p.bold {
		weight = "B"
	}
	p.pdf.SetFont("sans", weight, s.size)
	p.pdf.SetFillColor(channels(t)) // fpdf's idea of it is wrong after a transform
	p.pdf.SetTextColor(channels(t))
	p.pdf.Text(at.x, at.y, s.cut(text, width))
}

func (p *page) centred(at point, s style, t tint, text string) {
	p.text(point{at.x - s.width(text)/2, at.y}, pageWidth, s, t, text)
}

// lettering is text drawn as shapes, so that it cannot be extracted or searched.
func (p *page) lettering(at point, width float64, s style, t tint, text string) {
	text = s.printable(text)
	s = s.shrunk(text, width, s.size*0.6)
	p.pdf.SetFillColor(channels(t))
	var ops strings.Builder
	fmt.Fprintf(&ops, "q %.6f 0 0 %.6f %.2f %.2f cm\n", s.size*grain/em, -s.size*grain/em, at.x, pageHeight-at.y)
	for _, c := range s.cut(text, width) {
		// The origin moves instead of the glyph, so a letter's operators repeat and compress.
		writeOutline(&ops, s.outline(c))
		fmt.Fprintf(&ops, "1 0 0 1 %d 0 cm\n", (s.measure(c).advance+grain/2)/grain)
	}
	p.pdf.RawWriteStr(ops.String() + "Q")
}

// grain is how many of a glyph's units make one in an outline. Finer would not show in print, and costs bytes.
const grain = 8

func coarse(p fixed.Point26_6) fixed.Point26_6 {
	return fixed.Point26_6{X: p.X / grain, Y: p.Y / grain}
}

func writeOutline(ops *strings.Builder, segments sfnt.Segments) {
	var pen fixed.Point26_6
	for _, segment := range segments {
		a, b := coarse(segment.Args[0]), coarse(segment.Args[1])
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			fmt.Fprintf(ops, "%d %d m ", a.X, a.Y)
			pen = a
		case sfnt.SegmentOpLineTo:
			fmt.Fprintf(ops, "%d %d l ", a.X, a.Y)
			pen = a
		default: // a line or two is within a printer's dot of so small a curve, and takes fewer bytes
			if bulge := a.Mul(fixed.I(2)).Sub(pen).Sub(b).Div(fixed.I(4)); bulge != (fixed.Point26_6{}) {
				fmt.Fprintf(ops, "%d %d l ", (pen.X+2*a.X+b.X)/4, (pen.Y+2*a.Y+b.Y)/4)
			}
			fmt.Fprintf(ops, "%d %d l ", b.X, b.Y)
			pen = b
		}
	}
	if len(segments) > 0 {
		ops.WriteString("f ")
	}
}

func (p *page) pen(width float64, t tint) {
	p.pdf.SetLineWidth(width)
	p.pdf.SetDrawColor(channels(t))
}

// line joins points.
func (p *page) line(width float64, t tint, points ...point) {
	p.pen(width, t)
	p.pdf.MoveTo(points[0].x, points[0].y)
	for _, to := range points[1:] {
		p.pdf.LineTo(to.x, to.y)
	}
	p.pdf.DrawPath("D")
}

func (p *page) frame(r rect, radius, width float64, t tint) {
	p.pen(width, t)
	p.pdf.RoundedRect(r.x, r.y, r.w, r.h, radius, "1234", "D")
}

// picture shows a PNG as large as fits, at the top of an area.
func (p *page) picture(picture Picture, area rect) {
	scale := min(area.w/float64(picture.Width), area.h/float64(picture.Height))
	width, options := scale*float64(picture.Width), fpdf.ImageOptions{ImageType: "png"}
	p.pdf.RegisterImageOptionsReader("picture", options, bytes.NewReader(picture.PNG))
	p.pdf.ImageOptions("picture", area.centre().x-width/2, area.y, width, 0, false, options, 0, "")
}

// heading starts a section at the top of an area, and returns the rest.
func (p *page) heading(area rect, name string) rect {
	p.text(point{area.x, area.y + 9}, area.w, p.bold.at(10), red, strings.ToUpper(p.word(name)))
	p.line(0.8, ink, point{area.x, area.y + 14}, point{area.right(), area.y + 14})
	return area.below(20)
}
