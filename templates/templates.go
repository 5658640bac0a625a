// Package templates holds all the wording of casefile's mail, as text/template
// files, and in letter.html the look of its HTML part.
//
// Each line that a template prints is one block of the letter: a heading if it
// starts with "# ", a list item if it starts with "- ", and otherwise a
// paragraph. Indentation and blank lines mean nothing. Both parts of a letter
// are laid out from those blocks; docs/templates.md lists what they may call.
package templates

import (
	"embed"
	"io/fs"
)

//go:embed *.tmpl *.html
var files embed.FS

// Files returns the templates.
func Files() fs.FS { return files }

//go:embed */*.txt
var languages embed.FS

// Languages returns a folder for each language, named by its code.
func Languages() fs.FS { return languages }
