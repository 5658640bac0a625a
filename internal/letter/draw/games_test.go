package draw_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/letter"
	"casefile/internal/letter/draw"
	"casefile/internal/theme"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// words are the built-in ones.
var words = wordsFor(must(game.StandardBox(game.Showcase)))

func wordsFor(box *game.Box) draw.Words { return letter.DrawingWords(box, new(error)) }

func boxes() map[string]*game.Box {
	return map[string]*game.Box{
		"mansion":       must(game.StandardBox(game.Mansion)),
		"showcase":      must(game.StandardBox(game.Showcase)),
		"example":       must(theme.Load("../../../examples/observatory.toml", "")),
		"scripts":       must(theme.Load("testdata/scripts.toml", "")),
		"long-mansion":  largest(game.Mansion, crampedPlan()),
		"long-showcase": largest(game.Showcase, "entrance\nplaza 9\n"+strings.Repeat("country 1 dock\ncountry 2\n", 8)),
	}
}

// largest has as many cards as a theme may, with the longest names.
func largest(variant game.Variant, board string) *game.Box {
	names := func(kind string, count int) (all []game.Name) {
		for i := range count {
			all = append(all, game.Name{Full: fmt.Sprintf("%s %c Wolfeschlegelstein-Müller of Åre", kind, 'A'+i)})
		}
		return all
	}
	return must(game.NewBox(game.Theme{Variant: variant, Board: board,
		Suspects: names("Lady", 6), Weapons: names("Axe", 12), Rooms: names("Den", 16), Entrances: names("Gate", 1)}))
}

// crampedPlan has sixteen rooms, half of them one square wide.
func crampedPlan() string {
	plan := strings.Repeat("AAAAABCCCCCDEEEEEFGGGGGH\n", 4) + "1..2..3.................\n4..5..6.........\n" +
		strings.Repeat("IIIIIJKKKLMMMNOP\n", 3) + "rooms A B C D E F G H I J K L M N O P\npassage A P\npassage C K\n"
	for _, column := range "AFGLMRSX" {
		plan += fmt.Sprintf("door %c5 %c4\n", column, column)
	}
	for _, column := range "AFGJKNOP" {
		plan += fmt.Sprintf("door %c6 %c7\n", column, column)
	}
	return plan
}

func deal(box *game.Box, seats int, seed byte) *game.Game {
	setup := game.Setup{Seed: game.Seed{seed}, Rules: game.Rules{Refutation: game.AutoAnswer}}
	if box.Theme().Variant == game.Showcase {
		setup.Rules.Dice = 1 + int(seed)%2
	}
	for i, character := range box.Cards(game.Suspect)[:seats] {
		setup.Entrants = append(setup.Entrants, game.Entrant{Seat: game.Seat(i + 1), Character: character})
	}
	return must(game.New(box, setup))
}

// step plays one legal order, chosen from public facts alone.
func step(tb testing.TB, g *game.Game, chance *rand.Rand) {
	tb.Helper()
	v := g.View(g.Waiting().Seat)
	var cards game.Trio
	for _, kind := range game.Kinds() {
		all := v.Box.Cards(kind)
		cards[kind] = all[chance.IntN(len(all))]
	}
	orders := []game.Order{{Verb: game.Suggest, Cards: game.Trio{cards[0], cards[1]}}}
	if v.Turn.Number == 11 {
		orders = append(orders, game.Order{Verb: game.Accuse, Cards: cards})
	}
	if chance.IntN(2) == 0 {
		orders = append(orders, game.Order{Verb: game.Roll}, game.Order{Verb: game.Passage})
	}
	options := v.Options()
	if len(options) > 0 {
		orders = append(orders, options[chance.IntN(min(3, len(options)))].Order, options[len(options)-1].Order)
	}
	for _, order := range append(orders, game.Order{Verb: game.End}) {
		if g.Play(v.Seat, order) == nil {
			return
		}
	}
	tb.Fatalf("turn %d has no legal order", v.Turn.Number)
}

// keep saves a drawing for a person to look at, if $CASEFILE_KEEP_DRAWINGS names a folder.
func keep(t *testing.T, name string, data []byte) {
	t.Helper()
	if folder := os.Getenv("CASEFILE_KEEP_DRAWINGS"); folder != "" {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
