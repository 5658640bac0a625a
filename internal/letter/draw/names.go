package draw

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"casefile/game"
	"casefile/internal/catalog"
)

// Printable returns as much of a text as a drawing can show, which may be nothing.
func Printable(text string) string { return loadFonts().regular.printable(text) }

// printable returns text on one line, in characters that the font has.
func (t *typeface) printable(text string) string {
	shown, _ := t.spell(text)
	return shown
}

// spell leaves out symbols and accents that the font lacks, and the whole of a word
// that has a letter which it lacks. exact reports that no letter or accent was lost.
func (t *typeface) spell(text string) (shown string, exact bool) {
	var words []string
	exact = true
	for word := range strings.FieldsSeq(norm.NFC.String(text)) {
		legible := true
		word = strings.Map(func(c rune) rune {
			switch {
			case !unicode.IsGraphic(c), unicode.Is(unicode.Variation_Selector, c):
				return -1
			case t.has(c):
				return c
			case unicode.IsLetter(c), unicode.IsNumber(c):
				legible, exact = false, false
			case unicode.IsMark(c):
				exact = false
			}
			return -1
		}, t.withoutVariants(word))
		if legible && word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " "), exact
}

// withoutVariants gives the usual form of a ligature, or of a wide or a fancy letter.
func (t *typeface) withoutVariants(word string) string {
	if strings.ContainsFunc(word, func(c rune) bool { return !t.has(c) }) {
		return norm.NFKC.String(word)
	}
	return word
}

// name is what can be shown of a person's or a team's name, or "" if that has no letter.
func (t *typeface) name(text string) string {
	if shown, exact := t.spell(text); exact || strings.ContainsFunc(shown, unicode.IsLetter) {
		return shown
	}
	return ""
}

// StandIn is what drawings show for a theme's name that they cannot spell.
type StandIn struct {
	Name, Shown string
	IsAlias     bool
}

// Warning tells whoever loads the theme.
func (s StandIn) Warning() string {
	warning := `pictures and the PDF cannot spell "` + s.Name + `", and show "` + s.Shown + `"`
	if !s.IsAlias {
		warning += "; to choose what they show, give it an alias in plain Latin, Greek or Cyrillic letters"
	}
	return warning
}

// StandIns lists them, in the theme's order. Each is the first alias that can be
// drawn; or else what can be drawn of the name, if that is like no other; or else its place in its list.
func StandIns(theme game.Theme) []StandIn { return loadFonts().regular.standIns(theme) }

func (t *typeface) standIns(theme game.Theme) (all []StandIn) {
	lists := theme.Lists()
	isExact := func(text string) bool {
		_, exact := t.spell(text)
		return exact
	}
	for _, list := range lists {
		for i, name := range list {
			if isExact(name.Full) {
				continue
			}
			if alias := slices.IndexFunc(name.Aliases, isExact); alias >= 0 {
				all = append(all, StandIn{name.Full, t.printable(name.Aliases[alias]), true})
				continue
			}
			rest := t.name(name.Full)
			if rest == "" || slices.ContainsFunc(slices.Concat(lists[:]...), func(other game.Name) bool {
				return other.Full != name.Full && slices.ContainsFunc(append([]string{other.Full}, other.Aliases...),
					func(spelling string) bool { return strings.EqualFold(t.name(spelling), rest) })
			}) {
				rest = "#" + strconv.Itoa(i+1)
			}
			all = append(all, StandIn{Name: name.Full, Shown: rest})
		}
	}
	return all
}

// labels holds what drawings show for a box's names in one language.
type labels struct {
	shown map[game.Card]string
	// standIn marks those that cannot be spelt.
	standIn map[game.Card]bool
}

func newLabels(box *game.Box, language string, font *typeface) labels {
	l, theme := labels{map[game.Card]string{}, map[game.Card]bool{}}, box.Theme()
	called, cards := catalog.ThemeIn(language, &theme), map[string]game.Card{}
	for i, list := range called.Lists() {
		for at, name := range list {
			card := game.Card(theme.Lists()[i][at].Full)
			l.shown[card], cards[name.Full] = name.Full, card
		}
	}
	for _, s := range font.standIns(called) {
		l.shown[cards[s.Name]], l.standIn[cards[s.Name]] = s.Shown, true
	}
	return l
}

func (l labels) card(card game.Card) string { return cmp.Or(l.shown[card], string(card)) }

// fact is a name for a caption, which words it with its article unless it cannot be spelt.
func (l labels) fact(card game.Card) game.Card {
	if l.standIn[card] {
		return game.Card(l.shown[card])
	}
	return card
}

// Team is who plays a seat.
type Team struct {
	Seat    game.Seat
	Name    string   // may be ""
	Members []string // names; empty for a bot
}

func teamAt(teams []Team, seat game.Seat) Team {
	if i := slices.IndexFunc(teams, func(t Team) bool { return t.Seat == seat }); i >= 0 {
		return teams[i]
	}
	return Team{}
}

// members returns the first names of a team that can be shown, and how many that leaves out.
func (t *typeface) members(team Team, most int) (names []string, more int) {
	for _, member := range team.Members {
		if name := t.name(member); name != "" && len(names) < most {
			names = append(names, name)
		}
	}
	return names, len(team.Members) - len(names)
}
