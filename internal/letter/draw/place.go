package draw

import (
	"math"
	"slices"
	"strings"

	"casefile/game"
)

const (
	nameType    = 23
	nameLeading = 1.08
	tokenStep   = 2*pieceRadius + 5
)

// label is text that has been fitted to an area.
type label struct {
	style
	lines []string
}

func (l label) height() float64 { return float64(len(l.lines)) * l.size * nameLeading }

// fit wraps text in the largest type that fits, and cuts it if none does.
func fit(s style, text string, width, height float64) label {
	words := strings.Fields(s.printable(text))
	for ; ; s.size-- {
		l := label{s, s.wrap(words, width)}
		tooWide := slices.ContainsFunc(l.lines, func(line string) bool { return s.width(line) > width })
		if !tooWide && l.height() <= height {
			return l
		}
		if s.size > smallestType {
			continue
		}
		if most := max(1, int(height/(s.size*nameLeading))); len(l.lines) > most {
			l.lines = append(l.lines[:most-1], strings.Join(l.lines[most-1:], " "))
		}
		for i, line := range l.lines {
			l.lines[i] = s.cut(line, width)
		}
		return l
	}
}

// label writes centred lines downward from top.
func (c *canvas) label(top point, l label, t tint) {
	for i, line := range l.lines {
		c.centred(point{top.x, top.y + (float64(i)+0.5)*l.size*nameLeading}, l.style, t, line)
	}
}

// room fills the inside of a room or a country: its title, then its
// cost and the pieces that are there, after any landmark that they leave room for.
func (c *canvas) room(s scene, place game.Place, title string, mark landmark, area rect) {
	pieces := s.piecesAt(place)
	r, inReach := s.reach[place]
	tokens, step := len(pieces), float64(tokenStep)
	if inReach {
		tokens, step = tokens+1, max(step, c.costWidth(r)/2+pieceRadius+5)
	}
	rows := int(math.Ceil(float64(tokens) / max(1, math.Floor((area.w+10)/step))))
	markWidth := 0.0
	if mark != nil && landmarkWidth+float64(tokens)*step <= area.w+6 {
		rows, markWidth = 1, landmarkWidth
	}
	rows = min(rows, max(1, int((area.h-smallestType)/tokenStep)))
	name := fit(c.bold.at(nameType), title, area.w, area.h-float64(rows)*tokenStep)

	spare := area.h - name.height() - float64(rows)*tokenStep
	gap := min(max(spare, 0), 4*float64(rows))
	top := area.y + max(spare-gap, 0)/2
	c.label(point{area.centre().x, top}, name, ink)
	top += name.height() + gap + min(spare, 0)/2
	if markWidth > 0 {
		c.landmark(point{area.centre().x - float64(tokens)*(step+2)/2, top + tokenStep/2}, mark)
	}
	if tokens == 0 {
		return
	}
	columns := (tokens + rows - 1) / rows
	// In a crowd the pieces overlap, but never so far as to hide initials.
	step = max(min(step+2, (area.w+6-2*pieceRadius)/float64(max(columns-1, 1))), 1.6*pieceRadius)
	spot := func(i int) point {
		row := i / columns
		inRow := min(columns, tokens-row*columns)
		return point{area.centre().x + markWidth/2 + step*(float64(i%columns)-float64(inRow-1)/2), top + (float64(row)+0.5)*tokenStep}.rounded()
	}
	// The viewer's ring goes underneath its neighbours.
	for _, own := range []bool{true, false} {
		for i, p := range pieces {
			if p.Own == own {
				c.piece(spot(i), p)
			}
		}
	}
	if inReach {
		c.cost(spot(tokens-1), r)
	}
}

const trailWidth = 5

// trail draws a walk as an arrow that stops short of its end, where a piece may stand.
func (c *canvas) trail(points []point, short float64) {
	points = slices.Compact(points)
	for len(points) > 2 && points[len(points)-1].minus(points[len(points)-2]).length() <= short {
		short -= points[len(points)-1].minus(points[len(points)-2]).length()
		points = points[:len(points)-1]
	}
	last := len(points) - 1
	if last < 1 {
		return
	}
	end, before := points[last], points[last-1]
	tip := end.toward(before, short)
	behind := end.toward(before, short+1000)
	points[last] = tip.toward(before, min(10, tip.minus(before).length()))
	c.disc(points[0], trailWidth+1, red)
	c.stroke(trailWidth, red, points...)
	c.arrowhead(behind, tip, 16, red)
}

// jump draws a trip through a passage.
func (c *canvas) jump(from, to point) {
	c.disc(from, trailWidth+1, red)
	c.dashes(trailWidth-1, red, from, to.toward(from, 12))
	c.arrowhead(from, to, 16, red)
}
