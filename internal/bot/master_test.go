package bot_test

import (
	"slices"
	"testing"

	"casefile/game"
	"casefile/internal/bot"
	"casefile/internal/bot/deduce"
)

// bluffer plays like a deducer, but names one of its own cards in every other round.
func bluffer(v *game.View, whim game.Seed) []game.Order {
	orders := bot.UntypedTurn(v, bot.Deducer, whim, true)
	last := &orders[len(orders)-1]
	own := v.Player(v.Seat).Hand[0]
	for _, kind := range []game.Kind{game.Suspect, game.Weapon} {
		if last.Verb == game.Suggest && v.Box.Is(own, kind) && v.Turn.Number/len(v.Players)%2 == 0 {
			last.Cards[kind] = own
		}
	}
	return orders
}

func TestMasterIsNotUndoneByBluffs(t *testing.T) {
	t.Parallel()
	const games = 8
	box, wins := standardBox(t, game.Mansion), 0
	for seed := range uint64(games) {
		g, master := newGame(t, box, 4, seed), game.Seat(1+seed%4)
		for seat := range game.Seat(4) {
			g.HandOver(seat+1, game.StandIn, game.Absence) // a person's seat, with its polls answered
		}
		v := playUntil(t, g, 400, func(v *game.View, whim game.Seed) []game.Order {
			if v.Seat == master {
				return bot.UntypedTurn(v, bot.Master, whim, true)
			}
			return bluffer(v, whim)
		})
		if v.Winner == master {
			wins++
		}
	}
	if wins <= games/4 {
		t.Errorf("the master won %d of %d, no better than par", wins, games)
	}
}

func TestMasterGamblesOnlyWhileItHasARival(t *testing.T) {
	t.Parallel()
	box := standardBox(t, game.Mansion)
	var gamble []game.Event
	for seed := uint64(0); gamble == nil && seed < 20; seed++ {
		g := newGame(t, box, 4, seed)
		playUntil(t, g, 400, func(v *game.View, whim game.Seed) []game.Order {
			if v.Seat != 1 {
				return bot.UntypedTurn(v, bot.Deducer, whim, true)
			}
			orders := bot.UntypedTurn(v, bot.Master, whim, true)
			if orders[0].Verb == game.Accuse && deduce.All(v).Candidates().Len() > 3 {
				gamble = slices.Clone(g.Events())
			}
			return orders
		})
	}
	if gamble == nil {
		t.Fatal("the master never accused before it was certain")
	}
	alone := game.Load(box, gamble)
	for seat := game.Seat(2); seat <= 4; seat++ {
		if err := alone.Disqualify(seat); err != nil {
			t.Fatal(err)
		}
	}
	if orders := bot.UntypedTurn(alone.View(1).Untyped(), bot.Master, alone.Whim(1), true); orders[0].Verb == game.Accuse {
		t.Errorf("with nobody left to race, it plays %v", orders)
	}
}
