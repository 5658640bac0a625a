package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"

	"casefile/internal/textfile"
	"casefile/templates"
)

// Files lists a language's catalog files among some, such as the built-in ones or a host's folder.
func Files(all fs.FS, language string) []string {
	names, _ := fs.Glob(all, language+"/[^.]*.toml") // only a faulty pattern is an error
	return names
}

// Load reads a language's built-in messages, and over them any that a host has in a folder.
// The error names each faulty message, and its file.
func Load(code, folder string, marks Marks) (*Catalog, error) {
	tag := language.Make(code)
	l := loader{bundle: i18n.NewBundle(tag), tag: tag, Catalog: &Catalog{Language: code, parser: parser{marks}, blanks: map[string][]string{}, joints: map[string]*regexp.Regexp{}, reworded: map[string]bool{}}}
	l.localizer = i18n.NewLocalizer(l.bundle, code)
	var faults []error
	for _, name := range Files(templates.Files(), code) {
		text, err := fs.ReadFile(templates.Files(), name)
		faults = append(faults, err, l.read(name, text, l.define))
	}
	if folder == "" {
		return l.Catalog, errors.Join(faults...)
	}
	for _, name := range Files(os.DirFS(folder), code) {
		name = filepath.Join(folder, name)
		text, err := textfile.Read(name)
		faults = append(faults, err, l.read(name, []byte(text), l.reword))
	}
	return l.Catalog, errors.Join(faults...)
}

type loader struct {
	*Catalog
	bundle *i18n.Bundle
	tag    language.Tag
}

// read adds the messages of one file, each of which must pass accept.
func (l loader) read(name string, text []byte, accept func(id string, pieces message) error) error {
	file, err := i18n.ParseMessageFileBytes(text, path.Base(name), map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
	if syntax, isSyntax := errors.AsType[*toml.DecodeError](err); isSyntax {
		line, _ := syntax.Position()
		return fmt.Errorf("%s, line %d, %q: %w", name, line, strings.TrimSpace(strings.Split(string(text), "\n")[line-1]), err)
	} else if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	var faults []error
	slices.SortFunc(file.Messages, func(a, b *i18n.Message) int { return cmp.Compare(a.ID, b.ID) })
	for _, m := range file.Messages {
		pieces, err := l.parser.parse(strings.Join([]string{m.Zero, m.One, m.Two, m.Few, m.Many, m.Other}, " "))
		if err == nil && strings.TrimSpace(m.Other) == "" {
			err = errors.New(`is empty, or lacks the plural form "other"`)
		} else if err == nil {
			err = accept(m.ID, pieces)
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: the message %s %w", name, m.ID, err))
		}
	}
	return errors.Join(append(faults, l.bundle.AddMessages(l.tag, file.Messages...))...)
}

// define notes the blanks of a built-in message.
func (l loader) define(id string, pieces message) (err error) {
	l.blanks[id] = nil
	if word, isJoint := strings.CutPrefix(id, "joint."); isJoint && strings.HasSuffix(word, ".before") {
		l.joints[strings.TrimSuffix(word, ".before")], err = regexp.Compile("(?i)^" + pieces[0].words)
	}
	for _, p := range pieces {
		if p.fact != "" && !slices.Contains(l.blanks[id], p.fact) {
			l.blanks[id] = append(l.blanks[id], p.fact)
		}
	}
	return err
}

// reword checks a host's message against the built-in one. The forms of a name may be new, since a theme's names are.
func (l loader) reword(id string, pieces message) error {
	if isForm := strings.HasPrefix(id, "name.") || strings.HasPrefix(id, "noun."); isForm {
		l.blanks[id] = []string{"name"}
	} else if !l.Has(original(id)) {
		return errors.New("is not one that casefile writes")
	} else if !l.Has(id) {
		l.blanks[id] = l.blanks[original(id)]
	}
	l.reworded[id] = true
	allowed := l.blanks[original(id)]
	if strings.HasPrefix(id, "time.") {
		allowed = []string{"weekday", "day", "month", "year", "figures", "clock", "zone"}
	}
	for _, p := range pieces {
		if p.fact != "" && !slices.Contains(allowed, p.fact) {
			return fmt.Errorf("cannot have the blank {%s}: it can have %q", p.fact, allowed)
		} else if p.form != "" && !l.hasForm(p.form) {
			return fmt.Errorf("asks for {%s:%s}, but nothing has the form %q", p.fact, p.form, p.form)
		}
	}
	return nil
}

func (l loader) hasForm(form string) bool {
	return form == quoted || l.Has("time."+form) || slices.ContainsFunc(slices.Collect(maps.Keys(l.blanks)), func(id string) bool {
		return strings.HasPrefix(id, "noun.") && strings.HasSuffix(id, "."+form)
	})
}
