package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/bot"
	"casefile/internal/people"
	"casefile/internal/table"
	"casefile/mailer"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fresh(t *testing.T) *Store {
	t.Helper()
	path := filepath.Join(t.TempDir(), "odd name?#%.db")
	s, err := Open(t.Context(), path, time.Unix(1e9, 0), nil)
	must(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

func newGame(t *testing.T, tx *Tx, seed int) *table.Game {
	t.Helper()
	box, err := game.StandardBox([]game.Variant{game.Mansion, game.Showcase}[seed%2])
	must(t, err)
	host, err := tx.Enrol("host@example.org")
	must(t, err)
	g := &table.Game{ID: fmt.Sprint("game", seed), CreatedAt: time.Unix(1e9, 0).UTC(), Host: host}
	setup := game.Setup{Seed: game.SeedFromText(g.ID)}
	for i, character := range box.Cards(game.Suspect)[:3+seed%4] {
		seat := game.Seat(i + 1)
		setup.Entrants = append(setup.Entrants, game.Entrant{Seat: seat, Character: character, Bot: true})
		member, err := people.Join(tx, mailer.Address{Email: fmt.Sprint(seat, "@example.org")})
		must(t, err)
		g.Seats = append(g.Seats, &table.Seat{Number: seat, Members: []*table.Member{{Member: member, Seen: i}}})
	}
	dealt, err := game.New(box, setup)
	must(t, err)
	g.Play = dealt
	return g
}

func TestReplayingStoredEventsGivesTheSameState(t *testing.T) {
	s := fresh(t)
	for seed := range 8 {
		var g *table.Game
		must(t, s.Update(t.Context(), func(tx *Tx) error { g = newGame(t, tx, seed); return nil }))
		for step := 0; g.Play.Waiting().Seat != 0; step++ {
			seat := g.Play.Waiting().Seat
			g.Play.Confer(seat, "Ann", `"é" <b>`)
			orders := bot.Turn(g.Play.View(seat), bot.Notepad, g.Play.Whim(seat), true)
			if refusal := g.Play.Play(seat, orders...); refusal != nil {
				t.Fatal(refusal)
			}
			if step%10 != 0 && g.Play.Waiting().Seat != 0 {
				continue
			}
			must(t, s.Update(t.Context(), func(tx *Tx) error { return tx.SaveGame(g) }))
			loaded, err := Get(t.Context(), s, func(tx *Tx) (*table.Game, error) { return tx.Game(g.ID) })
			must(t, err)
			want, got := g.Play.AuditView(), loaded.Play.AuditView()
			want.Box = got.Box
			if !reflect.DeepEqual(g.Play.Events(), loaded.Play.Events()) || !reflect.DeepEqual(want, got) ||
				!reflect.DeepEqual(g.Seats, loaded.Seats) {
				t.Fatalf("seed %d, step %d: the loaded game differs", seed, step)
			}
			g = loaded
		}
	}
}

// TestEveryFactHasAStoredForm reads the list of facts from their source, so that a new one cannot be missed.
func TestEveryFactHasAStoredForm(t *testing.T) {
	source, err := parser.ParseFile(token.NewFileSet(), "../../game/fact.go", nil, 0)
	must(t, err)
	var want, got []string
	for node := range ast.Preorder(source) {
		if spec, ok := node.(*ast.TypeSpec); ok {
			if _, ok := spec.Type.(*ast.StructType); ok {
				want = append(want, spec.Name.Name)
			}
		}
	}
	for _, fact := range game.Facts() {
		got = append(got, reflect.TypeOf(fact).Name())
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("stored: %v\nfacts: %v", got, want)
	}
}

func TestAFailedTransactionLeavesNothing(t *testing.T) {
	s := fresh(t)
	failure := errors.New("the last step failed")
	err := s.Update(t.Context(), func(tx *Tx) error {
		g := newGame(t, tx, 0)
		must(t, errors.Join(tx.SetCursor("box", 1, 7), tx.SaveGame(g), tx.Queue(Letter{To: "a", QueuedAt: g.CreatedAt, Raw: []byte("x")})))
		return failure
	})
	must(t, s.Read(t.Context(), func(tx *Tx) error {
		_, uid, _ := tx.Cursor("box")
		census, censusErr := tx.Census(time.Unix(1e9, 0))
		if !errors.Is(err, failure) || Unavailable(err) || uid != 0 || census != (Census{}) {
			t.Errorf("got %v, cursor %d and %+v", err, uid, census)
		}
		return censusErr
	}))
}

func TestANewerOrForeignDatabaseIsRefusedUntouched(t *testing.T) {
	for setup, want := range map[string]string{
		fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = 99", applicationID): "upgrade casefile",
		"PRAGMA user_version = 1": "not a casefile database",
	} {
		path := filepath.Join(t.TempDir(), "other.db")
		db, err := sql.Open("sqlite3", path)
		must(t, err)
		_, err = db.ExecContext(t.Context(), setup+"; CREATE TABLE theirs (x)")
		must(t, errors.Join(err, db.Close()))
		before, _ := os.ReadFile(path)
		_, err = Open(t.Context(), path, time.Now(), nil)
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || !bytes.Equal(before, after) {
			t.Errorf("%s: got %v, want %q and the file as it was", setup, err, want)
		}
	}
}

func TestMigrationsRunInOrderAndAllOrNone(t *testing.T) {
	s := fresh(t)
	upgrade := func(steps ...string) (int, error) {
		steps = append(migrations(), steps...)
		err := s.Update(t.Context(), func(tx *Tx) error { return tx.upgrade(steps, time.Now(), nil) })
		version, _ := Get(t.Context(), s, func(tx *Tx) (int, error) { return tx.formatVersion(99) })
		return version - len(migrations()), err
	}
	if version, err := upgrade("CREATE TABLE a (x)", "nonsense"); err == nil || version != 1 {
		t.Errorf("a broken step gives %v and version %d", err, version)
	}
	if version, err := upgrade("CREATE TABLE a (x)", "INSERT INTO a VALUES (1)"); err != nil || version != 3 {
		t.Errorf("two steps give %v and version %d", err, version)
	}
}

func TestSeveralProcessesCanMakeOneDatabaseAtOnce(t *testing.T) {
	path, opened := filepath.Join(t.TempDir(), "new.db"), make(chan error)
	for range 8 {
		go func() {
			s, err := Open(t.Context(), path, time.Now(), nil)
			if err == nil {
				err = s.Close()
			}
			opened <- err
		}()
	}
	for range 8 {
		must(t, <-opened)
	}
}
