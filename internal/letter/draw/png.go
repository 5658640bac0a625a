package draw

import (
	"bytes"
	"image"
	"image/png"
)

// mostBytesPerRow is the size past which a picture is worth compressing the slow
// way, which takes four times as long and saves a quarter. Only a theme's crowded board reaches it.
const mostBytesPerRow = 45

// pngEncoder keeps its buffers from one picture to the next. It is not safe for concurrent use.
type pngEncoder struct {
	buffer *png.EncoderBuffer
	file   bytes.Buffer
}

// Get and Put make it a png.EncoderBufferPool of one.
func (e *pngEncoder) Get() *png.EncoderBuffer       { return e.buffer }
func (e *pngEncoder) Put(buffer *png.EncoderBuffer) { e.buffer = buffer }

func (e *pngEncoder) encode(picture *image.Paletted) ([]byte, error) {
	for _, level := range []png.CompressionLevel{png.BestSpeed, png.DefaultCompression} {
		e.file.Reset()
		if err := (&png.Encoder{CompressionLevel: level, BufferPool: e}).Encode(&e.file, picture); err != nil {
			return nil, err
		}
		if e.file.Len() <= mostBytesPerRow*picture.Rect.Dy() {
			break
		}
	}
	return bytes.Clone(e.file.Bytes()), nil
}

// Packed is the same picture in fewer bytes. It is slow, and meant for a briefing, which is the largest letter.
func (p Picture) Packed() (Picture, error) {
	pixels, err := png.Decode(bytes.NewReader(p.PNG))
	if err != nil {
		return p, err
	}
	var file bytes.Buffer
	err = png.Encode(&file, pixels)
	p.PNG = file.Bytes()
	return p, err
}
