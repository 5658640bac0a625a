package mailer

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"iter"
	"math"
	"strings"

	"github.com/emersion/go-message/textproto"
)

// maxPreambleBytes is how far into a multipart its first boundary is looked for.
const maxPreambleBytes = 16 << 10

// A part is a node of a mail's MIME tree. Attached mail is a leaf.
type part struct {
	header    header
	mediaType string
	children  []*part
	content   []byte // of a leaf, still encoded; only its start, unless it may be the body
	unclosed  bool   // the mail ended in it, where a boundary should have followed
	malformed bool   // a multipart that could not be read to its end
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
	unclosed    *part // the part in which the input ended, unless a boundary has come since
	unwrapped   bool  // a signed-data wrapper has been opened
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
	err := r.readBody(root, bytes.NewReader(body), depth)
	if p := r.unclosed; p != nil {
		if p.unclosed = true; bytes.HasSuffix(body, []byte("\n")) {
			p.content = append(p.content, '\n') // go-message took it for the start of a boundary
		}
	}
	r.unclosed = nil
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
		buffered := bufio.NewReaderSize(body, maxPreambleBytes)
		start, _ := buffered.Peek(maxPreambleBytes) // less will do
		if boundary := findBoundary(start, strings.TrimSpace(p.header.param("Content-Type", "boundary"))); boundary != "" {
			return r.readChildren(p, buffered, boundary, depth)
		}
		body = buffered
	} else if !isInlineText(p) && !isPKCS7(p) {
		body = io.LimitReader(body, maxNoticeBytes)
	}
	p.content, _ = io.ReadAll(body) // readChildren learns whether it was all there
	return r.unwrapSigned(p, depth)
}

// findBoundary returns "" if text has no boundary line. Where the header names
// no boundary, the first line with dashes does.
func findBoundary(text []byte, named string) string {
	for line := range bytes.Lines(text) {
		if name, dashed := bytes.CutPrefix(bytes.TrimSpace(line), []byte("--")); dashed && len(name) > 0 &&
			(named == "" || named == string(name) || named+"--" == string(name)) {
			return cmp.Or(named, string(name))
		}
	}
	return ""
}

func (r *treeReader) readChildren(p *part, body io.Reader, boundary string, depth int) error {
	source := &io.LimitedReader{R: body}
	parts := textproto.NewMultipartReader(source, boundary)
	for {
		next, err := r.nextPart(parts, source)
		if errors.Is(err, ErrTooComplex) {
			return err
		} else if err != nil {
			p.malformed = !errors.Is(err, io.EOF)
			return nil
		}
		if _, err := next.Read(nil); errors.Is(err, io.ErrUnexpectedEOF) && next.Header.Len() == 0 {
			return nil // the last boundary only lacks its closing dashes
		}
		if r.parts++; r.parts > maxParts {
			return errTooManyParts
		}
		child, content := newChild(p, next)
		p.children = append(p.children, child)
		if err := r.readBody(child, content, depth+1); err != nil {
			return err
		}
		// go-message misses a boundary whose line end differs from the first one's.
		if p.malformed = isInlineText(child) && findBoundary(child.content, boundary) != ""; p.malformed {
			return nil
		}
		if _, err := io.Copy(io.Discard, next); err != nil {
			r.unclosed = cmp.Or(r.unclosed, child)
			return nil //nolint:nilerr // what was read may be enough
		}
		r.unclosed = nil
	}
}

// nextPart lets go-message read no more of source than a header has room for.
func (r *treeReader) nextPart(parts *textproto.MultipartReader, source *io.LimitedReader) (*textproto.Part, error) {
	const readAhead = 4096
	allowed := int64(maxHeaderBytes - r.headerBytes + maxPreambleBytes + readAhead)
	source.N = allowed
	next, err := parts.NextPart()
	fields := 0
	if err == nil {
		fields = header{next.Header}.size()
	}
	// What it read also counts the lines that it threw away.
	if r.headerBytes += max(fields, int(allowed-source.N)-readAhead); r.headerBytes > maxHeaderBytes {
		return nil, errTooMuchHeader
	}
	source.N = math.MaxInt64
	return next, err
}

func newChild(parent *part, next *textproto.Part) (child *part, content io.Reader) {
	switch h := (header{next.Header}); {
	case h.Has("Received"), h.Has("Return-Path"): // a whole mail stands in place of a part
		var fields bytes.Buffer
		_ = textproto.WriteHeader(&fields, h.Header) // a buffer cannot fail
		return &part{mediaType: "message/rfc822"}, io.MultiReader(&fields, next)
	case parent.mediaType == "multipart/digest":
		return &part{header: h, mediaType: "message/rfc822"}, next
	default:
		return &part{header: h}, next
	}
}
