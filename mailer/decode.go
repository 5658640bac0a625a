package mailer

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/charset"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decoded undoes a leaf's transfer encoding. On error it returns what came before the flaw.
func (p *part) decoded() ([]byte, error) {
	var h message.Header // with no Content-Type, which would have go-message trust the charset
	h.Set("Content-Transfer-Encoding", p.header.keyword("Content-Transfer-Encoding"))
	// Quoted-printable fails on a line that is longer than its reader's buffer.
	content := bufio.NewReaderSize(bytes.NewReader(p.content), min(len(p.content), MaxText)+1)
	entity, _ := message.New(h, content) // an unknown encoding, such as "8-bit", is read as none
	data := bytes.NewBuffer(make([]byte, 0, len(p.content)+bytes.MinRead))
	_, err := data.ReadFrom(entity.Body)
	return data.Bytes(), err
}

// toUTF8 decodes text by its byte order mark, or else by its label. It doubts
// the labels that programs put on anything, and any label on valid UTF-8: a
// garbled apostrophe would hide the "not" in "don’t".
func toUTF8(data []byte, label string) string {
	label = strings.ToLower(strings.Trim(label, `"' `))
	if bytes.Contains(data, []byte("\x1b$B")) { // which nothing else has, and would stick to the next word
		label = "iso-2022-jp"
	}
	isDefault := slices.Contains([]string{"", "utf-8", "utf8", "ascii", "us-ascii", "iso-8859-1", "latin1", "utf-16"}, label)
	if marked, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil && !bytes.Equal(marked, data) {
		data = marked
	} else if strings.HasSuffix(label, "utf-7") {
		data = decodeUTF7(data)
	} else if !isDefault && (!utf8.Valid(data) || bytes.ContainsAny(data, "\x00\x1b")) { // as UTF-16 and ISO-2022 have
		if r, err := charset.Reader(label, bytes.NewReader(data)); err == nil {
			data, _ = io.ReadAll(r) // what it cannot read becomes U+FFFD
		}
	}
	return repairUTF8(data)
}

var utf7Run = regexp.MustCompile(`\+[A-Za-z0-9+/]*-?`)

// decodeUTF7 reads RFC 2152, which go-message lacks and old Exchange servers
// write. It encodes ">", so left as it is, a quotation would pass for typed text.
func decodeUTF7(data []byte) []byte {
	utf16 := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	return utf7Run.ReplaceAllFunc(data, func(run []byte) []byte {
		if run = bytes.TrimSuffix(run[1:], []byte("-")); len(run) == 0 {
			return []byte("+")
		}
		units, _ := base64.RawStdEncoding.AppendDecode(nil, run) // keeps what is sound
		text, _ := utf16.Bytes(units[:len(units)&^1])
		return text
	})
}

// repairUTF8 reads each byte that is not UTF-8 as Windows-1252, the usual cause.
func repairUTF8(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	var text strings.Builder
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
