package bot

import (
	"math"

	"casefile/game"
	"casefile/internal/bot/deduce"
)

// What a suggestion is worth, against one nat learned about the case file.
// The weights were fitted by simulation.
const (
	roomWeight   = 1.2  // rooms are the slowest part to find
	dealWeight   = 0.07 // knowing the hands makes later polls tell more
	surerWeight  = 1.5  // a rise in the favourite's chance
	finishWeight = 0.45 // the chance of an unrefuted suggestion that wins at once
	// hindranceWeight is what the whole of the rivals' threat is worth, as a multiple of the gain.
	hindranceWeight = 1.4
)

// question is a suggestion worth making.
type question struct {
	cards deduce.Cards
	forecast
	gain      float64 // from its answer
	hindrance float64 // from its summons
}

// questions finds the best suggestion in each room.
func (s *seat) questions(b belief, hindrances map[deduce.Cards]float64) map[deduce.Cards]question {
	q := s.inquire(b)
	favourite, _ := b.favourite()
	rooms, questions := s.deck.Kind(game.Room), map[deduce.Cards]question{}
	for room := range rooms.Each() {
		questions[room] = q.improve(favourite&^rooms|room, hindrances)
	}
	return questions
}

// improve varies a suggestion's suspect and weapon by turns, which is far
// cheaper than trying every pair.
func (q *inquiry) improve(start deduce.Cards, hindrances map[deduce.Cards]float64) question {
	suspects, weapons := q.deck.Kind(game.Suspect), q.deck.Kind(game.Weapon)
	best := question{cards: start, gain: math.Inf(-1)}
	for _, kind := range []deduce.Cards{suspects, weapons, suspects} {
		for card := range kind.Each() {
			tried := q.weigh(best.cards&^kind | card)
			tried.hindrance = hindranceWeight * hindrances[tried.cards&^weapons] * tried.gain
			if tried.gain+tried.hindrance > best.gain+best.hindrance {
				best = tried
			}
		}
	}
	return best
}

func (q *inquiry) weigh(cards deduce.Cards) question {
	f := q.foresee(cards)
	surer := -q.favourite
	for _, favourite := range &f.favourite {
		surer += favourite
	}
	gain := f.aboutCase + roomWeight*f.aboutRoom + dealWeight*f.aboutDeal + surerWeight*surer +
		finishWeight*f.favourite[unanswered]
	return question{cards: cards, forecast: f, gain: gain}
}
