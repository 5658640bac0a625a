package language

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"casefile/internal/catalog"
	"casefile/templates"
)

// English is the language of the short forms. The others are among its All.
func English() *Language { return builtIn() }

var builtIn = sync.OnceValue(func() *Language {
	l, err := LoadAll(templates.Files())
	if err != nil {
		panic(err) // the files are embedded, and tested
	}
	return l
})

// LoadAll reads every folder that has patterns, and returns the language of the short forms.
func LoadAll(folders fs.FS) (*Language, error) {
	names, _ := fs.Glob(folders, "*/orders.txt") // only a faulty pattern is an error
	var all []*Language
	for _, name := range names {
		l, err := Load(folders, path.Dir(name))
		if err != nil {
			return nil, err
		}
		if all = append(all, l); l.Code == catalog.Default {
			all = append([]*Language{l}, all[:len(all)-1]...)
		}
	}
	for _, l := range all {
		l.All = all
		for _, other := range all {
			l.borrow(other)
		}
		if err := l.addShortForms(all[0]); err != nil {
			return nil, err
		}
	}
	return all[0], nil
}

// lent is the classes that count in a mail of any language, and what each counts as there.
// Another language's word order is not known, so its denials and corrections only cast doubt.
var lent = map[Class]Class{Greetings: Greetings, SignOffs: SignOffs, Laughs: Laughs, Withdrawals: Withdrawals, Conditions: Conditions, Delays: Delays,
	Doubts: Doubts, Negations: Doubts, Corrections: Doubts, Reports: Doubts, Framings: Doubts, Misgivings: Doubts}

func (l *Language) borrow(other *Language) {
	for _, p := range other.own {
		if class, isLent := lent[p.Class]; isLent && other != l {
			l.patterns.add(p.Node, &Pattern{Node: p.Node, Class: class, Borrowed: true})
		}
	}
}

// addShortForms gives a language each short form that English has a firm wording for. There it must be a whole clause.
func (l *Language) addShortForms(english *Language) error {
	forms, done := newLanguage(""), map[*Section]bool{}
	for _, p := range english.own {
		if s := p.Section; p.Strength < Firm || done[s] || len(s.Forms) > 1 || s.When != Always && s.When != Boulevard {
			continue
		}
		done[p.Section] = true
		wording := []string{string(p.Section.Forms[0].Verb)}
		for _, part := range p.Section.Forms[0].Parts {
			wording = append(wording, part.wording())
		}
		nodes, err := forms.parse("$ " + strings.Join(wording, " ") + map[bool]string{true: " $"}[p.Section.Forms[0].Verb != Plan])
		if err != nil {
			return err
		} else if l != english {
			l.patterns.add(nodes[0], &Pattern{Node: nodes[0], Section: p.Section, Strength: Firm, Borrowed: true})
		}
	}
	l.shortForms = forms.known
	return nil
}

func (p Part) wording() string {
	switch slot := "{" + string(p.Slot) + "}"; {
	case p.Slot == "":
		return p.Word
	case p.Slot == Text || p.Slot == Title:
		return slot
	case p.Slot == Cards:
		return "(, " + slot + ")+"
	case p.Optional:
		return "[, " + slot + "]"
	default:
		return ", " + slot
	}
}

// InShortForm reports whether a word is one of a short form's, which belong to every language.
func (l *Language) InShortForm(word string) bool { return l.shortForms[word] }

// Lists gives the entries that a plain list has in any language, each also as it is typed without accents.
func (l *Language) Lists(title string) (entries []string) {
	for _, each := range l.All {
		for _, entry := range each.List(title) {
			for _, typed := range []string{entry, withoutAccents(entry)} {
				if !slices.Contains(entries, typed) {
					entries = append(entries, typed)
				}
			}
		}
	}
	return entries
}
