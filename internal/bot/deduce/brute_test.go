package deduce_test

import (
	"slices"

	"casefile/game"
)

// The brute force shares no code with the package. It lists every deal, and
// keeps those under which the referee would have said what the log says.

// world says where each card is: with a seat, or at zero in the case file.
type world struct {
	deck    []game.Card
	holders []game.Seat
}

func (w world) holder(card game.Card) game.Seat { return w.holders[slices.Index(w.deck, card)] }

func (w world) count(holder game.Seat, cards ...game.Card) (n int) {
	for _, card := range cards {
		if w.holder(card) == holder {
			n++
		}
	}
	return n
}

func everyWorld(v *game.View) (worlds []world) {
	w := world{deck: v.Box.Deck(), holders: make([]game.Seat, len(v.Box.Deck()))}
	room := map[game.Seat]int{0: 3}
	for _, player := range v.Players {
		room[player.Seat] = player.HandSize
	}
	var deal func(card int)
	deal = func(card int) {
		if card == len(w.deck) {
			if w.count(0, v.Box.Cards(game.Suspect)...) == 1 && w.count(0, v.Box.Cards(game.Weapon)...) == 1 {
				worlds = append(worlds, world{w.deck, slices.Clone(w.holders)})
			}
			return
		}
		for holder := range game.Seat(game.MaxSeats + 1) {
			if room[holder] > 0 {
				room[holder]--
				w.holders[card] = holder
				deal(card + 1)
				room[holder]++
			}
		}
	}
	deal(0)
	return worlds
}

// sieve is the worlds that fit as much of one viewer's log as it has read.
type sieve struct {
	worlds []world
	read   int
	named  game.Trio
	fixed  [3]int
	ended  bool
}

func newSieve(worlds []world) *sieve {
	return &sieve{worlds: slices.Clone(worlds), fixed: [3]int{-1, -1, -1}}
}

func (s *sieve) catchUp(v *game.View) {
	for _, entry := range v.Log[s.read:] {
		switch fact := entry.Fact.(type) {
		case game.Suggested:
			s.named = fact.Cards
		case game.Accused:
			s.ended = s.ended || fact.Right
		case game.Finished:
			s.ended = true
		}
		s.worlds = slices.DeleteFunc(s.worlds, func(w world) bool { return !s.fits(v, w, entry.Fact) })
		for _, kind := range game.Kinds() {
			certain := func(card game.Card) bool {
				return !slices.ContainsFunc(s.worlds, func(w world) bool { return w.holder(card) != 0 })
			}
			if !s.ended && s.fixed[kind] < 0 && slices.ContainsFunc(v.Box.Cards(kind), certain) {
				s.fixed[kind] = entry.Turn
			}
		}
	}
	s.read = len(v.Log)
}

func (s *sieve) fits(v *game.View, w world, fact game.Fact) bool {
	switch fact := fact.(type) {
	case game.Dealt:
		return w.count(fact.Seat, fact.Cards...) == len(fact.Cards)
	case game.Revealed:
		return w.count(fact.Seat, fact.Cards...) == len(fact.Cards)
	case game.Shown:
		return w.holder(fact.Card) == fact.Seat
	case game.Passed:
		return w.count(fact.Seat, s.named[:]...) == 0
	case game.Disproved:
		return w.count(fact.Seat, s.named[:]...) > 0
	case game.Accused:
		return fact.Right == (w.count(0, fact.Cards[:]...) == 3) && fact.RefutedBy == refuter(v, w, fact)
	}
	return true
}

func refuter(v *game.View, w world, accused game.Accused) game.Seat {
	if v.Box.Theme().Variant != game.Showcase {
		return 0
	}
	at := slices.IndexFunc(v.Players, func(p game.Player) bool { return p.Seat == accused.Seat })
	for step := 1; step < len(v.Players); step++ {
		if seat := v.Players[(at+step)%len(v.Players)].Seat; w.count(seat, accused.Cards[:]...) > 0 {
			return seat
		}
	}
	return 0
}

// share is the part of the worlds in which a holder has a card.
func (s *sieve) share(holder game.Seat, card game.Card) float64 {
	n, at := 0, slices.Index(s.worlds[0].deck, card)
	for _, w := range s.worlds {
		if w.holders[at] == holder {
			n++
		}
	}
	return float64(n) / float64(len(s.worlds))
}
