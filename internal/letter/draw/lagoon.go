package draw

import (
	"math"
	"slices"

	"casefile/game"
)

// The countries lie in bands on each side of an oval: unlike the wedges of a
// circle, these keep room for a name however many there are.
const (
	countryWidth  = 168 // where the lagoon is widest
	laneWidth     = 50
	squareHeight  = 38
	countryDepth  = 94 // the least height of a country
	entranceDepth = 48
	leastDepth    = 520
	verge         = 16 // of land above and below the lane
	diceBay       = 34 // is added to the lower end, to keep boats clear of the dice
)

// lagoon is a showcase's board, laid out. B1 is at the bottom left.
type lagoon struct {
	shore
	land      rect
	lots      []lot
	byCountry map[game.Place]lot
	squares   map[game.Place]square
	labels    labels
}

// lot is a stretch and the ground beside it.
type lot struct {
	game.Stretch
	ground   rect    // reaches under the lane, to the middle of the picture
	area     rect    // is clear of the lane
	from, to float64 // along the shore
	access   float64 // where its pier or its road meets the shore
	left     bool
	tint     tint
	landmark landmark
}

// square is a length of the shore.
type square struct{ from, to float64 }

func (s square) middle() float64 { return (s.from + s.to) / 2 }

func depthOf(stretches ...game.Stretch) (depth float64) {
	for _, s := range stretches {
		squares := float64(len(s.Squares))
		// A long stretch is squeezed, to keep the picture from growing very tall.
		own := min(squares, 4)*squareHeight + max(squares-4, 0)*30
		if s.Country != "" {
			own = max(own, countryDepth)
		} else if s.Entrance != "" {
			own = entranceDepth
		}
		depth += own
	}
	return depth
}

func newLagoon(stretches []game.Stretch, names labels) *lagoon {
	half, depth := 1, math.Inf(1)
	for i := 1; i < len(stretches); i++ {
		if longer := max(depthOf(stretches[:i]...), depthOf(stretches[i:]...)); longer < depth {
			half, depth = i, longer
		}
	}
	land := rect{margin, headerHeight + 4, pictureWidth - 2*margin, max(depth, leastDepth) + diceBay + 2*verge}
	g := &lagoon{land: land, labels: names, byCountry: map[game.Place]lot{}, squares: map[game.Place]square{},
		shore: newShore(rect{land.x + countryWidth, land.y + verge, land.w - 2*countryWidth, land.h - 2*verge})}
	g.lay(stretches[:half], true)
	g.lay(stretches[half:], false)
	return g
}

// lay spreads stretches up the left side, or down the right.
func (g *lagoon) lay(stretches []game.Stretch, left bool) {
	// border is the height at which a stretch begins.
	border := func(i int) float64 {
		share := depthOf(stretches[:i]...) / depthOf(stretches...)
		if left {
			share = 1 - share
		}
		switch share {
		case 0:
			return g.land.y
		case 1:
			return g.land.bottom()
		}
		return math.Round(g.bounds.y + share*(g.bounds.h-diceBay))
	}
	for i, s := range stretches {
		start, end := border(i), border(i+1)
		l := lot{Stretch: s, left: left, from: g.distanceAt(start, left), to: g.distanceAt(end, left),
			ground: rect{g.land.x, min(start, end), g.land.w / 2, math.Abs(end - start)}}
		if !left {
			l.ground.x = g.land.centre().x
		}
		l.area, l.access = g.beside(l.ground), g.pierOf(l)
		if s.Entrance != "" {
			l.area = g.beside(g.roadThrough(l.ground))
			l.access = g.distanceAt(l.area.centre().y, left)
		}
		if s.Country != "" {
			l.tint, l.landmark = landTint(len(g.byCountry)), landmarkOf(s.Country, len(g.byCountry))
			g.byCountry[s.Country] = l
		}
		g.lots = append(g.lots, l)
		step := (l.to - l.from) / float64(len(s.Squares))
		for j, name := range s.Squares {
			g.squares[name] = square{l.from + float64(j)*step, l.from + float64(j+1)*step}
		}
	}
}

// beside is the part of some ground that the lane leaves.
func (g *lagoon) beside(ground rect) rect {
	narrowest := min(max(g.land.centre().y, ground.y+10), ground.bottom()-10)
	width := g.edge(g.distanceAt(narrowest, true)).x - g.land.x
	if ground.x > g.land.x {
		ground.x = g.land.right() - width
	}
	ground.w = width
	return ground
}

// roadThrough is all of an entrance's ground, unless that is much wider than a road.
func (g *lagoon) roadThrough(ground rect) rect {
	if ground.h > 1.5*entranceDepth {
		ground.y = math.Round(min(max(g.land.centre().y, ground.y), ground.bottom()-entranceDepth))
		ground.h = entranceDepth
	}
	return ground
}

// pierOf is a lot's middle, or as far from it as keeps a boat out of the lagoon's ends.
func (g *lagoon) pierOf(l lot) float64 {
	y := min(max(l.ground.centre().y, g.bounds.y+110), g.bounds.bottom()-150)
	return g.distanceAt(min(max(y, l.ground.y+10), l.ground.bottom()-10), l.left)
}

func (g *lagoon) height() float64 { return g.land.h + 12 }

func (*lagoon) footHeight() float64 { return 4 + hotelHeight + 8 + suggestionHeight }

// spot is the middle of a square.
func (g *lagoon) spot(s square) point { return g.at(s.middle(), laneWidth/2) }

// mooring is where a lot's boat lies.
func (g *lagoon) mooring(l lot) point { return g.at(l.access, laneWidth+34) }

// crossing is a boat's course from its dock to the middle of the lagoon, where all courses meet.
func (g *lagoon) crossing(l lot) []point {
	from, to := g.mooring(l), g.bounds.centre()
	return curve(from, point{to.x + (from.x-to.x)/5, from.y}, to)
}

// route follows a walk along the lane, from and to the edge of any country or entrance.
func (g *lagoon) route(move game.Moved) []point {
	var stops []float64
	for _, place := range append([]game.Place{move.From}, move.Route...) {
		if s, onLane := g.squares[place]; onLane {
			stops = append(stops, s.middle())
		}
	}
	if len(stops) == 0 {
		return nil
	}
	points := []point{g.at(stops[0], laneWidth/2)}
	for i, to := range stops[1:] {
		step := math.Remainder(to-stops[i], g.length()) // the short way, past B1 too
		points = append(points, g.along(stops[i], stops[i]+step, laneWidth/2, squareHeight)[1:]...)
	}
	const inland = -14
	if _, onLane := g.squares[move.From]; !onLane {
		door := stops[0]
		if i := slices.IndexFunc(g.lots, func(l lot) bool { return l.Entrance != "" && l.from < door && door < l.to }); i >= 0 {
			door = g.lots[i].access
		}
		points = slices.Insert(points, 0, g.at(door, 0))
		if math.Abs(door-stops[0]) > squareHeight/2 {
			points = slices.Insert(points, 1, g.at(door, laneWidth/2))
		}
	}
	if _, onLane := g.squares[move.To]; !onLane {
		points = append(points, g.at(stops[len(stops)-1], inland))
	}
	return points
}
