// Package deduce works out what a game.View implies about the deal.
//
// A view is first boiled down to Evidence: what each hand and the case file
// must, may and cannot contain. All searches that for the deals which prove a
// place possible: it matches cards to the free slots in the hands and, where that breaks a
// fact, tries each way of mending it. Odds counts the deals a card at a time, taking together
// those that leave every seat the same ways to finish its hand.
package deduce

import (
	"iter"
	"math/bits"
	"slices"

	"casefile/game"
)

// Cards is a set of cards: one bit for each position in a Deck.
type Cards uint64

// MostCards bounds the positions in a Deck.
const MostCards = 64

// Len returns how many cards the set holds.
func (c Cards) Len() int { return bits.OnesCount64(uint64(c)) }

// First returns the deck position of the set's first card.
func (c Cards) First() int { return bits.TrailingZeros64(uint64(c)) }

// Each yields the cards one by one, each as a set of its own.
func (c Cards) Each() iter.Seq[Cards] {
	return func(yield func(Cards) bool) {
		for rest := c; rest != 0 && yield(rest&-rest); {
			rest &= rest - 1
		}
	}
}

// Deck translates between a box's cards and sets of them.
type Deck struct {
	names []game.Card
	kinds [3]Cards
}

// NewDeck numbers a box's cards.
func NewDeck(box *game.Box) Deck {
	d := Deck{names: box.Deck()}
	for _, kind := range game.Kinds() {
		d.kinds[kind] = d.Set(box.Cards(kind)...)
	}
	return d
}

// Set returns the set of those cards that are in the deck.
func (d *Deck) Set(cards ...game.Card) Cards {
	var set Cards
	for _, card := range cards {
		if i := slices.Index(d.names, card); i >= 0 {
			set |= 1 << i
		}
	}
	return set
}

// Kind returns all the cards of one kind.
func (d *Deck) Kind(kind game.Kind) Cards { return d.kinds[kind] }

// Trio names the first card of each kind in a set, where it has one.
func (d *Deck) Trio(cards Cards) game.Trio {
	var trio game.Trio
	for kind, all := range d.kinds {
		if cards&all != 0 {
			trio[kind] = d.names[(cards & all).First()]
		}
	}
	return trio
}

// All returns every card.
func (d *Deck) All() Cards { return 1<<len(d.names) - 1 }

// CaseFile is the case file's index in a Deal, since no seat has that number.
const CaseFile game.Seat = 0

// holders counts the places where a card can be.
const holders = game.MaxSeats + 1

// Deal gives a set of cards to the case file and to each seat, by number.
type Deal [holders]Cards

// shared returns the cards that are in at least one of the sets, and in at least two.
func (d *Deal) shared() (once, twice Cards) {
	for _, cards := range d {
		twice |= once & cards
		once |= cards
	}
	return once, twice
}
