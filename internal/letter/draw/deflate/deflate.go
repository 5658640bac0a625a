// Package deflate compresses drawings in flat colours (RFC 1950 and 1951).
//
// Most of a drawing repeats the row above or the pixel before, and the rest is
// lettering that has been seen nearby. Trying only those three places is
// several times quicker than compress/zlib, for a file of much the same size.
package deflate

import (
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

		// A place that is out of reach gives way to the pixel before.
		above, far := stride, at-earlier
		if above > at {
			above = 1
		}
		if far > window {
			far = 1
		}
		length, distance := sameBytes(word(data, at-above), next), above
		if length == 8 {
			length = matchLength(data, at, above)
		}
		if length < longestMatch {
			run, repeat := sameBytes(word(data, at-1), next), sameBytes(word(data, at-far), next)
			if run == 8 {
				run = matchLength(data, at, 1)
			} else if repeat == 8 {
				repeat = matchLength(data, at, far)
			}
			if run > length {
				length, distance = run, 1
			}
			if repeat > length+1 { // it costs more bits, so it has to be clearly longer
				length, distance = repeat, far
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

// sameBytes counts the bytes with which two words both begin.
func sameBytes(a, b uint64) int { return bits.TrailingZeros64(a^b) / 8 }

// matchLength counts the bytes from at that repeat those a distance before. The first eight are known to.
func matchLength(data []byte, at, distance int) int {
	if at+longestMatch > len(data) {
		return 8
	}
	here, there := (*[longestMatch]byte)(data[at:]), (*[longestMatch]byte)(data[at-distance:])
	for n := 8; n <= longestMatch-8; n += 8 {
		if a, b := word(here[:], n), word(there[:], n); a != b {
			return n + sameBytes(a, b)
		}
	}
	return longestMatch - 8 + sameBytes(word(here[:], longestMatch-8), word(there[:], longestMatch-8))
}
