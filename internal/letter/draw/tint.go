package draw

import (
	"image/color"
	"slices"
)

// tint is one of our few colours, and its index in a picture's palette.
type tint uint8

const (
	paper tint = iota
	ink
	faded
	red
	white
	// The tints above are the ones that are drawn over others.
	rule
	manila
	highlight
	// The grounds of a showcase.
	water
	lawn
	apricot
	lilac
	lime
	rose
	straw
	// The pieces.
	scarlet
	yellow
	green
	blue
	purple
	coral
	brown
	tints
)

func (t tint) rgba() color.RGBA {
	hex := [tints]uint32{paper: 0xf4ead3, ink: 0x2b2118, faded: 0x6b5c49, red: 0xa8231b, white: 0xfffcf3,
		rule: 0xc4b493, manila: 0xe3cd9c, highlight: 0xffe27a, water: 0x8ecbdc, lawn: 0xa9c98b,
		apricot: 0xf3bd8a, lilac: 0xe2d6f0, lime: 0xbcd596, rose: 0xfad6d0, straw: 0xe6cd85,
		scarlet: 0xcf2f27, yellow: 0xedb120, green: 0x26753f, blue: 0x2162ab, purple: 0x7b3a8e,
		coral: 0xf58f78, brown: 0x86481f}[t]
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// landTint is the ground of the nth country. Darker and paler ones take turns, so that neighbours differ in grey too.
func landTint(nth int) tint {
	return [...]tint{apricot, lilac, lime, rose, straw, lilac, apricot, rose, lime, lilac, straw, rose}[nth%12]
}

// contrast is the tint that reads best on t.
func (t tint) contrast() tint {
	if color.GrayModel.Convert(t.rgba()).(color.Gray).Y > 140 {
		return ink
	}
	return white
}

// coverages is how finely an edge is smoothed. More would cost bytes, and not
// be seen at half size.
const coverages = 2

// palette lets a picture be drawn straight in indexed colour, which is far quicker
// to encode than true colour.
type palette struct {
	colours color.Palette
	// over is the index that results from a tint partly covering an index.
	over [tints][coverages + 1][256]uint8
}

// wallInk is ink, under an index of its own for each column of a floor plan. An
// upright wall then matches only the row above, which takes a seventh off the PNG.
func (p *palette) wallInk(column int) tint { return tint(len(p.colours) - 1 - column%wallInks) }

const wallInks = 27

func newPalette() *palette {
	var colours []color.RGBA
	for t := range tints {
		colours = append(colours, t.rgba())
	}
	for top := range white + 1 {
		for under := top + 1; under < tints; under++ {
			for coverage := 1; coverage < coverages; coverage++ {
				colours = append(colours, blend(under.rgba(), top.rgba(), coverage))
			}
		}
	}
	colours = append(colours, slices.Repeat([]color.RGBA{ink.rgba()}, wallInks)...)
	p := &palette{}
	for index, under := range colours {
		p.colours = append(p.colours, color.NRGBA(under))
		for t := range tints {
			for coverage := range coverages + 1 {
				p.over[t][coverage][index] = nearest(colours, blend(under, t.rgba(), coverage))
			}
		}
	}
	return p
}

func blend(under, top color.RGBA, coverage int) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8((int(a)*(coverages-coverage) + int(b)*coverage) / coverages) }
	return color.RGBA{mix(under.R, top.R), mix(under.G, top.G), mix(under.B, top.B), 0xff}
}

func nearest(colours []color.RGBA, want color.RGBA) uint8 {
	best, least := 0, 1<<30
	for i, c := range colours {
		r, g, b := int(c.R)-int(want.R), int(c.G)-int(want.G), int(c.B)-int(want.B)
		if distance := r*r + g*g + b*b; distance < least {
			best, least = i, distance
		}
	}
	return uint8(best)
}
