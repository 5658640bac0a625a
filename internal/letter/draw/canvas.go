package draw

import (
	"image"
	"math"
)

// canvas is the picture being drawn. Lengths are in pixels.
type canvas struct {
	fonts
	palette *palette
	masks   maskCache
	rows    []byte // of indexes into the palette
}

func offset(x, y int) int { return y*pictureWidth + x }

func (c *canvas) clip(r rect) image.Rectangle {
	return pixels(r).Intersect(image.Rect(0, 0, pictureWidth, len(c.rows)/pictureWidth))
}

func pixels(r rect) image.Rectangle {
	round := func(x float64) int { return int(math.Round(x)) }
	return image.Rectangle{image.Pt(round(r.x), round(r.y)), image.Pt(round(r.right()), round(r.bottom()))}
}

// block fills a rectangle, to whole pixels.
func (c *canvas) block(r rect, t tint) {
	area := c.clip(r)
	if area.Empty() {
		return
	}
	first := c.rows[offset(area.Min.X, area.Min.Y):][:area.Dx()]
	for i := range first {
		first[i] = uint8(t)
	}
	for y := area.Min.Y + 1; y < area.Max.Y; y++ {
		copy(c.rows[offset(area.Min.X, y):], first)
	}
}

// patch copies a rectangle from another picture's rows.
func (c *canvas) patch(r rect, from []byte) {
	area := c.clip(r)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		start := offset(area.Min.X, y)
		copy(c.rows[start:start+area.Dx()], from[start:])
	}
}

// paint fills a mask, or the part of it that is on the canvas.
func (c *canvas) paint(s mask, origin image.Point, t tint) {
	rows, height, over := c.rows, len(c.rows)/pictureWidth, &c.palette.over[t]
	for _, run := range s {
		x, y := origin.X+int(run.x), origin.Y+int(run.y)
		if y < 0 || y >= height {
			continue
		}
		mixed := &over[run.coverage]
		for i, end := offset(max(x, 0), y), offset(min(x+int(run.length), pictureWidth), y); i < end; i++ {
			rows[i] = mixed[rows[i]]
		}
	}
}

func (c *canvas) polygon(t tint, points ...point) {
	s, origin := c.masks.polygon(points)
	c.paint(s, origin, t)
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

// dotted spaces dots evenly along a line through points.
func (c *canvas) dotted(radius float64, t tint, points ...point) {
	next := 0.0
	for i, to := range points[1:] {
		length := to.minus(points[i]).length()
		for ; next < length; next += 5 * radius {
			c.disc(points[i].toward(to, next).rounded(), radius, t)
		}
		next -= length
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
	left, baseline, pen := int(math.Round(at.x)), int(math.Round(at.y+s.size*capHeight/2)), 0.0
	for _, char := range text {
		// Whole pixels make every copy of a letter alike, which compresses well.
		c.paint(c.masks.glyph(s, char), image.Pt(left+int(math.Round(pen)), baseline), t)
		pen += float64(s.measure(char).advance) * s.size / em
	}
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
