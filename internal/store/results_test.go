package store

import (
	"path/filepath"
	"testing"
	"time"

	"casefile/internal/people"
	"casefile/internal/table/scores"
)

// manyResults has 10,000 finished games of four seats, among 1,000 people.
func manyResults(b *testing.B) *Store {
	s, err := Open(b.Context(), filepath.Join(b.TempDir(), "many.db"), time.Unix(1e9, 0), nil)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { s.Close() })
	_, err = s.writer.ExecContext(b.Context(), `INSERT INTO themes VALUES (1, '{}');
		CREATE TEMP VIEW numbers AS WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n LIMIT 10000) SELECT i FROM n;
		INSERT INTO games (id, theme, created_at, terms, host, status) SELECT i, 1, i, '{}', '', 'finished' FROM numbers;
		INSERT INTO people (id, address) SELECT i - 1, concat(i - 1, '@example.org') FROM numbers LIMIT 1000;
		INSERT INTO seats (game, seat, team, timeouts, refusals, timed_out, settled, last_by, plan, plan_by)
			SELECT games.id, value, '', 0, 0, 0, 0, '', 'null', '' FROM games, json_each('[1,2,3,4]');
		INSERT INTO members (game, person, seat, position, name, stops_before, seen, updates_all, turns_only, empty_answers, replaced)
			SELECT game, (game * 7 + seat * 31) % 1000, seat, 0, '', 0, 0, 0, 0, 0, 0 FROM seats;
		INSERT INTO events (game, position, audience, kind, body) SELECT id, 1, '*', 'finished', json_object('winner', 1 + id % 4) FROM games`)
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
			if c, err := Get(b.Context(), s, func(tx *Tx) (scores.Count, error) { return tx.CountOf(&people.Person{ID: "7"}) }); err != nil || c.Played != 40 {
				b.Fatal(c, err)
			}
		}
	})
}
