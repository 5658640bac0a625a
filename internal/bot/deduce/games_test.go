package deduce_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"casefile/game"
)

// sizedBox makes a theme whose rooms are all a short step from each other.
func sizedBox(t testing.TB, variant game.Variant, suspects, weapons, rooms int) *game.Box {
	t.Helper()
	names := func(kind string, n int) (names []game.Name) {
		for i := range n {
			names = append(names, game.Name{Full: fmt.Sprintf("%s %d", kind, i+1)})
		}
		return names
	}
	theme := game.Theme{Variant: variant, Suspects: names("Suspect", suspects), Weapons: names("Weapon", weapons),
		Rooms: names("Room", rooms)}
	if variant == game.Showcase {
		theme.Entrances = names("Gate", 1)
		theme.Board = "entrance\n" + strings.Repeat("country 1 dock\n", rooms) + "plaza 11"
	} else {
		letters := "ABCDEFGHIJKLMNOP"[:rooms]
		theme.Board = letters + "\n" + strings.Repeat(".", 16) + "\n123456..........\nrooms " +
			strings.Join(strings.Split(letters, ""), " ")
		for _, column := range letters {
			theme.Board += fmt.Sprintf("\ndoor %c2 %c1", column, column)
		}
	}
	box, err := game.NewBox(theme)
	if err != nil {
		t.Fatal(err)
	}
	return box
}

// table plays a game with random orders, bluffs and wild accusations included.
type table struct {
	*game.Game
	t   testing.TB
	rng *rand.Rand
	// rashness is the chance of an accusation at each decision.
	rashness float64
}

func newTable(t testing.TB, box *game.Box, seats int, seed uint64) *table {
	t.Helper()
	rng := rand.New(rand.NewPCG(seed, 1))
	setup := game.Setup{Seed: game.SeedFromText(fmt.Sprint(seed))}
	numbers := rng.Perm(game.MaxSeats)
	for i, character := range box.Cards(game.Suspect)[:seats] {
		setup.Entrants = append(setup.Entrants, game.Entrant{Seat: game.Seat(numbers[i] + 1), Character: character, Bot: true})
	}
	g, err := game.New(box, setup)
	if err != nil {
		t.Fatal(err)
	}
	return &table{Game: g, t: t, rng: rng}
}

// advance plays until there has been a suggestion or an accusation, and reports false if the game is over.
func (tb *table) advance() bool {
	for tb.Waiting().Seat != 0 {
		v := tb.View(tb.Waiting().Seat)
		order := tb.anyOrder(v.Untyped())
		if refusal := tb.Play(v.Seat, order); refusal != nil {
			tb.t.Fatalf("%v was refused: %v", order, refusal.Reason)
		}
		if order.Verb == game.Suggest || order.Verb == game.Accuse {
			return true
		}
	}
	return false
}

func (tb *table) anyTrio(box *game.Box) (cards game.Trio) {
	for _, kind := range game.Kinds() {
		all := box.Cards(kind)
		cards[kind] = all[tb.rng.IntN(len(all))]
	}
	return cards
}

func (tb *table) anyOrder(v *game.View) game.Order {
	cards := tb.anyTrio(v.Box)
	options := slices.DeleteFunc(v.Options(), func(o game.Option) bool { return o.Order == game.Order{} })
	switch {
	case tb.rng.Float64() < tb.rashness:
		return game.Order{Verb: game.Accuse, Cards: cards}
	case v.MaySuggest():
		cards[game.Room] = ""
		return game.Order{Verb: game.Suggest, Cards: cards}
	case len(options) > 0:
		return options[tb.rng.IntN(len(options))].Order
	}
	return game.Order{Verb: game.End}
}

// views returns the public's view and every seat's.
func (tb *table) views() []*game.View {
	views := []*game.View{tb.PublicView().Untyped()}
	for _, player := range views[0].Players {
		views = append(views, tb.View(player.Seat).Untyped())
	}
	return views
}
