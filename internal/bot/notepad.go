package bot

import (
	"math"

	"casefile/game"
	"casefile/internal/bot/deduce"
)

// notCrossedOff is the list of a careful person with paper.
func (s *seat) notCrossedOff() deduce.Cards {
	left := s.deck.All() &^ s.hand
	var named deduce.Cards
	for _, entry := range s.Log {
		switch fact := entry.Fact.(type) {
		case game.Suggested:
			named = s.deck.Set(fact.Cards[:]...)
		case game.Shown:
			left &^= s.deck.Set(fact.Card)
		case game.Unrefuted:
			if fact.Seat == s.Seat {
				left = narrow(&s.deck, left, named&^s.hand)
			}
		}
	}
	return left
}

// narrow crosses off every other card of the same kind as each one found.
func narrow(deck *deduce.Deck, left, found deduce.Cards) deduce.Cards {
	for kind := range game.Room + 1 {
		if all := deck.Kind(kind); found&all != 0 {
			left &^= all &^ found
		}
	}
	return left
}

// wantedRooms are those left and, once only one is, also those in the hand.
func wantedRooms(deck *deduce.Deck, left, hand deduce.Cards) deduce.Cards {
	rooms := deck.Kind(game.Room)
	if (left & rooms).Len() == 1 {
		return (left | hand) & rooms
	}
	return left & rooms
}

// playByList is the play of notepad and deducer, which differ only in the cards they have left.
func (s *seat) playByList(left deduce.Cards) []game.Order {
	if s.mayAccuse && (solved(left) || s.mustGuess()) {
		return s.accuse(s.anyOf(left, game.Kinds()...))
	}
	return s.goToNearest(wantedRooms(&s.deck, left, s.hand), left)
}

// goToNearest makes for the nearest wanted room, to name any of the cards there.
func (s *seat) goToNearest(wanted, cards deduce.Cards) []game.Order {
	suggestIn := func(room deduce.Cards) game.Order {
		return s.suggest(room | s.anyOf(cards, game.Suspect, game.Weapon))
	}
	if s.MaySuggest() && wanted&s.here() != 0 {
		return []game.Order{suggestIn(s.here())}
	}
	options := s.Options()
	goals := s.nearest(options, wanted)
	if len(goals) == 0 {
		goals = s.nearest(options, s.deck.Kind(game.Room))
	}
	if len(goals) > 0 {
		return s.follow(pick(s.rng, goals), suggestIn)
	}
	if entrances := s.nearestEntrances(options, wanted); len(entrances) > 0 {
		return []game.Order{pick(s.rng, entrances).Order}
	}
	return s.finishWithoutMoving(options, suggestIn)
}

// nearest returns the cheapest options that get the piece closer to one of the rooms.
func (s *seat) nearest(options []game.Option, rooms deduce.Cards) []game.Option {
	return cheapest(options, func(option game.Option) (int, bool) {
		return option.Cost, s.leadsTo(option)&rooms != 0
	})
}

func (s *seat) nearestEntrances(options []game.Option, rooms deduce.Cards) []game.Option {
	return cheapest(options, func(entrance game.Option) (int, bool) {
		least := math.MaxInt
		for room := range rooms.Each() {
			least = min(least, s.Box.Distance(entrance.To, s.place(room)))
		}
		return least, entrance.Order.Verb == game.Enter
	})
}

// cheapest returns the eligible options that tie for the least cost.
func cheapest(options []game.Option, judge func(game.Option) (cost int, eligible bool)) []game.Option {
	var best []game.Option
	least := math.MaxInt
	for _, option := range options {
		cost, eligible := judge(option)
		if !eligible || cost > least {
			continue
		}
		if cost < least {
			best, least = nil, cost
		}
		best = append(best, option)
	}
	return best
}
