package game

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// chaos makes up what happens next in a game: mostly sense, with nonsense and
// the host's actions mixed in.
type chaos struct {
	*rand.Rand
	game  *Game
	cards [3][]Card // that orders may name
}

// action is something done to a game. A host's action is never refused.
type action func(*Game) *Refusal

func newChaos(g *Game, seed uint64) *chaos {
	box := g.all.Box
	return &chaos{rand.New(rand.NewPCG(seed, 0)), g, [3][]Card{box.Cards(Suspect), box.Cards(Weapon), box.Cards(Room)}}
}

// eachGame runs a test on new games of every variant, refutation mode and size.
func eachGame(t *testing.T, test func(t *testing.T, c *chaos)) {
	var seed uint64
	for _, variant := range []Variant{Mansion, Showcase} {
		for _, mode := range []Refutation{AskHolder, AutoAnswer, ManualAnswer} {
			for seats := MinSeats; seats <= MaxSeats; seats++ {
				for round := range gamesOfEachKind {
					seed++
					name := fmt.Sprintf("%s/%s/%d/%d", variant, mode, seats, round)
					rules := Rules{Refutation: mode, Dice: either(variant == Showcase, 1+round%2, 0), HostPlays: true}
					t.Run(name, func(t *testing.T) {
						test(t, newChaos(dealt(t, variant, seats, Setup{Rules: rules, Seed: SeedFromText(name)}).Game, seed))
					})
				}
			}
		}
	}
}

const (
	gamesOfEachKind = 2
	stepsInAGame    = 120
)

func oneOf[T any](c *chaos, choices ...T) T { return choices[c.IntN(len(choices))] }

func (c *chaos) oneIn(n int) bool { return c.IntN(n) == 0 }

func (c *chaos) seat() Seat { return oneOf(c, c.game.all.Players...).Seat }

func (c *chaos) next() action {
	if c.hostsMoment() {
		return c.hostAction()
	}
	seat, orders := c.mail()
	return func(g *Game) *Refusal { return g.Play(seat, orders...) }
}

func (c *chaos) hostsMoment() bool { return c.oneIn(either(c.game.all.Halt == "", 6, 2)) }

func (c *chaos) hostAction() action {
	seat, control, halt := c.seat(), oneOf(c, Person, Person, StandIn, Bot), oneOf(c, ByHost, Unattended, Stalled)
	why, luck := oneOf(c, Silence, Exchange), c.IntN(100)
	return func(g *Game) *Refusal {
		switch {
		case g.all.Halt != "" && luck > 40:
			_ = g.Resume()
		case luck < 5:
			_ = g.Disqualify(seat)
		case luck < 35:
			g.HandOver(seat, control, why)
		case luck < 50:
			_ = g.Pause(halt)
		case luck < 65:
			g.SetAutoshow(seat, luck%2 == 0)
		case luck < 70:
			g.Say(seat, "hello")
			g.Confer(seat, "Ann", "psst")
		default:
			g.TimeOut()
		}
		return nil
	}
}

func (c *chaos) mail() (Seat, []Order) {
	seat := c.game.Waiting().Seat
	if seat == 0 || c.oneIn(10) {
		seat = c.seat()
	}
	v := c.game.View(seat)
	orders := c.sense(v)
	for len(orders) == 0 || c.oneIn(5) {
		orders = slices.Insert(orders, c.IntN(len(orders)+1), c.anyOrder(v))
	}
	return seat, orders
}

// sense is a mail that a player might well send.
func (c *chaos) sense(v SeatView) []Order {
	switch v.Asked() {
	case ForRefutation:
		if cards := v.Turn.Suggestion.Among(v.Player(v.Seat).Hand); len(cards) > 0 && !c.oneIn(5) {
			return []Order{{Verb: Show, Card: oneOf(c, cards...)}}
		}
		return []Order{{Verb: Pass}}
	case ForTurn:
		return c.turn(v)
	}
	return nil
}

func (c *chaos) turn(v SeatView) []Order {
	var orders []Order
	suggests := v.MaySuggest() && !c.oneIn(3)
	options := slices.DeleteFunc(v.Options(), func(o Option) bool { return o.Order == Order{} })
	if !suggests && len(options) > 0 {
		if v.Check(Order{Verb: Roll}) == nil && c.oneIn(3) {
			return []Order{{Verb: Roll}}
		}
		option := options[c.IntN(1+c.IntN(len(options)))] // the nearer, the likelier
		orders, suggests = append(orders, option.Order), option.MaySuggest && !c.oneIn(4)
	}
	if suggests {
		orders = append(orders, Order{Verb: Suggest, Cards: Trio{oneOf(c, c.cards[Suspect]...), oneOf(c, c.cards[Weapon]...)}})
	}
	if v.Player(v.Seat).Control == Person && c.oneIn(48) {
		orders = append(orders, Order{Verb: Accuse, Cards: c.trio()})
	}
	if len(orders) == 0 || c.oneIn(4) {
		orders = append(orders, Order{Verb: End})
	}
	return orders
}

func (c *chaos) trio() Trio {
	return Trio{oneOf(c, c.cards[Suspect]...), oneOf(c, c.cards[Weapon]...), oneOf(c, c.cards[Room]...)}
}

func (c *chaos) anyOrder(v SeatView) Order {
	order := Order{Verb: oneOf(c, Move, Move, Move, Toward, Toward, Passage, Enter, Roll, Sail, Suggest, Suggest, Accuse,
		End, Show, Pass, "abort")}
	switch order.Verb {
	case Move, Toward, Enter, Sail:
		room := Place(oneOf(c, c.cards[Room]...))
		order.Place = oneOf(c, room, room, square(c.IntN(24), c.IntN(25)), square(1, c.IntN(28)), v.Position(c.seat()),
			oneOf(c, Clockwise, Counterclockwise, Hotel, "Outpost", ""))
	case Suggest, Accuse:
		order.Cards = c.trio()
		if c.oneIn(3) {
			order.Cards[c.IntN(3)] = ""
		}
	case Show:
		order.Card = c.trio()[c.IntN(3)]
	}
	return order
}

func clone(g *Game) *Game { return Load(g.all.Box, g.Events()) }
