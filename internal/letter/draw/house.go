package draw

import (
	"fmt"
	"image"
	"math"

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
	rooms     map[game.Place]roomLayout
	order     []game.Place // of the rooms
	footnotes []string     // the names of rooms that are too small to hold them
}

// roomLayout is a room, and the largest rectangle in it.
type roomLayout struct {
	title string
	area  rect
	floor []rect
}

func newHouse(box *game.Box, names labels, font *typeface) *house {
	h := &house{Floorplan: box.Floorplan(), cells: map[game.Place]image.Point{}, rooms: map[game.Place]roomLayout{}}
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
		place := game.Place(card)
		room := roomLayout{names.card(card), h.largestIn(place), h.floorOf(place)}
		if room.area.w < 75 || room.area.h < 50 {
			letter := string(rune('a' + len(notes)))
			room.title, notes = letter, append(notes, fmt.Sprintf("(%s) %s", letter, font.printable(room.title)))
		}
		h.rooms[place], h.order = room, append(h.order, place)
	}
	h.footnotes = font.at(20).wrap(notes, pictureWidth-4*margin)
	return h
}

func (h *house) height() float64 {
	return h.area.h + 2*referenceBand + 4 + float64(len(h.footnotes))*footnoteRow
}

func (*house) footHeight() float64 { return 0 }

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

// floorOf covers a room in strips, each one cell high.
func (h *house) floorOf(room game.Place) (strips []rect) {
	for y, row := range h.Tiles {
		for x, tile := range row {
			switch {
			case tile.Room != room:
			case x > 0 && row[x-1].Room == room:
				strips[len(strips)-1].w += h.cell
			default:
				strips = append(strips, h.rect(image.Pt(x, y)))
			}
		}
	}
	return strips
}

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
