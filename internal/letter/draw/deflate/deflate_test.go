package deflate_test

import (
	"bytes"
	"compress/zlib"
	"io"
	"math/bits"
	"math/rand/v2"
	"testing"

	"casefile/internal/letter/draw/deflate"
)

// scribble mixes noise, runs, and copies from the row above and from further back than a match may reach.
func scribble(chance *rand.Rand, size, stride int) (data []byte) {
	colours, longest := 1+chance.IntN(256), 1<<chance.IntN(11)
	for len(data) < size {
		distance := []int{0, 1, stride, 1 + chance.IntN(40_000), 32_767 + chance.IntN(3)}[chance.IntN(5)]
		for range 1 + chance.IntN(longest) {
			if distance == 0 || distance > len(data) {
				data = append(data, byte(255-chance.IntN(colours)))
			} else {
				data = append(data, data[len(data)-distance])
			}
		}
	}
	return data[:size]
}

func checkRoundTrip(t *testing.T, used *deflate.Compressor, data []byte, stride int) {
	t.Helper()
	stream := used.AppendZlib(nil, data, stride)
	r, err := zlib.NewReader(bytes.NewReader(stream))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, data) {
		t.Fatalf("%d bytes in rows of %d came back as %d others: %v", len(data), stride, len(got), err)
	}
	if !bytes.Equal(stream, new(deflate.Compressor).AppendZlib(nil, data, stride)) {
		t.Fatalf("%d bytes in rows of %d: the stream depends on earlier ones", len(data), stride)
	}
}

func TestAnyDataComesBack(t *testing.T) {
	var used deflate.Compressor
	chance := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		stride := 1 + chance.IntN(1<<chance.IntN(16))
		checkRoundTrip(t, &used, scribble(chance, chance.IntN(1<<chance.IntN(19)), stride), stride)
	}
}

func TestTheLargestSumsDoNotOverflow(t *testing.T) {
	checkRoundTrip(t, new(deflate.Compressor), bytes.Repeat([]byte{255}, 3<<20+7), 721)
}

func TestVeryRareBytesGetCodesOfALegalLength(t *testing.T) {
	chance, data := rand.New(rand.NewPCG(3, 4)), make([]byte, 1<<20)
	for i := range data {
		data[i] = byte(bits.TrailingZeros32(chance.Uint32())<<3 | chance.IntN(8))
	}
	checkRoundTrip(t, new(deflate.Compressor), data, 721)
}
