package bot

import (
	"math"
	"slices"

	"casefile/game"
	"casefile/internal/bot/deduce"
)

// An answer to a suggestion is who disproves it, by place in the poll, and with
// which kind of card. The last place means that nobody does.
const (
	kindBits   = 2
	whimBits   = 3
	nobody     = game.MaxSeats - 1
	answers    = (nobody + 1) << kindBits
	unanswered = nobody << kindBits
)

// inquiry foresees the answers to suggestions, guess by guess.
type inquiry struct {
	deck   *deduce.Deck
	belief belief
	// ranks orders the cards, for each guess, so that the least of any three is
	// the one that would be shown. Indexed by card, then by guess.
	ranks [deduce.MostCards][]uint8
	// groups are the guesses that share a case file, as ends of runs.
	groups    []int
	favourite float64 // the likeliest case file's chance before any answer
}

func (s *seat) inquire(b belief) *inquiry {
	q := &inquiry{deck: &s.deck, belief: b}
	for i := range b {
		if i == len(b)-1 || b[i].deal[deduce.CaseFile] != b[i+1].deal[deduce.CaseFile] {
			q.groups = append(q.groups, i+1)
		}
	}
	_, q.favourite = b.favourite()
	polled := s.after(s.Seat)
	seen, _ := s.shownToMe()
	for _, kind := range game.Kinds() {
		for card := range s.deck.Kind(kind).Each() {
			ranks := make([]uint8, len(b))
			for i := range b {
				place := slices.IndexFunc(polled, func(seat game.Seat) bool { return b[i].deal[seat]&card != 0 })
				ranks[i] = s.rank(place, kind, seen&card != 0)
			}
			q.ranks[card.First()] = ranks
		}
	}
	return q
}

// rank packs a card's place in the poll, or -1, with its holder's whim and its kind.
func (s *seat) rank(place int, kind game.Kind, seenBefore bool) uint8 {
	if place < 0 {
		return nobody << (whimBits + kindBits)
	}
	whim := 0 // a card seen before is shown again (C8)
	if !seenBefore {
		whim = 1 + s.rng.IntN(1<<whimBits-1)
	}
	return uint8((place<<whimBits|whim)<<kindBits | int(kind))
}

// forecast is what a suggestion is expected to bring.
type forecast struct {
	// In nats: what the answer tells of the case file, of its room, and of the whole deal.
	aboutCase, aboutRoom, aboutDeal float64
	// By answer: its chance, and the chance of it and the case file that it makes likeliest.
	chance, favourite [answers]float64
}

func (q *inquiry) foresee(cards deduce.Cards) forecast {
	var f forecast
	var inRoom [answers]float64
	ranksOf := func(kind game.Kind) []uint8 { return q.ranks[(cards & q.deck.Kind(kind)).First()] }
	a, b, c := ranksOf(game.Suspect), ranksOf(game.Weapon), ranksOf(game.Room)
	start := 0
	for _, end := range q.groups {
		var inCase [answers]float64
		for i := start; i < end; i++ {
			rank := min(a[i], b[i], c[i])
			inCase[rank>>(whimBits+kindBits)<<kindBits|rank&(1<<kindBits-1)] += q.belief[i].weight
		}
		f.aboutCase -= spread(&inCase)
		for answer, weight := range &inCase {
			if weight > 0 {
				f.chance[answer] += weight
				inRoom[answer] += weight
				f.favourite[answer] = max(f.favourite[answer], weight)
			}
		}
		// Rooms are the deck's last cards, so guesses that share one are together too.
		if end == len(q.belief) || q.roomOf(end) != q.roomOf(start) {
			f.aboutRoom -= spread(&inRoom)
			inRoom = [answers]float64{}
		}
		start = end
	}
	f.aboutDeal = spread(&f.chance)
	f.aboutCase += f.aboutDeal
	f.aboutRoom += f.aboutDeal
	return f
}

func (q *inquiry) roomOf(guess int) deduce.Cards {
	return q.belief[guess].deal[deduce.CaseFile] & q.deck.Kind(game.Room)
}

// spread is the entropy of some weights, times their sum.
func spread(weights *[answers]float64) float64 {
	sum, entropy, last := 0.0, 0.0, 0.0
	for _, weight := range weights {
		if weight > 0 {
			if last > 0 {
				entropy -= last * math.Log(last)
			}
			sum, last = sum+weight, weight
		}
	}
	if sum == last {
		return 0
	}
	return entropy - last*math.Log(last) + sum*math.Log(sum)
}
