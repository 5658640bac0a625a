package draw

import (
	"fmt"
	"image"
	"strings"

	"casefile/game"
)

func (h *house) drawBackdrop(c *canvas) {
	h.drawFloors(c)
	h.drawWalls(c)
	h.drawDoors(c)
	h.drawReferences(c)
	for i, line := range h.footnotes {
		c.line(point{2 * margin, h.area.bottom() + referenceBand + (float64(i)+0.5)*footnoteRow}, pictureWidth-4*margin, c.regular.at(20), ink, line)
	}
}

func (h *house) draw(c *canvas, s scene, lit []byte) {
	for place := range s.reach {
		for _, strip := range h.rooms[place].floor {
			c.patch(strip.outset(wallWidth/2), lit) // with its doorways
		}
	}
	for _, move := range s.lastMove {
		h.drawMove(c, move)
	}
	for _, place := range h.order {
		c.room(s, place, h.rooms[place].title, nil, h.drawPassage(c, s, place))
	}
	for _, p := range s.pieces {
		if _, onSquare := h.cells[p.at]; onSquare {
			c.piece(h.spot(s, p), p)
		}
	}
}

func (*house) drawFoot(*canvas, scene) {}

// spot nudges an unplayed piece aside when another stands on its square (M4).
func (h *house) spot(s scene, p piece) point {
	if len(s.piecesAt(p.at)) > 1 && p.Seat == 0 {
		return h.centre(p.at).toward(h.area.centre(), -1.6*pieceRadius)
	}
	return h.centre(p.at)
}

func (h *house) drawFloors(c *canvas) {
	for y, row := range h.Tiles {
		for x, tile := range row {
			switch r := h.rect(image.Pt(x, y)); {
			case tile.Room != "":
				c.block(r, manila)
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
				c.block(rect{r.x, r.y, 0, r.h}.outset(wallWidth/2), c.palette.wallInk(x))
			}
		}
	}
}

// drawDoors opens each wall, and lays a mat on the square outside that points in.
func (h *house) drawDoors(c *canvas) {
	for _, door := range h.Doors {
		outside, inside := h.centre(door.Outside), h.centre(door.Inside)
		sill := outside.toward(inside, h.cell/2)
		gap := rect{sill.x - h.cell/2 + wallWidth/2, sill.y - wallWidth/2, h.cell - wallWidth, wallWidth}
		if outside.y == inside.y {
			gap = rect{sill.x - wallWidth/2, sill.y - h.cell/2 + wallWidth/2, wallWidth, h.cell - wallWidth}
		}
		c.block(gap, manila)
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

// drawPassage notes where a room's passage leads, and returns the area that is left.
func (h *house) drawPassage(c *canvas, s scene, room game.Place) rect {
	area := h.rooms[room].area.inset(6)
	far, ok := h.rooms[h.Passages[room]]
	if !ok {
		return area
	}
	const noteHeight, stairsWidth = 20, 22
	text := s.captionOf("passage", far.title)
	font := c.regular.at(18).shrunk(text, area.w-stairsWidth, smallestType)
	text = strings.TrimPrefix(font.cut(text, area.w-stairsWidth), "…")
	left, y := area.centre().x-(font.width(text)+stairsWidth)/2, area.bottom()-noteHeight/2
	for step := range 3 {
		rise := 5 * float64(3-step)
		c.block(rect{left + 5*float64(step), y + 7 - rise, 5, rise}, faded)
	}
	c.text(point{left + stairsWidth, y}, font, faded, text)
	area.h -= noteHeight
	return area
}

func (h *house) drawMove(c *canvas, move game.Moved) {
	places := append([]game.Place{move.From}, move.Route...)
	if len(places) > 1 && (move.Way == game.ByPassage || move.Way == game.PassageAnd) {
		from, to := h.rooms[places[0]], h.rooms[places[1]]
		c.jump(from.area.edgeToward(to.area.centre()), to.area.edgeToward(from.area.centre()))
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
