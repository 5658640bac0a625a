package game

import (
	"math"
	"slices"
)

const (
	// MovesPerTurn is what a mansion turn has to spend (M2).
	MovesPerTurn   = 9
	suggestionCost = 3 // M8
)

func (m *mansion) start(suspect int) Place { return m.starts[suspect] }

func movesLeft(v *View) int { return MovesPerTurn - v.Turn.Spent }

// routesNow finds the routes that avoid other pieces (M4) and the places that
// this turn has already seen (M3).
func (m *mansion) routesNow(v *View) routes { return m.routesAvoiding(v, m.blockers(v)) }

// blockers lists the squares that other pieces stand on.
func (m *mansion) blockers(v *View) []Place {
	return slices.DeleteFunc(v.obstacles(), func(place Place) bool { return m.nodes[place] < m.rooms })
}

func (m *mansion) routesAvoiding(v *View, squares []Place) routes {
	if v.Turn.Moved {
		squares = append(slices.Clip(squares), v.Turn.left)
	}
	return m.search(m.nodes[v.here()], squares, !v.Turn.Moved)
}

func (m *mansion) travel(t *trip, order Order) *Refusal {
	switch order.Verb {
	case Passage:
		return m.takePassage(t, order)
	case Move, Toward:
		return m.walk(t, order)
	default:
		return refuse(NotAnOrder)
	}
}

func (m *mansion) takePassage(t *trip, order Order) *Refusal {
	v := t.view
	far, ok := m.passages[m.nodes[v.here()]]
	switch {
	case v.Turn.Moved:
		return &Refusal{Reason: AlreadyMoved, trim: true}
	case !ok:
		return &Refusal{Reason: NoPassage, Place: v.here()}
	case order.Place != "" && order.Place != m.places[far]:
		return &Refusal{Reason: PassageElsewhere, Place: m.places[far], substitute: Order{Verb: Passage}}
	}
	t.move(ByPassage, passageCost, []Place{m.places[far]})
	return nil
}

// walk is the turn's one move (M7).
func (m *mansion) walk(t *trip, order Order) *Refusal {
	v := t.view
	from := m.nodes[v.here()]
	goal, known := m.nodes[order.Place]
	switch {
	case !known:
		return refuse(NoSuchPlace)
	case goal == from:
		return &Refusal{Reason: AlreadyThere, trim: true}
	case v.Turn.walked:
		return &Refusal{Reason: AlreadyMoved, trim: true}
	case order.Place == v.Turn.left:
		return refuse(NoReturn)
	}
	r := m.routesNow(v)
	stop := m.nearest(r, from, goal, movesLeft(v))
	if stop == from || stop != goal && order.Verb == Move {
		refusal := &Refusal{Reason: OutOfReach, Needs: r.costs[goal], Has: movesLeft(v)}
		if r.costs[goal] == unreached {
			refusal = refuse(either(goal >= m.rooms && slices.Contains(v.obstacles(), order.Place), Occupied, NoWay))
		}
		if stop != from {
			refusal.Place, refusal.substitute = m.places[stop], Order{Verb: Toward, Place: order.Place}
		}
		return refusal
	}
	route, way := m.route(r, stop)
	t.onTheWay = stop != goal
	t.move(way, r.costs[stop], route)
	return nil
}

func (m *mansion) options(v *View) []Option {
	from, left, r := m.nodes[v.here()], movesLeft(v), m.routesNow(v)
	var options []Option
	for room, place := range m.places[:m.rooms] {
		if room == from || place == v.Turn.left {
			continue
		}
		option := Option{To: place, Cost: r.costs[room], Reach: TooFar}
		if option.Cost == unreached {
			option.Reach, option.Cost = Blocked, 0
		} else {
			_, option.Way = m.route(r, room)
		}
		switch m.nearest(r, from, room, left) {
		case room:
			option.Order, option.Reach = Order{Verb: Move, Place: place}, InReach
			option.MaySuggest = left-option.Cost >= suggestionCost
		case from:
		default:
			option.Order = Order{Verb: Toward, Place: place}
		}
		options = append(options, option)
	}
	sortOptions(options)
	return options
}

func sortOptions(options []Option) {
	rank := func(o Option) int { return either(o.Reach == Blocked, math.MaxInt32, o.Cost) }
	slices.SortStableFunc(options, func(a, b Option) int { return rank(a) - rank(b) })
}

// refuseSuggestion applies M8: each arrival earns one, and it costs three moves.
func (*mansion) refuseSuggestion(v *View) *Refusal {
	switch {
	case v.Player(v.Turn.Seat).arrived == 0:
		return refuse(NotArrived)
	case movesLeft(v) < suggestionCost:
		return &Refusal{Reason: TooFewMoves, Needs: suggestionCost, Has: movesLeft(v)}
	}
	return nil
}

func (*mansion) refuseEnd(*View) *Refusal { return nil }

// retreat takes a piece on a door's square into that room (M10).
func (m *mansion) retreat(from Place) Place {
	for _, neighbour := range m.links[m.nodes[from]] {
		if neighbour < m.rooms {
			return m.places[neighbour]
		}
	}
	return from
}
