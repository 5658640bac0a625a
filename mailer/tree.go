package mailer

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/emersion/go-message/textproto"
)

// A part is a node of a mail's MIME tree. Attached mail is a leaf.
type part struct {
	header    header
	mediaType string
	children  []*part
	content   []byte // of a leaf, still encoded; only its start, unless it may be the body
	damaged   bool   // a leaf that is cut short, or a multipart whose parts cannot all be found
}

func (p *part) isMultipart() bool { return strings.HasPrefix(p.mediaType, "multipart/") }

func (p *part) isAttachment() bool { return p.header.keyword("Content-Disposition") == "attachment" }

func (p *part) filename() string {
	return cmp.Or(p.header.param("Content-Disposition", "filename"), p.header.param("Content-Type", "name"))
}

// all lists p and everything in it, in order.
func (p *part) all() []*part {
	parts := []*part{p}
	for _, child := range p.children {
		parts = append(parts, child.all()...)
	}
	return parts
}

// A treeReader has go-message find the parts, and sets the limits that it lacks.
type treeReader struct {
	parts      int
	headerRoom int64 // how many more bytes of headers may be read
	unwrapped  bool  // a signed-data wrapper has been opened
}

// readHeader reads the header that raw starts with, and returns what follows it.
func (r *treeReader) readHeader(raw []byte) (h header, body []byte, err error) {
	room := int(r.headerRoom)
	length := headerLength(raw[:min(len(raw), room+1)])
	if length > room {
		return parseHeader(raw[:bytes.LastIndexByte(raw[:length], '\n')+1]), nil, errTooMuchHeader
	}
	r.headerRoom -= int64(length)
	return parseHeader(raw[:length]), raw[length:], nil
}

// readBody fills in a part whose header has been read.
func (r *treeReader) readBody(p *part, body io.Reader, depth int) error {
	if mediaType := p.header.keyword("Content-Type"); strings.Contains(mediaType, "/") {
		p.mediaType = mediaType
	}
	p.mediaType = cmp.Or(p.mediaType, "text/plain")
	if p.isMultipart() {
		return r.readChildren(p, body, depth+1)
	}
	if !isInlineText(p) && !isPKCS7(p) {
		body = io.LimitReader(body, maxNoticeBytes)
	}
	content, err := io.ReadAll(body)
	p.content, p.damaged = content, err != nil
	return r.unwrapSigned(p, depth)
}

func (r *treeReader) readChildren(p *part, body io.Reader, depth int) error {
	if depth > maxDepth {
		return errTooDeep
	}
	source := &io.LimitedReader{R: body}
	parts := textproto.NewMultipartReader(source, p.header.param("Content-Type", "boundary"))
	for {
		// go-message would read a header of any size, so its input is rationed until it has one.
		source.N = r.headerRoom
		next, err := parts.NextPart()
		r.headerRoom, source.N = source.N, MaxSize
		if r.headerRoom == 0 {
			return errTooMuchHeader
		} else if err != nil {
			p.damaged = !errors.Is(err, io.EOF)
			return nil
		}
		if r.parts++; r.parts > maxParts {
			return errTooManyParts
		}
		child := newChild(p, header{next.Header})
		p.children = append(p.children, child)
		if err := r.readBody(child, next, depth); err != nil {
			return err
		}
		if _, err := io.Copy(io.Discard, next); errors.Is(err, io.ErrUnexpectedEOF) {
			return nil // the mail ends in this part, which does no harm to those before it
		}
	}
}

// newChild keeps another mail's text from being taken for the sender's own.
func newChild(parent *part, h header) *part {
	switch {
	case h.Has("Received"), h.Has("Return-Path"): // some bounces put the returned mail, header and all, in place of a part
		return &part{mediaType: "message/rfc822"}
	case parent.mediaType == "multipart/digest":
		return &part{header: h, mediaType: "message/rfc822"}
	}
	return &part{header: h}
}
