package mailer

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"strings"
)

// An ending says how far decoded content can be trusted to be all there.
type ending int

const (
	whole    ending = iota
	doubtful        // it stops without the mark that should end it
	broken
)

// decoded undoes a leaf's transfer encoding. An unknown encoding is taken as none.
func (p *part) decoded() (data []byte, end ending) {
	switch encoding := p.header.keyword("Content-Transfer-Encoding"); {
	case strings.HasPrefix(encoding, "base"):
		data, end = decodeBase64(p.content)
	case strings.HasPrefix(encoding, "quoted"):
		data = decodeQuotedPrintable(p.content)
	default:
		data = p.content
	}
	if p.unclosed {
		end = max(end, doubtful)
	}
	return data, end
}

// decodeBase64 allows white space anywhere, and padding in the middle, which
// comes of encoding a text piece by piece.
func decodeBase64(encoded []byte) ([]byte, ending) {
	data := make([]byte, 0, len(encoded)/4*3+3)
	pending := make([]byte, 0, 1024)
	var err error
	for _, c := range encoded {
		if c > ' ' && c != '=' {
			pending = append(pending, c)
		}
		if len(pending) == cap(pending) || c == '=' && len(pending) > 0 {
			if data, err = base64.RawStdEncoding.AppendDecode(data, pending); err != nil {
				return data, broken
			}
			pending = pending[:0]
		}
	}
	switch data, err = base64.RawStdEncoding.AppendDecode(data, pending); {
	case err != nil:
		return data, broken
	case len(pending)%4 != 0:
		return data, doubtful
	}
	return data, whole
}

// decodeQuotedPrintable keeps whatever is no escape as it stands. The standard
// library's reader fails on long lines and on stray control characters.
func decodeQuotedPrintable(encoded []byte) []byte {
	data := make([]byte, 0, len(encoded))
	for i := 0; i < len(encoded); i++ {
		c := encoded[i]
		if c != '=' {
			data = append(data, c)
			continue
		}
		rest := encoded[i+1:]
		if len(rest) >= 2 && isHexDigit(rest[0]) && isHexDigit(rest[1]) {
			data, _ = hex.AppendDecode(data, rest[:2])
			i += 2
		} else if after := skipBlanks(rest); len(after) == 0 || after[0] == '\n' {
			i += len(rest) - len(after) + 1 // a soft line break
		} else {
			data = append(data, c)
		}
	}
	return data
}

// skipBlanks is several times quicker than bytes.TrimLeft when there are none.
func skipBlanks(data []byte) []byte {
	for len(data) > 0 && (data[0] == ' ' || data[0] == '\t' || data[0] == '\r') {
		data = data[1:]
	}
	return data
}

func isHexDigit(c byte) bool {
	return '0' <= c && c <= '9' || 'A' <= c && c <= 'F' || 'a' <= c && c <= 'f'
}

// withoutDataURLs empties the base64 data: URLs in HTML. Some clients put a
// pasted photo in one, and it must not count as text.
func withoutDataURLs(markup []byte) []byte {
	const mark, longestType = ";base64,", 32
	var kept []byte
	for {
		at := bytes.Index(markup, []byte(mark))
		if at < 0 {
			break
		}
		before, rest := markup[:at+len(mark)], markup[at+len(mark):]
		kept, markup = append(kept, before...), rest
		if bytes.Contains(before[max(at-longestType, 0):], []byte(`="data:`)) {
			markup = rest[max(bytes.IndexByte(rest, '"'), 0):]
		}
		if len(kept) > MaxText {
			return kept // it will be refused whatever follows
		}
	}
	if kept == nil {
		return markup
	}
	return append(kept, markup...)
}
