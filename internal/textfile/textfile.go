// Package textfile reads the files that people edit, however they were saved.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// MaxSize is the largest config, roster or theme.
const MaxSize = 1 << 20

// Read returns a file as UTF-8 with LF line ends. It may have been saved as UTF-8,
// as Windows-1252 or as UTF-16 with its byte-order mark, and with any line ends.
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
	// The library looks at 1,024 bytes only, and not at the last character. So it is shown the
	// file from the first byte that is not ASCII, with a line end added.
	sample := bytes.TrimLeftFunc(data, func(c rune) bool { return c < utf8.RuneSelf })
	encoding, _, _ := charset.DetermineEncoding(append(bytes.Clone(sample), '\n'), "")
	if data, err = encoding.NewDecoder().Bytes(data); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	text = strings.TrimRight(strings.TrimLeft(string(data), "\ufeff"), "\x1a")
	if strings.ContainsRune(text, 0) {
		return "", fmt.Errorf("%s is not a text file; save it as plain text, in UTF-8", path)
	}
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text), nil
}
