package theme

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/unicode/norm"

	"casefile/game"
	"casefile/internal/textfile"
)

// The lists of a theme. The first three match game.Kind.
const (
	suspects = iota
	weapons
	rooms
	entrances
)

// file is a theme as written, with the line of everything in it.
type file struct {
	variant, board value
	title, story   value
	boardStart     int // the line of the board's first row, or 0 if escapes blur its lines
	lists          [4]list
	// languages has the sections, each with a title, a story and lists of its own.
	languages []*file
	code      value // of a section's language
}

// value is a string and its line. A standard name has line 0.
type value struct {
	text string
	line int
}

type list struct {
	key     string
	line    int
	entries []entry
}

// entry is a full name, and then its aliases.
type entry []value

func (l list) given() bool { return l.line > 0 }

func (l list) names() []game.Name {
	var names []game.Name
	for _, e := range l.entries {
		name := game.Name{Full: e[0].text}
		for _, alias := range e[1:] {
			name.Aliases = append(name.Aliases, alias.text)
		}
		names = append(names, name)
	}
	return names
}

func standardEntries(names []game.Name) []entry {
	entries := make([]entry, len(names))
	for i, name := range names {
		entries[i] = entry{{text: name.Full}}
		for _, alias := range name.Aliases {
			entries[i] = append(entries[i], value{text: alias})
		}
	}
	return entries
}

func listOf(key string) int {
	switch key {
	case "suspects":
		return suspects
	case "weapons", "artifacts":
		return weapons
	case "rooms", "countries":
		return rooms
	}
	return entrances
}

// decode reads the text twice: the decoder checks syntax, keys and types, but
// only the syntax tree knows each name's line.
func decode(text string) (*file, error) {
	var shape struct {
		Variant, Board, Title, Story                              string
		Suspects, Weapons, Artifacts, Rooms, Countries, Entrances []any
		Languages                                                 map[string]struct {
			Title, Story                                              string
			Suspects, Weapons, Artifacts, Rooms, Countries, Entrances []any
		}
	}
	if err := textfile.DecodeTOML(text, &shape); err != nil {
		return nil, err
	}
	var t tree
	t.Reset([]byte(text))
	for t.NextExpression() {
		if err := t.read(t.Expression()); err != nil {
			return nil, err
		}
	}
	return &t.file, t.Error()
}

type tree struct {
	unstable.Parser
	file file
}

func (t *tree) line(node *unstable.Node) int { return t.Shape(node.Raw).Start.Line }

func (t *tree) read(expression *unstable.Node) error {
	keys := expression.Key()
	keys.Next()
	key, line := strings.ToLower(string(keys.Node().Data)), t.line(keys.Node())
	switch {
	case key == "languages" && expression.Kind == unstable.Table && keys.Next() && keys.IsLast():
		t.file.languages = append(t.file.languages, &file{code: value{strings.ToLower(string(keys.Node().Data)), line}})
		return nil
	case key == "languages":
		return fmt.Errorf("line %d: give each language a section of its own, such as [languages.es]", line)
	case expression.Kind != unstable.KeyValue || !keys.IsLast():
		return fmt.Errorf(`line %d: a list is not a section; write %s = ["Name", ["Name", "alias"]]`, line, key)
	}
	node, f, earlier := expression.Value(), &t.file, 0
	if sections := f.languages; sections != nil {
		f = sections[len(sections)-1]
	}
	switch key {
	case "variant":
		earlier, f.variant = f.variant.line, value{strings.TrimSpace(string(node.Data)), line}
	case "title":
		earlier, f.title = f.title.line, value{t.name(node).text, line}
	case "story":
		earlier, f.story = f.story.line, value{paragraphs(string(node.Data)), line}
	case "board":
		earlier, f.board = f.board.line, value{string(node.Data), line}
		// TOML drops a line break that follows the opening quotes.
		if dropped := strings.Count(string(t.Raw(node.Raw)), "\n") - strings.Count(f.board.text, "\n"); dropped == 0 || dropped == 1 {
			f.boardStart = line + dropped
		}
	default:
		entries, err := t.entries(node, line)
		if err != nil {
			return err
		}
		l := &f.lists[listOf(key)]
		earlier, *l = l.line, list{key: key, line: line, entries: entries}
	}
	if earlier > 0 {
		return fmt.Errorf("line %d: %s repeats what line %d gives", line, key, earlier)
	}
	return nil
}

// mostEntries and mostAliases bound the work that a file can ask for.
const (
	mostEntries = 20
	mostAliases = 12
)

func (t *tree) entries(array *unstable.Node, line int) ([]entry, error) {
	var entries []entry
	for items := array.Children(); items.Next(); {
		e := t.entry(items.Node())
		switch {
		case len(e) == 0:
			return nil, fmt.Errorf(`line %d: item %d of this list must be "Name" or ["Name", "alias", ...]`, line, len(entries)+1)
		case len(e) > 1+mostAliases:
			return nil, fmt.Errorf("line %d: a name has at most %d aliases", e[0].line, mostAliases)
		case len(entries) == mostEntries:
			return nil, fmt.Errorf("line %d: this list has too many names", line)
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// entry returns nil unless the node is a string or a list of strings.
func (t *tree) entry(node *unstable.Node) entry {
	if node.Kind == unstable.String {
		return entry{t.name(node)}
	}
	var e entry
	for items := node.Children(); items.Next() && len(e) <= 1+mostAliases; {
		if items.Node().Kind != unstable.String {
			return nil
		}
		e = append(e, t.name(items.Node()))
	}
	return e
}

func (t *tree) name(node *unstable.Node) value {
	words := strings.FieldsFunc(norm.NFC.String(string(node.Data)), isSpace)
	return value{strings.Join(words, " "), t.line(node)}
}
