package mailer

import (
	"bytes"
	"iter"
	"strings"
)

// A part is a node of a mail's MIME tree. Attached mail is a leaf.
type part struct {
	header    header
	mediaType string
	children  []*part
	content   []byte // of a leaf: a slice of the raw mail, still encoded
	unclosed  bool   // the mail ended where a boundary should have followed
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

// A treeReader splits a mail into parts in one pass, copying no content.
// go-message's own walk rereads the mail at each level, has no limit on depth
// or parts, and gives up at the first flaw.
type treeReader struct {
	rest        []byte
	open        map[string]*part // the multiparts being read, by boundary
	parts       int
	headerBytes int
	unwrapped   bool // a signed-data wrapper has been opened
}

func newTreeReader(raw []byte) *treeReader {
	return &treeReader{rest: raw, open: map[string]*part{}}
}

func (r *treeReader) readHeader() (header, error) {
	room := maxHeaderBytes - r.headerBytes
	length := 0
	for line := range bytes.Lines(r.rest[:min(len(r.rest), room+1)]) {
		if owner, _ := r.delimiter(line); owner != nil {
			break
		}
		if length += len(line); isBlank(line) {
			break
		}
	}
	block := r.rest[:length]
	if length > room {
		return parseHeader(block[:bytes.LastIndexByte(block, '\n')+1]), errTooMuchHeader
	}
	r.headerBytes += length
	h := parseHeader(block)
	if h.Len() > 0 || isBlank(block) { // or else the body began with no header at all
		r.rest = r.rest[length:]
	}
	return h, nil
}

// readBody reads what follows p's header, up to a boundary of an enclosing part.
func (r *treeReader) readBody(p *part, depth int) error {
	if mediaType := p.header.keyword("Content-Type"); strings.Contains(mediaType, "/") {
		p.mediaType = mediaType
	} else if p.mediaType == "" {
		p.mediaType = "text/plain"
	}
	if p.isMultipart() {
		return r.readMultipart(p, depth)
	}
	p.content = r.readContent()
	p.unclosed = len(r.open) > 0 && len(r.rest) == 0
	return r.unwrapSigned(p, depth)
}

func (r *treeReader) readMultipart(p *part, depth int) error {
	if depth >= maxDepth {
		return errTooDeep
	}
	boundary := strings.TrimSpace(p.header.param("Content-Type", "boundary"))
	if boundary == "" {
		boundary = guessBoundary(r.rest)
	}
	outer, shadowed := r.open[boundary]
	r.open[boundary] = p
	p.content = r.readContent()
	err := r.readChildren(p, depth)
	if delete(r.open, boundary); shadowed {
		r.open[boundary] = outer
	}
	if err == nil && len(r.open) > 0 {
		r.readContent() // the epilogue
	}
	return err
}

func (r *treeReader) readChildren(p *part, depth int) error {
	for {
		line := firstLine(r.rest)
		owner, final := r.delimiter(line)
		if owner != p {
			return nil
		}
		if r.rest = r.rest[len(line):]; final || len(r.rest) == 0 {
			return nil
		}
		if err := r.readChild(p, depth); err != nil {
			return err
		}
	}
}

func (r *treeReader) readChild(parent *part, depth int) error {
	if r.parts++; r.parts > maxParts {
		return errTooManyParts
	}
	start := r.rest
	h, err := r.readHeader()
	if err != nil {
		return err
	}
	child := &part{header: h}
	if parent.isMultipart() && (h.Has("Received") || h.Has("Return-Path")) {
		// A whole mail stands in place of a part: read it again as attached mail.
		child, r.rest = &part{mediaType: "message/rfc822"}, start
	} else if parent.mediaType == "multipart/digest" {
		child.mediaType = "message/rfc822"
	}
	parent.children = append(parent.children, child)
	return r.readBody(child, depth+1)
}

// readContent returns all up to the next boundary, less the line end before it.
func (r *treeReader) readContent() []byte {
	data := r.rest
	for at := 0; len(r.open) > 0; {
		line := firstLine(data[at:])
		if owner, _ := r.delimiter(line); owner != nil {
			r.rest = data[at:]
			return bytes.TrimSuffix(bytes.TrimSuffix(data[:at], []byte("\n")), []byte("\r"))
		}
		if at += len(line); !bytes.HasPrefix(data[at:], []byte("--")) {
			next := bytes.Index(data[at:], []byte("\n--"))
			if next < 0 {
				break
			}
			at += next + 1
		}
	}
	r.rest = nil
	return data
}

// delimiter returns the open multipart whose boundary line is, if any.
func (r *treeReader) delimiter(line []byte) (owner *part, final bool) {
	name, dashed := bytes.CutPrefix(line, []byte("--"))
	if !dashed {
		return nil, false
	}
	name = bytes.TrimSpace(name)
	if owner = r.open[string(name)]; owner != nil {
		return owner, false
	}
	if name, final = bytes.CutSuffix(name, []byte("--")); final {
		owner = r.open[string(name)]
	}
	return owner, final
}

func firstLine(data []byte) []byte {
	if end := bytes.IndexByte(data, '\n'); end >= 0 {
		return data[:end+1]
	}
	return data
}

// guessBoundary serves a multipart that does not name its boundary. With nothing
// to go on it returns a line end, which no line can match.
func guessBoundary(body []byte) string {
	for line := range bytes.Lines(body[:min(len(body), 1024)]) {
		if name, dashed := bytes.CutPrefix(bytes.TrimSpace(line), []byte("--")); dashed && len(name) > 0 {
			return string(bytes.TrimSpace(name))
		}
	}
	return "\n"
}
