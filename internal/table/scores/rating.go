package scores

import "math"

// skill is what is believed of a player's strength: a normal distribution.
type skill struct{ mean, variance float64 }

// These are the method's usual constants.
const (
	firstMean      = 25.0
	firstSpread    = firstMean / 3
	luck           = firstSpread / 2 // β: how far one game's play strays from a skill
	leastShrinkage = 0.0001          // κ: keeps a variance above zero
)

// pointsPerSkill puts a newcomer at 1500.
const pointsPerSkill = 60

func newcomer() skill { return skill{firstMean, firstSpread * firstSpread} }

func (s skill) rating() int { return int(math.Round(s.mean * pointsPerSkill)) }

// side is one entrant in a game. A lower rank is better, and equal ranks tie.
type side struct {
	skill
	rank int
}

// rated is the skill of sides[i] after a game, by Weng and Lin's update for the Plackett-Luce model.
func rated(sides []side, i int) skill {
	me, total := sides[i], 0.0
	for _, s := range sides {
		total += s.variance + luck*luck
	}
	scale := math.Sqrt(total)
	var surprise, information float64
	for q, ahead := range sides {
		if ahead.rank > me.rank {
			continue
		}
		// The chance that this side would have been picked next, from all that were not yet placed.
		var field, tied float64
		for _, s := range sides {
			if s.rank >= ahead.rank {
				field += math.Exp((s.mean - me.mean) / scale)
			}
			if s.rank == ahead.rank {
				tied++
			}
		}
		chance := 1 / field
		if q == i {
			surprise += 1 / tied
		}
		surprise -= chance / tied
		information += chance * (1 - chance) / tied
	}
	damping := math.Sqrt(me.variance) / scale // γ
	return skill{me.mean + me.variance/scale*surprise, me.variance * max(1-damping*me.variance/total*information, leastShrinkage)}
}
