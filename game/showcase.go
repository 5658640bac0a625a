package game

import (
	"cmp"
	"slices"
)

func (*boulevard) start(int) Place { return Hotel }

func (*boulevard) retreat(Place) Place { return Hotel } // S7

// origin is where this turn's steps are counted from.
func origin(v *View) Place { return cmp.Or(v.Turn.Entrance, v.here()) }

func (b *boulevard) travel(t *trip, order Order) *Refusal {
	v := t.view
	switch {
	case order.Verb == Passage:
		return refuse(NotAnOrder)
	case v.Turn.Moved:
		return &Refusal{Reason: AlreadyMoved, trim: true}
	case order.Verb == Enter:
		return b.enter(t, order.Place)
	case origin(v) == Hotel:
		return refuse(EnterFirst)
	case order.Verb == Sail:
		return b.sail(t, order.Place)
	case order.Verb != Roll:
		return b.walk(t, order)
	case !v.Turn.rolled:
		t.roll()
		return nil
	case t.rolledNow && v.Turn.Entrance != "": // "enter Outpost and roll"
		return nil
	}
	return refuse(AlreadyRolled)
}

// enter picks an entrance and rolls (S4).
func (b *boulevard) enter(t *trip, entrance Place) *Refusal {
	v := t.view
	gate, known := b.gates[entrance]
	switch {
	case v.here() != Hotel:
		return &Refusal{Reason: NotInHotel, Place: v.here()}
	case v.Turn.rolled:
		return refuse(AlreadyRolled)
	case !known:
		return refuse(EnterFirst)
	case slices.Contains(v.obstacles(), b.squares[gate]):
		return refuse(Occupied)
	}
	t.emit(Entered{Seat: v.Turn.Seat, Entrance: entrance})
	t.roll()
	return nil
}

// sail takes a friendship boat instead of rolling (S8).
func (b *boulevard) sail(t *trip, to Place) *Refusal {
	v := t.view
	switch {
	case v.Turn.rolled:
		return refuse(AlreadyRolled)
	case !slices.Contains(b.docks, v.here()):
		return &Refusal{Reason: NoDock, Place: v.here()}
	case to == v.here():
		return refuse(AlreadyThere)
	case !slices.Contains(b.docks, to):
		return &Refusal{Reason: NoDock, Place: to}
	}
	t.move(ByBoat, 0, []Place{to})
	return nil
}

// walk moves along the boulevard, rolling first if the sender has not (S5-S7, S9).
func (b *boulevard) walk(t *trip, order Order) *Refusal {
	v := t.view
	unseen := !v.Turn.rolled || t.rolledNow
	route, refusal := b.plan(v, order, unseen)
	if refusal != nil {
		return refusal
	}
	if !v.Turn.rolled {
		t.roll()
	}
	toCountry := slices.Contains(b.countries, order.Place)
	if unseen && t.game == nil { // checked as if the piece will arrive
		t.move(OnFoot, 0, either(toCountry, []Place{order.Place}, route[:1]))
		return nil
	}
	route = route[:min(len(route), v.Turn.Roll)]
	t.move(OnFoot, len(route), route)
	if unseen && toCountry && v.here() != order.Place {
		t.shortOf = order.Place
	}
	return nil
}

// plan returns the route that a move would follow on an endless roll: at least one step.
func (b *boulevard) plan(v *View, order Order, unseen bool) ([]Place, *Refusal) {
	from, obstacles := origin(v), v.obstacles()
	switch {
	case order.Place == Clockwise || order.Place == Counterclockwise:
		lane := b.lane(from, order.Place, obstacles)
		return lane, either(len(lane) == 0, refuse(NoWay), nil)
	case order.Place == v.here():
		return nil, refuse(AlreadyThere)
	case slices.Contains(b.countries, order.Place):
		return b.planToCountry(v, order, unseen)
	case !slices.Contains(b.squares, order.Place):
		return nil, refuse(NoSuchPlace)
	}
	for _, option := range b.wholeRolls(v) {
		if !unseen && option.To == order.Place {
			return b.lane(from, option.Order.Place, obstacles), nil
		}
	}
	return nil, refuse(WholeRoll)
}

func (b *boulevard) planToCountry(v *View, order Order, unseen bool) ([]Place, *Refusal) {
	from, obstacles := origin(v), v.obstacles()
	route, _ := b.shorterWay(from, order.Place, obstacles)
	refusal := &Refusal{Reason: OutOfReach, Needs: len(route), Has: v.Turn.Roll}
	if route == nil { // shut off both ways: the piece can only close up behind the blocker
		_, direction := b.shorterWay(from, order.Place, nil)
		route, refusal = b.lane(from, direction, obstacles), refuse(NoWay)
	}
	reachable := route[:min(len(route), v.Turn.Roll)]
	switch {
	case len(route) == 0:
		return nil, refusal
	case unseen || order.Verb == Toward || slices.Contains(reachable, order.Place):
		return route, nil
	}
	refusal.Place, refusal.substitute = reachable[len(reachable)-1], Order{Verb: Toward, Place: order.Place}
	return nil, refusal
}

// wholeRolls lists the directions in which a step is possible and, once the
// roll is known, where each ends.
func (b *boulevard) wholeRolls(v *View) []Option {
	var options []Option
	for _, direction := range []Place{Clockwise, Counterclockwise} {
		if lane := b.lane(origin(v), direction, v.obstacles()); len(lane) > 0 {
			option := Option{Order: Order{Verb: Move, Place: direction}, Reach: InReach, Way: OnFoot,
				Cost: min(len(lane), v.Turn.Roll)}
			if option.Cost > 0 {
				option.To = lane[option.Cost-1]
			}
			options = append(options, option)
		}
	}
	return options
}

func (b *boulevard) options(v *View) []Option {
	var options []Option
	if origin(v) == Hotel {
		for _, entrance := range b.entrances {
			if !slices.Contains(v.obstacles(), b.squares[b.gates[entrance]]) {
				options = append(options, Option{Order: Order{Verb: Enter, Place: entrance}, To: entrance, Reach: InReach})
			}
		}
		return options
	}
	for _, country := range b.countries {
		if country != v.here() {
			options = append(options, b.optionFor(v, country))
		}
	}
	if !v.Turn.rolled && slices.Contains(b.docks, v.here()) {
		for _, dock := range b.docks {
			if dock != v.here() {
				options = append(options, Option{Order: Order{Verb: Sail, Place: dock}, To: dock, Reach: InReach,
					Way: ByBoat, MaySuggest: true})
			}
		}
	}
	sortOptions(options)
	return append(options, b.wholeRolls(v)...)
}

func (b *boulevard) optionFor(v *View, country Place) Option {
	route, _ := b.shorterWay(origin(v), country, v.obstacles())
	option := Option{Order: Order{Verb: Move, Place: country}, To: country, Cost: len(route), Way: OnFoot, MaySuggest: true}
	switch {
	case route == nil:
		return Option{To: country, Reach: Blocked}
	case v.Turn.rolled && option.Cost <= v.Turn.Roll:
		option.Reach = InReach
	case !v.Turn.rolled && option.Cost <= 6*v.Rules.Dice:
		option.Reach = WithLuck
	default:
		option.Order.Verb, option.Reach, option.MaySuggest = Toward, TooFar, false
	}
	return option
}

// refuseSuggestion applies S10: the piece must have arrived since its last turn.
func (b *boulevard) refuseSuggestion(v *View) *Refusal {
	if player := v.Player(v.Turn.Seat); player.arrived <= player.lastTurn {
		return refuse(NotArrived)
	}
	return b.refuseEnd(v)
}

// refuseEnd applies S5: a roll must be used while a step is possible.
func (b *boulevard) refuseEnd(v *View) *Refusal {
	// A suggestion ends all movement, even if its summons took a blocker away.
	if !v.Turn.rolled || v.Turn.Moved || v.Turn.Suggested() {
		return nil
	}
	if len(b.wholeRolls(v)) > 0 || b.countryBeside(v.here()) != "" {
		return refuse(MustMove)
	}
	return nil
}
