package scenario_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/demo/scripted"
	"casefile/internal/question"
	"casefile/internal/store"
)

var muddles = flag.Int("muddles", 1, "how many seeded muddled games to play of each variant")

// TestABriskGameSurvivesAMuddle has people answer old letters, send mail twice and dither, while the host meddles.
func TestABriskGameSurvivesAMuddle(t *testing.T) {
	for _, variant := range []game.Variant{game.Mansion, game.Showcase} {
		for seed := range uint64(*muddles) {
			t.Run(fmt.Sprint(variant, "/", seed), func(t *testing.T) {
				t.Parallel()
				w, dice := newWorld(t), rand.New(rand.NewPCG(seed, 1))
				w.start(variant, "ann amy, bob, cat, ", brisk)
				for step := 0; step < 80 && !w.truth().Over; step++ {
					w.muddle(dice)
					w.expectTheAwaitedToKnow()
				}
				if turn := w.truth().Turn.Number; turn < 5 {
					t.Errorf("the game reached only turn %d", turn)
				}
			})
		}
	}
}

func (w *world) muddle(dice *rand.Rand) {
	pick := func(words ...string) string { return words[dice.IntN(len(words))] }
	person := pick("ann", "amy", "bob", "cat")
	letters := w.mail.letters[person]
	letter := letters[max(len(letters)-1-dice.IntN(3)*dice.IntN(2), 0)]
	words := "yes"
	if letter.Asks() != "confirm" {
		words = waveReply(letter, w.truth().Box, dice)
	}
	switch dice.IntN(12) {
	case 0:
		w.wait(time.Duration(dice.IntN(30)) * time.Hour)
	case 1:
		w.reply("host", pick("pace classic", "pace brisk", "pace brisk", "pause; resume"))
	case 2:
		w.sendOnce(letter.Reply(pick("undo", "no", "nudge", "autoshow off", "autoshow on", "away 1d", "back", "status")))
	case 3:
		w.sendOnce(letter.Reply(words + chat))
	case 4:
		w.sendTwice(person, letter, words)
	default:
		w.sendOnce(letter.Reply(pick("", "", "plan ") + words))
	}
}

// sendOnce fails if one mail brings anybody two.
func (w *world) sendOnce(reply scripted.Reply) {
	for person, letters := range w.send(reply).letters {
		if len(letters) > 1 {
			w.t.Fatalf("%s got %d letters for one mail:\n%s", person, len(letters), reply.Body)
		}
	}
}

// sendTwice fails if an order is played twice, or becomes the plan for the turn after the one that it played.
func (w *world) sendTwice(person string, letter scripted.Letter, words string) {
	w.sendOnce(letter.Reply(words))
	seat := game.Seat(max(slices.Index([]string{"ann", "bob", "cat"}, person), 0) + 1)
	plan := w.record().Seat(seat).Plan
	w.unchanged(func() bag { return w.send(letter.Reply(words)) })
	if again := w.record().Seat(seat).Plan; !slices.Equal(plan, again) {
		w.t.Fatalf("a second %q changed the plan from %v to %v", words, plan, again)
	}
}

// expectTheAwaitedToKnow fails unless the open question has been sent, with its clock running.
func (w *world) expectTheAwaitedToKnow() {
	record := w.record()
	if public := record.Play.PublicView(); public.State() != game.StatePlaying {
		return
	}
	seat := record.Seat(record.Play.Waiting().Seat)
	turnBegan := 0
	for at, event := range record.Play.Events() {
		if _, began := event.Fact.(game.TurnBegan); began {
			turnBegan = at
		}
	}
	for _, member := range seat.Members {
		asked := slices.ContainsFunc(w.mail.letters[strings.TrimSuffix(member.Address, "@example.org")], func(l scripted.Letter) bool {
			sent := orPanic(store.Get(w.t.Context(), w.Store, func(tx *store.Tx) (question.Token, error) { return tx.Token(tokenOf(l)) }))
			asksToo := l.Asks() == "confirm" && strings.Contains(l.Text, "== Your move ==") // a proposal leads the letter
			return (l.Asks() == string(record.Play.Waiting().For) || asksToo) && sent.Topics[0].Seen > turnBegan
		})
		if !asked || record.Clock.Due.IsZero() {
			w.t.Fatalf("the game waits for %+v, due %v, but %s was asked: %t", record.Play.Waiting(), record.Clock.Due, member.Address, asked)
		}
	}
}
