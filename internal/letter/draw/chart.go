package draw

import (
	"image"
	"math"
	"slices"
	"strconv"

	"casefile/game"
	"casefile/internal/table/recap"
)

// A chart has a strip for each seat, so that no line crosses another and none needs a colour.
const (
	chartHead   = 58
	stripHeight = 160
	stripName   = 44 // the top of a strip, which names its seat
	plotHeight  = 78
	chartFoot   = 48
	chartLeft   = 30
	chartRight  = pictureWidth - 34
	countType   = 23
)

// StripFacts is what a chart may say of one seat.
type StripFacts struct {
	Character game.Card
	Won       bool
	*recap.Trail
}

// chart places a recap's turns and counts.
type chart struct {
	*canvas
	turns, most int
}

// Chart draws how many solutions each seat had left, turn by turn. It is the same for every viewer.
func (p *Painter) Chart(v *game.View, r *recap.Recap, words Words) (Picture, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.canvas == nil {
		p.canvas = &canvas{fonts: loadFonts(), palette: newPalette()}
	}
	c := chart{canvas: p.canvas, turns: max(r.Turns, 1), most: 2}
	for _, trail := range r.Trails {
		c.most = max(c.most, trail.Steps[0].Left)
	}
	foot := chartHead + len(r.Trails)*stripHeight
	height := foot + chartFoot
	c.rows = c.rows[:0]
	c.extend(float64(height))
	c.block(rect{0, 0, pictureWidth, chartHead - 6}, ink)
	c.block(rect{0, float64(height) - edgeWidth, pictureWidth, edgeWidth}, rule)
	c.line(point{margin + 4, chartHead/2 - 3}, pictureWidth-3*margin, c.bold.at(27), white, words.Say("chart/title", r.Turns))

	pieces := newPieces(v, newLabels(v.Box, words.Language, c.bold), c.bold)
	for i, trail := range r.Trails {
		top := float64(chartHead + i*stripHeight)
		counter := pieces[slices.IndexFunc(pieces, func(p piece) bool { return p.Seat == trail.Seat })]
		counter.Own, counter.Out = false, false
		facts := StripFacts{counter.Character, trail.Seat == v.Winner, trail}
		c.heading(top+stripName/2+2, counter, words.Say("chart/name", facts), words.Say("chart/ending", facts), facts.Won)
		c.plot(top+stripHeight-12, trail, facts.Won)
	}
	c.axis(float64(foot)+16, words.Say("chart/deal", r.Turns), words.Say("chart/turn", c.turns))
	file, err := p.encoder.encode(&image.Paletted{Pix: c.rows, Stride: pictureWidth, Rect: image.Rect(0, 0, pictureWidth, height), Palette: c.palette.colours})
	return Picture{PNG: file, Width: pictureWidth, Height: height}, err
}

// x leaves the deal a turn's width, and the last turn too.
func (c chart) x(turn int) float64 {
	return chartLeft + (chartRight-chartLeft)*float64(turn)/float64(c.turns+1)
}

// rise is the height of a count. Each halving falls as far, or the last clues, which matter most, would not show.
func (c chart) rise(left int) float64 {
	const least = 5
	return least + (plotHeight-least)*math.Log(float64(left))/math.Log(float64(c.most))
}

// ticks are round turns, few enough to be labelled.
func (c chart) ticks() (turns []int) {
	step := 1
	for i := 0; c.turns/step > 6; i++ {
		step = step * [...]int{4, 5, 4}[i%3] / 2 // 2, 5, 10, 20, 50
	}
	for turn := step; turn <= c.turns; turn += step {
		turns = append(turns, turn)
	}
	return turns
}

func (c chart) heading(y float64, counter piece, name, ending string, won bool) {
	bold, colour := c.bold.at(24), ink
	ending = bold.cut(bold.printable(ending), pictureWidth/2)
	tag := rect{pictureWidth - margin - bold.width(ending) - 24, y - 18, bold.width(ending) + 24, 36}
	if won {
		c.rounded(tag, 5, red)
		colour = white
	}
	c.centred(tag.centre(), bold, colour, ending)
	c.piece(point{margin + pieceRadius + 4, y}, counter)
	left := margin + 2*pieceRadius + 14.0
	c.line(point{left, y}, tag.x-left-8, c.bold.at(26), ink, name)
}

func (c chart) plot(floor float64, trail *recap.Trail, won bool) {
	colour := ink
	if won {
		colour = red
	}
	for i, step := range trail.Steps {
		from, to, rise := c.x(step.Turn), c.x(c.turns+1), c.rise(step.Left)
		next := rise
		if i+1 < len(trail.Steps) {
			to, next = c.x(trail.Steps[i+1].Turn), c.rise(trail.Steps[i+1].Left)
		}
		c.block(rect{from, floor - rise, to - from, rise}, manila)
		c.block(rect{from - 2, floor - rise - 2, to - from + 4, 4}, colour)
		c.block(rect{to - 2, floor - rise, 4, rise - next}, colour)
	}
	c.block(rect{chartLeft - 2, floor, chartRight - chartLeft + 4, 2}, faded)
	for _, turn := range c.ticks() {
		c.block(rect{c.x(turn) - 1, floor, 2, 8}, faded)
	}
	c.counts(floor, trail)
	if trail.WasSure() {
		at := point{c.x(trail.Last().Turn), floor - c.rise(1)}
		c.disc(at, 11, colour)
		c.disc(at, 5, white)
	}
	if trail.Out != 0 {
		at := point{c.x(trail.Out), floor}
		for _, arm := range []point{{9, 9}, {9, -9}} {
			c.stroke(5, ink, at.minus(arm), at.plus(arm))
		}
	}
}

// counts labels the first step and the last, and those between that there is room for.
func (c chart) counts(floor float64, trail *recap.Trail) {
	bold := c.bold.at(countType)
	var taken []image.Rectangle
	for _, step := range slices.Concat([]recap.Step{trail.Last()}, trail.Steps) {
		text := strconv.Itoa(step.Left)
		box := rect{c.x(step.Turn) + 6, floor - c.rise(step.Left) - 26, bold.width(text), 20}
		if step.Left == 1 {
			box.x += 6 // clear of the ring
		}
		if room := pixels(box.outset(3)); !slices.ContainsFunc(taken, room.Overlaps) {
			taken = append(taken, room)
			c.centred(box.centre(), bold, ink, text)
		}
	}
}

func (c chart) axis(y float64, deal, last string) {
	font := c.regular.at(24)
	from := margin + c.line(point{margin, y}, pictureWidth/4, font, ink, deal)
	last = font.cut(font.printable(last), pictureWidth/4)
	to := min(c.x(c.turns)-font.width(last)/2, pictureWidth-margin-font.width(last))
	c.text(point{to, y}, font, ink, last)
	for _, turn := range c.ticks() {
		text := strconv.Itoa(turn)
		if reach := font.width(text)/2 + 14; c.x(turn)-reach > from && c.x(turn)+reach < to {
			c.centred(point{c.x(turn), y}, font, ink, text)
		}
	}
}
