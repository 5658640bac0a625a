package store

import (
	"path/filepath"
	"testing"
	"time"

	"casefile/internal/table/scores"
)

// manyResults has 10,000 finished games of four seats, among 1,000 people.
func manyResults(b *testing.B) *Store {
	s, err := Open(b.Context(), filepath.Join(b.TempDir(), "many.db"), time.Unix(1e9, 0))
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { s.Close() })
	_, err = s.writer.ExecContext(b.Context(), `INSERT INTO themes VALUES (1, '{}');
		CREATE TEMP VIEW numbers AS WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n LIMIT 10000) SELECT i FROM n;
		INSERT INTO games (id, theme, created_at, terms, host, host_token, status) SELECT i, 1, i, '{}', '', '', 'finished' FROM numbers;
		INSERT INTO seats (game, seat, team, token, timeouts) SELECT games.id, value, '', '', 0 FROM games, json_each('[1,2,3,4]');
		INSERT INTO members (game, address, seat, position, name, seen, updates_all, stopped, replaced)
			SELECT game, concat((game * 7 + seat * 31) % 1000, '@example.org'), seat, 0, '', 0, 0, 0, 0 FROM seats;
		INSERT INTO events SELECT id, 1, '*', 'finished', json_object('winner', 1 + id % 4) FROM games`)
	if err != nil {
		b.Fatal(err)
	}
	return s
}

func BenchmarkRecord(b *testing.B) {
	s := manyResults(b)
	b.Run("everybody", func(b *testing.B) {
		for b.Loop() {
			if results, err := Get(b.Context(), s, (*Tx).Results); err != nil || len(scores.Tally(results)) != 1000 {
				b.Fatal(len(results), err)
			}
		}
	})
	b.Run("one count", func(b *testing.B) {
		for b.Loop() {
			if c, err := Get(b.Context(), s, func(tx *Tx) (scores.Count, error) { return tx.CountOf("7@example.org") }); err != nil || c.Played != 40 {
				b.Fatal(c, err)
			}
		}
	})
}
