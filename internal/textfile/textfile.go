// Package textfile reads the files that people edit, however they were saved.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// MaxSize is the largest config, roster or theme.
const MaxSize = 1 << 20

// ErrNotText is the fault of a file in some program's own format.
var ErrNotText = errors.New("is not a text file; save it as plain text")

// Read returns a file as UTF-8 with LF line ends. It may have been saved with a
// byte-order mark, as UTF-16 or as Windows-1252, and with any line ends.
func Read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return "", err
	}
	return Decode(path, data)
}

// Decode is Read for a file that has been read already.
func Decode(path string, data []byte) (text string, err error) {
	if len(data) > MaxSize {
		return "", fmt.Errorf("%s is larger than the limit of 1 MB", path)
	}
	if data, err = encodingOf(data).NewDecoder().Bytes(data); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	text = strings.TrimRight(strings.TrimLeft(string(data), "\ufeff"), "\x1a")
	if strings.ContainsRune(text, 0) {
		return "", fmt.Errorf("%s %w", path, ErrNotText)
	}
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text), nil
}

// encodingOf stands in for charset.DetermineEncoding, which judges by the first
// 1,024 bytes alone, and knows UTF-16 only by its byte-order mark.
func encodingOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), len(data) > 1 && data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), len(data) > 1 && data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return encoding.Nop
	}
	return charmap.Windows1252
}
