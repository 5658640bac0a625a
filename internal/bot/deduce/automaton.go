package deduce

import (
	"encoding/binary"
	"slices"

	"casefile/game"
)

// automaton accepts the hands that one holder could have, reading the unplaced
// cards in a fixed order and taking or skipping each. It is minimal: two
// beginnings that allow the same endings lead to the same node.
type automaton struct {
	nodes []node
	start nodeID
}

type nodeID int32

// The nodes that every automaton has.
const (
	dead     nodeID = iota
	complete        // the hand is full, and skips every further card
)

type node struct {
	take, skip nodeID
	endings    float64
}

// remainder is what is still asked of a hand.
type remainder struct {
	places int
	oneOf  []Cards
	notAll []Cards
}

type automatonBuilder struct {
	automaton
	order  []Cards
	may    Cards
	known  map[string]nodeID // by position and remainder
	merged map[[2]nodeID]nodeID
}

func (e *Evidence) automaton(b *bounds, holder game.Seat, order []Cards) automaton {
	must, open := b.must[holder], b.may[holder]&^b.must[holder]
	r := remainder{places: e.sizes[holder] - must.Len(), oneOf: e.unmet(b, holder)}
	for _, accused := range e.wrong {
		if holder == CaseFile && accused&^b.may[holder] == 0 {
			r.notAll = append(r.notAll, accused&open)
		}
	}
	builder := automatonBuilder{order: order, may: open, known: map[string]nodeID{}, merged: map[[2]nodeID]nodeID{}}
	builder.nodes = []node{dead: {}, complete: {skip: complete, endings: 1}}
	builder.start = builder.build(0, r)
	return builder.automaton
}

// unmet lists the sets that a holder has yet to be given a card of, cut down to
// the cards that it may have. A set that contains another adds nothing.
func (e *Evidence) unmet(b *bounds, holder game.Seat) []Cards {
	var sets []Cards
	for _, cards := range e.oneOf[holder] {
		if cards&b.must[holder] == 0 {
			sets = append(sets, cards&b.may[holder])
		}
	}
	return minimal(sets)
}

func minimal(sets []Cards) []Cards {
	slices.Sort(sets) // a subset sorts before its supersets
	kept := sets[:0]
	for _, set := range sets {
		if !slices.ContainsFunc(kept, func(smaller Cards) bool { return smaller&^set == 0 }) {
			kept = append(kept, set)
		}
	}
	return kept
}

func (b *automatonBuilder) build(position int, r remainder) nodeID {
	switch {
	case slices.Contains(r.oneOf, 0), slices.Contains(r.notAll, 0):
		return dead
	case r.places == 0 && len(r.oneOf) == 0:
		return complete
	case r.places == 0, position == len(b.order):
		return dead
	}
	key := r.key(position)
	if id, ok := b.known[key]; ok {
		return id
	}
	card, take := b.order[position], dead
	if b.may&card != 0 {
		take = b.build(position+1, remainder{r.places - 1, avoiding(r.oneOf, card), without(r.notAll, card)})
	}
	skip := b.build(position+1, remainder{r.places, without(r.oneOf, card), avoiding(r.notAll, card)})
	b.known[key] = b.join(take, skip)
	return b.known[key]
}

func (b *automatonBuilder) join(take, skip nodeID) nodeID {
	if take == dead && skip == dead {
		return dead
	}
	id, ok := b.merged[[2]nodeID{take, skip}]
	if !ok {
		id = nodeID(len(b.nodes))
		b.nodes = append(b.nodes, node{take: take, skip: skip, endings: b.nodes[take].endings + b.nodes[skip].endings})
		b.merged[[2]nodeID{take, skip}] = id
	}
	return id
}

func (r remainder) key(position int) string {
	key := append(make([]byte, 0, 128), byte(position), byte(r.places), byte(len(r.notAll)))
	for _, sets := range [][]Cards{r.notAll, r.oneOf} {
		for _, set := range sets {
			key = binary.AppendUvarint(key, uint64(set))
		}
	}
	return string(key)
}

// avoiding returns the sets that do not contain card.
func avoiding(sets []Cards, card Cards) []Cards {
	return slices.DeleteFunc(slices.Clone(sets), func(set Cards) bool { return set&card != 0 })
}

// without returns the sets with card taken out of each.
func without(sets []Cards, card Cards) []Cards {
	rest := make([]Cards, len(sets))
	for i, set := range sets {
		rest[i] = set &^ card
	}
	return minimal(rest)
}
