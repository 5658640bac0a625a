package letter

import (
	"errors"
	"fmt"
	html "html/template"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"casefile/internal/catalog"
	"casefile/internal/textfile"
	"casefile/templates"
)

// lookFile has the look of the HTML part.
const lookFile = "letter.html"

// wording is all that letters are made from: their shapes, their sentences and their look.
type wording struct {
	marker  marker
	shapes  *template.Template
	catalog *catalog.Catalog
	// look is the built-in one, and ownLook the host's, or nil.
	look, ownLook *html.Template
}

// newWording lays a host's folder, if there is one, over the built-in files.
func newWording(language, folder string) (w *wording, err error) {
	w = &wording{marker: newMarker()}
	if w.catalog, err = catalog.Load(language, folder, w.marker.mentions()); err != nil {
		return nil, err
	}
	w.shapes = template.Must(template.New("").Funcs(w.marker.functions()).ParseFS(templates.Files(), "*.tmpl"))
	builtIn, _ := fs.ReadFile(templates.Files(), lookFile) // a file that is compiled in cannot fail
	if w.look, err = w.parseLook(string(builtIn)); err != nil || folder == "" {
		return w, err
	}
	own, err := textfile.Read(filepath.Join(folder, lookFile))
	if errors.Is(err, fs.ErrNotExist) {
		_, err = os.ReadDir(folder)
		return w, err
	} else if err != nil {
		return nil, err
	}
	if w.ownLook, err = w.parseLook(own); err == nil {
		_, err = markup(w.ownLook, sampleSheet())
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(folder, lookFile), err)
	}
	return w, nil
}

// parseLook leaves out the file's indentation, which would be a third of each letter.
func (w *wording) parseLook(source string) (*html.Template, error) {
	var tight strings.Builder
	for line := range strings.Lines(source) {
		tight.WriteString(strings.TrimLeft(line, " \t"))
	}
	say := func(id string) (string, error) {
		if !w.catalog.Has(id) {
			return "", fmt.Errorf("there is no message %s", id)
		}
		return w.marker.strip(w.catalog.Say(id, nil)), nil
	}
	return html.New(lookFile).Funcs(html.FuncMap{"say": say}).Parse(tight.String())
}

// UnusedAdvice goes before a list of UnusedFiles.
const UnusedAdvice = "Letters do not use these files, so put their sentences in the catalog that `casefile templates` writes"

// UnusedFiles lists the files in a host's folder that have no effect on letters, such as the templates of older versions.
func UnusedFiles(folder string) (unused []string) {
	if folder == "" {
		return nil
	}
	files := os.DirFS(folder)
	used := []string{lookFile}
	for _, code := range catalog.Languages() {
		used = append(used, catalog.Files(files, code)...)
	}
	for _, pattern := range []string{"[^.]*", "[^.]*/[^.]*"} {
		names, _ := fs.Glob(files, pattern) // only a faulty pattern is an error
		for _, name := range names {
			if info, err := fs.Stat(files, name); err == nil && !info.IsDir() && !slices.Contains(used, name) && !strings.HasSuffix(name, "~") {
				unused = append(unused, filepath.Join(folder, name))
			}
		}
	}
	return unused
}

func (w *wording) has(shape string) bool { return w.shapes.Lookup(shape) != nil }

func (w *wording) render(shape string, data any) (catalog.Words, error) {
	var text strings.Builder
	err := w.shapes.ExecuteTemplate(&text, shape, data)
	return catalog.Words(text.String()), err
}

// sentence renders a shape as one line, however its source is laid out.
func (w *wording) sentence(shape string, data any) (catalog.Words, error) {
	text, err := w.render(shape, data)
	return catalog.Words(oneLine(string(text))), err
}

// phrase is a sentence for a place that has no layout, such as a subject.
func (w *wording) phrase(shape string, data any) (string, error) {
	text, err := w.sentence(shape, data)
	return w.marker.strip(text), err
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\n' }), " ")
}

// markup renders the HTML part, without the blank lines that a template's actions leave.
func markup(look *html.Template, s sheet) (string, error) {
	var loose, tight strings.Builder
	loose.Grow(1 << 14)
	err := look.ExecuteTemplate(&loose, "letter", s)
	tight.Grow(loose.Len())
	for line := range strings.Lines(loose.String()) {
		if line != "\n" {
			tight.WriteString(line)
		}
	}
	return tight.String(), err
}
