// Package reason says why something could not be done, as a value: a kind and
// its facts. The sentence for each kind is in templates/why*.tmpl, so that a
// host can reword it.
package reason

import (
	"fmt"
	"strings"
	"sync"
	"text/template"
	"time"

	"casefile/game"
	"casefile/templates"
)

// Reason is an error that a letter can word. Each Kind says which facts it has.
type Reason struct {
	Kind Kind
	// Text is what somebody typed or a server said, and Name a person, a team or a card.
	Text, Name   string
	Items        []string
	Seat         game.Seat
	Count, Limit int
	// Teams says that the reader knows the Seat as a team. A letter sets it.
	Teams bool
	// At is a time that the sentence gives as an example, and When one that it reports.
	At   time.Time
	When string
}

// Template names the template that words the reason.
func (r Reason) Template() string { return "why/" + string(r.Kind) }

var builtIn = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(templates.Files(), "why*.tmpl")) })

// Error is the sentence in the built-in wording, for the command line and the log.
func (r Reason) Error() string {
	var text strings.Builder
	if err := builtIn().ExecuteTemplate(&text, r.Template(), r); err != nil {
		return fmt.Sprintf("%s (%v)", r.Kind, err)
	}
	return text.String()
}
