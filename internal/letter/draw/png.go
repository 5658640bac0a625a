package draw

import (
	"encoding/binary"
	"hash/crc32"
	"image/color"

	"casefile/internal/letter/draw/deflate"
)

// stride is the length of a row as PNG wants it: a zero, which says that it is
// not filtered, and then its pixels. A canvas is laid out so, to save a copy.
const stride = 1 + pictureWidth

// pngEncoder writes opaque paletted pictures.
type pngEncoder struct {
	compressor deflate.Compressor
	compressed []byte
}

func (e *pngEncoder) encode(rows []byte, palette []color.RGBA) []byte {
	const bitDepth, paletted, framing = 8, 3, 100
	header := binary.BigEndian.AppendUint32(nil, pictureWidth)
	header = binary.BigEndian.AppendUint32(header, uint32(len(rows)/stride))
	header = append(header, bitDepth, paletted, 0, 0, 0)
	colours := make([]byte, 0, 3*len(palette))
	for _, colour := range palette {
		colours = append(colours, colour.R, colour.G, colour.B)
	}
	e.compressed = e.compressor.AppendZlib(e.compressed[:0], rows, stride)

	file := append(make([]byte, 0, len(colours)+len(e.compressed)+framing), "\x89PNG\r\n\x1a\n"...)
	file = appendChunk(file, "IHDR", header)
	file = appendChunk(file, "PLTE", colours)
	file = appendChunk(file, "IDAT", e.compressed)
	return appendChunk(file, "IEND", nil)
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
