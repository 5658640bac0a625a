package deduce

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"casefile/game"
)

// Census is the deals that fit some evidence, as paths through a graph. Each
// layer gives one unplaced card to a holder, and part-deals that can be finished
// in the same ways share a state, so billions of deals need only thousands of states.
type Census struct {
	bounds
	layers []layer // one for each unplaced card, and one for the end
	exact  bool
}

type layer struct {
	card   Cards
	states []state
}

type state struct {
	next [holders]int32 // by who gets the card: an index in the next layer, or nowhere
	// before and after count the ways to get here and to go on from here.
	before, after float64
	// standsFor is above 1 if the state survived a thinning that others like it did not.
	standsFor float64
}

const nowhere = -1

// position is where each holder's automaton stands.
type position [holders]nodeID

// Census counts the deals that fit evidence which is Possible. It is exact unless
// a layer needs more than width states; then a fair sample of them goes on.
func (e *Evidence) Census(width int, rng *rand.Rand) *Census {
	c := &Census{bounds: e.proven(), exact: true}
	order := e.order(&c.bounds)
	w := walker{}
	for holder := range game.Seat(holders) {
		w.hands[holder] = e.automaton(&c.bounds, holder, order)
		w.witness[holder] = w.hands[holder].start
	}
	witness, _ := e.search(c.bounds)
	w.positions, w.states = []position{w.witness}, []state{{before: 1, standsFor: 1}}
	for _, card := range order {
		if len(w.states) > width {
			w.thin(width, rng, c.layers[len(c.layers)-1].states)
			c.exact = false
		}
		c.layers = append(c.layers, layer{card: card, states: w.states})
		w.deal(slices.IndexFunc(witness[:], func(hand Cards) bool { return hand&card != 0 }))
	}
	c.layers = append(c.layers, layer{states: w.states})
	c.countBack()
	return c
}

// order lists the unplaced cards, those in the most unmet sets first: settling
// them early lets states merge again soon.
func (e *Evidence) order(b *bounds) []Cards {
	var load [MostCards]int
	for holder := game.Seat(1); holder < holders; holder++ {
		for _, set := range e.unmet(b, holder) {
			for card := range set.Each() {
				load[card.First()]++
			}
		}
	}
	placed, _ := b.must.shared()
	return slices.SortedStableFunc((e.deck.All() &^ placed).Each(), func(a, b Cards) int {
		return cmp.Compare(load[b.First()], load[a.First()])
	})
}

func (c *Census) countBack() {
	last := len(c.layers) - 1
	c.layers[last].states[0].after = 1
	for i := last - 1; i >= 0; i-- {
		states, following := c.layers[i].states, c.layers[i+1].states
		for s := range states {
			for _, next := range states[s].next {
				if next != nowhere {
					states[s].after += following[next].worth()
				}
			}
		}
	}
}

// worth is how many deals a step into the state leads to.
func (s *state) worth() float64 { return s.standsFor * s.after }

// Count returns how many deals fit.
func (c *Census) Count() float64 { return c.layers[0].states[0].after }

// Draw picks one of the deals, each as likely as any other.
func (c *Census) Draw(rng *rand.Rand) Deal {
	deal, at := c.must, &c.layers[0].states[0]
	for i := range len(c.layers) - 1 {
		following, left, chosen := c.layers[i+1].states, rng.Float64()*at.after, 0
		for holder, next := range at.next {
			if next == nowhere || following[next].after == 0 {
				continue
			}
			chosen = holder
			if left -= following[next].worth(); left < 0 {
				break
			}
		}
		deal[chosen] |= c.layers[i].card
		at = &following[at.next[chosen]]
	}
	return deal
}
