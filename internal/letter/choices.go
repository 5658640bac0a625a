package letter

import (
	"math/rand/v2"
	"slices"

	"casefile/game"
	"casefile/internal/order"
)

// Here is where the reader's piece stands.
func (p *page) Here() game.Place { return p.View.Position(p.View.Seat) }

// InRoom reports whether that is a room.
func (p *page) InRoom() bool { return p.isRoom(p.Here()) }

func (p *page) isRoom(place game.Place) bool { return p.View.Box.Is(game.Card(place), game.Room) }

// MovesLeft is what remains of a mansion turn.
func (p *page) MovesLeft() int { return game.MovesPerTurn - p.View.Turn.Spent }

// MayEnd reports whether the reader may end the turn now.
func (p *page) MayEnd() bool { return p.View.Check(game.Order{Verb: game.End}) == nil }

func (p *page) options(keep func(game.Option) bool) []game.Option {
	if p.ways == nil {
		p.ways = p.View.Options()
	}
	return slices.DeleteFunc(slices.Clone(p.ways), func(o game.Option) bool { return !keep(o) })
}

// Options lists the rooms with one degree of reach.
func (p *page) Options(reach game.Reach) []game.Option {
	return p.options(func(o game.Option) bool { return o.Reach == reach && p.isRoom(o.To) })
}

// Directions lists the ways along the boulevard.
func (p *page) Directions() []game.Option {
	return p.options(func(o game.Option) bool { return o.Order.Verb == game.Move && !p.isRoom(o.Order.Place) })
}

type entrance struct {
	game.Option
	Near []game.Option
}

// Entrances lists the ways out of the hotel, each with its nearest countries.
func (p *page) Entrances() []entrance {
	var entrances []entrance
	for _, option := range p.options(func(o game.Option) bool { return o.Order.Verb == game.Enter }) {
		var near []game.Option
		for _, country := range p.View.Box.Cards(game.Room) {
			near = append(near, game.Option{To: game.Place(country), Cost: p.View.Box.Distance(option.To, game.Place(country))})
		}
		slices.SortStableFunc(near, func(a, b game.Option) int { return a.Cost - b.Cost })
		entrances = append(entrances, entrance{option, near[:min(len(near), 3)]})
	}
	return entrances
}

// Suggestion is one that is worth sending: two cards that are still open. They
// are drawn by lot, since a fixed choice would show the table the notebook (R7).
func (p *page) Suggestion() game.Order {
	lot, order := rand.New(rand.NewChaCha8(p.Case.Hint)), game.Order{Verb: game.Suggest}
	for _, kind := range []game.Kind{game.Suspect, game.Weapon} {
		open := p.open(kind)
		order.Cards[kind] = open[lot.IntN(len(open))]
	}
	return order
}

// WholeTurn is a way to move and, if one can follow it, that suggestion.
func (p *page) WholeTurn(option game.Option) order.List {
	if option.MaySuggest {
		return order.FromPlay(option.Order, p.Suggestion())
	}
	return order.FromPlay(option.Order)
}

// pairs is the suggestions that name one suspect.
type pairs struct {
	Suspect game.Card
	Orders  []game.Order
}

// Pairs lists every suggestion, by suspect.
func (p *page) Pairs() []pairs {
	var all []pairs
	for _, suspect := range p.View.Box.Cards(game.Suspect) {
		row := pairs{Suspect: suspect}
		for _, weapon := range p.View.Box.Cards(game.Weapon) {
			row.Orders = append(row.Orders, game.Order{Verb: game.Suggest, Cards: game.Trio{suspect, weapon}})
		}
		all = append(all, row)
	}
	return all
}

// ToSuggest lists the moves that a suggestion can follow.
func (p *page) ToSuggest() []game.Option {
	return p.options(func(o game.Option) bool { return o.MaySuggest })
}

// MoveAndSuggest is an example of both in one mail, if any room allows it.
func (p *page) MoveAndSuggest() order.List {
	if options := p.ToSuggest(); len(options) > 0 {
		return p.WholeTurn(options[0])
	}
	return nil
}

// Deduced is the reader's suggestion, if nobody disproved it and the reader
// holds none of its cards.
func (p *page) Deduced() *game.Suggested {
	if turn := p.View.Turn; turn.Disprover == 0 && len(turn.Suggestion.Among(p.Me.Hand)) == 0 {
		return &game.Suggested{Seat: turn.Seat, Cards: turn.Suggestion}
	}
	return nil
}

type showable struct {
	Order game.Order
	Again bool // the suggester has seen it before
}

// Showable lists the cards with which the reader can answer the poll.
func (p *page) Showable() []showable {
	cards := p.View.Turn.Suggestion.Among(p.Me.Hand)
	before := p.View.ShownBefore(p.View.Seat, cards)
	var all []showable
	for _, card := range cards {
		all = append(all, showable{game.Order{Verb: game.Show, Card: card}, slices.Contains(before, card)})
	}
	return all
}
