package scenario_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/store"
)

func dailyLimit(letters int) func(*config.Config) {
	return func(c *config.Config) { c.DailyLimit = letters }
}

// flood queues letters of one source to a person, and lets go what may.
func (w *world) flood(source store.Source, person string, letters int) {
	w.t.Helper()
	must(w.t, w.Store.Update(w.t.Context(), func(tx *store.Tx) (err error) {
		for i := range letters {
			err = errors.Join(err, tx.Queue(store.Letter{MessageID: fmt.Sprint(source, i), To: address(person), Game: source.Game,
				League: source.League, QueuedAt: w.now, Raw: []byte("From: casefile@example.org\r\nSubject: More\r\n\r\nMore\r\n")}))
		}
		return err
	}))
	must(w.t, w.Once(w.t.Context()))
	w.servers.Drain()
}

func (w *world) expectSentToday(want int) {
	w.t.Helper()
	health, err := w.Health(w.t.Context())
	if must(w.t, err); health.SentToday != want {
		w.t.Fatalf("%d letters have gone today, want %d", health.SentToday, want)
	}
}

func TestALoneGameHasTheWholeLimitUnlessItFloods(t *testing.T) {
	for limit, want := range map[int]int{10: 10, 90: 90, 150: 135} {
		t.Run(fmt.Sprint(limit), func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, dailyLimit(limit)).served()
			w.start(game.Mansion, "ann, bob, cat")
			w.flood(store.Source{Game: w.id}, "ann", limit)
			if w.expectSentToday(want); want < limit {
				w.start(game.Mansion, "dev, eve, fay").asks("dev", "turn")
			}
		})
	}
}

func TestALoneLeaguesGameHasTheWholeLimit(t *testing.T) {
	w := lagoon(t, 6).served()
	w.reply("kim", "invite by 3d")
	w.accept(captains...)
	w.reply("kim", "start")
	w.config.DailyLimit = 80
	w.restart()
	w.flood(store.Source{Game: w.league().Game}, "ann", 80)
	w.expectSentToday(80)
}

func TestAFloodHoldsUpNoOtherGameOfTheSamePeople(t *testing.T) {
	t.Parallel()
	w := newWorld(t, dailyLimit(60)).served()
	w.start(game.Mansion, "bob, eve, fay")
	flooding := store.Source{Game: w.id}
	w.start(game.Mansion, "ann, bob, cat")
	w.flood(flooding, "bob", 100)
	w.reply("ann", "end").onlyTo("ann", "bob").asks("bob", "turn")
}

func TestTheHostHearsOfAFloodOfTheirOwnCopies(t *testing.T) {
	t.Parallel()
	w := newWorld(t, dailyLimit(150)).served()
	w.start(game.Mansion, "ann, bob, cat")
	w.flood(store.Source{Game: w.id}, "host", 200)
	w.troubledDigest().says("host", w.id+" has used its share")
}

func TestAFloodLeavesALeagueItsShare(t *testing.T) {
	w := lagoon(t, 6).served()
	w.config.DailyLimit = 100
	w.restart()
	w.start(game.Mansion, "gil, hal, ivy")
	w.flood(store.Source{Game: w.id}, "gil", 100)
	w.reply("kim", "invite by 3d").onlyTo(append([]string{"kim", "amy"}, captains...)...)
}

func TestAFloodInALeagueOrInNoGameLeavesAGameItsShare(t *testing.T) {
	for _, source := range []store.Source{{League: "Lagoon"}, {}} {
		t.Run(source.Name(), func(t *testing.T) {
			w := lagoon(t, 6).served()
			w.config.DailyLimit = 100
			w.restart()
			w.start(game.Mansion, "gil, hal, ivy")
			w.flood(source, "hal", 100)
			for _, person := range []string{"gil", "hal", "ivy", "gil", "hal", "ivy"} {
				w.reply(person, "end")
			}
			w.mail.asks("gil", "turn")
		})
	}
}

func TestAFloodLeavesInvitationsTheirShare(t *testing.T) {
	w := lobbyWorld(t, dailyLimit(60)).served()
	w.start(game.Mansion, "gil, hal, ivy")
	w.askForGame("ann", "invite bob@example.org, cat@example.org, dev@example.org, eve@example.org, fay@example.org")
	w.flood(store.Source{Game: w.id}, "gil", 100)
	w.reply("ann", "yes").onlyTo("ann", "bob", "cat", "dev", "eve", "fay")
}

func TestAnInvitationGetsBackTheTimeThatItWasUnsent(t *testing.T) {
	w := lobbyWorld(t, dailyLimit(1)).served()
	w.askForGame("ann", "invite bob@example.org, cat@example.org")
	w.reply("ann", "yes").onlyTo()
	w.config.DailyLimit = 0
	w.restart()
	w.wait(3*day).onlyTo("ann", "bob", "cat")
	w.wait(2*day - time.Hour).onlyTo()
	w.reply("bob", "yes")
	w.expectGames(0)
	w.wait(time.Hour)
	w.expectGames(1)
}
