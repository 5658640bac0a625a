package draw

import (
	"bytes"
	"errors"
	"image"
	"slices"
	"sync"

	"casefile/game"
)

// A picture is shown at about half its size, so no type is smaller than smallestType.
const (
	pictureWidth = 720
	margin       = 14
	smallestType = 16
	headerHeight = 54
	// The edge keeps the paper distinct from a light mail and a dark one.
	edgeWidth = 2
)

// Picture is a PNG and its size in pixels.
type Picture struct {
	PNG           []byte
	Width, Height int
}

// mostBackdrops bounds the boards that are kept drawn. Each takes about 1.4 MB.
const mostBackdrops = 6

// Painter draws boards, one at a time. It is safe for concurrent use.
type Painter struct {
	mu        sync.Mutex
	canvas    *canvas
	backdrops []*backdrop // the latest used is last
	encoder   pngEncoder
}

// NewPainter returns a painter, which prepares its palette on first use.
func NewPainter() *Painter { return &Painter{} }

// board is one variant's board, laid out below the header.
type board interface {
	height() float64
	// drawBackdrop draws what no game changes, with no room in reach.
	drawBackdrop(c *canvas)
	// draw goes over the unlit backdrop, and may copy from the lit one.
	draw(c *canvas, s scene, lit []byte)
	// The foot lies between the board and the legend.
	footHeight() float64
	drawFoot(c *canvas, s scene)
}

// backdrop is a box's empty board in one language. It holds nothing from any game.
type backdrop struct {
	board
	box        *game.Box
	language   string
	labels     labels
	unlit, lit []byte // with no room in reach, and with all
	mapRows    []byte // what packedMap was made from
	packedMap  Picture
}

// Board draws how a game stands for a viewer. The picture holds only public facts
// and the viewer's ways to move, and the same arguments give the same bytes.
func (p *Painter) Board(v *game.View, teams []Team, words Words) (Picture, error) {
	if v == nil || v.Box == nil {
		return Picture{}, errors.New("there is no game to draw")
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	c, b := p.begin(v.Box, words.Language)
	s := newScene(v, teams, words, b.labels, c.bold)
	legendTop := headerHeight + b.height() + b.footHeight()
	c.extend(legendTop + s.legendHeight())
	c.header(s)
	b.draw(c, s, b.lit)
	b.drawFoot(c, s)
	c.legend(s, legendTop)
	return p.finish()
}

// emptyBoard is a map, with no game on it.
func (p *Painter) emptyBoard(box *game.Box, words Words) (Picture, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	c, b := p.begin(box, words.Language)
	b.draw(c, scene{BoardFacts: BoardFacts{Traits: box.Traits()}, words: words, font: c.bold}, b.lit)
	c.rows = slices.Delete(c.rows, offset(0, edgeWidth), offset(0, headerHeight-8))
	if bytes.Equal(c.rows, b.mapRows) {
		return b.packedMap, nil
	}
	rows := slices.Clone(c.rows)
	picture, err := p.finish()
	if err == nil {
		picture, err = picture.Packed()
	}
	if err == nil {
		b.mapRows, b.packedMap = rows, picture
	}
	return picture, err
}

// begin starts a picture as a copy of a box's empty board.
func (p *Painter) begin(box *game.Box, language string) (*canvas, *backdrop) {
	if p.canvas == nil {
		p.canvas = &canvas{fonts: loadFonts(), palette: newPalette()}
	}
	b := p.backdrop(box, language)
	p.canvas.rows = append(p.canvas.rows[:0], b.unlit...)
	return p.canvas, b
}

func (p *Painter) finish() (Picture, error) {
	c := p.canvas
	height := len(c.rows) / pictureWidth
	c.block(rect{0, float64(height) - edgeWidth, pictureWidth, edgeWidth}, rule)
	file, err := p.encoder.encode(&image.Paletted{Pix: c.rows, Stride: pictureWidth, Rect: image.Rect(0, 0, pictureWidth, height), Palette: c.palette.colours})
	return Picture{PNG: file, Width: pictureWidth, Height: height}, err
}

func (p *Painter) backdrop(box *game.Box, language string) (b *backdrop) {
	if i := slices.IndexFunc(p.backdrops, func(b *backdrop) bool { return b.box == box && b.language == language }); i >= 0 {
		b = p.backdrops[i]
		p.backdrops = slices.Delete(p.backdrops, i, i+1)
	} else if b = newBackdrop(p.canvas, box, language); len(p.backdrops) == mostBackdrops {
		p.backdrops = slices.Delete(p.backdrops, 0, 1)
	}
	p.backdrops = append(p.backdrops, b)
	return b
}

func newBackdrop(c *canvas, box *game.Box, language string) *backdrop {
	b := &backdrop{box: box, language: language, labels: newLabels(box, language, c.regular)}
	if stretches := box.Boulevard(); stretches != nil {
		b.board = newLagoon(stretches, b.labels)
	} else {
		b.board = newHouse(box, b.labels, c.regular)
	}
	c.rows = c.rows[:0]
	c.extend(headerHeight + b.height())
	c.block(rect{0, 0, pictureWidth, edgeWidth}, rule)
	b.drawBackdrop(c)
	b.unlit, b.lit = slices.Clone(c.rows), bytes.ReplaceAll(c.rows, []byte{byte(manila)}, []byte{byte(highlight)})
	return b
}

// extend adds blank paper, down to a height.
func (c *canvas) extend(height float64) {
	var blank [pictureWidth]byte // paper is tint 0
	for x := range edgeWidth {
		blank[x], blank[pictureWidth-1-x] = byte(rule), byte(rule)
	}
	for len(c.rows) < pixels(rect{h: height}).Dy()*pictureWidth {
		c.rows = append(c.rows, blank[:]...)
	}
}
