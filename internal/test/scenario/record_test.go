package scenario_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/order"
	"casefile/internal/store"
	"casefile/internal/table/scores"
)

// expectRecord compares each person's wins and games, as the tally and as the recap's count give them.
func (w *world) expectRecord(want map[string]scores.Count) {
	w.t.Helper()
	results, err := store.Get(w.t.Context(), w.Store, (*store.Tx).Results)
	must(w.t, err)
	lines := scores.Tally(results)
	for _, line := range lines {
		person, _, _ := strings.Cut(line.Address, "@")
		count, err := store.Get(w.t.Context(), w.Store, func(tx *store.Tx) (scores.Count, error) { return tx.CountOf(orPanic(tx.PersonAt(line.Address))) })
		if must(w.t, err); line.Count != want[person] || count != want[person] {
			w.t.Errorf("%s has %+v and %+v, want %+v", person, line.Count, count, want[person])
		}
	}
	if len(lines) != len(want) {
		w.t.Errorf("the record is %+v, want %+v", lines, want)
	}
}

func TestTheRecordShowsOnlyThoseYouPlayedWith(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("bob", "record").onlyTo("bob").says("bob", "You have not played a game to its end yet")
	w.reply("ann", w.solution()).says("ann", "played 1 game, and won 1.").says("bob", "played 1 game, and won none yet.")
	w.start(game.Mansion, "bob, dev, eve")
	w.reply("bob", w.solution())
	w.unchanged(func() bag { return w.reply("ann", "record") }).onlyTo("ann").
		says("ann", "- 1. You: played 1, won 1, rating 1672", "- 2. Bob: played 2, won 1", "- 3. Cat: played 1, won 0, rating 1414").
		neverSays("ann", "Dev:", "Eve:", "bob@", "cat@")
	w.reply("host", "record").onlyTo("host").says("host", "You have not played")

	_, err := w.Store.Forget(t.Context(), address("cat"))
	must(t, err)
	w.reply("ann", "record").says("ann", "- 1. You: played 1, won 1, rating 1672").neverSays("ann", "Cat", "3. ")
	w.expectRecord(map[string]scores.Count{"ann": {Played: 1, Won: 1}, "bob": {Played: 2, Won: 1}, "dev": {Played: 1}, "eve": {Played: 1}})
}

func TestRecordAnswersALeagueAndADigest(t *testing.T) {
	w := lagoon(t, 3)
	w.quickGame("ann", "bob", "cat")
	w.reply("sue", "record").onlyTo("sue").says("sue", "You have not played")
	w.reply("kim", "invite by 3d")
	w.reply("bob", "record").onlyTo("bob").says("bob", "You: played 1").asks("bob", "rsvp")
	w.start(game.Mansion, "bob, gus, hal")
	w.digest().says("bob", "nightly digest")
	w.reply("bob", "record").onlyTo("bob").says("bob", "You: played 1")
}

func TestTeamsReplacementsAndAbortedGames(t *testing.T) {
	w := mansion(t, "ann amy, bob, cat")
	w.do(order.Order{Verb: order.Replace, Seat: 2, Text: address("dev")})
	w.reply("ann", w.solution())
	w.start(game.Mansion, "ann, cat, eve")
	w.do(order.Order{Verb: order.Abort})
	w.expectRecord(map[string]scores.Count{"ann": {Played: 1, Won: 1}, "amy": {Played: 1, Won: 1}, "cat": {Played: 1}, "dev": {Played: 1}})
}

func TestAReleasedDatabasesGamesCount(t *testing.T) {
	w := newWorldAt(t, keptAt().Add(time.Minute), func(c *config.Config) {
		kept, err := os.ReadFile("testdata/format-1.sqlite")
		must(t, err)
		must(t, os.WriteFile(c.Database, kept, 0o600))
	})
	w.expectRecord(map[string]scores.Count{"ann": {Played: 1, Won: 1}, "amy": {Played: 1, Won: 1}, "bob": {Played: 1}, "cat": {Played: 1}})
}
