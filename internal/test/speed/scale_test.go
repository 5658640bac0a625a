package speed_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"casefile/internal/config"
	"casefile/internal/demo/scripted"
	"casefile/mailer"
)

// workload is a database with orders waiting to be handled.
type workload struct {
	stock
	orders []scripted.Reply
	costs  []time.Duration
}

const samples = 100

func newWorkload(b *testing.B, games, turn int) *workload {
	s := stock{prefix: "player", turn: turn, Daemon: open(b, config.Config{Database: filepath.Join(b.TempDir(), "casefile.db"),
		Address: mailer.Address{Email: "casefile@example.org"}, Host: "host@example.org", Zone: time.UTC})}
	d := &workload{stock: s}
	for i := range samples { // spread among the others
		if turn > 2 { // late in a game, one sender's many idle turns would have their letters held
			s.prefix = fmt.Sprintf("player%d.", i)
		}
		s.add(b, games/samples-1, false)
		d.orders = append(d.orders, s.add(b, 1, true)...)
	}
	return d
}

// compare handles the two workloads' orders by turns, from raw mail to commit.
func compare(b *testing.B, small, large *workload) {
	before := turnsPlayed(b, small.Daemon) + turnsPlayed(b, large.Daemon)
	for i := range samples {
		for _, d := range []*workload{small, large} {
			delivery := mailer.Delivery{Arrived: time.Now(), Raw: d.orders[i].Bytes()}
			began := time.Now()
			_, err := d.Handle(b.Context(), delivery)
			d.costs = append(d.costs, time.Since(began))
			must(b, err)
		}
	}
	if played := turnsPlayed(b, small.Daemon) + turnsPlayed(b, large.Daemon) - before; played != 2*samples {
		b.Fatalf("%d orders were played, of %d", played, 2*samples)
	}
	for _, d := range []*workload{small, large} {
		health, err := d.Health(b.Context())
		if must(b, err); health.Queued != 2*samples {
			b.Fatalf("%d letters were written, of %d", health.Queued, 2*samples)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(median(small.costs)), "small-ms")
	b.ReportMetric(milliseconds(median(large.costs)), "large-ms")
	b.ReportMetric(float64(median(large.costs))/float64(median(small.costs)), "ratio")
}

func BenchmarkOrderAmong10000GamesAgainst100(b *testing.B) {
	compare(b, newWorkload(b, 100, 2), newWorkload(b, 10_000, 2))
}

func BenchmarkOrderAtTurn200AgainstTurn2(b *testing.B) {
	compare(b, newWorkload(b, samples, 2), newWorkload(b, samples, 200))
}
