package letter

import (
	"slices"

	"casefile/game"
)

// InTheWay lists the seats whose pieces close, lengthen or cut short a way to move.
func (p *page) InTheWay(way game.Option) []game.Seat {
	if way.Order.Place != "" { // a direction's To is only where it ends
		way.To = way.Order.Place
	}
	if way.Way == game.ByBoat {
		return nil
	}
	seats, known := p.blockers[way.To]
	if !known {
		seats = p.View.InTheWay(way.To)
		p.blockers[way.To] = seats
	}
	return seats
}

// Blockers lists the seats that are in any way that the reader might take.
func (p *page) Blockers() (seats []game.Seat) {
	for _, way := range p.options(func(game.Option) bool { return true }) {
		seats = append(seats, p.InTheWay(way)...)
	}
	if p.Here() == game.Hotel && p.View.Turn.Entrance == "" {
		for _, entrance := range p.View.Box.Theme().Entrances {
			seats = append(seats, p.View.InTheWay(game.Place(entrance.Full))...)
		}
	}
	slices.Sort(seats)
	return slices.Compact(seats)
}

// Characters names the pieces of some seats.
func (p *page) Characters(seats []game.Seat) (names []string) {
	for _, seat := range seats {
		names = append(names, p.Name(seat))
	}
	return names
}
