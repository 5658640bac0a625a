// Package deflate compresses drawings in flat colours (RFC 1950 and 1951).
//
// Most of a drawing repeats the row above or the pixel before, and the rest is
// lettering that has been seen nearby. Trying only those three places is
// several times quicker than compress/zlib, for a file of much the same size.
package deflate

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

const (
	window       = 1 << 15
	longestMatch = 258
	// shortestMatch is above the format's three, which would seldom save a bit.
	shortestMatch = 4
	hashBits      = 14
)

// A Compressor reuses its memory, and nothing else, from one call to the next.
// The zero value is ready, for one goroutine at a time.
type Compressor struct {
	// seen is where each hash of some bytes last began.
	seen  [1 << hashBits]int32
	block block
}

// AppendZlib appends the zlib stream of data, whose rows are stride bytes long.
// The stride is from 1 to 32,768.
func (c *Compressor) AppendZlib(out, data []byte, stride int) []byte {
	clear(c.seen[:])
	c.block.reset()
	c.findMatches(data, stride)
	out = c.block.appendTo(append(out, 0x78, 0x01))
	return binary.BigEndian.AppendUint32(out, adler32(data))
}

func (c *Compressor) findMatches(data []byte, stride int) {
	if len(data) == 0 {
		return
	}
	c.block.literal(data[0])
	at := 1
	for at+8 <= len(data) {
		next := word(data, at)
		slot := &c.seen[hash(next)]
		earlier := int(*slot)
		*slot = int32(at)

		length, distance := 0, 0
		if at >= stride && uint32(word(data, at-stride)) == uint32(next) {
			length, distance = matchLength(data, at, stride), stride
		}
		if length < longestMatch && uint32(word(data, at-1)) == uint32(next) {
			if n := matchLength(data, at, 1); n > length {
				length, distance = n, 1
			}
		}
		if length < longestMatch && at-earlier <= window && uint32(word(data, earlier)) == uint32(next) {
			// A far match costs more bits, so it has to be clearly longer.
			if n := matchLength(data, at, at-earlier); n > length+1 {
				length, distance = n, at-earlier
			}
		}
		if length < shortestMatch {
			c.block.literal(byte(next))
			at++
			continue
		}
		c.block.match(length, distance)
		at += length
	}
	for _, b := range data[at:] {
		c.block.literal(b)
	}
}

func word(data []byte, at int) uint64 { return binary.LittleEndian.Uint64(data[at : at+8]) }

// hash mixes the first six bytes of a word.
func hash(word uint64) uint64 { return (word << 16) * 0x9e3779b97f4a7c15 >> (64 - hashBits) }

// matchLength counts the bytes from at that repeat those a distance before.
func matchLength(data []byte, at, distance int) int {
	here := data[at:min(at+longestMatch, len(data))]
	there := data[at-distance:][:len(here)]
	n := 0
	for ; n+8 <= len(here); n += 8 {
		if difference := word(here, n) ^ word(there, n); difference != 0 {
			return n + bits.TrailingZeros64(difference)/8
		}
		if n == 16 && bytes.Equal(here, there) { // a long match is likely to be whole
			return len(here)
		}
	}
	for n < len(here) && here[n] == there[n] {
		n++
	}
	return n
}
