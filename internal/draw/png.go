package draw

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"sync"
)

// compression lies between the two that image/png offers: its quickest makes a
// board too large, and its default is too slow.
const compression = 4

// pngEncoder writes opaque paletted images. It is safe for concurrent use.
type pngEncoder struct{ compressors sync.Pool }

func (e *pngEncoder) encode(picture *image.Paletted) ([]byte, error) {
	rows, err := e.compress(picture)
	if err != nil {
		return nil, err
	}
	const bitDepth, paletted = 8, 3
	header := binary.BigEndian.AppendUint32(nil, uint32(picture.Rect.Dx()))
	header = binary.BigEndian.AppendUint32(header, uint32(picture.Rect.Dy()))
	header = append(header, bitDepth, paletted, 0, 0, 0)
	var palette []byte
	for _, colour := range picture.Palette {
		r, g, b, _ := colour.RGBA()
		palette = append(palette, byte(r>>8), byte(g>>8), byte(b>>8))
	}
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", header)
	file = appendChunk(file, "PLTE", palette)
	file = appendChunk(file, "IDAT", rows)
	return appendChunk(file, "IEND", nil), nil
}

func (e *pngEncoder) compress(picture *image.Paletted) ([]byte, error) {
	var out bytes.Buffer
	var err error
	compressor, reused := e.compressors.Get().(*zlib.Writer)
	if reused {
		compressor.Reset(&out)
	} else if compressor, err = zlib.NewWriterLevel(&out, compression); err != nil {
		return nil, err
	}
	defer e.compressors.Put(compressor)
	row := make([]byte, 1+picture.Rect.Dx()) // its first byte says that it is not filtered
	for y := 0; y < picture.Rect.Dy() && err == nil; y++ {
		copy(row[1:], picture.Pix[y*picture.Stride:])
		_, err = compressor.Write(row)
	}
	err = errors.Join(err, compressor.Close())
	return out.Bytes(), err
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
