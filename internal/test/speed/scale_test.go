package speed_test

import (
	"path/filepath"
	"testing"
	"time"

	"casefile/internal/config"
	"casefile/internal/demo/scripted"
	"casefile/mailer"
)

// desk is a database with orders waiting to be handled.
type desk struct {
	stock
	orders []scripted.Reply
	costs  []time.Duration
}

const samples = 100

func newDesk(b *testing.B, games, turn int) *desk {
	s := stock{prefix: "player", turn: turn, Daemon: open(b, config.Config{Database: filepath.Join(b.TempDir(), "casefile.db"),
		Address: mailer.Address{Email: "casefile@example.org"}, Host: "host@example.org", Zone: time.UTC})}
	d := &desk{stock: s}
	for range samples { // spread among the others
		s.add(b, games/samples-1, false)
		d.orders = append(d.orders, s.add(b, 1, true)...)
	}
	return d
}

// compare handles the two desks' orders by turns, from raw mail to commit.
func compare(b *testing.B, small, large *desk) {
	before := turnsPlayed(b, small.Daemon) + turnsPlayed(b, large.Daemon)
	for i := range samples {
		for _, d := range []*desk{small, large} {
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
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(median(small.costs)), "small-ms")
	b.ReportMetric(milliseconds(median(large.costs)), "large-ms")
	b.ReportMetric(float64(median(large.costs))/float64(median(small.costs)), "ratio")
}

func BenchmarkOrderAmong10000GamesAgainst100(b *testing.B) {
	compare(b, newDesk(b, 100, 2), newDesk(b, 10_000, 2))
}

func BenchmarkOrderAtTurn200AgainstTurn2(b *testing.B) {
	compare(b, newDesk(b, samples, 2), newDesk(b, samples, 200))
}
