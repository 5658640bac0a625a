// Package bot plays a seat's turns, knowing only that seat's game.View.
//
// A notepad crosses off what it has seen, and a deducer all that can be proved. A master draws deals that
// fit its view, and weighs each by how well it explains what its rivals have done. It then plans a route
// through the most telling suggestions, and accuses once its favourite is likelier than a win by waiting.
package bot

import (
	"math/rand/v2"
	"slices"

	"casefile/game"
	"casefile/internal/bot/deduce"
)

// Level is how well a bot plays.
type Level string

// The levels, weakest first.
const (
	Notepad Level = "notepad"
	Deducer Level = "deducer"
	Master  Level = "master"
)

// Turn gives one mail's orders for a seat that is asked for its turn; call it
// again for as long as the seat is asked. It keeps no state, and whim is its
// only source of chance. Unless mayAccuse, it plays on but never accuses.
func Turn(known game.SeatView, level Level, whim game.Seed, mayAccuse bool) []game.Order {
	return turn(known.Untyped(), level, whim, mayAccuse)
}

func turn(v *game.View, level Level, whim game.Seed, mayAccuse bool) []game.Order {
	s := seat{View: v, deck: deduce.NewDeck(v.Box), rng: rand.New(rand.NewChaCha8(whim)), mayAccuse: mayAccuse}
	s.hand = s.deck.Set(v.Player(v.Seat).Hand...)
	switch level {
	case Master:
		return s.playMaster()
	case Deducer:
		return s.playByList(deduce.All(v).Candidates())
	default:
		return s.playByList(s.notCrossedOff())
	}
}

// seat is what every level has to go on.
type seat struct {
	*game.View
	deck      deduce.Deck
	hand      deduce.Cards
	rng       *rand.Rand
	mayAccuse bool
}

// mostFruitlessTurns is how many turns a bot spends learning nothing before it guesses.
// Only a piece that is walled in for good, on a board of narrow corridors, gets that far.
const mostFruitlessTurns = 100

func (s *seat) mustGuess() bool {
	_, fruitless := s.shownToMe()
	return fruitless >= mostFruitlessTurns
}

// shownToMe returns the cards that the seat has been shown, and its turns since the last new one.
func (s *seat) shownToMe() (seen deduce.Cards, fruitless int) {
	for _, entry := range s.Log {
		switch fact := entry.Fact.(type) {
		case game.TurnEnded:
			if fact.Seat == s.Seat {
				fruitless++
			}
		case game.Shown:
			if card := s.deck.Set(fact.Card); fact.To == s.Seat && card&seen == 0 {
				seen, fruitless = seen|card, 0
			}
		}
	}
	return seen, fruitless
}

// after lists the other seats in the order in which one seat's suggestion polls them (C7).
func (s *seat) after(suggester game.Seat) []game.Seat {
	i := slices.IndexFunc(s.Players, func(p game.Player) bool { return p.Seat == suggester })
	var seats []game.Seat
	for _, player := range slices.Concat(s.Players[i+1:], s.Players[:i]) {
		seats = append(seats, player.Seat)
	}
	return seats
}

// room returns the card of a place, or no card if it is not a room.
func (s *seat) room(place game.Place) deduce.Cards {
	return s.deck.Set(game.Card(place)) & s.deck.Kind(game.Room)
}

func (s *seat) here() deduce.Cards { return s.room(s.Position(s.Seat)) }

// anyOf draws one card of each of the kinds from cards.
func (s *seat) anyOf(cards deduce.Cards, kinds ...game.Kind) deduce.Cards {
	var drawn deduce.Cards
	for _, kind := range kinds {
		drawn |= anyCard(s.rng, cards&s.deck.Kind(kind))
	}
	return drawn
}

func (s *seat) suggest(cards deduce.Cards) game.Order {
	return game.Order{Verb: game.Suggest, Cards: s.deck.Trio(cards)}
}

func (s *seat) accuse(cards deduce.Cards) []game.Order {
	return []game.Order{{Verb: game.Accuse, Cards: s.deck.Trio(cards)}}
}

func end() []game.Order { return []game.Order{{Verb: game.End}} }

// solved reports whether candidates are down to one card of each kind.
func solved(candidates deduce.Cards) bool { return candidates.Len() == len(game.Trio{}) }

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

func anyCard(rng *rand.Rand, from deduce.Cards) deduce.Cards {
	if n := from.Len(); n > 1 {
		for range rng.IntN(n) {
			from &= from - 1
		}
	}
	return from & -from
}
