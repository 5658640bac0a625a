package language

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Kind is what a part of a pattern matches.
type Kind int

// The kinds, each with the way that it is written.
const (
	Word     Kind = iota // a word, or a "symbol" in quotation marks
	Sequence             // a b
	Choice               // (a | b), or [a] if it may be left out
	AnyOrder             // (a & b)
	Repeat               // a+
	Fill                 // {slot}, or {_slot} if its value is not wanted
	Pause                // a comma allows any punctuation or line break there
	Colon                // a colon needs one there, or an opening quotation mark
	Start                // ^ is the start of a sentence
	End                  // a full stop is its end
	Break                // $ is the end of a clause
	Gap                  // ... is a few words of any kind
)

// Node is a pattern, or a part of one.
type Node struct {
	Kind     Kind
	Word     string
	Slot     Slot
	Unwanted bool
	Parts    []*Node

	choices index[*Node]
	first   *opening
	isClass bool
}

// Choices lists those of a Choice's parts that may start with a word.
func (n *Node) Choices(word string) [2][]*Node { return n.choices.lookUp(word) }

// index finds things by the first word of their patterns.
type index[T any] struct {
	byWord map[string][]T
	others []T
}

func (x *index[T]) add(n *Node, thing T) {
	first := n.firstWords()
	if first.open || first.empty {
		x.others = append(x.others, thing)
		return
	}
	for _, word := range first.words {
		x.byWord[word] = append(x.byWord[word], thing)
	}
}

func (x *index[T]) lookUp(word string) [2][]T { return [2][]T{x.byWord[word], x.others} }

// opening is the words that a match may start with. open says that it may start with any, and empty that it may have none.
type opening struct {
	words       []string
	open, empty bool
}

// firstWords keeps its answer, since one rule is part of many patterns.
func (n *Node) firstWords() *opening {
	if n.first != nil {
		return n.first
	}
	o := &opening{open: n.Kind == Fill || n.Kind == Gap, empty: n.Kind != Choice && n.Kind != Word}
	if n.first = o; n.Kind == Word {
		o.words = []string{n.Word}
	}
	for _, part := range n.Parts {
		more := part.firstWords()
		o.words, o.open = append(o.words, more.words...), o.open || more.open
		if n.Kind == Choice {
			o.empty = o.empty || more.empty
		} else if o.empty = o.empty && more.empty; !o.empty && n.Kind != AnyOrder {
			break
		}
	}
	o.words = slices.Compact(slices.Sorted(slices.Values(o.words)))
	return o
}

// ownWords lists the words of a pattern, but for those of the classes that it names.
func (n *Node) ownWords() (words []string) {
	if n.Kind == Word {
		return []string{n.Word}
	}
	for _, part := range n.Parts {
		if !part.isClass {
			words = append(words, part.ownWords()...)
		}
	}
	return words
}

func choice(parts []*Node) *Node {
	n := &Node{Kind: Choice, Parts: parts, choices: index[*Node]{byWord: map[string][]*Node{}}}
	for _, part := range parts {
		n.choices.add(part, part)
	}
	return n
}

var symbols = regexp.MustCompile(`"[^"]+"|<[^>]+>|\{[^}]+\}|\.\.\.|[\pL\pN\pM'’]+|[^\s-]`)

var marks = map[string]Kind{",": Pause, ":": Colon, "^": Start, ".": End, "$": Break, "...": Gap}

// syntax is one line of a file, being read.
type syntax struct {
	*Language
	line string
	rest []string
	err  error
}

// parse reads a line of alternatives.
func (l *Language) parse(line string) ([]*Node, error) {
	s := &syntax{Language: l, line: line, rest: symbols.FindAllString(line, -1)}
	choices := s.alternatives()
	if s.err == nil && len(s.rest) > 0 {
		s.fail(s.rest[0])
	}
	return choices, s.err
}

func (s *syntax) fail(symbol string) {
	s.err = fmt.Errorf("%q: %q is unknown or out of place", s.line, symbol)
}

func (s *syntax) take(symbol string) bool {
	found := len(s.rest) > 0 && s.rest[0] == symbol
	if found {
		s.rest = s.rest[1:]
	}
	return found
}

func (s *syntax) alternatives() (choices []*Node) {
	for more := true; more; more = s.take("|") {
		parts := []*Node{s.sequence()}
		for s.take("&") {
			parts = append(parts, s.sequence())
		}
		choices = append(choices, joined(AnyOrder, parts))
	}
	return choices
}

func (s *syntax) sequence() *Node {
	var parts []*Node
	for len(s.rest) > 0 && !slices.Contains([]string{"|", "&", ")", "]"}, s.rest[0]) {
		part := s.part()
		if s.take("+") {
			part = &Node{Kind: Repeat, Parts: []*Node{part}}
		}
		parts = append(parts, part)
	}
	return joined(Sequence, parts)
}

func joined(kind Kind, parts []*Node) *Node {
	if len(parts) == 1 {
		return parts[0]
	}
	return &Node{Kind: kind, Parts: parts}
}

func (s *syntax) part() *Node {
	symbol := s.rest[0]
	s.rest = s.rest[1:]
	if kind, isMark := marks[symbol]; isMark {
		return &Node{Kind: kind}
	}
	switch inner := strings.Trim(symbol, `<>{}`); symbol[0] {
	case '(', '[':
		choices := s.alternatives()
		if symbol == "[" {
			choices = append(choices, &Node{Kind: Sequence})
		}
		if !s.take(map[string]string{"(": ")", "[": "]"}[symbol]) {
			s.fail(symbol)
		}
		return choice(choices)
	case '<':
		if rule := s.rules[inner]; rule != nil {
			return rule
		}
		s.fail(symbol)
	case '{':
		return &Node{Kind: Fill, Slot: Slot(strings.TrimPrefix(inner, "_")), Unwanted: inner[0] == '_'}
	case '"':
		symbol = symbol[1 : len(symbol)-1]
		s.Symbols = append(s.Symbols, symbol)
	}
	return s.word(symbol)
}
