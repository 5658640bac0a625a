package deduce

import (
	"slices"

	"casefile/game"
)

// Possible reports whether any deal fits the evidence.
func (e *Evidence) Possible() bool {
	_, found := e.search(e.bounds)
	return found
}

// proven returns the tightest bounds: a holder may have a card only if it does
// in some deal that fits. One deal vouches for every card in it, so few
// searches are needed.
func (e *Evidence) proven() bounds {
	b := e.bounds
	e.tighten(&b)
	var vouched Deal
	for holder := range game.Seat(holders) {
		for card := range b.may[holder].Each() {
			if vouched[holder]&card != 0 || b.may[holder]&card == 0 {
				continue
			}
			trial := b
			trial.give(holder, card)
			deal, found := e.search(trial)
			if !found {
				b.may[holder] &^= card
				e.tighten(&b)
			}
			for i, hand := range deal {
				vouched[i] |= hand
			}
		}
	}
	e.tighten(&b)
	return b
}

// search finds a deal within bounds. It fills the hands with no regard to the
// unseen disproofs, and branches only on what that deal gets wrong.
func (e *Evidence) search(b bounds) (Deal, bool) {
	if !e.tighten(&b) {
		return Deal{}, false
	}
	deal, filled := e.fill(&b)
	if !filled {
		return Deal{}, false
	}
	if holder, cards := e.narrowestUnmet(&b, &deal); cards != 0 {
		for card := range cards.Each() {
			trial := b
			trial.give(holder, card)
			if deal, found := e.search(trial); found {
				return deal, true
			}
			b.may[holder] &^= card
		}
		return Deal{}, false
	}
	if !slices.Contains(e.wrong, deal[CaseFile]) {
		return deal, true
	}
	for card := range (deal[CaseFile] &^ b.must[CaseFile]).Each() {
		trial := b
		trial.may[CaseFile] &^= card
		if deal, found := e.search(trial); found {
			return deal, true
		}
		b.give(CaseFile, card)
	}
	return Deal{}, false
}

// narrowestUnmet returns, of the sets that a deal should touch and does not,
// the one with the fewest cards left to choose from.
func (e *Evidence) narrowestUnmet(b *bounds, deal *Deal) (holder game.Seat, choices Cards) {
	for h := range game.Seat(holders) {
		for _, cards := range e.oneOf[h] {
			if open := cards & b.may[h]; cards&deal[h] == 0 && (choices == 0 || open.Len() < choices.Len()) {
				holder, choices = h, open
			}
		}
	}
	return holder, choices
}

// tighten draws the easy conclusions until none is left, and reports false on a contradiction.
func (e *Evidence) tighten(b *bounds) bool {
	for {
		before := *b
		anywhere, contested := b.may.shared()
		if anywhere != e.deck.All() {
			return false
		}
		for holder := range game.Seat(holders) {
			b.must[holder] |= b.may[holder] &^ contested
			if e.sizes[holder] > 0 && !e.tightenHand(b, holder) {
				return false
			}
		}
		if *b == before {
			return true
		}
	}
}

func (e *Evidence) tightenHand(b *bounds, holder game.Seat) bool {
	must, may := b.must[holder], b.may[holder]
	// Unmet sets that share no card each take up a place in the hand.
	var apart Cards
	taken := must.Len()
	for _, cards := range e.oneOf[holder] {
		open := cards & may
		switch {
		case open == 0:
			return false
		case open&b.must[holder] != 0:
			continue
		case open.Len() == 1:
			must |= open
		}
		if open&apart == 0 {
			apart |= open
			taken++
		}
	}
	if taken == e.sizes[holder] {
		may &= b.must[holder] | apart
	}
	if may.Len() == e.sizes[holder] {
		must |= may
	}
	b.may[holder] = may
	b.give(holder, must)
	return must&^may == 0 && max(taken, must.Len()) <= e.sizes[holder] && may.Len() >= e.sizes[holder]
}

// fill deals every card to a holder that may have it, up to the hand sizes. It
// is a bipartite matching, so a shortage of places is found without branching.
func (e *Evidence) fill(b *bounds) (Deal, bool) {
	deal := b.must
	placed, _ := deal.shared()
	for card := range (e.deck.All() &^ placed).Each() {
		var tried [holders]bool
		if !e.place(b, &deal, card, &tried) {
			return Deal{}, false
		}
	}
	return deal, true
}

// place finds room for a card, moving others aside if it has to.
func (e *Evidence) place(b *bounds, deal *Deal, card Cards, tried *[holders]bool) bool {
	for holder := range deal {
		if b.may[holder]&card != 0 && deal[holder].Len() < e.sizes[holder] {
			deal[holder] |= card
			return true
		}
	}
	for holder := range deal {
		if tried[holder] || b.may[holder]&card == 0 {
			continue
		}
		tried[holder] = true
		for other := range (deal[holder] &^ b.must[holder]).Each() {
			if e.place(b, deal, other, tried) {
				deal[holder] ^= other | card
				return true
			}
		}
	}
	return false
}
