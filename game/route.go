package game

import "slices"

const (
	unreached   = -1
	passageCost = 3 // M5
)

// routes holds the cheapest route from one node of a mansion to every other.
type routes struct {
	costs   []int
	parents []int
	passage int // the room that was reached by the passage, or unreached
}

// search finds routes that enter no closed node. They may cross rooms (M6) and,
// if withPassage, begin with the secret passage where that is cheaper (M5, M7).
func (m *mansion) search(from int, closed []Place, withPassage bool) routes {
	r := routes{costs: slices.Repeat([]int{unreached}, len(m.places)), parents: make([]int, len(m.places)),
		passage: unreached}
	seen := make([]bool, len(m.places))
	for _, place := range closed {
		seen[m.nodes[place]] = true
	}
	var next []int
	enter := func(node, parent, cost int) bool {
		if seen[node] {
			return false
		}
		seen[node], r.costs[node], r.parents[node] = true, cost, parent
		next = append(next, node)
		return true
	}
	seen[from], r.costs[from] = true, 0
	far, hasPassage := m.passages[from]
	frontier := []int{from}
	for cost := 1; len(frontier) > 0 || cost <= passageCost; cost++ {
		for _, node := range frontier {
			for _, neighbour := range m.links[node] {
				enter(neighbour, node, cost)
			}
		}
		if cost == passageCost && withPassage && hasPassage && enter(far, from, cost) {
			r.passage = far
		}
		frontier, next = next, frontier[:0]
	}
	return r
}

// route lists the places entered on the way to a reached node, and how.
func (m *mansion) route(r routes, to int) ([]Place, Way) {
	var places []Place
	way := OnFoot
	for node := to; r.costs[node] > 0; node = r.parents[node] {
		places = append(places, m.places[node])
		if node == r.passage {
			way = either(node == to, ByPassage, PassageAnd)
		}
	}
	slices.Reverse(places)
	return places, way
}

// distancesTo returns each node's distance from goal for a piece that begins
// a turn there. It ignores other pieces, which will have moved by then.
func (m *mansion) distancesTo(goal int) func(from int) int {
	var walks []int
	if goal < m.rooms {
		walks = m.walks[goal]
	} else {
		walks = m.search(goal, nil, false).costs
	}
	return func(from int) int {
		if far, ok := m.passages[from]; ok && walks[far] != unreached {
			return min(walks[from], passageCost+walks[far])
		}
		return walks[from]
	}
}

func (m *mansion) distance(from, to Place) int {
	a, knownFrom := m.nodes[from]
	b, knownTo := m.nodes[to]
	if !knownFrom || !knownTo {
		return unreached
	}
	return m.distancesTo(b)(a)
}

// nearest returns the node within budget that is closest to goal, preferring a
// room, or from itself if none is any closer.
func (m *mansion) nearest(r routes, from, goal, budget int) int {
	left := m.distancesTo(goal)
	best := from
	for node, cost := range r.costs { // rooms come first
		if cost != unreached && cost <= budget && left(node) < left(best) {
			best = node
		}
	}
	return best
}
