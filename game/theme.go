package game

import (
	"fmt"
	"slices"
	"strings"
)

// Name is what a card or a place is called, and what else players may type for it.
type Name struct {
	Full    string
	Aliases []string
}

// Theme is the names and the board that a game is played with.
type Theme struct {
	Variant   Variant
	Suspects  []Name
	Weapons   []Name
	Rooms     []Name
	Entrances []Name // showcase only
	// Board is the variant's own text format, described in docs/themes.md. It
	// refers to rooms by position, so names can change without it.
	Board string
	// Title names the game, and Story opens its briefing, a paragraph to a line. Either may be "".
	Title, Story string
	// Languages has what the theme calls its names in other languages, by the language's code and the full name.
	Languages map[string]map[string]Name
	// Tellings has the title and the story in other languages, by the language's code.
	Tellings map[string]Telling
}

// Telling is a theme's title and story in one language. Either may be "".
type Telling struct{ Title, Story string }

// Lists returns the suspects, the weapons, the rooms and the entrances.
func (t Theme) Lists() [4][]Name { return [...][]Name{t.Suspects, t.Weapons, t.Rooms, t.Entrances} }

// Names returns the theme's cards of one kind.
func (t Theme) Names(kind Kind) []Name {
	return [...][]Name{t.Suspects, t.Weapons, t.Rooms}[kind]
}

// names reads lists of a full name and its aliases.
func names(lists ...string) []Name {
	all := make([]Name, len(lists))
	for i, list := range lists {
		words := strings.Split(list, ", ")
		all[i] = Name{Full: words[0], Aliases: words[1:]}
	}
	return all
}

// Character returns the suspect that a host means by a name, an alias or one
// word of the name, in any letter case.
func (t Theme) Character(typed string) (Card, error) {
	plain := func(name string) string {
		return strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(name, ".", " "))), " ")
	}
	var all []string
	var partial []Card
	for _, suspect := range t.Suspects {
		for _, name := range append([]string{suspect.Full}, suspect.Aliases...) {
			if plain(name) == plain(typed) {
				return Card(suspect.Full), nil
			}
		}
		if slices.Contains(strings.Fields(plain(suspect.Full)), plain(typed)) {
			partial = append(partial, Card(suspect.Full))
		}
		all = append(all, suspect.Full)
	}
	if len(partial) == 1 {
		return partial[0], nil
	}
	return "", fmt.Errorf("%q is not one of the characters: %s", typed, strings.Join(all, ", "))
}
