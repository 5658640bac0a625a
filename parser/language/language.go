// Package language loads what the reader knows of a language, which is all data: classes of
// words, patterns for each order, and lists of what mail programs add. docs/translating.md has the format.
package language

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"casefile/internal/order"
	"casefile/templates"
)

// Language never changes once it is loaded, so it is safe for concurrent use.
type Language struct {
	// Code is the name of its folder.
	Code string
	// All is every language, English first.
	All []*Language
	// Sections is the orders that have patterns.
	Sections []*Section
	// Keywords is the words of firm patterns and the long words of others, into which a typo may be mended.
	Keywords []string
	// Symbols is the emoji and emoticons that mean something.
	Symbols []string

	patterns          index[*Pattern]
	rules             map[string]*Node
	members           map[Class]map[string]string
	own               []*Pattern
	known, shortForms map[string]bool
	respelt           map[string]string
	lists             map[string][]string
}

// Pattern is one wording: of a Class, or of a Section's orders.
type Pattern struct {
	*Node
	Class    Class
	Section  *Section
	Strength Strength
	// Value is what a word of a class stands for, in an English short form.
	Value string
	// Borrowed says that it is another language's, or a short form.
	Borrowed bool
}

// Strength is how much a pattern's wording says.
type Strength int

// The strengths.
const (
	// Cue only hints at its orders, wherever their arguments stand.
	Cue Strength = iota
	// Loose gives them in everyday words.
	Loose
	// Firm gives them with the game's own verb.
	Firm
)

// Section is all the wordings of one short form, such as "suggest {suspect} {weapon} {room}?".
type Section struct {
	Forms []Form
	// When is the only situation in which the wordings mean this, or "".
	When Condition
	// Bare says that the arguments alone may be meant as the order.
	Bare  bool
	title string
}

// Form is one order of a short form.
type Form struct {
	Verb  order.Verb
	Parts []Part
}

// Part is a slot of a form, or else a fixed word.
type Part struct {
	Slot     Slot
	Word     string
	Optional bool
}

// longWord is a length at which a word is seldom one typo away from another.
const longWord = 8

// Plan is the form that marks the turn orders after it as a plan.
const Plan order.Verb = "plan"

func newLanguage(code string) *Language {
	return &Language{Code: code, rules: map[string]*Node{}, members: map[Class]map[string]string{}, known: map[string]bool{},
		respelt: map[string]string{}, lists: map[string][]string{}, patterns: index[*Pattern]{byWord: map[string][]*Pattern{}}}
}

// Load reads the folder of one language.
func Load(folders fs.FS, code string) (*Language, error) {
	l := newLanguage(code)
	for _, file := range []struct {
		pattern string
		add     func(title string, lines []string) error
	}{{"mail.txt", l.addList}, {"spelling.txt", l.addList}, {"words.txt", l.addClass}, {"orders.txt", l.addSection}, {"orders-*.txt", l.addSection}} {
		sections, err := templates.Sections(folders, path.Join(code, file.pattern))
		if err != nil {
			return nil, err
		}
		for _, section := range sections {
			if err := file.add(section.Title, section.Lines); err != nil {
				return nil, fmt.Errorf("%s/%s, under %q: %w", code, file.pattern, section.Title, err)
			}
		}
	}
	return l, nil
}

func (l *Language) add(p *Pattern) {
	l.own = append(l.own, p)
	l.patterns.add(p.Node, p)
}

func (l *Language) addList(title string, lines []string) error {
	l.lists[title] = append(l.lists[title], templates.Section{Lines: lines}.Entries()...)
	for _, word := range l.lists[accented] {
		l.known[word] = true
	}
	return nil
}

// addClass also makes the class a rule, which later patterns may name. One whose title is in angle brackets is only that.
func (l *Language) addClass(title string, lines []string) error {
	name := strings.Trim(title, "<>")
	class, all := Class(name), []*Node{}
	l.members[class] = map[string]string{}
	for _, line := range lines {
		value, wording, hasValue := strings.Cut(line, " = ")
		if !hasValue {
			value, wording = "", line
		}
		choices, err := l.parse(wording)
		if err != nil {
			return err
		}
		for _, node := range choices {
			if node.Kind == Word {
				l.members[class][node.Word] = value
			}
			if name == title {
				l.add(&Pattern{Node: node, Class: class, Value: value})
			}
		}
		all = append(all, choices...)
	}
	l.rules[name] = choice(all)
	l.rules[name].isClass = true
	return nil
}

func (l *Language) addSection(title string, lines []string) error {
	if title[0] == '<' {
		err := l.addClass(title, lines)
		if err == nil {
			l.rules[strings.Trim(title, "<>")].isClass = false
		}
		return err
	}
	section, err := parseTitle(title)
	if err != nil {
		return err
	}
	l.Sections = append(l.Sections, section)
	for _, line := range lines {
		label, wording, _ := strings.Cut(line, " ")
		strength := Strength(slices.Index([]string{"cue", "loose", "firm"}, label))
		if label == "bare" {
			section.Bare = true
			continue
		} else if strength < 0 {
			return fmt.Errorf("%q does not start with firm, loose, cue or bare", line)
		}
		choices, err := l.parse(wording)
		if err != nil {
			return err
		}
		for _, node := range choices {
			l.add(&Pattern{Node: node, Section: section, Strength: strength})
			l.Keywords = append(l.Keywords, slices.DeleteFunc(node.ownWords(), func(word string) bool {
				return slices.Contains(l.Keywords, word) || strength < Firm && len(word) < longWord
			})...)
		}
	}
	return nil
}

func parseTitle(title string) (*Section, error) {
	forms, when, _ := strings.Cut(title, " | ")
	section := &Section{When: Condition(when), title: forms}
	for text := range strings.SplitSeq(forms, "; ") {
		var form Form
		for _, row := range append(order.Rows(order.Anyone), order.Row{Verb: Plan}) {
			if strings.HasPrefix(text+" ", string(row.Verb)+" ") && len(row.Verb) > len(form.Verb) {
				form.Verb = row.Verb
			}
		}
		if form.Verb == "" {
			return nil, fmt.Errorf("%q starts with no verb", text)
		}
		for word := range strings.FieldsSeq(text[len(form.Verb):]) {
			part := Part{Word: word}
			if word[0] == '{' {
				part = Part{Slot: Slot(strings.Trim(word, "{}?")), Optional: strings.HasSuffix(word, "?")}
			}
			form.Parts = append(form.Parts, part)
		}
		section.Forms = append(section.Forms, form)
	}
	return section, nil
}

// Patterns lists those that may start with a word.
func (l *Language) Patterns(word string) [2][]*Pattern { return l.patterns.lookUp(word) }

// Knows reports whether any pattern has a word.
func (l *Language) Knows(word string) bool { return l.known[word] }

// Member reports whether one word is by itself in a class, and gives its value.
func (l *Language) Member(class Class, word string) (value string, found bool) {
	value, found = l.members[class][word]
	return value, found
}

// List gives the entries of a plain list.
func (l *Language) List(title string) []string { return l.lists[title] }
