package letter

import (
	"math/rand/v2"
	"slices"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/order"
)

// A turn's letter offers this many rooms in reach or, with none in reach, this many to head for. The rest are behind "options".
const mostNear, mostFar = 4, 2

// Mover is the page of the turn for which the letter asks a move, or nil.
func (p *page) Mover() *page {
	if p.Planning() || p.Asks() == game.ForTurn && !p.View.Turn.Suggested() {
		return p.NextMover()
	}
	return nil
}

// NextMover is the page of the reader's next chance to move, or nil if their own turn must end first, or they have no more.
func (p *page) NextMover() *page {
	switch turn := p.View.Turn; {
	case p.View.Over || p.View.Seat == 0 || p.Me.Out || p.View.Halt != "" || turn.Seat == p.View.Seat && turn.Suggested():
		return nil
	case p.Asks() == game.ForTurn:
		return p
	case p.ahead == nil:
		c := *p.Case
		if c.View = c.ahead; c.View == nil {
			c.View = c.own.NextTurn().Untyped()
		}
		p.ahead = newPage(p.wording, contents{Case: &c, Answer: p.Answer}, p.now)
		p.ahead.notes = p.notebook()
	}
	return p.ahead
}

// orders are some plays as the reader must send them: at the classic pace, a turn that is yet to come needs the word "plan".
func (p *page) orders(plays ...game.Order) order.List {
	return order.FromPlay(plays...).Planned(p.View.Ahead && !p.Case.Brisk)
}

// Send is the button for a play.
func (p *page) Send(play game.Order) catalog.Words { return p.SendAll(p.orders(play)) }

// SendVerb is the button for a play that names nothing.
func (p *page) SendVerb(verb game.Verb) catalog.Words { return p.Send(game.Order{Verb: verb}) }

// Here is where the reader's piece stands.
func (p *page) Here() game.Place { return p.View.Standing(p.Me.Character) }

func (p *page) isRoom(place game.Place) bool { return p.box.Is(game.Card(place), game.Room) }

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

// wayPage is what the shape of one way to move is given.
type wayPage struct {
	*page
	W game.Option
}

// Way gives that for an option.
func (p *page) Way(option game.Option) wayPage { return wayPage{p, option} }

func (p *page) waysWhere(keep func(game.Option) bool) (ways []wayPage) {
	for _, option := range p.options(func(o game.Option) bool { return p.isRoom(o.To) && keep(o) }) {
		ways = append(ways, p.Way(option))
	}
	return ways
}

// Ways lists the ways to every room, nearest first.
func (p *page) Ways() []wayPage { return p.waysWhere(func(game.Option) bool { return true }) }

// NearWays lists the few that a turn's letter offers. One of them leads toward a room that could still be in the case file, if any does.
func (p *page) NearWays() []wayPage {
	all := p.waysWhere(func(o game.Option) bool { return o.Order.Verb != "" })
	near := p.waysWhere(func(o game.Option) bool { return o.Reach == game.InReach || o.Reach == game.WithLuck })
	if near == nil {
		near = all[:min(len(all), mostFar)]
	}
	near = slices.Clip(near[:min(len(near), mostNear)])
	isOpen := func(way wayPage) bool { return slices.Contains(p.open(game.Room), game.Card(way.W.To)) }
	if at := slices.IndexFunc(all, isOpen); at >= 0 && !slices.ContainsFunc(near, isOpen) {
		return append(near, all[at])
	}
	return near
}

// Directions lists the ways along the boulevard.
func (p *page) Directions() []game.Option {
	return p.options(func(o game.Option) bool { return o.Order.Verb == game.Move && !p.isRoom(o.Order.Place) })
}

// ToSuggest lists the moves that a suggestion can follow.
func (p *page) ToSuggest() []game.Option {
	return p.options(func(o game.Option) bool { return o.MaySuggest })
}

type entrance struct {
	game.Option
	Near catalog.Words
}

// Entrances lists the ways out of the hotel, each with its nearest countries.
func (p *page) Entrances() (entrances []entrance) {
	for _, option := range p.options(func(o game.Option) bool { return o.Order.Verb == game.Enter }) {
		steps := func(country game.Card) int { return p.box.Distance(option.To, game.Place(country)) }
		near := slices.SortedStableFunc(slices.Values(p.box.Cards(game.Room)), func(a, b game.Card) int { return steps(a) - steps(b) })
		list := catalog.ListOf(catalog.Commas, near[:2], func(country game.Card) catalog.Words {
			return p.T("choice.near", "place", country, "count", steps(country))
		})
		entrances = append(entrances, entrance{option, p.T("choice.near-steps", "near", list)})
	}
	return entrances
}

// InTheWay lists the seats whose pieces close, lengthen or cut short a way to move.
func (p *page) InTheWay(way game.Option) []game.Seat {
	if way.Order.Place != "" { // a direction's To is only where it ends
		way.To = way.Order.Place
	}
	if way.Way == game.ByBoat {
		return nil
	}
	return p.View.InTheWay(way.To)
}

// Blockers lists the seats that are in any way that the reader might take.
func (p *page) Blockers() (seats []game.Seat) {
	for _, way := range p.options(func(game.Option) bool { return true }) {
		seats = append(seats, p.InTheWay(way)...)
	}
	if p.Here() == game.Hotel {
		for _, entrance := range p.box.Theme().Entrances {
			seats = append(seats, p.View.InTheWay(game.Place(entrance.Full))...)
		}
	}
	slices.Sort(seats)
	return slices.Compact(seats)
}

// Suggestion is one that is worth sending: two cards that are still open. They
// are drawn by lot, since a fixed choice would show the table the notebook.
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
		return p.orders(option.Order, p.Suggestion())
	}
	return p.orders(option.Order)
}

// pairs is every suggestion that can be made in one room, by suspect.
type (
	pairs struct {
		In   game.Place
		Rows []pairRow
	}
	pairRow struct {
		Suspect game.Card
		Pairs   []pair
	}
	pair struct {
		Weapon game.Card
		Orders order.List
	}
)

// Pairs lists them for the room where the reader stands, or else the nearest that allows one. With no such room it is nil.
func (p *page) Pairs() *pairs {
	all, first := &pairs{In: p.Here()}, []game.Order(nil)
	if ways := p.ToSuggest(); !p.View.MaySuggest() && len(ways) == 0 {
		return nil
	} else if !p.View.MaySuggest() {
		all.In, first = ways[0].To, []game.Order{ways[0].Order}
	}
	for _, suspect := range p.box.Cards(game.Suspect) {
		row := pairRow{Suspect: suspect}
		for _, weapon := range p.box.Cards(game.Weapon) {
			row.Pairs = append(row.Pairs, pair{weapon, p.orders(append(first, game.Order{Verb: game.Suggest, Cards: game.Trio{suspect, weapon}})...)})
		}
		all.Rows = append(all.Rows, row)
	}
	return all
}

type showable struct {
	Order game.Order
	Again bool // the suggester has seen it before
}

// Showable lists the cards with which the reader can answer the poll.
func (p *page) Showable() (all []showable) {
	cards := p.View.Turn.Suggestion.Among(p.Me.Hand)
	before := p.View.ShownBefore(p.View.Seat, cards)
	for _, card := range cards {
		all = append(all, showable{game.Order{Verb: game.Show, Card: card}, slices.Contains(before, card)})
	}
	return all
}
