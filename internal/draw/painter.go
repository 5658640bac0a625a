package draw

import (
	"errors"
	"fmt"
	"image"
	"sync"

	"casefile/game"
)

// A picture is shown at about half its size, so no type is smaller than smallestType.
const (
	pictureWidth = 720
	margin       = 14
	smallestType = 16
	headerHeight = 54
)

// Picture is a PNG and its size in pixels.
type Picture struct {
	PNG           []byte
	Width, Height int
}

// Painter draws boards. It is safe for concurrent use.
type Painter struct {
	mixer   func() *mixer
	encoder pngEncoder
}

// NewPainter returns a painter, which prepares its palette on first use.
func NewPainter() *Painter { return &Painter{mixer: sync.OnceValue(newMixer)} }

// board is one variant's board, laid out below the header.
type board interface {
	height() float64
	draw(c *canvas, s scene)
}

// Board draws how a game stands for a viewer. The picture holds only public
// facts and the viewer's ways to move, and the same view gives the same bytes.
func (p *Painter) Board(v *game.View) (Picture, error) {
	if v == nil || v.Box == nil {
		return Picture{}, errors.New("there is no game to draw")
	}
	fonts, err := loadFonts()
	if err != nil {
		return Picture{}, err
	}
	s := newScene(v, fonts.bold)
	var b board
	if stretches := v.Box.Boulevard(); stretches != nil {
		b = newRing(stretches)
	} else {
		b = newHouse(v.Box, fonts.regular)
	}
	legendTop := headerHeight + b.height()
	whole := rect{0, 0, pictureWidth, legendTop + s.legendHeight()}
	c := &canvas{fonts: fonts, mixer: p.mixer()}
	c.image = image.NewPaletted(pixels(whole), c.mixer.palette)
	// The edge keeps the paper distinct from a light mail and a dark one.
	c.block(whole, rule)
	c.block(whole.inset(2), paper)
	c.header(s)
	b.draw(c, s)
	c.legend(s, legendTop)

	file, err := p.encoder.encode(c.image)
	if err != nil {
		return Picture{}, fmt.Errorf("encode the board: %w", err)
	}
	return Picture{PNG: file, Width: c.image.Rect.Dx(), Height: c.image.Rect.Dy()}, nil
}
