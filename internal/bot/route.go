package bot

import (
	"slices"

	"casefile/game"
	"casefile/internal/bot/deduce"
)

const (
	// lookAhead is how many suggestions a route plans for.
	lookAhead = 3
	// waitDiscount is what is left of a suggestion's worth for each turn that it must wait.
	waitDiscount = 0.68
	// revisit is what a second suggestion in a room is worth, against the first.
	revisit = 0.3
	// leastGain keeps any suggestion better than none.
	leastGain = 1e-6
)

// planner values rooms by the suggestions to be made there and in the rooms beyond.
type planner struct {
	*seat
	*pace
	routeTable                *routeTable
	onward                    routeTable // with stopovers
	gains, worths, hindrances [deduce.MostCards]float64
}

func (s *seat) plan(a *routeTable, questions map[deduce.Cards]question) *planner {
	p := &planner{seat: s, pace: newPace(s.Rules.Dice, waitDiscount), routeTable: a}
	for room, q := range questions {
		p.gains[room.First()] = max(q.gain, leastGain)
		p.onward[room.First()] = withStopovers(a[room.First()], a, s.steps(0))
	}
	for room, q := range questions {
		p.worths[room.First()] = p.tour(room, 0, lookAhead)
		p.hindrances[room.First()] = q.hindrance
	}
	return p
}

// tour is the worth of suggesting in a room, and then in the best rooms after it.
func (p *planner) tour(room, visited deduce.Cards, stops int) float64 {
	gain, beyond := p.gains[room.First()], 0.0
	if visited&room != 0 {
		gain *= revisit
	}
	if stops > 1 {
		for _, leg := range p.onward[room.First()] {
			beyond = max(beyond, p.nextTurn(leg.cost)*p.tour(leg.to, visited|room, stops-1))
		}
	}
	return gain + beyond
}

// worthNow is the worth of a suggestion in this very turn, while its summons is still to the purpose.
func (p *planner) worthNow(room deduce.Cards) float64 {
	return max(leastGain, p.worths[room.First()]+p.hindrances[room.First()])
}

// choose returns the best way to move, and its worth; zero if there is none.
func (p *planner) choose(options []game.Option) (best game.Option, most float64) {
	for _, option := range options {
		if worth := p.value(option, options); worth > most {
			best, most = option, worth
		}
	}
	return best, most
}

func (p *planner) value(option game.Option, options []game.Option) float64 {
	room := p.leadsTo(option)
	switch {
	case option.Order.Verb == game.Enter:
		return p.valueRoll(p.optionsFor(game.Turn{Seat: p.Seat, Entrance: option.To}, p.Pieces))
	case room == 0:
		return 0
	case p.mustRoll() && option.Order.Verb != game.Sail:
		return p.valueRoll(options)
	case option.MaySuggest:
		return p.worthNow(room)
	}
	steps := p.steps(p.Turn.Spent)
	legs := withStopovers(p.legs(options), p.routeTable, steps)
	cost := legs[slices.IndexFunc(legs, func(l leg) bool { return l.to == room })].cost
	return p.worths[room.First()] * p.nextTurn(cost-steps-p.Turn.Roll)
}

// steps is how far a piece can walk without dice, having spent some moves.
func (s *seat) steps(spent int) int {
	if s.Rules.Dice > 0 {
		return 0
	}
	return game.MovesPerTurn - spent
}

// withStopovers shortens the legs that gain by ending a turn in a room on the
// way, since only then can its passage be used (M5).
func withStopovers(legs []leg, a *routeTable, steps int) []leg {
	shortened := slices.Clone(legs)
	for _, stopover := range legs {
		if stopover.cost > steps || steps == 0 {
			break
		}
		for _, onward := range a[stopover.to.First()] {
			for i := range shortened {
				if shortened[i].to == onward.to {
					shortened[i].cost = min(shortened[i].cost, steps+onward.cost)
				}
			}
		}
	}
	return shortened
}

// valueRoll is the worth of rolling, and then taking the best of the options.
func (p *planner) valueRoll(options []game.Option) float64 {
	mean := 0.0
	for roll, chance := range p.rolls {
		best := 0.0
		for _, option := range options {
			if room := p.leadsTo(option); room != 0 && option.Order.Verb != game.Sail {
				best = max(best, p.worths[room.First()]*p.discountAfter(roll, option.Cost))
			}
		}
		mean += chance * best
	}
	return mean
}
