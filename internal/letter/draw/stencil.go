package draw

import (
	"encoding/binary"
	"image"
	"math"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

const (
	// subpixels is how finely a polygon's corners are placed.
	subpixels = 16
	// mostStencilBytes holds every shape of several boards.
	mostStencilBytes = 4 << 20
)

// stencil is a shape as the pixels that it covers, from some origin.
type stencil []slit

// slit is a stretch of one row that is covered evenly.
type slit struct {
	x, y, length int16
	coverage     uint8
}

type glyphKey struct {
	style
	char rune
}

// cutter makes stencils, and keeps them. A stencil depends on nothing but its
// key, so what was drawn before cannot show in a picture.
type cutter struct {
	raster   vector.Rasterizer
	polygons map[string]stencil
	glyphs   map[glyphKey]stencil
	bytes    int
	key      []byte
}

// polygon returns the stencil of a shape, and the pixel at which to lay it.
func (c *cutter) polygon(points []point) (stencil, image.Point) {
	origin := image.Pt(int(points[0].x), int(points[0].y))
	place := func(p point) (x, y int32) {
		return int32(math.Floor((p.x-float64(origin.X))*subpixels + 0.5)), int32(math.Floor((p.y-float64(origin.Y))*subpixels + 0.5))
	}
	c.key = c.key[:0]
	for _, p := range points {
		x, y := place(p)
		c.key = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(c.key, uint32(x)), uint32(y))
	}
	if known, ok := c.polygons[string(c.key)]; ok {
		return known, origin
	}
	outline := make(sfnt.Segments, len(points))
	for i, p := range points {
		x, y := place(p)
		outline[i].Op, outline[i].Args[0] = sfnt.SegmentOpLineTo, fixed.Point26_6{X: fixed.Int26_6(x), Y: fixed.Int26_6(y)}
	}
	outline[0].Op = sfnt.SegmentOpMoveTo
	s := c.cut(outline, 1.0/subpixels)
	c.makeRoom(s, len(c.key))
	c.polygons[string(c.key)] = s
	return s, origin
}

// glyph returns the stencil of a character, from the left end of its baseline.
func (c *cutter) glyph(font style, char rune) stencil {
	s, known := c.glyphs[glyphKey{font, char}]
	if !known {
		s = c.cut(font.outline(char), font.size/em)
		c.makeRoom(s, 0)
		c.glyphs[glyphKey{font, char}] = s
	}
	return s
}

// makeRoom starts afresh when the stock is full: those in use are soon cut again.
func (c *cutter) makeRoom(s stencil, keyBytes int) {
	const slitBytes, entryBytes = 8, 100
	size := cap(s)*slitBytes + keyBytes + entryBytes
	if c.bytes += size; c.polygons == nil || c.bytes > mostStencilBytes {
		c.polygons, c.glyphs, c.bytes = map[string]stencil{}, map[glyphKey]stencil{}, size
	}
}

// cut rasterizes an outline whose units are each scale pixels long.
func (c *cutter) cut(outline sfnt.Segments, scale float64) stencil {
	if len(outline) == 0 {
		return nil
	}
	scaled := func(p fixed.Point26_6) point { return point{float64(p.X), float64(p.Y)}.times(scale) }
	extent := outline.Bounds()
	low, high := scaled(extent.Min), scaled(extent.Max)
	bounds := pixels(rect{low.x, low.y, high.x - low.x, high.y - low.y}.outset(1))
	local := func(p fixed.Point26_6) (x, y float32) {
		return float32(scaled(p).x - float64(bounds.Min.X)), float32(scaled(p).y - float64(bounds.Min.Y))
	}
	c.raster.Reset(bounds.Dx(), bounds.Dy())
	for _, segment := range outline {
		x, y := local(segment.Args[0])
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			c.raster.MoveTo(x, y)
		case sfnt.SegmentOpLineTo:
			c.raster.LineTo(x, y)
		default:
			endX, endY := local(segment.Args[1])
			c.raster.QuadTo(x, y, endX, endY)
		}
	}
	c.raster.ClosePath()
	mask := image.NewAlpha(c.raster.Bounds())
	c.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return stencilOf(mask, bounds.Min)
}

func stencilOf(mask *image.Alpha, corner image.Point) (s stencil) {
	for y := range mask.Rect.Dy() {
		var before uint8
		for x, alpha := range mask.Pix[y*mask.Stride:][:mask.Rect.Dx()] {
			coverage := uint8((int(alpha)*coverages + 127) / 255)
			switch coverage {
			case 0:
			case before:
				s[len(s)-1].length++
			default:
				s = append(s, slit{int16(corner.X + x), int16(corner.Y + y), 1, coverage})
			}
			before = coverage
		}
	}
	return s
}
