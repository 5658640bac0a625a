package letter

import (
	"slices"

	"casefile/game"
)

// isToldBy reports whether a fact needs no line of its own, since the one before says that the starter did it.
func isToldBy(before, fact game.Fact) bool {
	switch fact.(type) {
	case game.Paused, game.Resumed, game.Extended:
		_, steered := before.(game.Steered)
		return steered
	}
	return false
}

// PausedByStarter reports whether the game's latest pause was the starter's, and not the host's.
func (p *page) PausedByStarter() bool {
	for i, entry := range slices.Backward(p.View.Log) {
		if _, paused := entry.Fact.(game.Paused); paused {
			return isToldBy(p.View.Log[i-1].Fact, entry.Fact)
		}
	}
	return false
}
