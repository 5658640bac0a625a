package deflate

import (
	"cmp"
	"math/bits"
	"slices"
)

const longestCode = 15

// huffman returns each symbol's canonical code, which is empty if it is unused.
func huffman(counts []int) []field {
	// Counting the rarest symbols as commoner shortens the longest codes.
	widths := codeWidths(counts, 1)
	for least := 2; slices.Max(widths) > longestCode; least *= 2 {
		widths = codeWidths(counts, least)
	}
	codes, next := make([]field, len(counts)), uint16(0)
	for width := uint8(1); width <= longestCode; width++ {
		for symbol := range widths {
			if widths[symbol] == width {
				codes[symbol] = reversed(next, width)
				next++
			}
		}
		next <<= 1
	}
	return codes
}

// reversed is a code as it is written, highest bit first.
func reversed(code uint16, width uint8) field {
	return field{bits.Reverse16(code) >> (16 - width), width}
}

// codeWidths is the depth of each symbol in a Huffman tree.
func codeWidths(counts []int, least int) []uint8 {
	type node struct{ weight, symbol, parent int }
	nodes := make([]node, 0, 2*len(counts))
	for symbol, count := range counts {
		if count > 0 || symbol < 2 { // a tree needs two leaves
			nodes = append(nodes, node{weight: max(count, least), symbol: symbol})
		}
	}
	slices.SortFunc(nodes, func(a, b node) int { return cmp.Or(a.weight-b.weight, a.symbol-b.symbol) })

	// Branches are made in order of weight, so the lightest node heads one of two queues.
	leaves := len(nodes)
	for leaf, branch := 0, leaves; len(nodes) < 2*leaves-1; {
		weight := 0
		for range 2 {
			lightest := &branch
			if leaf < leaves && (branch == len(nodes) || nodes[leaf].weight <= nodes[branch].weight) {
				lightest = &leaf
			}
			nodes[*lightest].parent = len(nodes)
			weight += nodes[*lightest].weight
			*lightest++
		}
		nodes = append(nodes, node{weight: weight})
	}
	depths, widths := make([]uint8, len(nodes)), make([]uint8, len(counts))
	for i := len(nodes) - 2; i >= 0; i-- {
		if depths[i] = depths[nodes[i].parent] + 1; i < leaves {
			widths[nodes[i].symbol] = depths[i]
		}
	}
	return widths
}
