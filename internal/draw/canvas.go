package draw

import (
	"image"
	"math"
	"slices"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// canvas is one picture being drawn. Lengths are in pixels.
type canvas struct {
	fonts
	image  *image.Paletted
	mixer  *mixer
	raster vector.Rasterizer
	mask   image.Alpha
	bounds image.Rectangle // of the shape in the rasterizer
}

func pixels(r rect) image.Rectangle {
	round := func(x float64) int { return int(math.Round(x)) }
	return image.Rectangle{image.Pt(round(r.x), round(r.y)), image.Pt(round(r.right()), round(r.bottom()))}
}

// block fills a rectangle, to whole pixels.
func (c *canvas) block(r rect, t tint) {
	area := pixels(r).Intersect(c.image.Rect)
	if area.Empty() {
		return
	}
	first := c.image.Pix[c.image.PixOffset(area.Min.X, area.Min.Y):][:area.Dx()]
	for i := range first {
		first[i] = uint8(t)
	}
	for y := area.Min.Y + 1; y < area.Max.Y; y++ {
		copy(c.image.Pix[c.image.PixOffset(area.Min.X, y):], first)
	}
}

// begin starts a shape that lies within r. Keeping r small keeps drawing quick.
func (c *canvas) begin(r rect) {
	c.bounds = pixels(r.outset(1))
	c.raster.Reset(c.bounds.Dx(), c.bounds.Dy())
}

func (c *canvas) local(p point) (x, y float32) {
	return float32(p.x - float64(c.bounds.Min.X)), float32(p.y - float64(c.bounds.Min.Y))
}

// paint fills the shape.
func (c *canvas) paint(t tint) {
	width, size := c.bounds.Dx(), c.bounds.Dx()*c.bounds.Dy()
	c.mask = image.Alpha{Pix: slices.Grow(c.mask.Pix[:0], size)[:size], Stride: width, Rect: c.raster.Bounds()}
	clear(c.mask.Pix)
	c.raster.Draw(&c.mask, c.mask.Rect, image.Opaque, image.Point{})
	area, over := c.bounds.Intersect(c.image.Rect), &c.mixer.over[t]
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.image.Pix[c.image.PixOffset(area.Min.X, y):][:area.Dx()]
		alphas := c.mask.Pix[(y-c.bounds.Min.Y)*width+area.Min.X-c.bounds.Min.X:]
		for x, alpha := range alphas[:len(row)] {
			if alpha != 0 {
				row[x] = over[(int(alpha)*coverages+127)/255][row[x]]
			}
		}
	}
}

func (c *canvas) polygon(t tint, points ...point) {
	low, high := points[0], points[0]
	for _, p := range points {
		low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
	}
	c.begin(rect{low.x, low.y, high.x - low.x, high.y - low.y})
	c.raster.MoveTo(c.local(points[0]))
	for _, p := range points[1:] {
		c.raster.LineTo(c.local(p))
	}
	c.raster.ClosePath()
	c.paint(t)
}

func (c *canvas) disc(centre point, radius float64, t tint) {
	c.polygon(t, arc(centre, radius, 0, 1)...)
}

// rounded fills a rectangle that has round corners.
func (c *canvas) rounded(r rect, radius float64, t tint) {
	whole := pixels(r)
	r = rect{float64(whole.Min.X), float64(whole.Min.Y), float64(whole.Dx()), float64(whole.Dy())}
	inner := r.inset(radius)
	for i, centre := range []point{{inner.right(), inner.bottom()}, {inner.x, inner.bottom()}, {inner.x, inner.y}, {inner.right(), inner.y}} {
		c.polygon(t, append(arc(centre, radius, float64(i)/4, float64(i+1)/4), centre)...)
	}
	c.block(rect{inner.x, r.y, inner.w, r.h}, t)
	c.block(rect{r.x, inner.y, r.w, inner.h}, t)
}

// panel is a rounded rectangle with a border.
func (c *canvas) panel(r rect, radius, border float64, edge, fill tint) {
	c.rounded(r, radius, edge)
	c.rounded(r.inset(border), max(radius-border, 0), fill)
}

// stroke joins points with a line that has round ends.
func (c *canvas) stroke(width float64, t tint, points ...point) {
	for i, to := range points[1:] {
		from := points[i]
		heading := math.Atan2(to.y-from.y, to.x-from.x) / (2 * math.Pi)
		c.polygon(t, append(arc(to, width/2, heading-0.25, heading+0.25), arc(from, width/2, heading+0.25, heading+0.75)...)...)
	}
}

func (c *canvas) dashes(width float64, t tint, from, to point) {
	length := to.minus(from).length()
	for done := 0.0; done < length; done += 4 * width {
		c.stroke(width, t, from.toward(to, done), from.toward(to, min(done+2*width, length)))
	}
}

// arrowhead points away from a point, and ends at tip.
func (c *canvas) arrowhead(from, tip point, size float64, t tint) {
	base := tip.toward(from, size)
	along := tip.minus(base)
	across := point{-along.y, along.x}.times(0.62)
	c.polygon(t, tip, base.plus(across), base.minus(across))
}

// text writes printable text from a point at its left, half way up a capital.
func (c *canvas) text(at point, s style, t tint, text string) {
	origin := point{math.Round(at.x), math.Round(at.y + s.size*capHeight/2)}
	c.begin(rect{origin.x - s.size/4, origin.y - s.size*1.1, s.width(text) + s.size/2, s.size * 1.45})
	place := func(p fixed.Point26_6) (x, y float32) {
		return c.local(origin.plus(point{float64(p.X), float64(p.Y)}.times(s.size / em)))
	}
	left, pen := origin.x, 0.0
	for _, char := range text {
		for _, segment := range s.outline(char) {
			x, y := place(segment.Args[0])
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				c.raster.MoveTo(x, y)
			case sfnt.SegmentOpLineTo:
				c.raster.LineTo(x, y)
			default:
				endX, endY := place(segment.Args[1])
				c.raster.QuadTo(x, y, endX, endY)
			}
		}
		pen += float64(s.advance(char)) * s.size / em
		// Whole pixels make every copy of a letter alike, which compresses well.
		origin.x = left + math.Round(pen)
	}
	c.paint(t)
}

func (c *canvas) centred(at point, s style, t tint, text string) {
	c.text(point{at.x - s.width(text)/2, at.y}, s, t, text)
}

// line writes any text, shrinking and then cutting it to fit width. It returns the width used.
func (c *canvas) line(at point, width float64, s style, t tint, text string) float64 {
	text = s.printable(text)
	s = s.shrunk(text, width, smallestType)
	text = s.cut(text, width)
	c.text(at, s, t, text)
	return s.width(text)
}
