package scenario_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/demo/scripted"
	"casefile/internal/table"
)

const waveTurns = 48

var sendLine = regexp.MustCompile(`(?m)^ *(?:- )?(.*)[Ss]end: (.*)$`)

// waveReply moves to a room and suggests where it can, going by the letter alone. It never accuses.
func waveReply(letter scripted.Letter, box *game.Box, dice *rand.Rand) string {
	pick := func(from []string) string { return from[dice.IntN(len(from))] }
	card := func(kind game.Kind) game.Card { return box.Cards(kind)[dice.IntN(len(box.Cards(kind)))] }
	if letter.Asks() == "refute" {
		return scripted.Answer(letter)
	}
	suggestion := fmt.Sprintf("suggest %s, %s", card(game.Suspect), card(game.Weapon))
	var suggesting, entering, walking []string
	for _, line := range sendLine.FindAllStringSubmatch(letter.Text, -1) {
		switch move, _, suggests := strings.Cut(line[2], "suggest "); {
		case suggests:
			suggesting = append(suggesting, move+suggestion)
		case strings.Contains(line[1], "Suggest next turn"):
			entering = append(entering, move+"; end")
		case slices.Contains([]string{"move", "enter"}, strings.Fields(move)[0]):
			walking = append(walking, move)
		}
	}
	for _, orders := range [][]string{suggesting, entering, walking} {
		if orders != nil {
			return pick(slices.Compact(orders))
		}
	}
	return "end"
}

// playInWaves plays six seats for waveTurns turns. In a wave, everyone whose
// latest letter asks for something replies to it, in random order.
func playInWaves(tb testing.TB, variant game.Variant, seed uint64, changes ...func(*table.Plan)) (waves, letters, turns int) {
	players, dice := strings.Fields("ann bob cat dan eve fay"), rand.New(rand.NewPCG(seed, 0))
	w := newWorld(tb)
	w.start(variant, strings.Join(players, ","), append(changes, func(plan *table.Plan) { plan.Seed = fmt.Sprint("waves ", seed) })...)
	box, answered := w.truth().Box, map[string]int{}
	for ; turns < waveTurns; turns = w.truth().Turn.Number - 1 {
		var asking []scripted.Letter
		for _, person := range players {
			if count := len(w.mail.letters[person]); count > answered[person] && w.mail.last(person).Asks() != "nothing" {
				asking, answered[person] = append(asking, w.mail.last(person)), count
			}
		}
		if waves++; asking == nil || waves > 10*waveTurns {
			tb.Fatalf("the game has stalled in wave %d, at turn %d", waves, turns+1)
		}
		for _, i := range dice.Perm(len(asking)) {
			words := "yes"
			if asking[i].Asks() != "confirm" {
				words = waveReply(asking[i], box, dice)
			}
			w.send(asking[i].Reply(words))
		}
	}
	for _, person := range players {
		letters += len(w.mail.letters[person])
	}
	return waves, letters, turns
}

// BenchmarkWaves counts waits and letters. Each of its rounds is one more seeded game.
func BenchmarkWaves(b *testing.B) {
	for _, variant := range []game.Variant{game.Mansion, game.Showcase} {
		for pace, changes := range [][]func(*table.Plan){nil, {brisk}} {
			b.Run(fmt.Sprint(variant, "/", []string{"classic", "brisk"}[pace]), func(b *testing.B) {
				var waves, letters, turns int
				for seed := uint64(0); b.Loop(); seed++ {
					w, l, t := playInWaves(b, variant, seed, changes...)
					waves, letters, turns = waves+w, letters+l, turns+t
				}
				b.ReportMetric(float64(waves)/float64(turns), "waits/turn")
				b.ReportMetric(float64(letters)/float64(turns), "letters/turn")
			})
		}
	}
}

func TestTheBriskPaceSavesWaitsAndLetters(t *testing.T) {
	t.Parallel()
	for _, variant := range []game.Variant{game.Mansion, game.Showcase} {
		classicWaves, classicLetters, _ := playInWaves(t, variant, 0)
		if waves, letters, _ := playInWaves(t, variant, 0, brisk); 2*waves > classicWaves || 3*letters > 2*classicLetters {
			t.Errorf("%s: %d waits and %d letters when brisk, and %d and %d when classic", variant, waves, letters, classicWaves, classicLetters)
		}
	}
}
