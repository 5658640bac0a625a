package theme

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"casefile/internal/people"
)

const longestStory = 2000

// paragraphs puts each paragraph on one line. A blank line parts them.
func paragraphs(text string) string {
	all := []string{""}
	for line := range strings.Lines(norm.NFC.String(text)) {
		last := &all[len(all)-1]
		if words := strings.Join(strings.Fields(line), " "); words != "" {
			*last = strings.TrimSpace(*last + " " + words)
		} else if *last != "" {
			all = append(all, "")
		}
	}
	return strings.TrimSpace(strings.Join(all, "\n"))
}

// checkTitle holds a title to the rules for a game's name, which it stands in for.
func (f *file) checkTitle() error {
	if err := people.CheckGameName(f.title.text); err != nil {
		return fmt.Errorf("line %d: the title names the game: %w", f.title.line, err)
	}
	return nil
}

func (f *file) checkStory() error {
	if utf8.RuneCountInString(f.story.text) > longestStory {
		return fmt.Errorf("line %d: the story is longer than %d characters", f.story.line, longestStory)
	}
	for _, c := range f.story.text {
		if c != '\n' && unicode.IsControl(c) {
			return fmt.Errorf("line %d: the story has %q, which a letter cannot hold", f.story.line, c)
		}
	}
	return nil
}
