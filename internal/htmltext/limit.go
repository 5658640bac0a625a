package htmltext

import (
	"io"
	"strings"

	"golang.org/x/net/html"
)

// Reading stops at these limits, with an Unread line. The tokenizer holds a whole
// token, at some hundred bytes for each attribute, and goes over that table again for every later tag.
const (
	MaxPiece      = 256 << 10 // bytes of one tag, comment, run of text or line
	MaxAttributes = 256       // of one tag
	MaxDepth      = 250_000   // elements that are open at once
)

func newTokenizer(markup string) *html.Tokenizer {
	tokens := html.NewTokenizer(withoutEmbeddedFiles(markup))
	tokens.SetMaxBuf(MaxPiece)
	return tokens
}

// withoutEmbeddedFiles skips the content of large data: links, since a pasted photograph is an honest tag of any size.
func withoutEmbeddedFiles(markup string) io.Reader {
	const (
		opener = ";base64,"
		base64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=\r\n"
		large  = 4 << 10
	)
	var kept []io.Reader
	for rest := markup; ; {
		_, file, found := strings.Cut(rest, opener)
		if !found {
			return io.MultiReader(append(kept, strings.NewReader(markup))...)
		}
		rest = strings.TrimLeft(file, base64)
		if len(file)-len(rest) >= large && rest != "" && strings.ContainsAny(rest[:1], `"')`) {
			kept, markup = append(kept, strings.NewReader(markup[:len(markup)-len(file)])), rest
		}
	}
}
