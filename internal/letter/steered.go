package letter

import (
	"slices"

	"casefile/game"
	"casefile/internal/table"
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
func (p *page) PausedByStarter() bool { return table.PausedByStarter(p.View.Log) }

// PauseIsOpen reports whether any player may end it.
func (p *page) PauseIsOpen() bool {
	for _, entry := range slices.Backward(p.View.Log) {
		switch entry.Fact.(type) {
		case game.Paused:
			return false
		case game.PauseLeftOpen:
			return true
		}
	}
	return false
}
