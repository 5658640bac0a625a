package deduce

import (
	"slices"
	"sort"

	"casefile/game"
)

// Mark is what a notebook says about one card in one place.
type Mark int

// The marks.
const (
	Unknown Mark = iota
	Yes
	No
)

// Notebook is a grid of marks: every card against every seat and the case file.
type Notebook struct {
	deck Deck
	bounds
}

// Facts holds only what the viewer saw and the thread said: hands and cards
// that it was shown, passes, that a card seen in one place is in no other,
// and what its own suggestions proved when nobody could disprove them.
func Facts(v *game.View) *Notebook {
	e := gather(v, slices.DeleteFunc(slices.Clone(v.Log), is[game.Accused]))
	var named game.Trio
	for _, entry := range v.Log {
		if suggested, ok := entry.Fact.(game.Suggested); ok {
			named = suggested.Cards
		} else if entry.Fact == game.Fact(game.Unrefuted{Seat: v.Seat}) {
			e.fileUnheld(named)
		}
	}
	return &Notebook{deck: e.deck, bounds: e.bounds}
}

// fileUnheld puts in the case file each of some cards that is known to be in no hand, and crosses off the rest of its kind.
func (e *Evidence) fileUnheld(cards game.Trio) {
	for kind, card := range cards {
		if set := e.deck.Set(card); e.may[CaseFile]&set != 0 {
			e.give(CaseFile, set)
			e.Lacks(CaseFile, e.deck.kinds[kind]&^set)
		}
	}
}

// All holds everything that follows for certain from a view, and nothing else.
func All(v *game.View) *Notebook { return conclude(v, v.Log) }

func conclude(v *game.View, log []game.Entry) *Notebook {
	e := gather(v, log)
	return &Notebook{deck: e.deck, bounds: e.proven()}
}

// Holds says whether a seat has a card in its hand.
func (n *Notebook) Holds(seat game.Seat, card game.Card) Mark {
	if seat < 1 || seat > game.MaxSeats {
		return No
	}
	return n.mark(seat, card)
}

// InCaseFile says whether a card is part of the solution.
func (n *Notebook) InCaseFile(card game.Card) Mark { return n.mark(CaseFile, card) }

// Candidates returns the cards that may be in the case file.
func (n *Notebook) Candidates() Cards { return n.may[CaseFile] }

func (n *Notebook) mark(holder game.Seat, card game.Card) Mark {
	switch set := n.deck.Set(card); {
	case n.must[holder]&set != 0:
		return Yes
	case n.may[holder]&set == 0:
		return No
	}
	return Unknown
}

// Fixed gives, by kind, the turn at which what the viewer had seen first fixed
// that part of the case file: 0 if the deal alone did, and -1 if nothing did.
// The right accusation and the final reveal do not count.
func Fixed(v *game.View) [3]int {
	log := beforeReveal(v)
	var turns [3]int
	for _, kind := range game.Kinds() {
		// What is certain stays certain, so the moment can be bisected.
		at := sort.Search(len(log), func(i int) bool {
			n := conclude(v, log[:i+1])
			return n.must[CaseFile]&n.deck.Kind(kind) != 0
		})
		turns[kind] = -1
		if at < len(log) {
			turns[kind] = log[at].Turn
		}
	}
	return turns
}

func is[F game.Fact](entry game.Entry) bool {
	_, ok := entry.Fact.(F)
	return ok
}
