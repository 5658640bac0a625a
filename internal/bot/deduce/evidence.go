package deduce

import (
	"slices"

	"casefile/game"
)

// Evidence is all that a view says about the deal. It is a value: supposing
// something of a copy leaves the original as it was.
type Evidence struct {
	deck  Deck
	sizes [holders]int
	bounds
	oneOf [holders][]Cards // the holder has at least one card of each set
	wrong []Cards          // accusations: the case file is none of these
	named Cards            // by the latest suggestion
}

// bounds are the cards that each holder must have, and those that it may have.
type bounds struct{ must, may Deal }

// Gather reads a view's whole log.
func Gather(v *game.View) Evidence { return gather(v, v.Log) }

func gather(v *game.View, log []game.Entry) Evidence {
	e := Evidence{deck: NewDeck(v.Box)}
	e.sizes[CaseFile], e.may[CaseFile] = len(game.Trio{}), e.deck.All()
	e.oneOf[CaseFile] = slices.Clone(e.deck.kinds[:])
	for _, player := range v.Players {
		e.sizes[player.Seat], e.may[player.Seat] = player.HandSize, e.deck.All()
	}
	for _, entry := range log {
		e.note(v, entry.Fact)
	}
	return e
}

// note takes in one fact, and reports whether it is of a kind that bears on the deal.
func (e *Evidence) note(v *game.View, fact game.Fact) bool {
	switch fact := fact.(type) {
	case game.Dealt:
		e.seeAll(fact.Seat, fact.Cards)
	case game.Revealed:
		e.seeAll(fact.Seat, fact.Cards)
	case game.CaseFiled:
		e.seeAll(CaseFile, fact.Cards[:])
	case game.Finished:
		e.seeAll(CaseFile, fact.CaseFile[:])
	case game.Shown:
		e.give(fact.Seat, e.deck.Set(fact.Card))
	case game.Suggested:
		e.named = e.deck.Set(fact.Cards[:]...)
	case game.Passed:
		e.Lacks(fact.Seat, e.named)
	case game.Disproved:
		e.HoldsOneOf(fact.Seat, e.named)
	case game.Accused:
		if !fact.Right {
			e.noteWrong(v, fact)
		}
	default:
		return false
	}
	return true
}

func (e *Evidence) seeAll(holder game.Seat, cards []game.Card) {
	e.may[holder] = e.deck.Set(cards...)
	e.give(holder, e.may[holder])
}

// noteWrong records a wrong accusation, and in the showcase who could and
// could not refute it (S12).
func (e *Evidence) noteWrong(v *game.View, accused game.Accused) {
	named := e.deck.Set(accused.Cards[:]...)
	e.wrong = append(e.wrong, named)
	if !v.Box.Traits().NamesRefuter {
		return
	}
	i := slices.IndexFunc(v.Players, func(p game.Player) bool { return p.Seat == accused.Seat })
	for _, player := range slices.Concat(v.Players[i+1:], v.Players[:i]) {
		if player.Seat == accused.RefutedBy {
			e.HoldsOneOf(player.Seat, named)
			return
		}
		e.Lacks(player.Seat, named)
	}
}

// Lacks adds that a holder has none of the cards.
func (e *Evidence) Lacks(holder game.Seat, cards Cards) { e.may[holder] &^= cards }

// HoldsOneOf adds that a holder has at least one of the cards.
func (e *Evidence) HoldsOneOf(holder game.Seat, cards Cards) {
	if !slices.Contains(e.oneOf[holder], cards) {
		e.oneOf[holder] = append(slices.Clip(e.oneOf[holder]), cards)
	}
}

// Allows reports whether a complete deal fits the evidence.
func (e *Evidence) Allows(deal *Deal) bool {
	for holder, hand := range deal {
		if hand&^e.may[holder] != 0 || e.must[holder]&^hand != 0 {
			return false
		}
		for _, cards := range e.oneOf[holder] {
			if cards&hand == 0 {
				return false
			}
		}
	}
	return !slices.Contains(e.wrong, deal[CaseFile])
}

// give puts cards with one holder, and so with no other.
func (b *bounds) give(holder game.Seat, cards Cards) {
	b.must[holder] |= cards
	for other := range b.may {
		if game.Seat(other) != holder {
			b.may[other] &^= cards
		}
	}
}
