package catalog

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"casefile/game"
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

// Noun is a card or an entrance of a theme, as this language calls it. A variant's own names are in the
// catalog. Any other is as the theme gives it for the language, or else as it stands.
func (c *Catalog) Noun(theme *game.Theme, name, kind string) Noun {
	if given, has := theme.Languages[c.Language][name]; has {
		return Noun{Name: given.Full, Kind: kind, Themed: true}
	}
	return Noun{Name: name, Kind: kind, Themed: !isStandard(theme, name)}
}

// isStandard reports whether a name is in a list that the theme has left as its variant has it.
func isStandard(theme *game.Theme, name string) bool {
	standard := standardThemes()[theme.Variant]
	for _, lists := range [][2][]game.Name{{theme.Suspects, standard.Suspects}, {theme.Weapons, standard.Weapons},
		{theme.Rooms, standard.Rooms}, {theme.Entrances, standard.Entrances}} {
		if slices.ContainsFunc(lists[0], func(n game.Name) bool { return n.Full == name }) {
			return slices.EqualFunc(lists[0], lists[1], func(a, b game.Name) bool { return a.Full == b.Full })
		}
	}
	return true
}

var standardThemes = sync.OnceValue(func() map[game.Variant]game.Theme {
	all := map[game.Variant]game.Theme{}
	for _, variant := range game.Variants() {
		all[variant], _ = game.StandardTheme(variant) // each of those has one
	}
	return all
})

// NameIn is what a language calls one of a theme's names, and what else may be typed for it there.
func NameIn(code string, theme *game.Theme, name game.Name) game.Name {
	c := BuiltIn(code)
	if given, has := theme.Languages[code][name.Full]; has {
		return given
	} else if !c.Has("name."+name.Full+".plain") || !isStandard(theme, name.Full) {
		return name
	}
	called := game.Name{Full: string(c.Word(Noun{Name: name.Full}))}
	if id := "name." + name.Full + ".aliases"; c.Has(id) {
		called.Aliases = strings.Split(string(c.Say(id, nil)), ", ")
	}
	return called
}
