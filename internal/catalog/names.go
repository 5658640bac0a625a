package catalog

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"casefile/game"
)

// Noun is a card or an entrance of a theme, as this language calls it. A variant's own names are in the
// catalog. Any other is as the theme gives it for the language, or else as it stands.
func (c *Catalog) Noun(theme *game.Theme, name, kind string) Noun {
	if given, has := theme.Languages[c.Language][name]; has {
		return Noun{Name: given.Full, Kind: kind, Themed: true}
	}
	return Noun{Name: name, Kind: kind, Themed: !c.hasOwnWordFor(theme, name)}
}

// hasOwnWordFor reports whether a name is in a list that the theme has left as its variant has it,
// and the theme has not taken this language's word for something else.
func (c *Catalog) hasOwnWordFor(theme *game.Theme, name string) bool {
	standard := standardThemes()[theme.Variant].Lists()
	for i, list := range theme.Lists() {
		isStandard := slices.EqualFunc(list, standard[i], func(a, b game.Name) bool { return a.Full == b.Full })
		if isStandard && theme.Languages == nil {
			continue
		}
		for _, other := range list {
			if other.Full == name && !isStandard {
				return false
			}
			called := cmp.Or(theme.Languages[c.Language][other.Full].Full, other.Full)
			if other.Full != name && strings.EqualFold(called, string(c.Word(Noun{Name: name}))) {
				return false
			}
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
	} else if !c.Has("name."+name.Full+".plain") || !c.hasOwnWordFor(theme, name.Full) {
		return name
	}
	called := game.Name{Full: string(c.Word(Noun{Name: name.Full}))}
	if id := "name." + name.Full + ".aliases"; c.Has(id) {
		called.Aliases = strings.Split(string(c.Say(id, nil)), ", ")
	}
	return called
}

// ThemeIn is a theme with its names, title and story as a language has them.
func ThemeIn(code string, theme *game.Theme) game.Theme {
	in := *theme
	for _, list := range []*[]game.Name{&in.Suspects, &in.Weapons, &in.Rooms, &in.Entrances} {
		*list = slices.Clone(*list)
		for i, name := range *list {
			(*list)[i] = NameIn(code, theme, name)
		}
	}
	told := theme.Tellings[code]
	in.Title, in.Story = cmp.Or(told.Title, in.Title), cmp.Or(told.Story, in.Story)
	return in
}
