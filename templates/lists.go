package templates

import (
	"io/fs"
	"slices"
	"strings"
)

// Section is the lines below one title in a file of words that are read.
type Section struct {
	Title string
	Lines []string
}

// Entries gives a plain list's, which are parted by commas.
func (s Section) Entries() (entries []string) {
	for _, line := range s.Lines {
		entries = append(entries, strings.Split(line, ", ")...)
	}
	return entries
}

// Sections reads every file that fits a pattern, and leaves out comments and blank lines.
func Sections(folders fs.FS, pattern string) (sections []Section, err error) {
	names, _ := fs.Glob(folders, pattern) // only a faulty pattern is an error
	for _, name := range names {
		text, err := fs.ReadFile(folders, name)
		if err != nil {
			return nil, err
		}
		for _, section := range strings.Split("\n"+string(text), "\n== ")[1:] {
			lines := slices.DeleteFunc(strings.Split(section, "\n"), func(line string) bool { return line == "" || line[0] == '#' })
			sections = append(sections, Section{lines[0], lines[1:]})
		}
	}
	return sections, nil
}
