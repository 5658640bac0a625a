package language

import (
	"io/fs"
	"path"
	"strings"
	"sync"

	"casefile/internal/catalog"
	"casefile/templates"
)

// English is the language of the short forms. The others are among its All.
var English = sync.OnceValue(func() *Language {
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

// shortForm makes a pattern of a section's title. A comma may stand before any argument but the rest of the line.
var shortForm = strings.NewReplacer("{text}", "{text}", "{title}", "{title}", "{cards}", "(, {cards})+", "}?", "} | )", "}", "})", "{", "(, {")

// addShortForms gives a language each short form that English has a firm wording for. There it must be a whole clause.
func (l *Language) addShortForms(english *Language) error {
	forms, done := newLanguage(""), map[*Section]bool{}
	for _, p := range english.own {
		if s := p.Section; p.Strength == Firm && !done[s] && len(s.Forms) == 1 && (s.When == Always || s.When == Boulevard) {
			nodes, err := forms.parse("$ " + shortForm.Replace(s.title) + map[bool]string{true: " $"}[s.Forms[0].Verb != Plan])
			if done[s] = true; err != nil {
				return err
			} else if l != english {
				l.patterns.add(nodes[0], &Pattern{Node: nodes[0], Section: s, Strength: Firm, Borrowed: true})
			}
		}
	}
	l.shortForms = forms.known
	return nil
}

// InShortForm reports whether a word is one of a short form's, which belong to every language.
func (l *Language) InShortForm(word string) bool { return l.shortForms[word] }
