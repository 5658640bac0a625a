package mailer

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/emersion/go-message/textproto"
)

// A part is a node of a mail's MIME tree. Attached mail is a leaf.
type part struct {
	header    header
	mediaType string
	children  []*part
	content   []byte // of a leaf, still encoded; only its start, unless it may be the body
	unclosed  bool   // the mail ended in it, where a boundary should have followed
	malformed bool   // a multipart whose parts cannot be told from those around it
}

func (p *part) isMultipart() bool { return strings.HasPrefix(p.mediaType, "multipart/") }

func (p *part) isAttachment() bool { return p.header.keyword("Content-Disposition") == "attachment" }

func (p *part) filename() string {
	if name := p.header.param("Content-Disposition", "filename"); name != "" {
		return name
	}
	return p.header.param("Content-Type", "name")
}

// all yields p and everything in it, in order.
func (p *part) all() iter.Seq[*part] {
	return func(yield func(*part) bool) { p.walk(yield) }
}

func (p *part) walk(yield func(*part) bool) bool {
	if !yield(p) {
		return false
	}
	for _, child := range p.children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// A treeReader reads parts with go-message, which has no limits of its own.
type treeReader struct {
	parts       int
	headerBytes int
	boundaries  []string // of the multiparts being read
	unclosed    *part    // the part in which the input ended, unless a boundary has come since
	unwrapped   bool     // a signed-data wrapper has been opened
}

// readHeader reads the header that raw starts with, and returns what follows it.
func (r *treeReader) readHeader(raw []byte) (h header, body []byte, err error) {
	room := maxHeaderBytes - r.headerBytes
	length := headerLength(raw[:min(len(raw), room+1)])
	if length > room {
		return parseHeader(raw[:bytes.LastIndexByte(raw[:length], '\n')+1]), nil, errTooMuchHeader
	}
	r.headerBytes += length
	return parseHeader(raw[:length]), raw[length:], nil
}

// readTree reads the body of a whole mail, or of the signed content of one.
func (r *treeReader) readTree(root *part, body []byte, depth int) error {
	outer := r.boundaries
	r.boundaries = nil
	err := r.readBody(root, bytes.NewReader(body), depth)
	if r.unclosed != nil {
		r.unclosed.unclosed = true
	}
	r.boundaries, r.unclosed = outer, nil
	return err
}

func (r *treeReader) readBody(p *part, body io.Reader, depth int) error {
	if mediaType := p.header.keyword("Content-Type"); strings.Contains(mediaType, "/") {
		p.mediaType = mediaType
	}
	p.mediaType = cmp.Or(p.mediaType, "text/plain")
	if p.isMultipart() {
		if depth >= maxDepth {
			return errTooDeep
		}
		buffered := bufio.NewReader(body)
		if boundary := boundaryOf(p, buffered); boundary != "" {
			p.malformed = slices.Contains(r.boundaries, boundary)
			r.boundaries = append(r.boundaries, boundary)
			defer func() { r.boundaries = r.boundaries[:len(r.boundaries)-1] }()
			return r.readChildren(p, newTidyMultipart(buffered, boundary), depth)
		}
		body = buffered
	} else if !isInlineText(p) && !isPKCS7(p) {
		body = io.LimitReader(body, maxNoticeBytes)
	}
	p.content = readContent(body, depth)
	return r.unwrapSigned(p, depth)
}

// readContent leaves off the CR of a line end whose LF went with the boundary.
func readContent(body io.Reader, depth int) []byte {
	content, _ := io.ReadAll(body) // a tidy multipart in memory cannot fail
	if depth == 0 {
		return content
	}
	return bytes.TrimSuffix(content, []byte("\r"))
}

// boundaryOf goes by the first line with dashes if the header names no boundary.
func boundaryOf(p *part, body *bufio.Reader) string {
	if named := strings.TrimSpace(p.header.param("Content-Type", "boundary")); named != "" {
		return named
	}
	start, _ := body.Peek(1024) // less will do
	for line := range bytes.Lines(start) {
		if name, dashed := bytes.CutPrefix(bytes.TrimSpace(line), []byte("--")); dashed && len(name) > 0 {
			return string(bytes.TrimSpace(name))
		}
	}
	return ""
}

func (r *treeReader) readChildren(p *part, body *tidyMultipart, depth int) error {
	parts := textproto.NewMultipartReader(body, body.boundary)
	next, err := parts.NextPart()
	if err == nil {
		p.content = readContent(next, depth+1) // the preamble, which is the text if no part follows
		next, err = parts.NextPart()
	}
	for ; err == nil; next, err = parts.NextPart() {
		if err := r.readChild(p, next, depth+1); err != nil {
			return err
		}
	}
	p.malformed = p.malformed || !errors.Is(err, io.EOF)
	if !body.unclosed {
		r.unclosed = nil
	} else if len(p.children) > 0 {
		r.unclosed = cmp.Or(r.unclosed, p.children[len(p.children)-1])
	}
	return nil
}

func (r *treeReader) readChild(parent *part, source io.Reader, depth int) error {
	if r.parts++; r.parts > maxParts {
		return errTooManyParts
	}
	start := bufio.NewReader(io.LimitReader(source, maxHeaderBytes+1))
	var block []byte
	for more := true; more; {
		line, _ := start.ReadBytes('\n') // at the end it is blank
		block, more = append(block, line...), !isBlank(line)
	}
	h, _, err := r.readHeader(block)
	if err != nil {
		return err
	}
	child := &part{header: h}
	if parent.mediaType == "multipart/digest" {
		child.mediaType = "message/rfc822"
	}
	if h.Has("Received") || h.Has("Return-Path") { // a whole mail stands in place of a part
		child = &part{mediaType: "message/rfc822"}
	} else if h.Len() > 0 || isBlank(block) { // or else the text began with no header at all
		block = nil
	}
	parent.children, r.unclosed = append(parent.children, child), nil
	return r.readBody(child, io.MultiReader(bytes.NewReader(block), start, source), depth)
}
