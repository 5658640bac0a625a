package simulate

import (
	"context"
	"errors"
	"math"
	"runtime"
	"testing"

	"casefile/game"
	"casefile/internal/bot"
)

func trial(t *testing.T, games int, seed string) Trial {
	t.Helper()
	box, err := game.StandardBox(game.Mansion)
	if err != nil {
		t.Fatal(err)
	}
	return Trial{Box: box, Games: games, Players: 4, Against: bot.Notepad, Seed: seed}
}

func run(t *testing.T, trial Trial) Result {
	t.Helper()
	result, err := trial.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestTheResultDependsOnlyOnTheSeed(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := run(t, trial(t, 2, "one"))
	runtime.GOMAXPROCS(4)
	if together := run(t, trial(t, 2, "one")); together != alone {
		t.Errorf("one core gives %+v, and four %+v", alone, together)
	}
	if other := run(t, trial(t, 2, "another")); other == alone {
		t.Errorf("another seed also gives %+v", other)
	}
}

func TestTheMasterBeatsNotepads(t *testing.T) {
	if result := run(t, trial(t, 8, "test")); result.Games != 8 || result.Wins < 5 {
		t.Errorf("got %+v", result)
	}
}

func TestACancelledTrialStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if result, err := trial(t, math.MaxInt32, "").Run(ctx); !errors.Is(err, context.Canceled) || result.Games != 0 {
		t.Errorf("got %+v and %v", result, err)
	}
}

func TestIntervalIsWilsons(t *testing.T) {
	for _, c := range []struct {
		wins, games int
		low, high   float64
	}{{50, 100, 0.4038, 0.5962}, {0, 10, 0, 0.2775}, {10, 10, 0.7225, 1}} {
		low, high := Result{Games: c.games, Wins: c.wins}.Interval()
		if math.Abs(low-c.low) > 1e-4 || math.Abs(high-c.high) > 1e-4 {
			t.Errorf("%d of %d gives %v to %v", c.wins, c.games, low, high)
		}
	}
}
