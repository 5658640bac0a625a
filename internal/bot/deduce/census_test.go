package deduce_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/bot/deduce"
)

func TestCensusCountsAndDrawsDealsAlike(t *testing.T) {
	tb := newTable(t, sizedBox(t, game.Mansion, 3, 3, 4), 3, 4)
	for range 3 {
		tb.advance()
	}
	v, rng := tb.PublicView().Untyped(), rand.New(rand.NewPCG(1, 2))
	truth, evidence := newSieve(everyWorld(v)), deduce.Gather(v)
	truth.catchUp(v)
	census := evidence.Census(1000, rng)
	if got := census.Count(); got != float64(len(truth.worlds)) {
		t.Fatalf("counted %v deals, want %d", got, len(truth.worlds))
	}
	const each = 100
	drawn := map[deduce.Deal]int{}
	for range each * len(truth.worlds) {
		drawn[census.Draw(rng)]++
	}
	for deal, times := range drawn {
		if !evidence.Allows(&deal) || times < each/2 || times > each*3/2 {
			t.Errorf("%v was drawn %d times, and allowed: %v", deal, times, evidence.Allows(&deal))
		}
	}
}

func TestAThinnedCensusIsRightOnAverage(t *testing.T) {
	tb := newTable(t, sizedBox(t, game.Mansion, 6, 6, 9), 5, 5)
	for range 12 {
		tb.advance()
	}
	evidence, rng := deduce.Gather(tb.views()[1]), rand.New(rand.NewPCG(1, 2))
	exact, mean := evidence.Census(math.MaxInt, rng).Count(), 0.0
	const runs = 100
	for range runs {
		census := evidence.Census(40, rng)
		if deal := census.Draw(rng); !evidence.Allows(&deal) || census.Count() == exact {
			t.Fatalf("drew %v from %v deals of %v", deal, census.Count(), exact)
		}
		mean += census.Count() / runs
	}
	if math.Abs(mean/exact-1) > 0.1 {
		t.Errorf("the mean estimate is %v, and the count %v", mean, exact)
	}
}

// Unseen disproofs with no passes between them are the hardest evidence to count.
func TestTheLargestThemeIsTractable(t *testing.T) {
	tb := newTable(t, sizedBox(t, game.Mansion, 6, 12, 16), 6, 6)
	v, players := tb.PublicView().Untyped(), tb.HostView().Players
	for disproofs := 0; disproofs < 30; {
		if cards, player := tb.anyTrio(v.Box), players[disproofs%len(players)]; len(cards.Among(player.Hand)) > 0 {
			v.Log = append(v.Log, game.Entry{Fact: game.Suggested{Cards: cards}}, game.Entry{Fact: game.Disproved{Seat: player.Seat}})
			disproofs++
		}
	}
	all, odds := deduce.All(v), deduce.Odds(v)
	for _, kind := range game.Kinds() {
		sum := 0.0
		for _, card := range v.Box.Cards(kind) {
			sum += odds[card]
			if markFor(odds[card]) != all.InCaseFile(card) {
				t.Errorf("%s has odds %v and mark %d", card, odds[card], all.InCaseFile(card))
			}
		}
		if math.Abs(sum-1) > 1e-6 {
			t.Errorf("the odds of kind %d add up to %v", kind, sum)
		}
	}
}

// BenchmarkOdds times every seat's odds after each of the first 36 suggestions
// of six-player games. Random suggestions leave more open than thoughtful ones.
func BenchmarkOdds(b *testing.B) {
	for _, variant := range []game.Variant{game.Mansion, game.Showcase} {
		b.Run(string(variant), func(b *testing.B) {
			views := sixPlayerViews(b, variant)
			var times []time.Duration
			for b.Loop() {
				start := time.Now()
				deduce.Odds(views[len(times)%len(views)])
				times = append(times, time.Since(start))
			}
			slices.Sort(times)
			for unit, percent := range map[string]int{"p50-ms": 50, "p99-ms": 99, "max-ms": 100} {
				b.ReportMetric(times[(len(times)-1)*percent/100].Seconds()*1000, unit)
			}
		})
	}
}

func sixPlayerViews(b *testing.B, variant game.Variant) (views []*game.View) {
	box, err := game.StandardBox(variant)
	if err != nil {
		b.Fatal(err)
	}
	for seed := range uint64(20) {
		tb := newTable(b, box, game.MaxSeats, seed)
		for range 36 {
			tb.advance()
			views = append(views, tb.views()[1:]...)
		}
	}
	return views
}
