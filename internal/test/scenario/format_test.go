package scenario_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/demo/scripted"
	"casefile/internal/store"
	"casefile/internal/table"
)

var keepFormat = flag.Bool("keep-format", false, "add a database of the current format to testdata")

// keptAt is when the kept databases were last used, by their own clock.
func keptAt() time.Time { return time.Date(2026, 1, 5, 12, 0, 0, 0, time.UTC) }

// schema is a database's format version and its tables and indexes, less comments and spacing.
func (w *world) schema() (version int, sql string) {
	err := w.sql().QueryRowContext(w.t.Context(), `SELECT user_version,
		(SELECT group_concat(sql, char(10) ORDER BY name) FROM sqlite_schema) FROM pragma_user_version`).Scan(&version, &sql)
	must(w.t, err)
	return version, regexp.MustCompile(`--.*|[\s"]`).ReplaceAllString(sql, "")
}

// TestTheCurrentFormatIsKept writes a new format's database with -keep-format.
// One that has been released must never be written again.
func TestTheCurrentFormatIsKept(t *testing.T) {
	w := lagoonAt(t, keptAt(), 6)
	version, _ := w.schema()
	path := fmt.Sprintf("testdata/format-%d.sqlite", version)
	if !*keepFormat {
		if _, err := os.Stat(path); err != nil {
			t.Fatalf("%v: run this test with -keep-format", err)
		}
		return
	}
	w.quickGame("ann", "bob", "cat")
	w.reply("kim", "invite by 3d")
	w.reply("fay", "no")
	w.accept("ann", "bob")
	for _, g := range []struct {
		variant game.Variant
		seats   string
	}{{game.Mansion, "gus gia, hal, "}, {game.Showcase, "ida, jon, kay"}} {
		w.start(g.variant, g.seats, func(plan *table.Plan) { plan.Seed = "kept" })
		w.reply(w.awaited(), "say Good luck, all\ntimezone Europe/Paris")
		for w.truth().Turn.Number < 8 {
			w.reply(w.awaited(), scripted.Answer(w.mail.last(w.awaited())))
		}
	}
	w.digest()
	_, err := w.sql().ExecContext(t.Context(), `DELETE FROM outbox_bodies`) // to keep it small
	must(t, err)
	must(t, store.Copy(t.Context(), w.config.Database, path))
}

func TestADatabaseOfEveryFormatOpensAndPlaysOn(t *testing.T) {
	paths, err := filepath.Glob("testdata/format-?.sqlite")
	if must(t, err); paths == nil {
		t.Fatal("no database is kept")
	}
	for _, path := range paths {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			w := keptWorld(t, path)
			gotVersion, got := w.schema()
			if wantVersion, want := newWorld(t).schema(); gotVersion != wantVersion || got != want {
				t.Fatalf("the upgraded schema differs from a fresh one:\n%s\n%s", got, want)
			}
			playOnGames(t, w)
			playOnLeague(w)
		})
	}
}

// keptWorld opens a copy of a kept database.
func keptWorld(t *testing.T, path string) *world {
	return newWorldAt(t, keptAt().Add(time.Minute), func(c *config.Config) {
		c.OpenTo = []string{"@example.org"}
		must(t, os.WriteFile(c.Database, orPanic(os.ReadFile(path)), 0o600))
	})
}

// withToken is a reply to a letter that was sent before the database was kept.
func withToken(person, token, words string) scripted.Reply {
	return scripted.Reply{From: address(person), To: "casefile+" + token + "@example.org", Subject: "Re: it", Body: words}
}

// keptToken is that of the last letter that a person was sent about a game or a league.
func (w *world) keptToken(person, id string, seat game.Seat) (token string) {
	must(w.t, w.sql().QueryRowContext(w.t.Context(), `SELECT token FROM tokens WHERE topics ->> '$[0].id' = ?
		AND coalesce(person = ?, topics ->> '$[0].seat' = ?) ORDER BY topics ->> '$[0].seen' DESC`, id, w.person(person).ID, seat).Scan(&token))
	return token
}

func playOnGames(t *testing.T, w *world) {
	games, err := store.Get(t.Context(), w.Store, (*store.Tx).Games)
	must(t, err)
	var played []game.Variant
	for _, g := range games {
		if w.id = g.ID; g.State != game.StatePlaying {
			continue
		}
		person := w.awaited()
		w.send(withToken(person, w.keptToken(person, g.ID, g.Waiting.Seat), "log")).says(person, "Good luck, all", "Turn 7:")
		w.playOut(func(bag) {})
		if w.truth().Winner != 0 {
			played = append(played, g.Variant)
		}
	}
	if !slices.Equal(played, []game.Variant{game.Mansion, game.Showcase}) {
		t.Errorf("played on to a winner: %v", played)
	}
}

func playOnLeague(w *world) {
	w.send(withToken("cat", w.keptToken("cat", "Lagoon", 0), "yes"))
	w.wait(3*day).says("max", "Newts did not answer")
	w.wait(2 * day)
	w.expectSeats("2 Foxes Coral, 3 Hares Saffron, 1 Owls Azure")
	w.reply("bob", w.solution()).says("sue", "- Owls: played 2, won 1", "- Foxes: played 2, won 1")
}
