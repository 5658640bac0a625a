package theme

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"casefile/game"
)

const example = "../../examples/observatory.toml"

func readFile(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func load(t *testing.T, text string, variant game.Variant) (game.Theme, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "theme.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	box, err := Load(path, variant)
	if err != nil {
		return game.Theme{}, err
	}
	return box.Theme(), nil
}

func TestTheExampleReadsTheSameHoweverSaved(t *testing.T) {
	text := readFile(t, example)
	want, err := load(t, text, "")
	if err != nil || !reflect.DeepEqual(want.Suspects[4], game.Name{Full: "Señora Añil", Aliases: []string{"Indigo"}}) {
		t.Fatalf("got %v, %v", want, err)
	}
	for name, saved := range map[string]string{
		"Notepad":      "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"Windows-1252": strings.ReplaceAll(text, "ñ", "\xf1"),
		"decomposed":   strings.ReplaceAll(text, "ñ", "n\u0303"),
		"padded":       strings.ReplaceAll(text, `"Sister Ivory"`, "\" Sister\u00a0 Ivory \""),
		"letter case":  strings.ReplaceAll(text, `variant = "mansion"`, `Variant = "Mansion"`),
	} {
		if got, err := load(t, saved, game.Mansion); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestWhatIsLeftOutStaysStandard(t *testing.T) {
	for _, c := range []struct {
		text        string
		asked, want game.Variant
	}{
		{"weapons", "", game.Mansion},
		{"artifacts", game.Showcase, game.Showcase},
		{"variant = 'showcase'\nweapons", "", game.Showcase},
	} {
		want, _ := game.StandardTheme(c.want)
		want.Weapons = []game.Name{{Full: "Bow and Arrow"}, {Full: "Épée", Aliases: []string{"Sword"}}}
		got, err := load(t, c.text+` = ["Bow and Arrow", ["Épée", "Sword"]]`, c.asked)
		if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%q: got %v, %v", c.text, got, err)
		}
	}
}

func TestATitleAndAStoryAreAWholeTheme(t *testing.T) {
	got, err := load(t, "title = ' Cafe\u0301  Noir '\r\nstory = '''\r\n\r\n  It was\r\n\tlate.\r\n \r\n\r\nToo late.\r\n\r\n'''", "")
	if err != nil || got.Title != "Café Noir" || got.Story != "It was late.\nToo late." {
		t.Errorf("got %q, %q, %v", got.Title, got.Story, err)
	}
}

func TestTheThemesInTheManualLoad(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(readFile(t, "../../docs/themes.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("the manual has no example")
	}
	for _, block := range blocks {
		if _, err := load(t, block[1], ""); err != nil {
			t.Error(err)
		}
	}
}

func TestUnfitNamesAreRefusedWithTheirLine(t *testing.T) {
	for name, want := range map[string]string{
		"ÁN-VIL":                `clashes with "Anvil" on line 2`,
		"hall":                  `clashes with the standard name "Hall"`,
		"Scarlett":              "clashes with the standard name",
		"H 7":                   "looks like a square",
		"3":                     "looks like a square",
		"The Hotel":             "hotel or a direction",
		"Anti-clockwise":        "hotel or a direction",
		"Pass":                  "a word that orders use",
		"Bat, Cricket":          "has a comma",
		"Bat: Cricket":          "may not hold",
		"Bat (Cricket)":         "may not hold",
		`\u201cBat\u201d`:       "may not hold",
		`Bat\nend`:              "may not hold",
		`Bat\u202e`:             "may not hold",
		"":                      "has no letters",
		"🔪":                     "has no letters",
		strings.Repeat("a", 41): "longer than 40",
		"End Turn":              "choose another name",
		"Nope":                  "choose another name",
	} {
		for _, item := range []string{`"%s"`, `["Mallet", "%s"]`} {
			_, err := load(t, "weapons = [\n'Anvil',\n"+fmt.Sprintf(item, name)+",\n'Saw']", "")
			if err == nil || !strings.Contains(err.Error(), "theme.toml: line 3: ") || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want line 3 and %q", name, err, want)
			}
		}
	}
}

const cottage = `suspects = ["Ann", "Bob", "Cat"]
rooms = ["Attic", "Barn"]
board = """
AA.BB
12.3.
rooms A B
door C1 B1
door C1 D1
"""`

func TestFaultyThemesAreRefusedWithTheirLine(t *testing.T) {
	const showcase = "variant = 'showcase'\n"
	for text, want := range map[string]string{
		"\ntitle = 'Fog [2]'":                           "line 2: the title names the game",
		"\ntitle = \"Fog\\nBcc: x\"":                    "line 2: the title names the game",
		"\ntitle = ['Fog']":                             "line 2: title must be",
		"\nstory = \"\\u001b\"":                         "line 2: the story has",
		"\nstory = '" + strings.Repeat("é", 2001) + "'": "line 2: the story is longer than 2000",
		"# nothing":                                     "changes nothing",
		"\nwepons = ['Axe', 'Saw']":                     `line 2: unknown key "wepons"`,
		"\nweapons = 'Axe'":                             "line 2: weapons must be a list",
		"\nweapons = ['Axe', 7]":                        "line 2: item 2",
		"\nweapons = ['Axe', []]":                       "line 2: item 2",
		"\nweapons = ['Axe', {name = 'Saw'}]":           "line 2: item 2",
		"\n[[weapons]]\nname = 'Axe'":                   "line 2: a list is not a section",
		"\n[languages.xx]\ntitle = 'Fog'":               "line 2: for the language, choose one of en",
		"\nlanguages.en.title = 'Fog'":                  "line 2: give each language a section",
		"[languages.en]\nboard = 'x'":                   `line 2: unknown key`,
		"[languages.en]\ntitle = 'Fog [2]'":             "line 2: the title names the game",
		"[languages.en]\nweapons = ['Hacha']":           "line 2: the theme has 6 weapons, and this list has 1",
		"weapons = ['Axe', 'Saw']\n[languages.en]\nweapons = ['Hacha', 'Axe']": `line 3: "Axe" clashes with "Axe" on line 1`,
		"weapons = ['Axe', 'Saw']\n[languages.en]\nweapons = ['Hacha', 'H7']":  `line 3: "H7" looks like a square`,
		"\nweapons = []":                                          "line 2: weapons is empty",
		"\nweapons = ['Axe']":                                     "line 2: there must be 2 to 12 weapons",
		"\nsuspects = ['Ann', 'Bob']":                             "line 2: there must be 3 to 6 suspects",
		"\nrooms = ['Attic', 'Barn']":                             "line 2: the standard mansion board has 9 rooms, not 2",
		"\nentrances = ['Gate']":                                  "line 2: only the showcase",
		"\nvariant = 'castle'\nweapons = ['Axe', 'Saw']":          "line 2: there is no variant",
		"weapons = ['Axe', 'Saw']\nartifacts = ['Orb']":           "line 2: artifacts repeats what line 1 gives",
		showcase + "entrances = ['Gate']":                         "line 2: the standard showcase board has 4 entrances",
		showcase + "board = '''\nentrance\ncountry two'''":        "line 4: expected",
		showcase + "board = '''entrance\ncountry two'''":          "line 3: expected",
		showcase + `board = "entrance\ncountry two"`:              "line 2: line 2 of the board: expected",
		showcase + "board = '''\nentrance\ncountry 20'''":         "line 2: Norway cannot be reached",
		strings.Replace(cottage, "door C1 D1\n", "", 1):           "line 3: Barn cannot be reached",
		strings.Replace(cottage, "C1 D1", "C1 E1", 1):             "line 8: E1 is not a room's square beside C1",
		strings.Replace(cottage, `"Barn"`, `"Barn", "Cellar"`, 1): "line 6: the theme has 3 rooms",
	} {
		if _, err := load(t, text, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if _, err := load(t, readFile(t, example), game.Showcase); err == nil || !strings.Contains(err.Error(), "line 5: the theme is for the mansion variant") {
		t.Errorf("another variant: got %v", err)
	}
}

func FuzzAThemeLoadsOrNamesALine(f *testing.F) {
	f.Add(cottage)
	f.Add("variant = 'showcase'\nartifacts = ['Orb', ['Urn', 'Pot']]")
	located := regexp.MustCompile(`^line [1-9]|changes nothing`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parse(text, ""); err != nil && !located.MatchString(err.Error()) {
			t.Error(err)
		}
	})
}
