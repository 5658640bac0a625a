package bot

import (
	"cmp"
	"slices"

	"casefile/game"
	"casefile/internal/bot/deduce"
)

// These trade time for precision: a decision takes about ten milliseconds.
const (
	censusWidth   = 1500
	trustingDraws = 1400
	doubtingDraws = 200
	mostGuesses   = 500
)

// earlyVisits is how many suggestions a rival is trusted to make before it
// knows the room, and so starts to visit rooms that it holds.
const earlyVisits = 3

// guess is one deal that might be the true one.
type guess struct {
	deal     deduce.Deal
	weight   float64
	outlooks [game.MaxSeats + 1]outlook
}

// belief is a sample of deals. Their weights add up to 1, and those with the
// same case file are next to each other.
type belief []guess

// uniformBelief counts all deals that fit the evidence alike.
func (s *seat) uniformBelief() belief {
	evidence := deduce.Gather(s.View)
	census := evidence.Census(censusWidth, s.rng)
	b := make(belief, mostGuesses)
	for i := range b {
		b[i] = guess{deal: census.Draw(s.rng), weight: 1}
	}
	return b.settled()
}

// weightedBelief weighs each deal by how well it explains the rivals' play. Most
// deals are drawn on trust that nobody bluffs, as the likely ones are found
// there; the rest are drawn without, so that a bluff can still be believed.
func (s *seat) weightedBelief(h *history) belief {
	certain := deduce.Gather(s.View)
	trusted := s.trust(certain, h)
	doubting, trusting := certain.Census(censusWidth, s.rng), trusted.Census(censusWidth, s.rng)
	rivals := s.rivals(h)
	b := make(belief, doubtingDraws+trustingDraws)
	for i := range b {
		g := &b[i]
		if i < doubtingDraws {
			g.deal = doubting.Draw(s.rng)
		} else {
			g.deal = trusting.Draw(s.rng)
		}
		draws := float64(doubtingDraws) / doubting.Count()
		if i >= doubtingDraws || trusted.Allows(&g.deal) {
			draws += float64(trustingDraws) / trusting.Count()
		}
		g.weight = 1 / draws
		for _, r := range rivals {
			likelihood, outlook := r.read(&g.deal, s.rng)
			g.weight, g.outlooks[r.seat] = g.weight*likelihood, outlook
		}
	}
	return b.settled()
}

// trust adds to the evidence what follows if rivals ask only about cards that
// they have not seen. A rival of whom that cannot be true is left out.
func (s *seat) trust(evidence deduce.Evidence, h *history) deduce.Evidence {
	rooms := s.deck.Kind(game.Room)
	for _, player := range s.Players {
		if player.Seat == s.Seat {
			continue
		}
		supposed, visits := evidence, 0
		for _, p := range h.polls {
			if p.by != player.Seat {
				continue
			}
			supposed.Lacks(p.by, p.named&^rooms)
			if visits++; visits <= earlyVisits {
				supposed.Lacks(p.by, p.named)
			}
			if p.disprover != 0 {
				supposed.HoldsOneOf(p.disprover, p.named&^p.namedLater)
			}
		}
		for _, w := range h.walks[player.Seat] {
			supposed.Lacks(deduce.CaseFile, w.shunned)
		}
		if supposed.Possible() {
			evidence = supposed
		}
	}
	return evidence
}

func (b belief) settled() belief {
	total := 0.0
	for i := range b {
		total += b[i].weight
	}
	for i := range b {
		b[i].weight /= total
	}
	slices.SortFunc(b, func(x, y guess) int { return cmp.Compare(x.deal[deduce.CaseFile], y.deal[deduce.CaseFile]) })
	return b
}

// thinned returns at most n guesses that say much the same.
func (b belief) thinned(n int) belief {
	var kept belief
	owed := 0.5
	for _, g := range b {
		owed += g.weight * float64(n)
		if shares := float64(int(owed)); shares > 0 {
			owed -= shares
			g.weight = shares / float64(n)
			kept = append(kept, g)
		}
	}
	return kept
}

// favourite returns the likeliest case file and its chance.
func (b belief) favourite() (caseFile deduce.Cards, chance float64) {
	sum := 0.0
	for i := range b {
		if i > 0 && b[i].deal[deduce.CaseFile] != b[i-1].deal[deduce.CaseFile] {
			sum = 0
		}
		if sum += b[i].weight; sum > chance {
			caseFile, chance = b[i].deal[deduce.CaseFile], sum
		}
	}
	return caseFile, chance
}
