package draw

import (
	"math"
	"slices"
)

// shore is the outer edge of the lane: an oval, measured clockwise from the middle of its lower end.
type shore struct {
	bounds rect
	// The left half, going up. The right is its mirror image.
	points    []point
	distances []float64
}

func newShore(bounds rect) shore {
	const (
		steps      = 96
		fullness   = 2.5 // 2 would be an ellipse, whose ends are too narrow for the dice
		longestEnd = 420 // past which the sides are straight
	)
	s, end := shore{bounds: bounds}, min(bounds.h/2, longestEnd)
	for i := range steps + 1 {
		sin, cos := math.Sincos(math.Pi * float64(i) / steps)
		bulge := func(x float64) float64 { return math.Pow(math.Abs(x), 2/fullness) }
		p := bounds.centre().plus(point{-bounds.w / 2 * bulge(sin), math.Copysign(bounds.h/2-end+end*bulge(cos), cos)})
		distance := 0.0
		if i > 0 {
			distance = s.distances[i-1] + p.minus(s.points[i-1]).length()
		}
		s.points, s.distances = append(s.points, p), append(s.distances, distance)
	}
	return s
}

func (s shore) length() float64 { return 2 * s.distances[len(s.distances)-1] }

// distanceAt is how far along the shore a height is, on the left side or the right.
func (s shore) distanceAt(y float64, left bool) float64 {
	y = min(max(y, s.points[len(s.points)-1].y), s.points[0].y)
	i := max(1, slices.IndexFunc(s.points, func(p point) bool { return p.y <= y }))
	share := (s.points[i-1].y - y) / (s.points[i-1].y - s.points[i].y)
	distance := s.distances[i-1] + share*(s.distances[i]-s.distances[i-1])
	if left {
		return distance
	}
	return s.length() - distance
}

func (s shore) edge(distance float64) point {
	distance -= s.length() * math.Floor(distance/s.length())
	up := min(distance, s.length()-distance)
	i, _ := slices.BinarySearch(s.distances, up)
	i = min(max(i, 1), len(s.points)-1)
	p := s.points[i-1].toward(s.points[i], up-s.distances[i-1])
	if up < distance {
		p.x = 2*s.bounds.centre().x - p.x
	}
	return p
}

// at is the point at a distance along the shore and a depth toward the water, or inland if that is negative.
func (s shore) at(distance, depth float64) point {
	along := s.edge(distance + 12).minus(s.edge(distance - 12))
	return s.edge(distance).plus(point{-along.y, along.x}.times(depth / along.length()))
}

// along follows the shore at one depth, either way, in strides of at most a length.
func (s shore) along(from, to, depth, stride float64) []point {
	steps := max(1, math.Ceil(math.Abs(to-from)/stride))
	points := make([]point, int(steps)+1)
	for i := range points {
		points[i] = s.at(from+(to-from)*float64(i)/steps, depth)
	}
	return points
}

// smooth is a stride whose corners do not show.
const smooth = 8

// strip is the outline of the ground between two distances and two depths.
func (s shore) strip(from, to, outer, inner float64) []point {
	return append(s.along(from, to, outer, smooth), s.along(to, from, inner, smooth)...)
}

// within is the outline of all that lies past a depth.
func (s shore) within(depth float64) []point { return s.along(0, s.length(), depth, smooth) }
