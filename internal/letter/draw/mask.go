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
	// mostMaskBytes holds every shape of several boards.
	mostMaskBytes = 4 << 20
)

// mask is a shape as the pixels that it covers, from some origin.
type mask []run

// run is a stretch of one row that is covered evenly.
type run struct {
	x, y, length int16
	coverage     uint8
}

type glyphKey struct {
	style
	char rune
}

// maskCache makes masks, and keeps them. A mask depends on nothing but its
// key, so what was drawn before cannot show in a picture.
type maskCache struct {
	raster   vector.Rasterizer
	polygons map[string]mask
	glyphs   map[glyphKey]mask
	bytes    int
	key      []byte
}

// polygon returns the mask of a shape, and the pixel at which to lay it.
func (c *maskCache) polygon(points []point) (mask, image.Point) {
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
	s := c.rasterize(outline, 1.0/subpixels)
	c.makeRoom(s, len(c.key))
	c.polygons[string(c.key)] = s
	return s, origin
}

// glyph returns the mask of a character, from the left end of its baseline.
func (c *maskCache) glyph(font style, char rune) mask {
	s, known := c.glyphs[glyphKey{font, char}]
	if !known {
		s = c.rasterize(font.outline(char), font.size/em)
		c.makeRoom(s, 0)
		c.glyphs[glyphKey{font, char}] = s
	}
	return s
}

// makeRoom starts afresh when the cache is full: those in use are soon made again.
func (c *maskCache) makeRoom(s mask, keyBytes int) {
	const runBytes, entryBytes = 8, 100
	size := cap(s)*runBytes + keyBytes + entryBytes
	if c.bytes += size; c.polygons == nil || c.bytes > mostMaskBytes {
		c.polygons, c.glyphs, c.bytes = map[string]mask{}, map[glyphKey]mask{}, size
	}
}

// rasterize makes the mask of an outline whose units are each scale pixels long.
func (c *maskCache) rasterize(outline sfnt.Segments, scale float64) mask {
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
	alphas := image.NewAlpha(c.raster.Bounds())
	c.raster.Draw(alphas, alphas.Rect, image.Opaque, image.Point{})
	return maskOf(alphas, bounds.Min)
}

func maskOf(alphas *image.Alpha, corner image.Point) (s mask) {
	for y := range alphas.Rect.Dy() {
		var before uint8
		for x, alpha := range alphas.Pix[y*alphas.Stride:][:alphas.Rect.Dx()] {
			coverage := uint8((int(alpha)*coverages + 127) / 255)
			switch coverage {
			case 0:
			case before:
				s[len(s)-1].length++
			default:
				s = append(s, run{int16(corner.X + x), int16(corner.Y + y), 1, coverage})
			}
			before = coverage
		}
	}
	return s
}
