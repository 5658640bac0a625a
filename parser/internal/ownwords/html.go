package ownwords

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// htmlRenderer turns markup into lines. It works on tokens, not on a tree, so
// depth costs nothing; and an element ends only at an end tag of its own name,
// so bad nesting cannot let quoted text out.
type htmlRenderer struct {
	body
	open          map[atom.Atom][]effect
	active        [effectCount]int
	text          []byte
	textOrigin    origin
	pendingSpace  bool
	hasStruckText bool
	stopped       bool
}

func htmlLines(markup string) []line {
	r := htmlRenderer{open: map[atom.Atom][]effect{}}
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for !r.stopped && !r.isFull() {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			r.stopped = true
		case html.TextToken:
			r.write(tokens.Text())
		case html.StartTagToken, html.SelfClosingTagToken:
			r.start(readElement(tokens), kind == html.SelfClosingTagToken)
		case html.EndTagToken:
			name, _ := tokens.TagName()
			r.end(atom.Lookup(name))
		}
	}
	r.endBlock()
	if r.hasStruckText {
		r.add(line{origin: struck})
	}
	return r.finish()
}

func (r *htmlRenderer) start(e element, selfClosing bool) {
	if e.startsOriginal() && r.active[quotes] == 0 {
		r.endBlock()
		r.add(line{origin: original})
		r.stopped = true
		return
	}
	switch e.tag {
	case atom.Br:
		if r.active[hides] == 0 {
			r.endLine()
		}
		return
	case atom.Hr:
		r.endBlock()
		r.write([]byte(outlookRule))
		r.endBlock()
		return
	case atom.Img, atom.Meta, atom.Link, atom.Input, atom.Wbr, atom.Col, atom.Area, atom.Base:
		return
	case atom.P, atom.Li:
		// Their end tags are optional.
		if open := r.open[e.tag]; len(open) > 0 && open[len(open)-1] != quotes {
			r.end(e.tag)
		}
	case atom.Td, atom.Th:
		r.pendingSpace = true
	}
	does := e.effect()
	if r.active[hides] == 0 && does != hides && (isBlock(e.tag) || does == quotes) {
		r.endBlock()
	}
	if selfClosing && does != quotes && does != hides {
		return
	}
	r.open[e.tag] = append(r.open[e.tag], does)
	r.active[does]++
}

func (r *htmlRenderer) end(tag atom.Atom) {
	open := r.open[tag]
	if len(open) == 0 {
		return
	}
	does := open[len(open)-1]
	if r.active[hides] == 0 && (isBlock(tag) || does == quotes) {
		r.endBlock()
	}
	r.open[tag] = open[:len(open)-1]
	r.active[does]--
}

func (r *htmlRenderer) origin() origin {
	switch {
	case r.active[quotes] > 0:
		return quoted
	case r.active[signs] > 0:
		return signature
	}
	return typed
}

func (r *htmlRenderer) write(text []byte) {
	if r.active[hides] > 0 {
		return
	}
	if r.active[strikes] > 0 && r.origin() == typed {
		r.hasStruckText = true
		return
	}
	if r.active[preformats] > 0 {
		r.writePreformatted(text)
		return
	}
	for _, c := range text {
		if c == ' ' || c == '\n' || c == '\t' || c == '\r' {
			r.pendingSpace = true
			continue
		}
		r.prepare()
		r.text = append(r.text, c)
	}
}

func (r *htmlRenderer) writePreformatted(text []byte) {
	for more := true; more && !r.isFull(); {
		var part []byte
		part, text, more = bytes.Cut(text, []byte{'\n'})
		if len(part) > 0 {
			r.prepare()
			r.text = append(r.text, part...)
		}
		if more {
			r.endLine()
		}
	}
}

// prepare readies the current line for more text. A line has one origin.
func (r *htmlRenderer) prepare() {
	if from := r.origin(); from != r.textOrigin {
		r.endBlock()
		r.textOrigin = from
	}
	if r.pendingSpace && len(r.text) > 0 {
		r.text = append(r.text, ' ')
	}
	r.pendingSpace = false
}

func (r *htmlRenderer) endBlock() {
	if len(r.text) > 0 {
		r.endLine()
	}
}

func (r *htmlRenderer) endLine() {
	if len(r.text) == 0 {
		r.add(line{origin: r.origin()})
		return
	}
	l := newLine(string(r.text), r.textOrigin)
	if l.origin == typed && len(r.open[atom.Table]) > 0 && isGridRow(l.text) {
		l.origin = added
	}
	r.add(l)
	r.text = r.text[:0]
}

// isGridRow knows a row of a pasted notebook, which our plain letters lack and
// the echo check therefore cannot match.
func isGridRow(text string) bool {
	marks := text[len(strings.TrimRight(text, "✓×?· ")):]
	return strings.ContainsAny(marks, "✓×") && len(strings.Fields(marks)) > 1
}
