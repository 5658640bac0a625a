package game

import "slices"

// InTheWay lists the seats whose pieces close or lengthen the way to a place,
// or cut short a roll in a direction, for the piece whose turn it is (M4, S7).
func (v *View) InTheWay(to Place) (seats []Seat) {
	if v.player(v.Turn.Seat) == nil {
		return nil
	}
	for _, square := range v.Box.board.inTheWay(v, to) {
		others := v.after(v.Turn.Seat)
		seats = append(seats, others[slices.Index(v.obstacles(), square)].Seat)
	}
	return seats
}

// culprits finds the obstacles that account for a route's cost. It adds the first one on the
// best route, and looks again, until the best route costs what it does with all of them there.
func culprits(obstacles []Place, best func(closed []Place) (route []Place, cost int)) (found []Place) {
	_, actual := best(obstacles)
	for {
		route, cost := best(found)
		first := slices.IndexFunc(route, func(place Place) bool { return slices.Contains(obstacles, place) })
		if cost == actual || first < 0 {
			return found
		}
		found = append(found, route[first])
	}
}

func (m *mansion) inTheWay(v *View, to Place) []Place {
	goal, known := m.nodes[to]
	if !known {
		return nil
	}
	return culprits(m.blockers(v), func(closed []Place) ([]Place, int) {
		r := m.routesAvoiding(v, closed)
		route, _ := m.route(r, goal)
		return route, r.costs[goal]
	})
}

func (b *boulevard) inTheWay(v *View, to Place) []Place {
	squares := slices.DeleteFunc(v.obstacles(), func(place Place) bool { return !slices.Contains(b.squares, place) })
	return culprits(squares, func(closed []Place) (route []Place, cost int) {
		gate, isEntrance := b.gates[to]
		switch {
		case isEntrance && !slices.Contains(closed, b.squares[gate]):
			route = b.squares[gate : gate+1]
		case to == Clockwise || to == Counterclockwise:
			route = b.lane(origin(v), to, closed)
			route = route[:min(len(route), either(v.Turn.Roll > 0, v.Turn.Roll, 6*v.Rules.Dice))]
		case slices.Contains(b.countries, to):
			route, _ = b.shorterWay(origin(v), to, closed)
		}
		return route, len(route)
	})
}
