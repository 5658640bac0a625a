package catalog

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"casefile/templates"
)

// Default is the language of the short forms, the command line and the log.
const Default = "en"

// Languages lists the code of each language that has a folder, the default first.
func Languages() []string {
	codes := []string{Default}
	for _, name := range Files(templates.Files(), "*") {
		if code := path.Dir(name); !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
	}
	return codes
}

// CheckLanguage tells a host why a code is not one of the Languages.
func CheckLanguage(code string) error {
	if !slices.Contains(Languages(), code) {
		return fmt.Errorf("choose one of %s, not %q", strings.Join(Languages(), ", "), code)
	}
	return nil
}

var builtIn = sync.OnceValue(func() map[string]func() *Catalog {
	all := map[string]func() *Catalog{}
	for _, code := range Languages() {
		all[code] = sync.OnceValue(func() *Catalog {
			c, err := Load(code, "", Marks{Open: "`", Close: "`"})
			if err != nil {
				panic(err) // these files are part of the program
			}
			return c
		})
	}
	return all
})

// BuiltIn is the built-in wording of one of the Languages.
func BuiltIn(code string) *Catalog { return builtIn()[code]() }

// English is that of the Default language.
func English() *Catalog { return BuiltIn(Default) }
