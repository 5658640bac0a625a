package bot

import (
	"casefile/game"
	"casefile/internal/bot/deduce"
)

// longestWalkToSuggest is the longest mansion walk that leaves enough moves to suggest (M8).
const longestWalkToSuggest = game.MovesPerTurn - 3

// leg is an open way to a room.
type leg struct {
	to   deduce.Cards
	cost int
}

// routeTable gives the legs from each room on an empty board, nearest first, by deck position.
type routeTable [deduce.MostCards][]leg

func (s *seat) legs(options []game.Option) []leg {
	var legs []leg
	for _, option := range options {
		if to := s.leadsTo(option); to != 0 {
			legs = append(legs, leg{to: to, cost: option.Cost})
		}
	}
	return legs
}

func (s *seat) mapRoutes() *routeTable {
	var a routeTable
	for room := range s.deck.Kind(game.Room).Each() {
		alone := map[game.Card]game.Place{s.Player(s.Seat).Character: s.place(room)}
		a[room.First()] = s.legs(s.optionsFor(game.Turn{Seat: s.Seat}, alone))
	}
	return &a
}

// pace turns distances into discounts.
type pace struct {
	perTurn float64   // what is left of a thing's worth after a turn's wait
	rolls   []float64 // the chance of each total; nil without dice
	known   []float64 // discounts by distance
}

func newPace(dice int, perTurn float64) *pace {
	p := &pace{perTurn: perTurn}
	if dice > 0 {
		p.rolls = []float64{1}
	}
	for range dice {
		next := make([]float64, len(p.rolls)+6)
		for total, chance := range p.rolls {
			for face := 1; face <= 6; face++ {
				next[total+face] += chance / 6
			}
		}
		p.rolls = next
	}
	return p
}

// discount applies to a suggestion that is some way off at the start of a turn.
// It is 1 if the suggestion can be made in that turn.
func (p *pace) discount(distance int) float64 {
	for n := len(p.known); n <= distance; n++ {
		discount := 0.0
		switch {
		case p.rolls != nil:
			for roll := 1; roll < len(p.rolls); roll++ {
				discount += p.rolls[roll] * p.discountAfter(roll, n)
			}
		case n <= longestWalkToSuggest:
			discount = 1
		default:
			discount = p.nextTurn(n - game.MovesPerTurn)
		}
		p.known = append(p.known, discount)
	}
	return p.known[distance]
}

// discountAfter is discount once the roll is known.
func (p *pace) discountAfter(roll, distance int) float64 {
	if distance <= roll {
		return 1
	}
	return p.nextTurn(distance - roll)
}

// nextTurn is discount for a piece that ends this turn some way short.
func (p *pace) nextTurn(distance int) float64 { return p.perTurn * p.discount(max(distance, 0)) }
