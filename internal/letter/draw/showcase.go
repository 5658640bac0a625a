package draw

import (
	"fmt"
	"math"
	"slices"

	"casefile/game"
)

const (
	hotelHeight      = 50
	suggestionHeight = 108
	borderWidth      = 2
)

func (g *lagoon) drawBackdrop(c *canvas) {
	c.block(g.land.outset(borderWidth), ink)
	for _, l := range g.lots {
		g.drawGround(c, l)
	}
	g.drawLane(c)
	g.drawWater(c)
	for _, l := range g.lots {
		if l.Dock {
			c.dotted(2.5, blue, g.crossing(l)...)
			c.stroke(9, brown, g.at(l.access, laneWidth+2), g.at(l.access, laneWidth+14))
		}
	}
	for _, l := range g.lots {
		if l.Dock {
			c.landmark(g.mooring(l), ferry())
		}
	}
}

func (g *lagoon) drawGround(c *canvas, l lot) {
	floor := lawn
	if l.Country != "" {
		floor = l.tint
	}
	c.block(l.ground.outset(1), ink)
	c.block(l.ground.inset(1), floor)
	if l.Entrance != "" {
		road := g.roadThrough(l.ground)
		c.block(road.outset(1), ink)
		road.y, road.w, road.h = road.y+1, road.w+borderWidth, road.h-2
		if l.left { // it comes in through the frame
			road.x -= borderWidth
		}
		c.block(road, white)
	} else if l.Country == "" {
		rows, columns := math.Ceil(l.area.h/120), math.Floor(l.area.w/56)
		for i := range int(rows * columns) {
			row, column := math.Floor(float64(i)/columns), math.Mod(float64(i), columns)
			at := point{l.area.x + l.area.w*(column+0.5)/columns, l.area.y + l.area.h*(row+0.5)/rows}.rounded()
			c.block(rect{at.x - 2, at.y, 4, 14}, brown)
			c.disc(point{at.x, at.y - 4}, 10, green)
		}
	}
}

// drawLane paves the boulevard. Its outer wall has a gap at each square that leads in, and none at an entrance.
func (g *lagoon) drawLane(c *canvas) {
	c.polygon(ink, g.within(-borderWidth)...)
	c.polygon(white, g.within(0)...)
	for _, l := range g.lots {
		if l.Entrance != "" {
			c.polygon(white, g.strip(g.distanceAt(l.area.y+2, l.left), g.distanceAt(l.area.bottom()-2, l.left), -borderWidth-1, 2)...)
		}
		for i, name := range l.Squares {
			s, edge := g.squares[name], rule
			if i == 0 {
				edge = faded
			}
			c.stroke(2, edge, g.at(s.from, 0), g.at(s.from, laneWidth))
			if l.Country != "" {
				c.polygon(l.tint, g.strip(s.middle()-11, s.middle()+11, -borderWidth-1, 2)...)
			}
		}
	}
}

func (g *lagoon) drawWater(c *canvas) {
	c.polygon(ink, g.within(laneWidth)...)
	c.polygon(water, g.within(laneWidth+borderWidth)...)
	for i, y := 0, g.bounds.y+135; y < g.bounds.bottom()-170; i, y = i+1, y+53 {
		at := point{g.bounds.centre().x + [...]float64{-58, 66, -84, 48, -40, 88}[i%6], math.Round(y)}
		if math.Abs(at.y-g.bounds.centre().y) < 40 || slices.ContainsFunc(g.lots, func(l lot) bool {
			return l.Dock && slices.ContainsFunc(g.crossing(l), func(p point) bool { return p.minus(at).length() < 34 })
		}) {
			continue
		}
		c.stroke(2.5, white, at.plus(point{-14, 0}), at.plus(point{-7, 4}), at, at.plus(point{7, 4}), at.plus(point{14, 0}))
	}
}

func (g *lagoon) draw(c *canvas, s scene, _ []byte) {
	for _, l := range g.lots {
		if l.Entrance != "" {
			g.drawEntrance(c, s, l)
		}
		for _, name := range l.Squares {
			if _, inReach := s.reach[name]; inReach {
				c.polygon(highlight, g.strip(g.squares[name].from+2, g.squares[name].to-2, 2, laneWidth)...)
			}
		}
	}
	for _, move := range s.lastMove {
		g.drawMove(c, move)
	}
	g.drawCaptions(c, s)
	c.dice(point{g.bounds.centre().x, g.bounds.bottom() - laneWidth - 40}, s)
	for _, l := range g.lots {
		if l.Country != "" {
			c.room(s, l.Country, g.labels.card(game.Card(l.Country)), l.landmark, rect{l.area.x + 8, l.area.y + 4, l.area.w - 16, l.area.h - 8})
		}
		for _, name := range l.Squares {
			g.drawSquare(c, s, name)
		}
	}
	for _, p := range s.pieces {
		if square, onLane := g.squares[p.at]; onLane {
			c.piece(g.spot(square).rounded(), p)
		}
	}
}

func (g *lagoon) drawFoot(c *canvas, s scene) {
	hotel := rect{margin - borderWidth, g.land.bottom() + 12, g.land.w + 2*borderWidth, hotelHeight}
	c.hotel(hotel, s)
	c.suggestion(rect{hotel.x, hotel.bottom() + 8, hotel.w, suggestionHeight}, s)
}

func (g *lagoon) drawCaptions(c *canvas, s scene) {
	middle, y, font := g.bounds.centre(), g.bounds.y+laneWidth+36, c.regular.at(19)
	way := font.cut(s.caption("clockwise"), 104)
	c.centred(point{middle.x - 9, y}, font, ink, way)
	c.arrowhead(point{middle.x, y}, point{middle.x + font.width(way)/2 + 10, y}, 12, ink)
	if slices.ContainsFunc(g.lots, func(l lot) bool { return l.Dock }) {
		name := fit(c.bold.at(19), s.caption("boats"), 104, 44)
		c.rounded(rect{middle.x - 57, middle.y - name.height()/2 - 6, 114, name.height() + 12}, 12, blue)
		c.label(point{middle.x, middle.y - name.height()/2}, name, white)
	}
}

// drawEntrance names a road, and points along it to the lane, unless a piece is waiting there.
func (g *lagoon) drawEntrance(c *canvas, s scene, l lot) {
	const arrowWidth = 26
	area, inward := l.area.inset(3), 1.0
	tip := point{area.right(), area.centre().y}
	if !l.left {
		tip.x, inward = area.x, -1
	}
	if _, inReach := s.reach[l.Entrance]; inReach {
		c.rounded(area, 8, highlight)
	}
	base := tip.minus(point{inward * arrowWidth, 0})
	if waiting := s.piecesAt(l.Entrance); len(waiting) > 0 {
		c.piece(tip.minus(point{inward * 6, 0}).rounded(), waiting[0])
	} else {
		c.block(rect{min(base.x, base.x+inward*12), tip.y - 4, 12, 8}, ink)
		c.arrowhead(base, tip, 17, ink)
	}
	name := fit(c.regular.at(20), g.labels.card(game.Card(l.Entrance)), area.w-arrowWidth-6, area.h+2)
	c.label(point{area.centre().x - inward*(arrowWidth/2+2), tip.y - name.height()/2}, name, ink)
}

// drawSquare writes a square's number unless something covers it, and its cost if the roll ends there.
func (g *lagoon) drawSquare(c *canvas, s scene, name game.Place) {
	at := g.spot(g.squares[name])
	reach, inReach := s.reach[name]
	if inReach {
		depth := laneWidth + 14.0
		if fromEnd := g.bounds.h/2 - math.Abs(at.y-g.bounds.centre().y); fromEnd < 90 {
			depth = -6 // the water there has the dice, or the direction
		}
		c.cost(g.at(g.squares[name].middle(), depth), reach)
		c.block(rect{at.x - 19, at.y - 10, 38, 20}, highlight)
	}
	walked := slices.ContainsFunc(s.lastMove, func(m game.Moved) bool {
		return m.From == name || slices.Contains(m.Route, name)
	})
	if inReach || !walked && len(s.piecesAt(name)) == 0 {
		c.centred(at, c.regular.at(19), faded, string(name))
	}
}

func (g *lagoon) drawMove(c *canvas, move game.Moved) {
	from, fromDock := g.byCountry[move.From]
	to, toCountry := g.byCountry[move.To]
	switch {
	case move.Way == game.ByBoat && fromDock && toCountry:
		out, back := g.crossing(from), g.crossing(to)
		slices.Reverse(back)
		c.trail(append(out, back...), 22)
		c.landmark(g.mooring(from), ferry())
	case toCountry:
		c.trail(g.route(move), 0)
	default:
		c.trail(g.route(move), pieceRadius)
	}
}

func (c *canvas) hotel(area rect, s scene) {
	c.panel(area, 6, 2, rule, white)
	y := area.centre().y
	c.landmark(point{area.x + 36, y}, hotelLandmark())
	x := area.x + 68
	x += c.line(point{x, y}, area.w/2, c.bold.at(nameType), ink, s.caption("hotel")) + 36
	for i, p := range s.piecesAt(game.Hotel) {
		c.piece(point{x + float64(i)*(tokenStep+8), y}.rounded(), p)
	}
}

func (c *canvas) dice(centre point, s scene) {
	if len(s.dice) == 0 {
		return
	}
	const side, step = 50, 56
	font := c.regular.at(19)
	c.centred(point{centre.x, centre.y - side/2 - 15}, font, ink, font.cut(s.caption("roll"), 104))
	for i, die := range s.dice {
		face := rect{centre.x + step*(float64(i)-float64(len(s.dice)-1)/2) - side/2, centre.y - side/2, side, side}
		c.panel(face, 10, 3, ink, white)
		// Pips other than the middle one come in opposite pairs.
		for _, pip := range []point{{12, -12}, {12, 12}, {12, 0}}[:min(die/2, 3)] {
			c.disc(face.centre().plus(pip), 5, ink)
			c.disc(face.centre().minus(pip), 5, ink)
		}
		if die%2 == 1 {
			c.disc(face.centre(), 5, ink)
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
			cards[i] = c.bold.at(smallestType).cut(bold.printable(card), width/3-12)
		}
	}
	c.line(point{x, area.y + 51}, width, bold, ink, fmt.Sprintf("%s · %s · %s", cards[0], cards[1], cards[2]))
	c.line(point{x, area.y + 81}, width, c.bold.at(21), red, s.caption("outcome"))
}
