package catalog

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/templates"
)

// isForm reports whether a message is one of a word's forms, of which each language has its own.
func isForm(id string) bool {
	return strings.HasPrefix(id, "noun.") || strings.HasPrefix(id, "name.") || strings.HasPrefix(id, "joint.")
}

// blanksOf is the blanks of a message and of its variants.
func blanksOf(c *Catalog, id string) []string {
	all := slices.Concat(c.blanks[id], c.blanks[id+aboutReader], c.blanks[id+bare])
	slices.Sort(all)
	return slices.Compact(all)
}

func TestEachLanguageHasTheEnglishMessagesAndTheirBlanks(t *testing.T) {
	if len(Languages()) < 4 {
		t.Errorf("the languages are only %q", Languages())
	}
	for _, code := range Languages()[1:] {
		c := BuiltIn(code)
		for _, id := range slices.Sorted(maps.Keys(English().blanks)) {
			switch want, got := blanksOf(English(), id), blanksOf(c, id); {
			case isForm(id) && !strings.HasSuffix(id, ".word") || id != original(id):
			case !c.Has(id):
				t.Errorf("%s lacks %s", code, id)
			case !slices.Equal(got, want) && !strings.HasPrefix(id, "time."): // a date takes what it needs
				t.Errorf("%s: %s has the blanks %q, and in English %q", code, id, got, want)
			}
		}
		for _, id := range slices.Sorted(maps.Keys(c.blanks)) {
			if !isForm(id) && !English().Has(original(id)) {
				t.Errorf("%s: nothing says %s", code, id)
			}
		}
	}
}

func TestEachLanguageHasEveryFormThatItAsksFor(t *testing.T) {
	for _, code := range Languages() {
		l := loader{Catalog: BuiltIn(code)}
		for _, name := range Files(templates.Files(), code) {
			text, _ := fs.ReadFile(templates.Files(), name)
			for _, match := range regexp.MustCompile(`(?m)^[^#].*`).FindAll(text, -1) {
				for _, blank := range regexp.MustCompile(`\{\w+:([\w-]+)\}`).FindAllSubmatch(match, -1) {
					if !l.hasForm(string(blank[1])) {
						t.Errorf("%s asks for %s, but nothing has that form", name, blank[0])
					}
				}
			}
		}
	}
}

func TestEachLanguageNamesBothVariantsAndNoTwoThingsAlike(t *testing.T) {
	for _, code := range Languages()[1:] {
		for _, theme := range standardThemes() {
			meant := map[string]string{}
			lists := theme.Lists()
			for _, name := range append(slices.Concat(lists[:]...), game.Name{Full: string(game.Hotel)}) {
				if !BuiltIn(code).Has("name." + name.Full + ".plain") {
					t.Errorf("%s has no name for %s", code, name.Full)
				}
				called := NameIn(code, &theme, name)
				for _, spelling := range append(called.Aliases, called.Full) {
					if other, taken := meant[strings.ToLower(spelling)]; taken && other != name.Full {
						t.Errorf("%s: %q is both %s and %s", code, spelling, other, name.Full)
					}
					meant[strings.ToLower(spelling)] = name.Full
				}
			}
		}
	}
}

func TestAWordChangesWithTheSoundAfterIt(t *testing.T) {
	for last, want := range map[string]Words{"Italia": "China e Italia", "Hilda": "China e Hilda", "Hielo": "China y Hielo", "Japón": "China y Japón"} {
		if got := BuiltIn("es").Word(Texts(And, []string{"China", last})); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
