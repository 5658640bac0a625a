package deduce

import (
	"math/rand/v2"

	"casefile/game"
)

// oddsWidth bounds the time and memory that Odds can take.
const oddsWidth = 100_000

// leastDoubt keeps an estimate from passing for a certainty.
const leastDoubt = 1e-9

// Odds gives each card's chance of being in the case file, counting all deals
// that fit the view alike. The count is exact, unless dozens of unseen
// disproofs tangle it beyond oddsWidth; then it is a close estimate. Either way
// 0 and 1 mean certainty, and the same view gives the same odds.
func Odds(v *game.View) map[game.Card]float64 {
	e := Gather(v)
	return e.Census(oddsWidth, rand.New(rand.NewPCG(0, 0))).odds(e.deck)
}

func (c *Census) odds(deck Deck) map[game.Card]float64 {
	odds := make(map[game.Card]float64, len(deck.names))
	for i, name := range deck.names {
		odds[name] = float64(c.must[CaseFile] >> i & 1)
	}
	for i, layer := range c.layers {
		if c.may[CaseFile]&layer.card == 0 {
			continue
		}
		deals := 0.0
		for _, from := range layer.states {
			if next := from.next[CaseFile]; next != nowhere {
				deals += from.before * c.layers[i+1].states[next].worth()
			}
		}
		chance := deals / c.Count()
		if !c.exact {
			chance = min(max(chance, leastDoubt), 1-leastDoubt)
		}
		odds[deck.names[layer.card.First()]] = chance
	}
	return odds
}
