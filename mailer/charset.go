package mailer

import (
	"bytes"
	"encoding/base64"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/emersion/go-message/charset"
	"golang.org/x/text/encoding/charmap"
)

// toUTF8 decodes text, believing its bytes over its label.
func toUTF8(data []byte, label string) string {
	switch name := trueCharset(data, strings.ToLower(strings.Trim(label, `"' `))); name {
	case "utf-8":
	case "utf-7":
		data = decodeUTF7(data)
	default:
		data = convert(data, name)
	}
	return strings.TrimPrefix(repairUTF8(data), "\ufeff")
}

// convert leaves data as it is if the charset is unknown.
func convert(data []byte, name string) []byte {
	r, err := charset.Reader(name, bytes.NewReader(data))
	if err != nil {
		return data
	}
	converted, err := io.ReadAll(r)
	if err != nil {
		return data
	}
	return converted
}

func trueCharset(data []byte, label string) string {
	if name := utf16Order(data); name != "" {
		return name
	}
	switch {
	case bytes.HasPrefix(data, []byte("\ufeff")):
		return "utf-8"
	case bytes.Contains(data, []byte("\x1b$B")), bytes.Contains(data, []byte("\x1b$@")):
		return "iso-2022-jp"
	case strings.HasSuffix(label, "utf-7"):
		return "utf-7"
	case strings.HasPrefix(label, "iso-2022"), strings.HasPrefix(label, "hz"):
		return label // seven-bit, so it would pass for UTF-8
	case utf8.Valid(data):
		return "utf-8" // text in another charset all but never is
	}
	switch label {
	case "", "utf8", "ascii", "us-ascii", "iso-8859-1", "latin1":
		return "utf-8" // of which the repair reads stray bytes as Windows-1252
	case "cp932", "ms932":
		return "shift_jis"
	case "cp936":
		return "gbk"
	case "cp949", "ms949":
		return "euc-kr"
	case "cp950":
		return "big5"
	}
	return label
}

// utf16Order recognizes UTF-16 by its byte order mark, or by the zero bytes of
// the ASCII characters in it.
func utf16Order(data []byte) string {
	var zeros [2]int
	sample := data[:min(len(data), 1024)]
	for i, c := range sample {
		if c == 0 {
			zeros[i%2]++
		}
	}
	switch enough := len(sample)/8 + 1; {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return "utf-16le"
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), zeros[0] > enough+4*zeros[1]:
		return "utf-16be"
	case zeros[1] > enough+4*zeros[0]:
		return "utf-16le"
	}
	return ""
}

// repairUTF8 reads each byte that is not UTF-8 as Windows-1252, the usual
// culprit. That also mends a mail whose footer is in another charset.
func repairUTF8(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	var text strings.Builder
	text.Grow(len(data))
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		text.WriteRune(r)
		data = data[size:]
	}
	return text.String()
}

// decodeUTF7 reads RFC 2152, which x/text lacks and old Exchange servers write.
func decodeUTF7(data []byte) []byte {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	units := make([]byte, 0, 2*len(data)) // UTF-16, big-endian
	for len(data) > 0 {
		c, run := data[0], 0
		if data = data[1:]; c == '+' {
			for run < len(data) && strings.IndexByte(alphabet, data[run]) >= 0 {
				run++
			}
			units, _ = base64.RawStdEncoding.AppendDecode(units, data[:run]) // keeps what is sound
			units = units[:len(units)&^1]
			data = bytes.TrimPrefix(data[run:], []byte("-"))
		}
		if run == 0 {
			units = append(units, 0, c)
		}
	}
	return convert(units, "utf-16be")
}

var metaCharset = regexp.MustCompile(`(?i)<meta[^>]+charset=["']?([\w-]+)`)

// charsetOf returns the label of a text part, which HTML may carry inside it.
func charsetOf(p *part, data []byte) string {
	label := p.header.param("Content-Type", "charset")
	if label == "" && p.mediaType == "text/html" {
		if m := metaCharset.FindSubmatch(data[:min(len(data), 1024)]); m != nil {
			return string(m[1])
		}
	}
	return label
}
