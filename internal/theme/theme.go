// Package theme reads the TOML files that give a game other names and another
// board. docs/themes.md describes them.
package theme

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"casefile/game"
	"casefile/internal/textfile"
)

// Load reads a theme and proves that it can be played. variant is "" if the
// host chose none; the file's own then counts, or else the default.
func Load(path string, variant game.Variant) (*game.Box, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	box, err := parse(text, variant)
	if err != nil {
		return nil, textfile.Fault(path, err)
	}
	return box, nil
}

func parse(text string, asked game.Variant) (*game.Box, error) {
	f, err := decode(text)
	if err != nil {
		return nil, err
	}
	if f.board.line == 0 && f.title.text == "" && f.story.text == "" && f.languages == nil && !slices.ContainsFunc(f.lists[:], list.given) {
		return nil, errors.New("the theme changes nothing: give a title, a story, suspects, weapons, rooms, entrances or a board")
	}
	standard, err := f.standardTheme(asked)
	if err != nil {
		return nil, err
	}
	if err := f.fillIn(standard); err != nil {
		return nil, err
	}
	theme := game.Theme{Variant: standard.Variant, Board: f.board.text, Title: f.title.text, Story: f.story.text,
		Suspects: f.lists[suspects].names(), Weapons: f.lists[weapons].names(),
		Rooms: f.lists[rooms].names(), Entrances: f.lists[entrances].names()}
	if err := cmp.Or(f.checkTitle(), f.checkStory(), f.translate(&theme), f.checkNames()); err != nil {
		return nil, err
	}
	box, err := game.NewBox(theme)
	if err != nil {
		return nil, f.locate(err)
	}
	if err := f.checkPlayable(box.Theme()); err != nil {
		return nil, err
	}
	return box, nil
}

func (f *file) standardTheme(asked game.Variant) (game.Theme, error) {
	stated := game.Variant(strings.ToLower(f.variant.text))
	if stated == "" {
		return game.StandardTheme(cmp.Or(asked, game.DefaultVariant))
	}
	theme, err := game.StandardTheme(stated)
	switch {
	case err != nil:
		return theme, fmt.Errorf("line %d: %w", f.variant.line, err)
	case asked != "" && asked != stated:
		return theme, fmt.Errorf("line %d: the theme is for the %s variant, not %s", f.variant.line, stated, asked)
	}
	return theme, nil
}

// fillIn takes what the file leaves out from the standard theme, and checks
// the length of each list that it gives.
func (f *file) fillIn(standard game.Theme) error {
	if l := f.lists[entrances]; l.given() && !standard.Variant.Traits().Boulevard {
		all := game.Variants()
		lane := all[slices.IndexFunc(all, func(v game.Variant) bool { return v.Traits().Boulevard })]
		return fmt.Errorf("line %d: only the %s has entrances: add variant = %q", l.line, lane, lane)
	}
	for kind, names := range [...][]game.Name{standard.Suspects, standard.Weapons, standard.Rooms, standard.Entrances} {
		l := &f.lists[kind]
		switch onBoard := kind == rooms || kind == entrances; {
		case !l.given():
			l.entries = standardEntries(names)
		case len(l.entries) == 0:
			return fmt.Errorf("line %d: %s is empty; leave it out to keep the standard names", l.line, l.key)
		case onBoard && f.board.line == 0 && len(l.entries) != len(names):
			return fmt.Errorf("line %d: the standard %s board has %d %s, not %d: name them all, or give a board",
				l.line, standard.Variant, len(names), l.key, len(l.entries))
		}
	}
	if f.board.line == 0 {
		f.board.text = standard.Board
	}
	return nil
}

var (
	boardFault = regexp.MustCompile(`^line (\d+) of the board: (.*)`)
	countFault = regexp.MustCompile(`^there must be \d+ to \d+ (suspects|weapons|rooms)`)
)

// locate gives a fault that the game found its line in the file.
func (f *file) locate(err error) error {
	if m := countFault.FindStringSubmatch(err.Error()); m != nil {
		return fmt.Errorf("line %d: %s", f.lists[listOf(m[1])].line, strings.SplitN(err.Error(), "\n", 2)[0])
	}
	if m := boardFault.FindStringSubmatch(err.Error()); m != nil && f.boardStart > 0 {
		line, _ := strconv.Atoi(m[1])
		return fmt.Errorf("line %d: %s", f.boardStart+line-1, m[2])
	}
	return fmt.Errorf("line %d: %w", f.board.line, err)
}
