// Package htmltext lays out the HTML of a mail as the lines that its reader sees.
package htmltext

import (
	"bytes"
	"errors"
	"iter"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Kind says what the markup makes of a line.
type Kind uint8

// The last three kinds are marks, and have no text.
const (
	Body      Kind = iota
	Quoted         // inside a quoting element
	Signature      // inside an element that the mail client marks as the signature
	Struck         // crossed-out text was left out of the body here
	Original       // the mail client marks all that follows as the earlier message
	Unread         // the rest lies past the limits
)

// Rule is the text of a horizontal rule, as Outlook writes it in plain mail.
const Rule = "________________________________"

// A Line is a block of text, or the part of one up to a line break.
type Line struct {
	Text string
	Kind Kind
}

// Lines yields the lines of markup. Hidden text, pictures and the links that
// write a mail are left out.
func Lines(markup string) iter.Seq[Line] { return lines(markup, renderer{}) }

// LinesWithPictures is Lines with each picture's alternative text in brackets.
func LinesWithPictures(markup string) iter.Seq[Line] { return lines(markup, renderer{pictures: true}) }

// LinesWithButtons is Lines with the labels of the links that write a mail.
func LinesWithButtons(markup string) iter.Seq[Line] { return lines(markup, renderer{buttons: true}) }

// A renderer works on tokens, not on a tree, so a level of depth costs one byte; and an
// element ends only at an end tag of its own name, so bad nesting cannot let
// quoted text out.
type renderer struct {
	yield        func(Line) bool
	pictures     bool
	buttons      bool
	open         map[atom.Atom][]effect
	depth        int
	active       [effectCount]int
	text         []byte
	textKind     Kind
	pendingSpace bool
	stopped      bool
}

func lines(markup string, options renderer) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		r := options
		r.yield, r.open = yield, map[atom.Atom][]effect{}
		for tokens := newTokenizer(markup); !r.stopped; {
			switch kind := tokens.Next(); kind {
			case html.ErrorToken:
				if r.endBlock(); errors.Is(tokens.Err(), html.ErrBufferExceeded) {
					r.giveUp()
				}
				return
			case html.TextToken:
				r.write(tokens.Text())
			case html.StartTagToken, html.SelfClosingTagToken:
				r.start(readElement(tokens), kind == html.SelfClosingTagToken)
			case html.EndTagToken:
				name, _ := tokens.TagName()
				r.end(atom.Lookup(name))
			}
			if len(r.text) > MaxPiece || r.depth > MaxDepth {
				r.giveUp()
			}
		}
	}
}

func (r *renderer) add(l Line) { r.stopped = r.stopped || !r.yield(l) }

func (r *renderer) giveUp() {
	r.endBlock()
	r.add(Line{Kind: Unread})
	r.stopped = true
}

func (r *renderer) start(e element, selfClosing bool) {
	if e.attributes > MaxAttributes {
		r.giveUp()
		return
	}
	if e.startsOriginal() && r.active[quotes] == 0 {
		r.endBlock()
		r.add(Line{Kind: Original})
	}
	switch e.tag {
	case atom.Br:
		if r.active[hides] == 0 {
			r.endLine()
		}
		return
	case atom.Hr:
		r.endBlock()
		r.write([]byte(Rule))
		r.endBlock()
		return
	case atom.Img:
		if r.pictures {
			r.write([]byte(e.alt))
		}
		return
	case atom.Meta, atom.Link, atom.Input, atom.Wbr, atom.Col, atom.Area, atom.Base:
		return
	case atom.P, atom.Li:
		// Their end tags are optional.
		if open := r.open[e.tag]; len(open) > 0 && open[len(open)-1] != quotes {
			r.end(e.tag)
		}
	case atom.Td, atom.Th:
		r.pendingSpace = true
	}
	e.drafts = e.drafts && !r.buttons
	does := e.effect()
	if r.active[hides] == 0 && does != hides && (isBlock(e.tag) || does == quotes) {
		r.endBlock()
	}
	if selfClosing && does != quotes && does != hides {
		return
	}
	r.open[e.tag] = append(r.open[e.tag], does)
	r.active[does]++
	r.depth++
}

func (r *renderer) end(tag atom.Atom) {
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
	r.depth--
}

func (r *renderer) kind() Kind {
	switch {
	case r.active[quotes] > 0:
		return Quoted
	case r.active[signs] > 0:
		return Signature
	}
	return Body
}

func (r *renderer) write(text []byte) {
	if r.active[hides] > 0 {
		return
	}
	if r.active[strikes] > 0 && r.kind() == Body {
		r.add(Line{Kind: Struck})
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

func (r *renderer) writePreformatted(text []byte) {
	for more := true; more && !r.stopped; {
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

// prepare readies the current line for more text. A line has one kind.
func (r *renderer) prepare() {
	if kind := r.kind(); kind != r.textKind {
		r.endBlock()
		r.textKind = kind
	}
	if r.pendingSpace && len(r.text) > 0 {
		r.text = append(r.text, ' ')
	}
	r.pendingSpace = false
}

func (r *renderer) endBlock() {
	if len(r.text) > 0 {
		r.endLine()
	}
}

func (r *renderer) endLine() {
	if len(r.text) == 0 {
		r.textKind = r.kind()
	}
	r.add(Line{Text: string(r.text), Kind: r.textKind})
	r.text = r.text[:0]
}
