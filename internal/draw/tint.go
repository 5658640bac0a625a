package draw

import "image/color"

// tint is a colour, as 0xRRGGBB.
type tint uint32

const (
	ink   tint = 0x2b2118
	faded tint = 0x6b5c49
	rule  tint = 0xbfae8e
	red   tint = 0xa8231b
)

func (t tint) rgba() color.RGBA { return color.RGBA{uint8(t >> 16), uint8(t >> 8), uint8(t), 0xff} }
