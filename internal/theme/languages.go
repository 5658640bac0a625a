package theme

import (
	"cmp"
	"fmt"

	"casefile/game"
	"casefile/internal/catalog"
)

// translate gives a theme what the file has for other languages. Each such name then
// joins the entry that it stands for, so that it is checked as an alias would be.
func (f *file) translate(theme *game.Theme) error {
	if f.languages != nil {
		theme.Languages, theme.Tellings = map[string]map[string]game.Name{}, map[string]game.Telling{}
	}
	for _, section := range f.languages {
		code := section.code.text
		if err := catalog.CheckLanguage(code); err != nil {
			return fmt.Errorf("line %d: for the language, %w", section.code.line, err)
		} else if theme.Languages[code] != nil {
			return fmt.Errorf("line %d: there is already a section for %s", section.code.line, code)
		} else if err := cmp.Or(section.checkTitle(), section.checkStory()); err != nil {
			return err
		}
		theme.Languages[code], theme.Tellings[code] = map[string]game.Name{}, game.Telling{Title: section.title.text, Story: section.story.text}
		for kind, l := range section.lists {
			own := f.lists[kind].entries
			if l.given() && len(l.entries) != len(own) {
				return fmt.Errorf("line %d: the theme has %d %s, and this list has %d: name them all, in the same order", l.line, len(own), l.key, len(l.entries))
			}
			for i, name := range l.names() {
				theme.Languages[code][own[i][0].text] = name
				own[i] = append(own[i], l.entries[i]...)
			}
		}
	}
	return nil
}
