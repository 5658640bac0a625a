package letter

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"text/template/parse"

	"casefile/game"
	"casefile/internal/letter/draw"
	"casefile/internal/notice"
	"casefile/internal/reason"
	"casefile/internal/textfile"
)

// customWording lays a host's folder over the embedded files, and checks the result.
func customWording(folder string, embedded *wording) (*wording, error) {
	defaults := embeddedSources()
	own, err := readFolder(folder, defaults)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(defaults, func(name, _ string) bool { _, replaced := own[name]; return replaced })
	w := newWording()
	if err := errors.Join(w.read(defaults), w.read(own)); err != nil {
		return nil, err
	}
	if err := errors.Join(w.checkText(embedded), w.checkHTML()); err != nil {
		return nil, err
	}
	return w, nil
}

func readFolder(folder string, defaults sources) (sources, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	own := sources{}
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") { // an editor's, or version control's
			continue
		}
		if _, known := defaults[name]; !known {
			files, last := defaults.names(), len(defaults)-1
			return nil, fmt.Errorf("%s replaces nothing: the files are %s and %s", name, strings.Join(files[:last], ", "), files[last])
		}
		text, err := textfile.Read(filepath.Join(folder, name))
		if err != nil {
			return nil, err
		}
		own[name] = text
	}
	return own, nil
}

// trees holds the templates that files define, by name.
type trees map[string]*parse.Tree

func (all trees) home(name string) string {
	if all[name] == nil {
		return ""
	}
	return ", which belongs in " + all[name].ParseName
}

func (w *wording) textTrees() trees {
	all := trees{}
	for _, t := range w.text.Templates() {
		if t.Tree != nil && t.Name() != t.ParseName {
			all[t.Name()] = t.Tree
		}
	}
	return all
}

func (w *wording) checkText(embedded *wording) error {
	defaults := embedded.textTrees()
	c := &checker{trees: w.textTrees(), defaults: defaults, functions: w.functions(), seen: map[visit]bool{}}
	for _, name := range slices.Sorted(maps.Keys(defaults)) {
		dot := dataOf(name)
		switch tree := defaults[name]; {
		case dot == nil:
		case c.trees[name] == nil:
			where, _ := tree.ErrorContext(tree.Root)
			c.errs = append(c.errs, fmt.Errorf("%s must define %q, as the default does at %s", tree.ParseName, name, where))
		default:
			c.fact = factNamed(strings.TrimPrefix(name, "news/"))
			c.template(name, dot)
		}
	}
	return errors.Join(c.errs...)
}

func (w *wording) checkHTML() error {
	all := trees{}
	for _, t := range w.html.Templates() {
		all[t.Name()] = t.Tree
	}
	if all["letter"] == nil {
		return errors.New(`letter.html must define "letter"`)
	}
	c := &checker{trees: all, seen: map[visit]bool{}}
	if c.template("letter", reflect.TypeFor[sheet]()); c.errs != nil {
		return errors.Join(c.errs...)
	}
	// The first use finds what cannot be escaped.
	if _, err := w.markup(sheet{Sections: []section{{}}}); err != nil {
		return fmt.Errorf("letter.html: %w", err)
	}
	return nil
}

// given says what each template that Go code calls by name is given. Names are
// patterns for path.Match, in which VARIANT stands for any variant, and the
// first row that fits counts. A nil marks those that only other templates call.
var given = []struct {
	names string
	dot   reflect.Type
}{
	{"reason/nearest VARIANT/cost VARIANT/moves why/did-you-mean why/choices why/seat why/time-examples", nil},
	{"seat host league digest personal replaced invitation proposal asking note afterwards relayed league/aside help/* */subject VARIANT/* board/alt recap/alt pdf/title", reflect.TypeFor[*page]()},
	{"subject/*", reflect.TypeFor[titledPage]()},
	{"recap/inquiry", reflect.TypeFor[inquiryPage]()},
	{"record", reflect.TypeFor[*page]()},
	{"chart/name", reflect.TypeFor[namedStrip]()},
	{"chart/ending", reflect.TypeFor[draw.StripFacts]()},
	{"overflow", reflect.TypeFor[overflow]()},
	{"team", reflect.TypeFor[notice.Team]()},
	{"news/turn pdf/more chart/*", reflect.TypeFor[int]()},
	{"news/*", reflect.TypeFor[factPage]()},
	{"why/*", reflect.TypeFor[reason.Reason]()},
	{"reason/*", reflect.TypeFor[refusalPage]()},
	{"league/news/* calendar/*", reflect.TypeFor[happeningPage]()},
	{"phrase/who phrase/whom", reflect.TypeFor[seatFacts]()},
	{"player/*", reflect.TypeFor[playerFacts]()},
	{"phrase/card phrase/at", reflect.TypeFor[cardFacts]()},
	{"phrase/trio", reflect.TypeFor[trioFacts]()},
	{"phrase/odds", reflect.TypeFor[oddsFacts]()},
	{"phrase/names", reflect.TypeFor[listFacts]()},
	{"phrase/indefinite caption/passage pdf/kind", reflect.TypeFor[string]()},
	{"caption/piece", reflect.TypeFor[draw.PieceFacts]()},
	{"caption/*", reflect.TypeFor[draw.BoardFacts]()},
	{"pdf/*", reflect.TypeFor[draw.BriefingFacts]()},
}

// dataOf looks a template up in given. It returns nil unless Go code calls it.
func dataOf(name string) reflect.Type {
	if family, rest, _ := strings.Cut(name, "/"); slices.Contains(game.Variants(), game.Variant(family)) {
		name = "VARIANT/" + rest
	}
	for _, row := range given {
		for pattern := range strings.FieldsSeq(row.names) {
			if fits, _ := path.Match(pattern, name); fits {
				return row.dot
			}
		}
	}
	return nil
}

// factNamed finds the type of a fact, or returns nil.
func factNamed(name string) reflect.Type {
	for _, fact := range game.Facts() {
		if t := reflect.TypeOf(fact); t.Name() == name {
			return t
		}
	}
	return nil
}
