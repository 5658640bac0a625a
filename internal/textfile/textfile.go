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
	data, err := ReadStart(path, MaxSize+1)
	if err != nil {
		return "", err
	}
	return Decode(path, data)
}

// ReadStart returns no more of a file than size, so that a huge one cannot fill the memory.
func ReadStart(path string, size int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, size))
}

// Decode is Read for a file that has been read already. Its errors call the file by name.
func Decode(name string, data []byte) (text string, err error) {
	if len(data) > MaxSize {
		return "", fmt.Errorf("%s is larger than the limit of 1 MB", name)
	}
	// The library looks at 1,024 bytes only, and not at the last character. So it is shown the
	// file from the first byte that is not ASCII, with a line end added.
	sample := bytes.TrimLeftFunc(data, func(c rune) bool { return c < utf8.RuneSelf })
	encoding, _, _ := charset.DetermineEncoding(append(bytes.Clone(sample), '\n'), "")
	if data, err = encoding.NewDecoder().Bytes(data); err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	text = strings.TrimRight(strings.TrimLeft(string(data), "\ufeff"), "\x1a")
	if strings.ContainsRune(text, 0) {
		return "", fmt.Errorf("%s is not a text file; save it as plain text, in UTF-8", name)
	}
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text), nil
}
