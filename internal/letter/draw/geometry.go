package draw

import "math"

// point has y growing downward.
type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) length() float64       { return math.Hypot(p.x, p.y) }

// rounded is the nearest whole pixel. Shapes that are laid there share one mask.
func (p point) rounded() point { return point{math.Round(p.x), math.Round(p.y)} }

type rect struct{ x, y, w, h float64 }

func (r rect) right() float64  { return r.x + r.w }
func (r rect) bottom() float64 { return r.y + r.h }
func (r rect) centre() point   { return point{r.x + r.w/2, r.y + r.h/2} }

// below is what is left once a strip is taken off the top.
func (r rect) below(strip float64) rect { return rect{r.x, r.y + strip, r.w, r.h - strip} }

func (r rect) inset(by float64) rect { return rect{r.x + by, r.y + by, r.w - 2*by, r.h - 2*by} }

func (r rect) outset(by float64) rect { return r.inset(-by) }

// toward is the point at a distance from p on the way to q.
func (p point) toward(q point, distance float64) point {
	return p.plus(q.minus(p).times(distance / max(q.minus(p).length(), 1e-9)))
}

// arc runs between two angles, in turns clockwise from three o'clock.
func arc(centre point, radius, from, to float64) []point {
	steps := 3 + int(math.Abs(to-from)*(12+radius))
	points := make([]point, steps+1)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * (from + (to-from)*float64(i)/float64(steps)))
		points[i] = centre.plus(point{cos, sin}.times(radius))
	}
	return points
}

// curve bends from one point to another, leaning toward a third.
func curve(from, lean, to point) []point {
	points := make([]point, 3+int(to.minus(from).length()/24))
	for i := range points {
		t := float64(i) / float64(len(points)-1)
		points[i] = from.times((1 - t) * (1 - t)).plus(lean.times(2 * t * (1 - t))).plus(to.times(t * t))
	}
	return points
}

// edgeToward is where the line from r's centre to p comes near r's edge.
func (r rect) edgeToward(p point) point {
	way, inner := p.minus(r.centre()), r.inset(min(10, r.w/4, r.h/4))
	return r.centre().plus(way.times(min(1, inner.w/2/math.Abs(way.x), inner.h/2/math.Abs(way.y))))
}
