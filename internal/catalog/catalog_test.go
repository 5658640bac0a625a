package catalog_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"casefile/internal/catalog"
)

func withOwn(t *testing.T, text string) (*catalog.Catalog, error) {
	folder := t.TempDir()
	if err := os.Mkdir(filepath.Join(folder, "en"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, "en", "mine.toml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return catalog.Load("en", folder, catalog.Marks{Open: "<", Close: ">"})
}

func TestValuesTakeTheFormThatABlankAsksFor(t *testing.T) {
	c, kathmandu := catalog.English(), time.FixedZone("+0545", 345*60)
	for want, got := range map[catalog.Words]catalog.Words{
		"in the Hall":                             c.Form(catalog.Noun{Name: "Hall", Kind: "room"}, "at"),
		"in The Attic":                            c.Form(catalog.Noun{Name: "The Attic", Kind: "room"}, "at"),
		"Japan":                                   c.Form(catalog.Noun{Name: "Japan", Kind: "country"}, "the"),
		"the United Kingdom":                      c.Form(catalog.Noun{Name: "United Kingdom", Kind: "country"}, "the"),
		"an artifact":                             c.Form(catalog.Noun{Kind: "artifact"}, "a"),
		`"a", "b" or "c"`:                         c.Form(catalog.Texts(catalog.Or, []string{"a", "b", "c"}), "quoted"),
		`"say 'no' {name} [token]"`:               c.Quote("say \"no\"\n\u202e{name} bcdfghjkmnpqrstvwx"),
		"Sunday 3 March at 09:05 UTC+05:45":       c.Word(catalog.Time(time.Date(2030, 3, 3, 9, 5, 0, 0, kathmandu))),
		"36 hours":                                c.Word(catalog.Span(36 * time.Hour)),
		"2 days 1 hour":                           c.Word(catalog.Span(49*time.Hour + time.Minute)),
		"You have 1 move left.":                   c.Say("choice.moves-left", catalog.Facts{"count": catalog.Number(1)}),
		"You have 0 moves left.":                  c.Say("choice.moves-left", catalog.Facts{"count": catalog.Number(0)}),
		"You have the first move.":                c.Say("status.first-move", catalog.Facts{"who": catalog.Noun{Kind: catalog.Reader}}),
		"We had to guess the spelling of a name.": c.Say("why.mended-name", catalog.Facts{"text": catalog.Text("")}),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAHostKeepsOnlyTheMessagesThatTheyChange(t *testing.T) {
	c, err := withOwn(t, "choice.moves-left = 'Moves: {count}, or `end`'\nname.Attic.at = 'up in the {name}'\ntime.moment = '{month} {day}, {year}'")
	if err != nil {
		t.Fatal(err)
	}
	for want, got := range map[catalog.Words]catalog.Words{
		"Moves: 1, or <end>": c.Say("choice.moves-left", catalog.Facts{"count": catalog.Number(1)}),
		"up in the Attic":    c.Form(catalog.Noun{Name: "Attic", Kind: "room"}, "at"),
		"March 3, 2030":      c.Word(catalog.Time(time.Date(2030, 3, 3, 9, 5, 0, 0, time.UTC))),
		"It is your turn.":   c.Say("lead.turn", nil),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFaultyMessageIsReportedWithItsFileAndName(t *testing.T) {
	for text, want := range map[string]string{
		"[lead]\nturn = 'Go, {name}'":         "lead.turn cannot have the blank {name}",
		"[lead]\ndue = 'By {{.Due}}'":         "lead.due has a brace",
		"[lead]\ndue = 'By {due'":             "lead.due has a brace",
		"[lead]\ndue = 'By {due:loud}'":       "lead.due asks for {due:loud}",
		"[lead]\nturn = 'Send `end'":          "lead.turn has a backquote",
		"[lead]\nturn = ' '":                  "lead.turn is empty",
		"[lead]\ntrun = 'Go'":                 "lead.trun is not one",
		"[choice]\nmoves-left.one = 'One'":    `choice.moves-left is empty, or lacks the plural form "other"`,
		"[lead]\n\nturn = \"He said \"go\"\"": `line 3, "turn = `,
		"[lead]\nturn = 3":                    "mine.toml: ",
		"[lead]\nturn = 'a'\nturn = 'b'":      "turn",
	} {
		if _, err := withOwn(t, text); err == nil || !strings.Contains(err.Error(), "mine.toml") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}
