package deflate

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	endOfBlock      = 256
	symbols         = 286 // the bytes, endOfBlock and the lengths
	distanceSymbols = 30
	// noDistance is a literal's distance symbol. Its code is empty.
	noDistance = distanceSymbols
)

// field is some bits to write, lowest first.
type field struct {
	value uint16
	width uint8
}

// token is a literal or a match: symbols, and the extra bits that follow each.
type token struct {
	symbol, distanceSymbol     uint16
	lengthExtra, distanceExtra field
}

// block gathers tokens, and writes them in Huffman codes that are made to fit.
type block struct {
	tokens         []token
	counts         [symbols]int
	distanceCounts [distanceSymbols]int
}

func (b *block) reset() { *b = block{tokens: b.tokens[:0]} }

func (b *block) literal(value byte) {
	b.counts[value]++
	b.tokens = append(b.tokens, token{symbol: uint16(value), distanceSymbol: noDistance})
}

func (b *block) match(length, distance int) {
	symbol, lengthExtra := bucket(length-3, 2)
	if symbol += endOfBlock + 1; length == longestMatch {
		symbol, lengthExtra = symbols-1, field{}
	}
	distanceSymbol, distanceExtra := bucket(distance-1, 1)
	b.counts[symbol]++
	b.distanceCounts[distanceSymbol]++
	b.tokens = append(b.tokens, token{symbol, distanceSymbol, lengthExtra, distanceExtra})
}

// bucket splits a number as a float does: the symbol holds its magnitude and so
// many bits after the leading one, and the remaining bits are extra.
func bucket(n, precision int) (symbol uint16, extra field) {
	width := max(bits.Len(uint(n))-1-precision, 0) & 15
	return uint16(width<<precision + n>>width), field{uint16(n & (1<<width - 1)), uint8(width)}
}

func (b *block) appendTo(out []byte) []byte {
	b.counts[endOfBlock]++
	b.tokens = append(b.tokens, token{symbol: endOfBlock, distanceSymbol: noDistance})
	codes, distanceCodes := huffman(b.counts[:]), huffman(b.distanceCounts[:])

	out, p := appendHeader(out, slices.Concat(codes, distanceCodes))
	distanceCodes = append(distanceCodes, field{})
	for i := range b.tokens {
		t := &b.tokens[i]
		out, p = p.add(codes[t.symbol]).add(t.lengthExtra).add(distanceCodes[t.distanceSymbol]).add(t.distanceExtra).flush(out)
	}
	out, _ = p.add(field{0, 7}).flush(out)
	return out
}

// appendHeader gives each code's length in four plain bits. Packing them would
// save only a hundred bytes.
func appendHeader(out []byte, codes []field) ([]byte, pending) {
	const last, dynamic, repeatSymbols, lengthSymbols = 1, 2, 3, 16
	p := pending{}.add(field{last, 1}).add(field{dynamic, 2}).add(field{symbols - 257, 5}).add(field{distanceSymbols - 1, 5})
	p = p.add(field{repeatSymbols + lengthSymbols - 4, 4}).add(field{0, 3 * repeatSymbols})
	for range lengthSymbols {
		out, p = p.add(field{4, 3}).flush(out)
	}
	for _, code := range codes {
		out, p = p.add(reversed(uint16(code.width), 4)).flush(out)
	}
	return out, p
}

// pending is bits that are waiting to be written, 63 at most. It is small, and
// passed by value, so that it stays in registers.
type pending struct {
	bits  uint64
	width uint
}

func (p pending) add(f field) pending {
	return pending{p.bits | uint64(f.value)<<(p.width&63), p.width + uint(f.width)}
}

// flush appends the bytes that are complete, and returns the bits left over.
func (p pending) flush(out []byte) ([]byte, pending) {
	return binary.LittleEndian.AppendUint64(out, p.bits)[:len(out)+int(p.width/8)], pending{p.bits >> (p.width & 56), p.width & 7}
}
