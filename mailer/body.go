package mailer

import (
	"html"
	"slices"
	"strings"
)

// A partText is the text of one part.
type partText struct {
	html bool
	text string
}

// A body is the text of a part in its two readings. Each holds all of the text:
// simple prefers plain parts, and rich prefers HTML.
type body struct {
	simple, rich []partText
	damaged      bool
}

func hasHTML(parts []partText) bool {
	return slices.ContainsFunc(parts, func(p partText) bool { return p.html })
}

// bodyText returns the text that the sender wrote, in each form that is complete.
func bodyText(root *part) (plain, rich string, err error) {
	r := bodyReader{namedBody: namedBody(root)}
	b := r.read(root)
	switch {
	case r.textBytes > MaxText:
		return "", "", errTooMuchText
	case isEncrypted(root, b):
		return "", "", ErrEncrypted
	case b.damaged:
		return "", "", ErrDamaged
	case len(b.simple) == 0 && slices.ContainsFunc(root.all(), isWinmail):
		return "", "", ErrWinmail
	}
	if !hasHTML(b.simple) {
		plain = join(b.simple, false)
	}
	if hasHTML(b.rich) {
		rich = join(b.rich, true)
	}
	return plain, rich, nil
}

func join(parts []partText, asHTML bool) string {
	texts := make([]string, 0, 2*len(parts))
	for i, p := range parts {
		if i > 0 && !strings.HasSuffix(texts[len(texts)-1], "\n") {
			texts = append(texts, "\n")
		}
		if asHTML && !p.html {
			texts = append(texts, "<pre>", html.EscapeString(p.text), "</pre>")
		} else {
			texts = append(texts, p.text)
		}
	}
	return strings.Join(texts, "")
}

func isInlineText(p *part) bool {
	return (p.mediaType == "text/plain" || p.mediaType == "text/html") && !p.isAttachment()
}

func isWinmail(p *part) bool {
	return strings.HasSuffix(p.mediaType, "ms-tnef") || strings.EqualFold(p.filename(), "winmail.dat")
}

// longestTextMessage is in bytes, and keeps a document from being taken for a phone's message.
const longestTextMessage = 2000

// namedBody returns the one part that is the body despite having a file name: the first of a
// mail that has no other text, or else its only text, which is how a phone's gateway sends a message.
func namedBody(root *part) *part {
	var texts []*part
	for _, p := range root.all() {
		if isInlineText(p) && p.filename() == "" {
			return nil
		}
		if p.mediaType == "text/plain" {
			texts = append(texts, p)
		}
	}
	for len(root.children) > 0 {
		root = root.children[0]
	}
	switch {
	case isInlineText(root):
		return root
	case len(texts) == 1 && len(texts[0].content) <= longestTextMessage:
		return texts[0]
	}
	return nil
}

type bodyReader struct {
	namedBody *part
	textBytes int
}

func (r *bodyReader) read(p *part) (b body) {
	switch {
	case r.textBytes > MaxText:
	case p.damaged && p.isMultipart():
		return body{damaged: true}
	case len(p.children) > 0 && p.mediaType == "multipart/alternative":
		return r.readAlternatives(p)
	case len(p.children) > 0:
		for _, child := range p.children {
			if child.isMultipart() && child.isAttachment() {
				continue
			}
			next := r.read(child)
			b = body{append(b.simple, next.simple...), append(b.rich, next.rich...), b.damaged || next.damaged}
		}
	case p == r.namedBody, isInlineText(p) && p.filename() == "":
		return r.readText(p)
	}
	return b
}

// readAlternatives passes over a damaged alternative if another is sound.
func (r *bodyReader) readAlternatives(p *part) (b body) {
	for _, child := range p.children {
		next := r.read(child)
		b.damaged = b.damaged || next.damaged
		if next.damaged || len(next.simple) == 0 {
			continue
		}
		if len(b.simple) == 0 || hasHTML(b.simple) && !hasHTML(next.simple) {
			b.simple = next.simple
		}
		if len(b.rich) == 0 || !hasHTML(b.rich) && hasHTML(next.rich) {
			b.rich = next.rich
		}
	}
	b.damaged = b.damaged && len(b.simple) == 0
	return b
}

func (r *bodyReader) readText(p *part) body {
	data, err := p.decoded()
	isHTML := p.mediaType == "text/html"
	if isHTML {
		data = withoutDataURLs(data)
	}
	if r.textBytes += len(data); r.textBytes > MaxText {
		return body{}
	}
	text := withLF(toUTF8(data, p.header.param("Content-Type", "charset")))
	if !isHTML && strings.EqualFold(p.header.param("Content-Type", "format"), "flowed") {
		text = unflow(text, strings.EqualFold(p.header.param("Content-Type", "delsp"), "yes"))
	}
	r.textBytes += max(len(text)-len(data), 0)
	switch {
	case err != nil, p.damaged:
		return body{damaged: true}
	case strings.TrimSpace(text) == "":
		return body{}
	case !isHTML:
		text = withoutClearSignature(text)
	}
	return body{simple: []partText{{isHTML, text}}, rich: []partText{{isHTML, text}}}
}

// withLF makes every line end an LF, and drops NULs.
func withLF(text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\x00", ""), "\r\n", "\n")
	return strings.ReplaceAll(text, "\r", "\n")
}
