package bot_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/bot"
)

func levels() []bot.Level { return []bot.Level{bot.Notepad, bot.Deducer, bot.Master} }

func variants() []game.Variant { return []game.Variant{game.Mansion, game.Showcase} }

func standardBox(t testing.TB, variant game.Variant) *game.Box {
	t.Helper()
	box, err := game.StandardBox(variant)
	if err != nil {
		t.Fatal(err)
	}
	return box
}

func customBox(t testing.TB, variant game.Variant, suspects, weapons, rooms int, board string) *game.Box {
	t.Helper()
	names := func(kind string, n int) (names []game.Name) {
		for i := range n {
			names = append(names, game.Name{Full: fmt.Sprintf("%s %d", kind, i+1)})
		}
		return names
	}
	box, err := game.NewBox(game.Theme{Variant: variant, Suspects: names("Suspect", suspects), Weapons: names("Weapon", weapons),
		Rooms: names("Room", rooms), Entrances: names("Gate", strings.Count(board, "entrance")), Board: board})
	if err != nil {
		t.Fatal(err)
	}
	return box
}

// newGame seats bots as any of the characters, with any number of dice.
func newGame(t testing.TB, box *game.Box, seats int, seed uint64) *game.Game {
	t.Helper()
	rng, suspects := rand.New(rand.NewPCG(seed, 0)), box.Cards(game.Suspect)
	setup := game.Setup{Seed: game.SeedFromText(fmt.Sprint(seed))}
	if box.Theme().Variant == game.Showcase {
		setup.Rules.Dice = 1 + rng.IntN(2)
	}
	for i, suspect := range rng.Perm(len(suspects))[:seats] {
		setup.Entrants = append(setup.Entrants, game.Entrant{Seat: game.Seat(i + 1), Character: suspects[suspect], Bot: true})
	}
	g, err := game.New(box, setup)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// player gives the orders for the seat whose view it is.
type player func(v *game.View, whim game.Seed) []game.Order

func at(level bot.Level) player {
	return func(v *game.View, whim game.Seed) []game.Order { return bot.UntypedTurn(v, level, whim, true) }
}

// aimless gives any one legal order but an accusation, and so leaves turns half played.
func aimless(seed uint64) player {
	rng := rand.New(rand.NewPCG(seed, 1))
	return func(v *game.View, _ game.Seed) []game.Order {
		suspects, weapons := v.Box.Cards(game.Suspect), v.Box.Cards(game.Weapon)
		orders := []game.Order{{Verb: game.End}, {Verb: game.Roll}, {Verb: game.Passage},
			{Verb: game.Suggest, Cards: game.Trio{suspects[rng.IntN(len(suspects))], weapons[rng.IntN(len(weapons))]}}}
		options := v.Options()
		rng.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
		for _, option := range options {
			if len(orders) < 6 && option.Order != (game.Order{}) {
				orders = append(orders, option.Order)
			}
		}
		orders = slices.DeleteFunc(orders, func(order game.Order) bool { return v.Check(order) != nil })
		return []game.Order{orders[rng.IntN(len(orders))]}
	}
}

// playUntil plays to the end of the game or of a turn, and fails on a refusal or an endless turn.
func playUntil(t testing.TB, g *game.Game, lastTurn int, play player) *game.View {
	t.Helper()
	const mostMails = 5 // a roll, a move, a suggestion and an end, with a passage to spare
	for mails, turn := 0, 0; g.Waiting().Seat != 0 && g.Waiting().Turn <= lastTurn; mails++ {
		v := g.View(g.Waiting().Seat)
		if v.Turn.Number != turn {
			mails, turn = 0, v.Turn.Number
		}
		orders := play(v.Untyped(), g.Whim(v.Seat))
		if refusal := g.Play(v.Seat, orders...); refusal != nil || mails == mostMails {
			t.Fatalf("deal %.8s, turn %d, mail %d: %v met %+v", v.SeedHash, turn, mails+1, orders, refusal)
		}
	}
	return g.PublicView().Untyped()
}

// facts returns the facts of one type in a view's log.
func facts[F game.Fact](v *game.View) (found []F) {
	for _, entry := range v.Log {
		if fact, ok := entry.Fact.(F); ok {
			found = append(found, fact)
		}
	}
	return found
}
