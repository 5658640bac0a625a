package store

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/internal/order"
	"casefile/internal/question"
)

// keptCopy copies a database that an earlier release wrote.
func keptCopy(t *testing.T, name string) string {
	path := filepath.Join(t.TempDir(), name)
	must(t, copyBytes(filepath.Join("../test/scenario/testdata", name), path))
	return path
}

func eachOlderFormat(t *testing.T, test func(*testing.T, *Store)) {
	for name, want := range map[string]int{"format-1.sqlite": 1, "format-2.sqlite": 2, "format-2-open.sqlite": 2} {
		t.Run(name, func(t *testing.T) {
			var was int
			s, err := Open(t.Context(), keptCopy(t, name), time.Now(), func(format int, upgrade func() error) error {
				was = format
				return upgrade()
			})
			must(t, err)
			defer s.Close()
			if was != want {
				t.Fatalf("it was upgraded from format %d, want %d", was, want)
			}
			test(t, s)
		})
	}
}

func column(t *testing.T, s *Store, query string) []string {
	t.Helper()
	values, err := Get(t.Context(), s, func(tx *Tx) ([]string, error) { return all(tx, single[string], query) })
	must(t, err)
	return values
}

// schemaOf lists a database's version, tables and indexes, less comments and spacing.
func schemaOf(t *testing.T, s *Store) []string {
	parts := column(t, s, `SELECT sql FROM sqlite_schema WHERE sql NOT NULL
		UNION ALL SELECT concat('version ', user_version, ' of ', application_id) FROM pragma_user_version, pragma_application_id`)
	for i, sql := range parts {
		parts[i] = strings.Join(regexp.MustCompile(`\w+|[^\s"]`).FindAllString(regexp.MustCompile(`--.*`).ReplaceAllString(sql, ""), -1), " ")
	}
	return parts
}

func TestAnUpgradedDatabaseHasTheSchemaOfAFreshOne(t *testing.T) {
	want := schemaOf(t, fresh(t))
	eachOlderFormat(t, func(t *testing.T, s *Store) {
		got := schemaOf(t, s)
		for _, part := range slices.Concat(got, want) {
			if upgraded, isFresh := slices.Contains(got, part), slices.Contains(want, part); upgraded != isFresh {
				t.Errorf("upgraded %t, fresh %t: %s", upgraded, isFresh, part)
			}
		}
	})
}

func TestEveryRecordOfAnUpgradedDatabaseLoads(t *testing.T) {
	eachOlderFormat(t, func(t *testing.T, s *Store) {
		if broken := column(t, s, `SELECT "table" FROM pragma_foreign_key_check`); broken != nil {
			t.Errorf("rows of %v point to nothing", broken)
		}
		games, tokens := column(t, s, `SELECT id FROM games`), column(t, s, `SELECT token FROM tokens`)
		if games == nil || tokens == nil {
			t.Fatalf("%d games and %d tokens are left", len(games), len(tokens))
		}
		must(t, s.Read(t.Context(), func(tx *Tx) error {
			return errors.Join(loadAll(games, tx.Game), loadAll(tokens, tx.Token),
				loadAll(column(t, s, `SELECT name FROM leagues`), tx.League),
				loadAll(column(t, s, `SELECT id FROM invitations`), tx.Invitation),
				loadAll(column(t, s, `SELECT id FROM questions`), tx.Question))
		}))
	})
}

func loadAll[T any](ids []string, load func(string) (T, error)) (err error) {
	for _, id := range ids {
		_, why := load(id)
		err = errors.Join(err, why)
	}
	return err
}

func TestARefusedUpgradeLeavesTheOlderFormat(t *testing.T) {
	path, refusal := keptCopy(t, "format-2.sqlite"), errors.New("not now")
	for range 2 {
		var was int
		_, err := Open(t.Context(), path, time.Now(), func(format int, upgrade func() error) error {
			was = format
			return errors.Join(upgrade(), refusal)
		})
		if !errors.Is(err, refusal) || was != 2 {
			t.Fatalf("format %d gives %v", was, err)
		}
	}
}

// An "allow" carries out its question's orders, so one with none would let nobody in.
func TestAnUpgradedQuestionAboutAnUnknownAddressCanAdmitIt(t *testing.T) {
	s, err := Open(t.Context(), keptCopy(t, "format-2-open.sqlite"), time.Now(), nil)
	must(t, err)
	defer s.Close()
	ids := column(t, s, `SELECT id FROM questions WHERE kind = 'stranger' AND state = 'open'`)
	if ids == nil {
		t.Fatal("no such question is open")
	}
	for _, id := range ids {
		q, err := Get(t.Context(), s, func(tx *Tx) (*question.Question, error) { return tx.Question(id) })
		if must(t, err); !slices.Equal(q.Orders, order.List{{Verb: order.Allow, Text: q.Address}}) {
			t.Errorf("the %s's question about %s has the orders %q", q.Topic.Role, q.Address, q.Orders)
		}
	}
}
