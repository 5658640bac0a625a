package simulate

import (
	"math"

	"casefile/game"
)

// Result is how the master fared in a Trial.
type Result struct {
	Games            int
	Wins             int
	WrongAccusations int
	turns            int
}

func (r *Result) add(ending *game.View, master game.Seat) {
	r.Games++
	r.turns += ending.Turn.Number
	if ending.Winner == master {
		r.Wins++
	}
	if ending.Player(master).Out {
		r.WrongAccusations++
	}
}

// WinRate is the share of games that the master won.
func (r Result) WinRate() float64 { return float64(r.Wins) / float64(r.Games) }

// MeanTurns is the mean length of a game, counting every seat's turns.
func (r Result) MeanTurns() float64 { return float64(r.turns) / float64(r.Games) }

// Interval is Wilson's 95% interval for the win rate, which unlike the normal
// approximation holds near 0 and 1 and for few games.
func (r Result) Interval() (low, high float64) {
	const z = 1.959964
	n, p := float64(r.Games), r.WinRate()
	centre := (p + z*z/(2*n)) / (1 + z*z/n)
	margin := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return max(0, min(p, centre-margin)), min(1, max(p, centre+margin))
}
