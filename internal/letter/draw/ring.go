package draw

import (
	"math"
	"slices"

	"casefile/game"
)

// The ring is a tall loop, with the countries in a column on each side: unlike
// the wedges of a circle, these keep room for a name however many there are.
const (
	countryWidth = 214
	laneWidth    = 56
	bendHeight   = 88 // of the lane's top and bottom, which have no squares
	squareHeight = 42
	countryDepth = 84 // the least height of a country
)

// ring is a showcase's board, laid out. B1 is at the bottom left.
type ring struct {
	loop      rect // the lane's outer edge
	lots      []lot
	byCountry map[game.Place]lot
	squares   map[game.Place]rect
	order     []game.Place // of the squares, clockwise
}

// lot is a stretch and the ground beside it.
type lot struct {
	game.Stretch
	area rect
	// inward is 1 on the left of the lagoon and -1 on the right.
	inward float64
}

func depthOf(stretches ...game.Stretch) (depth float64) {
	for _, s := range stretches {
		squares := float64(len(s.Squares))
		// A long stretch is squeezed, to keep the picture from growing very tall.
		own := min(squares, 4)*squareHeight + max(squares-4, 0)*30
		if s.Country != "" {
			own = max(own, countryDepth)
		}
		depth += own
	}
	return depth
}

func newRing(stretches []game.Stretch) *ring {
	half, depth := 1, math.Inf(1)
	for i := 1; i < len(stretches); i++ {
		if longer := max(depthOf(stretches[:i]...), depthOf(stretches[i:]...)); longer < depth {
			half, depth = i, longer
		}
	}
	r := &ring{byCountry: map[game.Place]lot{}, squares: map[game.Place]rect{},
		loop: rect{margin + countryWidth, headerHeight + 4, pictureWidth - 2*(margin+countryWidth), depth + 2*bendHeight}}
	r.lay(stretches[:half], margin, r.loop.bottom()-bendHeight, -depth)
	r.lay(stretches[half:], r.loop.right(), r.loop.y+bendHeight, depth)
	return r
}

// lay spreads stretches from y over a depth, which is negative to go up the left side.
func (r *ring) lay(stretches []game.Stretch, x, y, depth float64) {
	scale, laneX, inward := depth/depthOf(stretches...), r.loop.right()-laneWidth, -1.0
	if depth < 0 {
		laneX, inward = r.loop.x, 1
	}
	for _, s := range stretches {
		span := depthOf(s) * scale
		l := lot{s, rect{x, min(y, y+span), countryWidth, math.Abs(span)}, inward}
		r.lots, r.byCountry[s.Country] = append(r.lots, l), l
		step := span / float64(len(s.Squares))
		for _, square := range s.Squares {
			r.squares[square], r.order = rect{laneX, min(y, y+step), laneWidth, math.Abs(step)}, append(r.order, square)
			y += step
		}
	}
}

func (r *ring) height() float64 { return r.loop.h + 16 + suggestionHeight }

// shore is the point at a distance into the lagoon from a lot, or inland if negative.
func (r *ring) shore(l lot, y, distance float64) point {
	return point{r.loop.centre().x - l.inward*(r.loop.w/2-laneWidth-distance), y}
}

// route follows a walk along the lane, from and to the edge of any country or entrance.
func (r *ring) route(move game.Moved) []point {
	var points []point
	previous := game.Place("")
	for _, place := range append([]game.Place{move.From}, move.Route...) {
		square, onLane := r.squares[place]
		if !onLane {
			continue
		}
		if previous != "" && r.squares[previous].x != square.x {
			points = append(points, r.bend(previous, place)...)
		}
		points, previous = append(points, square.centre()), place
	}
	if len(points) == 0 {
		return nil
	}
	beside := func(p point) point { return p.toward(point{r.loop.centre().x, p.y}, -laneWidth/2-14) }
	if _, onLane := r.squares[move.From]; !onLane {
		points = slices.Insert(points, 0, beside(points[0]))
	}
	if _, onLane := r.squares[move.To]; !onLane {
		points = append(points, beside(points[len(points)-1]))
	}
	return points
}

// bend is the lane's middle line round the top or the bottom, between two squares.
func (r *ring) bend(from, to game.Place) []point {
	const radius = bendHeight - laneWidth/2
	inner, ends := r.loop.inset(bendHeight), []game.Place{r.order[0], r.order[len(r.order)-1]}
	points := append(arc(point{inner.x, inner.bottom()}, radius, 0.5, 0.25), arc(point{inner.right(), inner.bottom()}, radius, 0.25, 0)...)
	if !slices.Contains(ends, from) || !slices.Contains(ends, to) {
		points = append(arc(point{inner.x, inner.y}, radius, 0.5, 0.75), arc(point{inner.right(), inner.y}, radius, 0.75, 1)...)
	}
	if r.squares[from].x > r.squares[to].x {
		slices.Reverse(points)
	}
	return points
}
