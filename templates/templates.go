// Package templates holds all the wording of casefile's mail, as text/template
// files.
//
// Each line that a template prints is one block of the letter: a heading if it
// starts with "# ", a list item if it starts with "- ", and otherwise a
// paragraph. Indentation and blank lines mean nothing.
package templates

import (
	"embed"
	"io/fs"
)

//go:embed *.tmpl
var files embed.FS

// Files returns the templates.
func Files() fs.FS { return files }
