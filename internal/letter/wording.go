package letter

import (
	"bytes"
	"cmp"
	html "html/template"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"text/template"

	"casefile/internal/letter/draw"
	"casefile/templates"
)

// wording is one whole set of templates.
type wording struct {
	marker marker
	text   *template.Template
	html   *html.Template
	// buffers spare each letter the growing of its own.
	buffers sync.Pool
}

// sources is the text of each template file, by name.
type sources map[string]string

func embeddedSources() sources {
	names, _ := fs.Glob(templates.Files(), "*") // files that are compiled in cannot fail
	files := sources{}
	for _, name := range names {
		text, _ := fs.ReadFile(templates.Files(), name)
		files[name] = string(text)
	}
	return files
}

func (s sources) names() []string { return slices.Sorted(maps.Keys(s)) }

func embeddedWording() *wording {
	w := newWording()
	if err := w.read(embeddedSources()); err != nil {
		panic(err) // as template.Must does: these files are part of the program
	}
	return w
}

func newWording() *wording {
	w := &wording{marker: newMarker(), html: html.New("")}
	w.text = template.New("").Funcs(w.functions())
	return w
}

// read parses files. What they define replaces what was read before.
func (w *wording) read(files sources) (err error) {
	for _, name := range files.names() {
		if path.Ext(name) == ".html" {
			_, err = w.html.New(name).Parse(files[name])
		} else {
			_, err = w.text.New(name).Parse(files[name])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *wording) render(name string, data any) (string, error) {
	var text strings.Builder
	err := w.text.ExecuteTemplate(&text, name, data)
	return text.String(), err
}

// sentence renders a template as one line, however its source is laid out.
func (w *wording) sentence(name string, data any) (string, error) {
	text, err := w.render(name, data)
	return strings.Join(strings.Fields(text), " "), err
}

// phrase is a sentence for a place that has no layout, such as a subject.
func (w *wording) phrase(name string, data any) (string, error) {
	text, err := w.sentence(name, data)
	return w.marker.strip(text), err
}

// forDrawing lends the wording to package draw. A template's first error is kept in failed.
func (w *wording) forDrawing(failed *error) draw.Words {
	return func(name string, facts any) string {
		text, err := w.phrase(name, facts)
		*failed = cmp.Or(*failed, err)
		return text
	}
}

// markup renders the HTML part, without the template's indentation.
func (w *wording) markup(s sheet) (string, error) {
	loose, reused := w.buffers.Get().(*bytes.Buffer)
	if !reused {
		loose = new(bytes.Buffer)
	}
	defer w.buffers.Put(loose)
	loose.Reset()
	err := w.html.ExecuteTemplate(loose, "letter", s)
	tight := loose.Bytes()[:0]
	for line := range bytes.Lines(loose.Bytes()) {
		if line = bytes.TrimLeft(line, " \t\r"); string(line) != "\n" {
			tight = append(tight, line...)
		}
	}
	return string(tight), err
}
