package draw

import (
	"fmt"
	"image"
	"math"
	"strings"

	"casefile/game"
)

const (
	referenceBand = 28 // round the plan, for the letters and numbers
	wallWidth     = 4
	footnoteRow   = 26
)

// house is a mansion's floor plan, laid out.
type house struct {
	game.Floorplan
	area      rect
	cell      float64
	size      image.Point // in cells
	cells     map[game.Place]image.Point
	rooms     []chamber
	footnotes []string // the names of rooms that are too small to hold them
}

// chamber is a room, and the largest rectangle in it.
type chamber struct {
	place game.Place
	title string
	area  rect
}

func newHouse(box *game.Box, font *typeface) *house {
	h := &house{Floorplan: box.Floorplan(), cells: map[game.Place]image.Point{}}
	for y, row := range h.Tiles {
		h.size = image.Pt(max(h.size.X, len(row)), y+1)
		for x, tile := range row {
			h.cells[tile.Square] = image.Pt(x, y)
		}
	}
	columns, rows := float64(h.size.X), float64(h.size.Y)
	h.cell = math.Floor(min((pictureWidth-2*referenceBand-8)/columns, 1100/rows, 72))
	h.area = rect{math.Floor((pictureWidth - columns*h.cell) / 2), headerHeight + referenceBand, columns * h.cell, rows * h.cell}
	var notes []string
	for _, card := range box.Cards(game.Room) {
		room := chamber{game.Place(card), string(card), h.largestIn(game.Place(card))}
		if room.area.w < 75 || room.area.h < 50 {
			room.title = fmt.Sprintf("%d", len(notes)+1)
			notes = append(notes, fmt.Sprintf("(%s) %s", room.title, font.printable(string(card))))
		}
		h.rooms = append(h.rooms, room)
	}
	h.footnotes = font.at(20).wrap(notes, pictureWidth-4*margin)
	return h
}

func (h *house) height() float64 {
	return h.area.h + 2*referenceBand + 4 + float64(len(h.footnotes))*footnoteRow
}

func (h *house) tile(at image.Point) game.Tile {
	if at.Y < 0 || at.Y >= len(h.Tiles) || at.X < 0 || at.X >= len(h.Tiles[at.Y]) {
		return game.Tile{}
	}
	return h.Tiles[at.Y][at.X]
}

func (h *house) rect(at image.Point) rect {
	return rect{h.area.x + float64(at.X)*h.cell, h.area.y + float64(at.Y)*h.cell, h.cell, h.cell}
}

func (h *house) centre(square game.Place) point { return h.rect(h.cells[square]).centre() }

// largestIn prefers a wide rectangle to a tall one, as names are wide.
func (h *house) largestIn(room game.Place) rect {
	var best rect
	for y, row := range h.Tiles {
		for x := range row {
			width := len(row) - x
			for depth := 0; width > 0; depth++ {
				run := 0
				for run < width && h.tile(image.Pt(x+run, y+depth)).Room == room {
					run++
				}
				width = run
				r := h.rect(image.Pt(x, y))
				r.w, r.h = float64(width)*h.cell, float64(depth+1)*h.cell
				if r.w*r.w*min(r.h, 120)*math.Sqrt(r.h) > best.w*best.w*min(best.h, 120)*math.Sqrt(best.h) {
					best = r
				}
			}
		}
	}
	return best
}

func (h *house) draw(c *canvas, s scene) {
	h.drawFloors(c, s)
	h.drawWalls(c)
	h.drawDoors(c, s)
	h.drawReferences(c)
	for _, move := range s.lastMove {
		h.drawMove(c, move)
	}
	for _, room := range h.rooms {
		c.room(s, room.place, room.title, h.drawPassage(c, room))
	}
	for _, p := range s.pieces {
		if _, onSquare := h.cells[p.at]; onSquare {
			c.piece(h.spot(s, p), p)
		}
	}
	for i, line := range h.footnotes {
		c.line(point{2 * margin, h.area.bottom() + referenceBand + (float64(i)+0.5)*footnoteRow}, pictureWidth-4*margin, c.regular.at(20), ink, line)
	}
}

// spot nudges an unplayed piece aside when another stands on its square (M4).
func (h *house) spot(s scene, p piece) point {
	if len(s.piecesAt(p.at)) > 1 && p.seat == 0 {
		return h.centre(p.at).toward(h.area.centre(), -1.6*pieceRadius)
	}
	return h.centre(p.at)
}

func (h *house) drawFloors(c *canvas, s scene) {
	for y, row := range h.Tiles {
		for x, tile := range row {
			switch r := h.rect(image.Pt(x, y)); {
			case tile.Room != "":
				c.block(r, s.floor(tile.Room, manila))
			case tile.Square != "":
				c.block(r, rule)
				c.block(rect{r.x + 1, r.y + 1, r.w - 1, r.h - 1}, white)
			case tile.Solid: // drawn as stairs
				c.block(r, rule)
				for step := range 3 {
					c.block(rect{r.x, r.y + r.h*float64(step)/3, r.w, 1}, faded)
				}
			}
		}
	}
}

// drawWalls draws a line wherever a cell differs from the one above it or to its left.
func (h *house) drawWalls(c *canvas) {
	kind := func(x, y int) game.Tile {
		tile := h.tile(image.Pt(x, y))
		if tile.Square != "" {
			tile.Square = "any"
		}
		return tile
	}
	for y := range h.size.Y + 1 {
		for x := range h.size.X + 1 {
			r := h.rect(image.Pt(x, y))
			if kind(x, y) != kind(x, y-1) {
				c.block(rect{r.x, r.y, r.w, 0}.outset(wallWidth/2), ink)
			}
			if kind(x, y) != kind(x-1, y) {
				c.block(rect{r.x, r.y, 0, r.h}.outset(wallWidth/2), ink)
			}
		}
	}
}

// drawDoors opens each wall, and lays a mat on the square outside that points in.
func (h *house) drawDoors(c *canvas, s scene) {
	for _, door := range h.Doors {
		outside, inside := h.centre(door.Outside), h.centre(door.Inside)
		sill := outside.toward(inside, h.cell/2)
		gap := rect{sill.x - h.cell/2 + wallWidth/2, sill.y - wallWidth/2, h.cell - wallWidth, wallWidth}
		if outside.y == inside.y {
			gap = rect{sill.x - wallWidth/2, sill.y - h.cell/2 + wallWidth/2, wallWidth, h.cell - wallWidth}
		}
		c.block(gap, s.floor(h.tile(h.cells[door.Inside]).Room, manila))
		c.arrowhead(outside, outside.toward(inside, h.cell*0.36), h.cell*0.42, faded)
	}
}

func (h *house) drawReferences(c *canvas) {
	s := c.regular.at(19)
	const away = referenceBand/2 + 3
	for x := range h.size.X {
		for _, y := range []float64{h.area.y - away, h.area.bottom() + away} {
			c.centred(point{h.rect(image.Pt(x, 0)).centre().x, y}, s, faded, string(rune('A'+x)))
		}
	}
	for y := range h.size.Y {
		for _, x := range []float64{h.area.x - away, h.area.right() + away} {
			c.centred(point{x, h.rect(image.Pt(0, y)).centre().y}, s, faded, fmt.Sprint(y+1))
		}
	}
}

func (h *house) chamber(place game.Place) (chamber, bool) {
	for _, room := range h.rooms {
		if room.place == place {
			return room, true
		}
	}
	return chamber{}, false
}

// drawPassage notes where a room's passage leads, and returns the area that is left.
func (h *house) drawPassage(c *canvas, room chamber) rect {
	area := room.area.inset(6)
	far, ok := h.chamber(h.Passages[room.place])
	if !ok {
		return area
	}
	const noteHeight, stairsWidth = 20, 22
	s := c.regular.at(18)
	text := s.printable(far.title)
	s = s.shrunk(text, area.w-stairsWidth, smallestType)
	text = strings.TrimPrefix(s.cut(text, area.w-stairsWidth), "…")
	left, y := area.centre().x-(s.width(text)+stairsWidth)/2, area.bottom()-noteHeight/2
	for step := range 3 {
		rise := 5 * float64(3-step)
		c.block(rect{left + 5*float64(step), y + 7 - rise, 5, rise}, faded)
	}
	c.text(point{left + stairsWidth, y}, s, faded, text)
	area.h -= noteHeight
	return area
}

func (h *house) drawMove(c *canvas, move game.Moved) {
	places := append([]game.Place{move.From}, move.Route...)
	if len(places) > 1 && (move.Way == game.ByPassage || move.Way == game.PassageAnd) {
		from, _ := h.chamber(places[0])
		to, _ := h.chamber(places[1])
		c.leap(from.area.edgeToward(to.area.centre()), to.area.edgeToward(from.area.centre()))
		places = places[1:]
	}
	var points []point
	for i, place := range places {
		if _, onSquare := h.cells[place]; onSquare {
			points = append(points, h.centre(place))
			continue
		}
		if i > 0 {
			points = append(points, h.threshold(place, places[i-1])...)
		}
		if i+1 < len(places) {
			points = append(points, h.threshold(place, places[i+1])...)
		}
	}
	short := 0.0
	if _, onSquare := h.cells[move.To]; onSquare {
		short = pieceRadius
	}
	c.trail(points, short)
}

// threshold is the point just inside the door between a room and a square, if they have one.
func (h *house) threshold(room, square game.Place) []point {
	for _, door := range h.Doors {
		if door.Outside == square && h.tile(h.cells[door.Inside]).Room == room {
			return []point{h.centre(square).toward(h.centre(door.Inside), h.cell/2+12)}
		}
	}
	return nil
}
