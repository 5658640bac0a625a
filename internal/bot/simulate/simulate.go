// Package simulate measures the master bot by playing whole games in memory.
package simulate

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"casefile/game"
	"casefile/internal/bot"
)

// Trial is a series of games between one master and bots of another level.
type Trial struct {
	Box     *game.Box
	Games   int
	Players int
	Against bot.Level
	Seed    string
}

// Run plays the games on all cores. The result depends only on the trial.
func (t Trial) Run(ctx context.Context) (Result, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var (
		workers sync.WaitGroup
		started atomic.Int64
		scoring sync.Mutex
		result  Result
	)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for n := int(started.Add(1)); n <= t.Games; n = int(started.Add(1)) {
				master := game.Seat(1 + n%t.Players)
				ending, err := t.play(ctx, n, master)
				if err != nil {
					stop(fmt.Errorf("game %d: %w", n, err))
					return
				}
				scoring.Lock()
				result.add(ending, master)
				scoring.Unlock()
			}
		})
	}
	workers.Wait()
	return result, context.Cause(ctx)
}

// play plays the trial's nth game, and returns how it ended.
func (t Trial) play(ctx context.Context, n int, master game.Seat) (*game.View, error) {
	g, err := game.New(t.Box, t.setup(n))
	if err != nil {
		return nil, err
	}
	for seat := g.Waiting().Seat; seat != 0; seat = g.Waiting().Seat {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		level := t.Against
		if seat == master {
			level = bot.Master
		}
		orders := bot.Turn(g.View(seat), level, g.Whim(seat), true)
		if refusal := g.Play(seat, orders...); refusal != nil {
			return nil, fmt.Errorf("the %s bot's orders %v were refused: %v", level, orders, refusal.Reason)
		}
	}
	return g.PublicView().Untyped(), nil
}

// setup seats the first characters, as a game does by default.
func (t Trial) setup(n int) game.Setup {
	setup := game.Setup{Seed: game.SeedFromText(fmt.Sprintf("%s/%d", t.Seed, n))}
	for i, character := range t.Box.Cards(game.Suspect)[:t.Players] {
		setup.Entrants = append(setup.Entrants, game.Entrant{Seat: game.Seat(i + 1), Character: character, Bot: true})
	}
	return setup
}
