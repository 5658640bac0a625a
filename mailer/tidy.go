package mailer

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"io"
	"slices"
)

// What people's mail programs write is often a little off the standard, and
// go-message stops at the first flaw. This file mends the bytes before it sees them.

// A tidyMultipart is a multipart's body with each boundary line rewritten, as
// go-message wants one kind of line end and takes "--b-1" for the boundary "b".
// The preamble becomes a part, and a blank line opens each part, so that its
// header is left for readHeader.
type tidyMultipart struct {
	source   *bufio.Reader
	old      []byte // the sender's boundary
	boundary string // random, so that no text can look like it
	pending  []byte
	midLine  bool
	ended    bool
	unclosed bool // the closing boundary had to be added
}

func newTidyMultipart(source *bufio.Reader, boundary string) *tidyMultipart {
	t := &tidyMultipart{source: source, old: []byte(boundary), boundary: rand.Text()}
	t.pending = t.boundaryLine()
	return t
}

func (t *tidyMultipart) boundaryLine() []byte {
	if t.ended {
		return []byte("--" + t.boundary + "--\n")
	}
	return []byte("--" + t.boundary + "\n\n")
}

func (t *tidyMultipart) Read(data []byte) (n int, err error) {
	for n < len(data) {
		if len(t.pending) == 0 {
			if t.ended {
				return n, io.EOF
			}
			t.pending = t.next()
		}
		copied := copy(data[n:], t.pending)
		n, t.pending = n+copied, t.pending[copied:]
	}
	return n, nil
}

// next returns one line, or for speed all the lines at hand that cannot be a boundary.
func (t *tidyMultipart) next() []byte {
	ahead, _ := t.source.Peek(t.source.Buffered())
	ahead, _, _ = bytes.Cut(ahead, t.old)
	if n, _ := t.source.Discard(bytes.LastIndexByte(ahead, '\n') + 1); n > 0 {
		t.midLine = false
		return ahead[:n]
	}
	line, err := t.source.ReadSlice('\n')
	if len(line) == 0 {
		t.ended, t.unclosed = true, true
		return append([]byte("\n"), t.boundaryLine()...)
	}
	rest, dashed := bytes.CutPrefix(line, []byte("--"))
	rest, named := bytes.CutPrefix(bytes.TrimSpace(rest), t.old)
	found := dashed && named && !t.midLine && (len(rest) == 0 || string(rest) == "--")
	if t.midLine = err != nil; !found {
		return line
	}
	_, err = t.source.Peek(1)
	t.ended = len(rest) > 0 || err != nil // the last boundary may lack its closing dashes
	return t.boundaryLine()
}

// tidyBase64 drops white space and completes the padding, also in the middle,
// where it comes of encoding a text piece by piece.
func tidyBase64(content []byte) (tidy base64Pieces, unpadded bool) {
	tidy = make([]byte, 0, len(content)+3)
	for _, c := range content {
		if c == '=' {
			tidy = append(tidy, "==="[:-len(tidy)&3]...)
		} else if c > ' ' {
			tidy = append(tidy, c)
		}
	}
	return append(tidy, "==="[:-len(tidy)&3]...), len(tidy)%4 != 0
}

// base64Pieces ends a read at any padding, the one place where the decoder allows it.
type base64Pieces []byte

func (b *base64Pieces) Read(data []byte) (int, error) {
	piece := (*b)[:min(len(*b), len(data))]
	if at := bytes.IndexByte(piece, '='); at >= 0 {
		piece = piece[:len(piece)-len(bytes.TrimLeft(piece[at:], "="))]
	}
	if *b = (*b)[len(piece):]; len(*b) == 0 {
		return copy(data, piece), io.EOF
	}
	return copy(data, piece), nil
}

// appendTidyQuotedPrintable escapes the bytes that the decoder would refuse, and the
// space that it would drop from the end of a line, where format=flowed needs it.
func appendTidyQuotedPrintable(tidy, content []byte) []byte {
	const hex = "0123456789ABCDEF"
	tidy = slices.Grow(tidy, len(content)+len(content)/16)
	for line := range bytes.Lines(content) {
		text := bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r"))
		end := line[len(text):]
		if before, soft := bytes.CutSuffix(bytes.TrimRight(text, " \t\r"), []byte("=")); soft {
			text, end = before, []byte("=\n")
		}
		for i, c := range text {
			if c >= ' ' && c != 0x7f && (i < len(text)-1 || c != ' ' && c != '=') {
				tidy = append(tidy, c)
			} else {
				tidy = append(tidy, '=', hex[c>>4], hex[c&15])
			}
		}
		tidy = append(tidy, end...)
	}
	return tidy
}
