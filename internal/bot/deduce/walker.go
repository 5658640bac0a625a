package deduce

import "math/rand/v2"

// walker runs every holder's automaton side by side, building a Census one layer at a time.
type walker struct {
	hands     [holders]automaton
	positions []position
	states    []state // in step with positions
	// witness follows one deal known to fit, so that thinning never loses them all.
	witness position
}

// deal gives the next card to each holder in turn, from every state.
func (w *walker) deal(witnessTaker int) {
	index := make(map[position]int32, 2*len(w.states))
	positions, states := make([]position, 0, 2*len(w.states)), make([]state, 0, 2*len(w.states))
	for i := range w.states {
		from := &w.states[i]
		taken, skipped, insisting := w.choices(&w.positions[i])
		for holder := range holders {
			from.next[holder] = nowhere
			if taken[holder] == dead || insisting&^(1<<holder) != 0 {
				continue
			}
			to := skipped
			to[holder] = taken[holder]
			at, known := index[to]
			if !known {
				at = int32(len(states))
				index[to] = at
				positions, states = append(positions, to), append(states, state{standsFor: 1})
			}
			from.next[holder] = at
			states[at].before += from.before
		}
	}
	taken, skipped, _ := w.choices(&w.witness)
	skipped[witnessTaker] = taken[witnessTaker]
	w.positions, w.states, w.witness = positions, states, skipped
}

// choices says where each holder stands if it takes the next card and if it
// skips it. insisting has a bit for each holder that cannot skip it.
func (w *walker) choices(from *position) (taken, skipped position, insisting uint) {
	for holder, id := range from {
		node := &w.hands[holder].nodes[id]
		taken[holder], skipped[holder] = node.take, node.skip
		if node.skip == dead {
			insisting |= 1 << holder
		}
	}
	return taken, skipped, insisting
}

// thin keeps about width states, each with a chance in proportion to its
// promise. Survivors count for as much more as their chance was small, which
// keeps every total right on average.
func (w *walker) thin(width int, rng *rand.Rand, previous []state) {
	promise, total := make([]float64, len(w.states)), 0.0
	for i := range w.states {
		promise[i] = w.states[i].before
		for holder, id := range w.positions[i] {
			promise[i] *= w.hands[holder].nodes[id].endings
		}
		total += promise[i]
	}
	movedTo := make([]int32, len(w.states))
	positions, states := make([]position, 0, width+2), make([]state, 0, width+2)
	credit := rng.Float64()
	for i, s := range w.states {
		chance := min(1, promise[i]*float64(width)/total)
		if w.positions[i] == w.witness {
			chance = 1
		}
		movedTo[i] = nowhere
		if credit += chance; credit >= 1 {
			credit--
			movedTo[i] = int32(len(states))
			positions = append(positions, w.positions[i])
			states = append(states, state{before: s.before / chance, standsFor: 1 / chance})
		}
	}
	for i := range previous {
		for holder, next := range previous[i].next {
			if next != nowhere {
				previous[i].next[holder] = movedTo[next]
			}
		}
	}
	w.positions, w.states = positions, states
}
