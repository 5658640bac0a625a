package parser

import (
	"slices"
	"strings"

	"casefile/game"
)

// class is what sort of thing a name names. The first three match game.Kind.
type class int

const (
	suspect class = iota
	weapon
	room
	entrance
	square
	direction
)

// name is a card or a place, as the game calls it.
type name struct {
	full  string
	class class
}

// spelling is one way to type a name, or several names if they share it.
type spelling struct {
	key   string // folded, without spaces
	sound string
	words int
	names []name
}

// lexicon is every way to type a theme's names.
type lexicon struct {
	spellings     map[string]*spelling
	inOrder       []*spelling     // so that choices come in the theme's order
	prefixes      map[string]bool // every start of a key
	abbreviations map[string]bool // words whose full stop may be inside a name
}

var shortTitles = map[string][]string{
	"colonel": {"col"}, "professor": {"prof"}, "doctor": {"dr", "doc"}, "reverend": {"rev", "revd"},
	"admiral": {"adm"}, "captain": {"capt", "cpt"}, "general": {"gen"}, "major": {"maj"}, "sergeant": {"sgt"},
	"lieutenant": {"lt"}, "inspector": {"insp"}, "madame": {"mme"}, "mademoiselle": {"mlle"}, "saint": {"st"},
	"mr": {"mister"}, "mrs": {"missus", "ms"}, "miss": {"ms"}, "dr": {"doctor", "doc"}, "prof": {"professor"},
}

func newLexicon(theme game.Theme) *lexicon {
	l := &lexicon{spellings: map[string]*spelling{}, prefixes: map[string]bool{}, abbreviations: map[string]bool{}}
	classes := [][]game.Name{suspect: theme.Suspects, weapon: theme.Weapons, room: theme.Rooms, entrance: theme.Entrances, direction: nil}
	if theme.Variant.Traits().Boulevard {
		classes[direction] = []game.Name{
			{Full: string(game.Clockwise), Aliases: []string{"cw"}},
			{Full: string(game.Counterclockwise), Aliases: []string{"counter clockwise", "anticlockwise", "anti clockwise", "ccw", "acw"}},
		}
	}
	// A full name outranks another's alias, and an alias outranks a mere part.
	for _, forms := range []func(game.Name) [][]string{l.fullName, l.aliases, l.parts} {
		settled := len(l.inOrder)
		for c, names := range classes {
			for _, n := range names {
				for _, form := range forms(n) {
					l.add(form, name{full: n.Full, class: class(c)}, settled)
				}
			}
		}
	}
	return l
}

// add lets words stand for a name, unless one of the first settled spellings has them.
func (l *lexicon) add(words []string, n name, settled int) {
	key := strings.Join(words, "")
	s := l.spellings[key]
	switch {
	case key == "":
	case s == nil:
		s = &spelling{key: key, sound: sound(key), words: len(words), names: []name{n}}
		l.spellings[key] = s
		l.inOrder = append(l.inOrder, s)
		for end := range len(key) {
			l.prefixes[key[:end+1]] = true
		}
	case !slices.Contains(s.names, n) && !slices.Contains(l.inOrder[:settled], s):
		s.names = append(s.names, n)
	}
}

func (l *lexicon) fullName(n game.Name) [][]string { return [][]string{l.split(n.Full)} }

// aliases are the theme's own, and each name with its title written another way.
func (l *lexicon) aliases(n game.Name) [][]string {
	var forms [][]string
	for _, text := range append([]string{n.Full}, n.Aliases...) {
		words := l.split(text)
		if len(words) == 0 {
			continue
		}
		forms = append(forms, words)
		for _, short := range shortTitles[words[0]] {
			l.abbreviations[short] = true
			forms = append(forms, append([]string{short}, words[1:]...))
		}
	}
	return forms
}

// parts are the runs of words in a full name that could stand for it.
func (l *lexicon) parts(n game.Name) [][]string {
	words := l.split(n.Full)
	var forms [][]string
	for from, first := range words {
		for to := from; to < len(words) && !plainWords.has(first); to++ {
			if last := words[to]; !plainWords.has(last) && (to > from || isDistinctive(last)) {
				forms = append(forms, words[from:to+1])
			}
		}
	}
	return forms
}

// isDistinctive is false for the "End" of "West End", which is an order too.
func isDistinctive(word string) bool {
	return len(word) > 2 && !titles.has(word) && !notNames.has(word) && commonWordings[word] == nil
}

// split folds a name's words, and notes those that end in a full stop.
func (l *lexicon) split(text string) []string {
	tokens := scan(printable(text))
	words := make([]string, len(tokens)-1)
	for i := range words {
		words[i] = tokens[i].word
		if strings.HasPrefix(tokens[i+1].before, ".") {
			l.abbreviations[words[i]] = true
		}
	}
	return words
}
