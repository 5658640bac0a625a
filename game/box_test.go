package game

import (
	"strings"
	"testing"
)

const (
	smallPlan      = "AA1.BB\nAA23BB\nrooms A B\ndoor C1 B1\ndoor D2 E2\npassage A B\n"
	smallBoulevard = "entrance\ncountry 2 dock\nplaza 9\ncountry 3 dock\n"
)

func smallTheme(variant Variant, board string) Theme {
	return Theme{Variant: variant, Board: board, Suspects: names("Ann", "Bob", "Cat"), Weapons: names("Axe", "Bow"),
		Rooms: names("Attic", "Barn"), Entrances: names("Gate")}
}

func TestBrokenBoardIsRefusedWithItsLine(t *testing.T) {
	for _, c := range []struct {
		variant         Variant
		old, new, words string
	}{
		{Mansion, smallPlan, "", `no "rooms" line`},
		{Mansion, "AA23BB", "AA23Bé", `line 2 of the board: 'é' is not`},
		{Mansion, "AA23BB", "AA21BB", "line 2 of the board: start 1 is on the map twice"},
		{Mansion, "AA23BB", "AA2.BB", "no start 3, for Cat"},
		{Mansion, "AA23BB", "AA23BZ", "line 3 of the board: the map has the letter Z"},
		{Mansion, "AA23BB", "AA 23BB", "line 2 of the board: expected rows"},
		{Mansion, "AA23BB", strings.Repeat(".", 27), "line 2 of the board: a map has at most 26 columns"},
		{Mansion, "AA23BB", strings.Repeat(".\n", 40), "line 41 of the board: a map has at most"},
		{Mansion, "rooms A B", "rooms A", "line 3 of the board: the theme has 2 rooms"},
		{Mansion, "rooms A B", "rooms A A", "line 3 of the board: two rooms have the letter A"},
		{Mansion, "rooms A B", "rooms A Q", `line 3 of the board: "Q" is not a capital letter on the map`},
		{Mansion, "door C1 B1", "door A1 B1", "line 4 of the board: A1 is not a corridor square"},
		{Mansion, "door C1 B1", "door Barn B1", "line 4 of the board: Barn is not a corridor square"},
		{Mansion, "door C1 B1", "door C1 B2", "line 4 of the board: B2 is not a room's square beside C1"},
		{Mansion, "door C1 B1", "door C1", "line 4 of the board: expected"},
		{Mansion, "door D2 E2", "", "Barn cannot be reached on foot"},
		{Mansion, "passage A B", "passage A A", "line 6 of the board: a passage joins two rooms"},
		{Mansion, "passage A B", "passage A B\npassage B A", "line 7 of the board: Barn has a passage already"},

		{Showcase, "entrance\n", "", "a line for each entrance"},
		{Showcase, "plaza 9", "entrance", "line 3 of the board: the theme names only 1 entrances"},
		{Showcase, "plaza 9", "country 9", "line 4 of the board: the theme names only 2 countries"},
		{Showcase, "plaza 9", "plaza 0", "line 3 of the board: expected"},
		{Showcase, "plaza 9", "country", "line 3 of the board: expected"},
		{Showcase, "3 dock", "3 pier", "line 4 of the board: expected"},
		{Showcase, "plaza 9", "plaza 7", "14 to 99 boulevard squares, not 13"},
		{Showcase, "country 3 dock", "plaza 3", "Barn cannot be reached"},
	} {
		board := either(c.variant == Mansion, smallPlan, smallBoulevard)
		_, err := NewBox(smallTheme(c.variant, strings.Replace(board, c.old, c.new, 1)))
		failsWith(t, err, c.words)
	}
}

func TestBrokenThemeIsRefused(t *testing.T) {
	for words, spoil := range map[string]func(*Theme){
		`no variant "ludo"`:                   func(t *Theme) { t.Variant = "ludo" },
		"3 to 6 suspects, not 2":              func(t *Theme) { t.Suspects = t.Suspects[:2] },
		"2 to 12 weapons, not 0":              func(t *Theme) { t.Weapons = nil },
		"has no name":                         func(t *Theme) { t.Rooms[0].Full = "" },
		`two things are called "Ann"`:         func(t *Theme) { t.Weapons[0].Full = "Ann" },
		`two things are called "Hotel"`:       func(t *Theme) { t.Rooms[0].Full = "Hotel" },
		`"B7" could be mistaken for a square`: func(t *Theme) { t.Rooms[0].Full = "B7" },
	} {
		theme := smallTheme(Showcase, smallBoulevard)
		spoil(&theme)
		_, err := NewBox(theme)
		failsWith(t, err, words)
	}
}

func TestBoardMayHaveWindowsLineEnds(t *testing.T) {
	box, err := NewBox(smallTheme(Mansion, strings.ReplaceAll(smallPlan, "\n", "\r\n")))
	must(t, err)
	equal(t, "Attic to Barn", box.Distance("Attic", "Barn"), 3)
}

// A board is either refused or playable.
func FuzzBoard(f *testing.F) {
	f.Add(true, smallPlan)
	f.Add(true, "A1B\n#2#.\n#3\nrooms A B\ndoor B1 A1\ndoor B1 C1")
	f.Add(true, mansionBoard)
	f.Add(false, smallBoulevard)
	f.Add(false, "country 1\nentrance\ncountry 12 dock")
	f.Add(false, showcaseBoard)
	f.Fuzz(func(t *testing.T, isMansion bool, board string) {
		box, err := NewBox(smallTheme(either(isMansion, Mansion, Showcase), board))
		if err != nil {
			equal(t, "the box beside an error", box, nil)
			return
		}
		g, err := New(box, Setup{Entrants: []Entrant{{1, "Ann", false}, {2, "Bob", false}, {3, "Cat", false}}})
		must(t, err)
		c := newChaos(g, 1)
		for range 30 {
			_ = c.next()(g)
			checkOptions(t, g)
			checkWayForward(t, g)
		}
	})
}
