// Package templates holds the shape of each letter, the look of its HTML part, and
// a folder for each language, with its sentences and the words that are read in it.
//
// A shape is a text/template with no sentence in it: it calls T for each. Every
// line that it prints is a heading after "# ", an item after "- ", more of the
// line before it after "+ ", and otherwise a paragraph. Indentation and blank
// lines mean nothing. Both parts of a letter are laid out from those lines.
package templates

import (
	"embed"
	"io/fs"
)

//go:embed *.tmpl letter.html */*.toml */*.txt
var files embed.FS

// Files returns them all.
func Files() fs.FS { return files }
