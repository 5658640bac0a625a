package draw

import (
	"fmt"
	"slices"

	"casefile/game"
)

const suggestionHeight = 108

// drawBackdrop draws the lane and the lagoon. It leaves out the lots, which are quick to draw and all that can be lit.
func (r *ring) drawBackdrop(c *canvas) {
	c.panel(r.loop.outset(2), bendHeight+2, 4, ink, rule)
	lagoon := r.loop.inset(laneWidth)
	c.panel(lagoon, bendHeight-laneWidth, 3, ink, water)
	middle := lagoon.centre().x
	for i, y := 0, lagoon.y+66; y < lagoon.bottom()-30; i, y = i+1, y+62 {
		x := middle - 8 + float64(i%2)*16
		c.stroke(2, ripple, point{x - 12, y}, point{x - 6, y + 4}, point{x, y}, point{x + 6, y + 4}, point{x + 12, y})
	}
}

func (r *ring) draw(c *canvas, s scene, _ []byte) {
	r.drawDirection(c, s)
	for _, l := range r.lots {
		r.drawLot(c, s, l)
	}
	for _, move := range s.lastMove {
		r.drawMove(c, move)
	}
	for _, l := range r.lots {
		if l.Country != "" {
			c.room(s, l.Country, string(l.Country), rect{l.area.x + 14, l.area.y + 7, l.area.w - 28, l.area.h - 14})
		}
		for _, square := range l.Squares {
			r.drawSquare(c, s, l, square)
		}
	}
	for _, p := range s.pieces {
		if square, onLane := r.squares[p.at]; onLane {
			c.piece(square.centre(), p)
		}
	}
	hotel := rect{margin - 2, r.loop.y, countryWidth - 4, bendHeight - 8}
	c.panel(hotel, 8, 2, faded, white)
	c.room(s, game.Hotel, s.caption("hotel"), rect{hotel.x + 11, hotel.y + 6, hotel.w - 22, hotel.h - 12})
	c.dice(rect{r.loop.right() + 8, r.loop.y, countryWidth - 8, bendHeight - 8}, s)
	c.suggestion(rect{margin, r.loop.bottom() + 10, pictureWidth - 2*margin, suggestionHeight}, s)
}

func (r *ring) drawDirection(c *canvas, s scene) {
	middle, y, font := r.loop.centre().x, r.loop.y+laneWidth+26, c.regular.at(19)
	c.centred(point{middle - 9, y}, font, ink, font.cut(s.caption("clockwise"), 96))
	c.arrowhead(point{middle, y}, point{middle + 52, y}, 12, ink)
}

func (r *ring) drawLot(c *canvas, s scene, l lot) {
	for _, square := range l.Squares {
		area := r.squares[square]
		c.block(rect{area.x + 1 + l.inward, area.y + 1, area.w - 2, area.h - 2}, s.floor(square, white))
	}
	switch {
	case l.Country != "":
		floor := s.floor(l.Country, manila)
		c.block(l.area.outset(2), ink)
		c.block(l.area.inset(2), floor)
		r.openFrontage(c, l, floor)
	case l.Entrance != "":
		r.drawEntrance(c, s, l)
	}
	if l.Dock {
		y := l.area.centre().y
		c.stroke(7, brown, r.shore(l, y+9, 5), r.shore(l, y+9, 14))
		c.boat(r.shore(l, y, 34))
	}
}

// openFrontage makes a gap in the wall at each square that leads in.
func (r *ring) openFrontage(c *canvas, l lot, floor tint) {
	for _, square := range l.Squares {
		wall := r.shore(l, r.squares[square].centre().y, -laneWidth)
		c.block(rect{wall.x - 2, wall.y - 12, 4, 24}, floor)
	}
}

func (r *ring) drawEntrance(c *canvas, s scene, l lot) {
	y := l.area.centre().y
	floor, letters, font := s.floor(l.Entrance, paper), faded, c.regular
	if floor == highlight {
		letters, font = ink, c.bold
		c.block(rect{l.area.x + 2, l.area.y + 2, l.area.w - 4, l.area.h - 4}, floor)
	}
	r.openFrontage(c, l, floor)
	c.arrowhead(r.shore(l, y, -2*laneWidth), r.shore(l, y, -laneWidth-2), 14, letters)
	name := fit(font.at(19), string(l.Entrance), l.area.w-26, l.area.h-4)
	c.label(point{l.area.centre().x - l.inward*9, y - name.height()/2}, name, letters)
}

// drawSquare writes a square's number unless something covers it, and its cost if the roll ends there.
func (r *ring) drawSquare(c *canvas, s scene, l lot, square game.Place) {
	at := r.squares[square].centre()
	reach, inReach := s.reach[square]
	if inReach {
		c.cost(r.shore(l, at.y, 14), reach)
		c.block(rect{at.x - 20, at.y - 10, 40, 20}, highlight)
	}
	walked := slices.ContainsFunc(s.lastMove, func(m game.Moved) bool {
		return m.From == square || slices.Contains(m.Route, square)
	})
	if inReach || !walked && len(s.piecesAt(square)) == 0 {
		c.centred(at, c.regular.at(19), faded, string(square))
	}
}

func (r *ring) drawMove(c *canvas, move game.Moved) {
	from, fromDock := r.byCountry[move.From]
	to, toCountry := r.byCountry[move.To]
	switch {
	case move.Way == game.ByBoat && fromDock && toCountry:
		c.jump(r.shore(from, from.area.centre().y, 58), r.shore(to, to.area.centre().y, 58))
	case toCountry:
		c.trail(r.route(move), 0)
	default:
		c.trail(r.route(move), pieceRadius)
	}
}

func (c *canvas) boat(at point) {
	shape := func(t tint, points ...point) {
		for i := range points {
			points[i] = points[i].plus(at)
		}
		c.polygon(t, points...)
	}
	shape(ink, point{-17, 6}, point{17, 6}, point{11, 15}, point{-11, 15})
	shape(ink, point{-3, -20}, point{15, 4}, point{-3, 4})
	shape(white, point{-1, -14}, point{11, 2}, point{-1, 2})
	shape(ink, point{-5, -12}, point{-5, 4}, point{-14, 4})
}

func (c *canvas) dice(area rect, s scene) {
	if len(s.dice) == 0 {
		return
	}
	const side, step = 56, 62
	left := area.right() - step*float64(len(s.dice))
	name := fit(c.regular.at(20), s.caption("roll"), 70, area.h)
	c.label(point{left - 36, area.centre().y - name.height()/2}, name, faded)
	for i, die := range s.dice {
		face := rect{left + step*float64(i) + 4, area.centre().y - side/2, side, side}
		c.panel(face, 10, 3, ink, white)
		// Pips other than the middle one come in opposite pairs.
		for _, pip := range []point{{14, -14}, {14, 14}, {14, 0}}[:min(die/2, 3)] {
			c.disc(face.centre().plus(pip), 5.5, ink)
			c.disc(face.centre().minus(pip), 5.5, ink)
		}
		if die%2 == 1 {
			c.disc(face.centre(), 5.5, ink)
		}
	}
}

func (c *canvas) suggestion(area rect, s scene) {
	area.h -= 6
	c.panel(area, 6, 2, rule, white)
	x, width := area.x+14, area.w-28
	if font := c.regular.at(21); s.Suggester.Seat == 0 {
		c.centred(area.centre(), font, faded, font.cut(s.caption("no-suggestion"), width))
		return
	}
	c.line(point{x, area.y + 21}, width, c.regular.at(20), faded, s.caption("suggestion"))
	cards, bold := s.suggested, c.bold.at(24)
	if all := bold.printable(fmt.Sprint(cards)); c.bold.at(smallestType).width(all)+30 > width {
		for i, card := range cards { // so that a long name does not push out the next
			cards[i] = game.Card(c.bold.at(smallestType).cut(bold.printable(string(card)), width/3-12))
		}
	}
	c.line(point{x, area.y + 51}, width, bold, ink, fmt.Sprintf("%s · %s · %s", cards[0], cards[1], cards[2]))
	c.line(point{x, area.y + 81}, width, c.bold.at(21), red, s.caption("outcome"))
}
