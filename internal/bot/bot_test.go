package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/bot"
	"casefile/internal/bot/deduce"
)

// corridor is one square wide, so that pieces shut doors and meet head on.
const corridor = `
ABxxxxxxxxCD
..1.2.34.5.6
rooms A B C D
door A2 A1
door B2 B1
door K2 K1
door L2 L1`

func awkwardBoxes(t *testing.T) map[string]*game.Box {
	return map[string]*game.Box{
		"mansion":   standardBox(t, game.Mansion),
		"showcase":  standardBox(t, game.Showcase),
		"corridor":  customBox(t, game.Mansion, 6, 2, 4, corridor),
		"two rooms": customBox(t, game.Mansion, 6, 2, 2, "AB\n..123456\nrooms A B\ndoor A2 A1\ndoor B2 B1\npassage A B"),
		"one gate":  customBox(t, game.Showcase, 6, 2, 3, "entrance\ncountry 1\ncountry 1\nplaza 10\ncountry 1"),
	}
}

// gamesAt keeps the master, which thinks far longer, from slowing the tests.
func gamesAt(level bot.Level) uint64 {
	return map[bot.Level]uint64{bot.Notepad: 3, bot.Deducer: 2, bot.Master: 1}[level]
}

func TestBotsAlwaysFinish(t *testing.T) {
	for name, box := range awkwardBoxes(t) {
		for _, level := range levels() {
			t.Run(fmt.Sprint(name, "/", level), func(t *testing.T) {
				t.Parallel()
				for seats := game.MinSeats; seats <= game.MaxSeats; seats++ {
					for seed := range gamesAt(level) {
						v := playUntil(t, newGame(t, box, seats, seed*10+uint64(seats)), 100*seats, at(level))
						if v.Winner == 0 || level != bot.Master && len(facts[game.Accused](v)) != 1 {
							t.Errorf("%d seats, seed %d: turn %d, accusations %v", seats, seed, v.Turn.Number, facts[game.Accused](v))
						}
					}
				}
			})
		}
	}
}

func TestBotsFinishOnTheLargestTheme(t *testing.T) {
	t.Parallel()
	box := customBox(t, game.Showcase, 6, 12, 16, "entrance\n"+strings.Repeat("country 1 dock\ncountry 2\n", 8))
	v := playUntil(t, newGame(t, box, 3, 1), 600, func(v *game.View, whim game.Seed) []game.Order {
		return bot.UntypedTurn(v, levels()[v.Seat-1], whim, true)
	})
	if v.Winner == 0 {
		t.Errorf("no winner after %d turns", v.Turn.Number)
	}
}

func TestABotThatIsWalledInForGoodGuessesInTheEnd(t *testing.T) {
	t.Parallel()
	box := customBox(t, game.Mansion, 3, 2, 2, "AB\n...12.3\nrooms A B\ndoor A2 A1\ndoor B2 B1")
	for _, level := range levels() {
		g := newGame(t, box, 3, 1)
		if err := g.Disqualify(g.PublicView().SeatOf("Suspect 1")); err != nil {
			t.Fatal(err)
		}
		if v := playUntil(t, g, 300, at(level)); !v.Over || len(facts[game.Suggested](v)) > 0 {
			t.Errorf("%s: over is %v after %v", level, v.Over, facts[game.Suggested](v))
		}
	}
}

func TestABotTakesOverAtAnyPointOfATurn(t *testing.T) {
	for name, box := range awkwardBoxes(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g, person := newGame(t, box, 4, 7), aimless(7)
			playUntil(t, g, 24, func(v *game.View, whim game.Seed) []game.Order {
				if v.Turn.Moved || v.Turn.Roll > 0 || v.Turn.Suggested() {
					for _, level := range levels() {
						playUntil(t, game.Load(box, g.Events()), v.Turn.Number, at(level))
					}
				}
				return person(v, whim)
			})
		})
	}
}

func TestABotThatMayNotAccusePlaysOn(t *testing.T) {
	for _, variant := range variants() {
		for _, level := range levels() {
			t.Run(fmt.Sprint(variant, "/", level), func(t *testing.T) {
				t.Parallel()
				g := newGame(t, standardBox(t, variant), 3, 2)
				standIn := func(v *game.View, whim game.Seed) []game.Order { return bot.UntypedTurn(v, level, whim, false) }
				before := len(facts[game.Suggested](playUntil(t, g, 60, standIn)))
				if deduce.All(g.View(1).Untyped()).Candidates().Len() != 3 {
					t.Fatal("seat 1 has not found the answer in 60 turns")
				}
				v := playUntil(t, g, 84, standIn)
				late := facts[game.Suggested](v)[before:]
				if len(facts[game.Accused](v)) > 0 || len(late) < 5 {
					t.Errorf("accusations %v, and late suggestions %v", facts[game.Accused](v), late)
				}
				for _, suggested := range late {
					if level == bot.Master && suggested.Cards[game.Weapon] == g.HostView().CaseFile[game.Weapon] {
						t.Errorf("%v gives the answer away", suggested)
					}
				}
			})
		}
	}
}

func TestChoicesDoNotDependOnSecrets(t *testing.T) {
	for _, variant := range variants() {
		t.Run(string(variant), func(t *testing.T) {
			t.Parallel()
			box, compared := standardBox(t, variant), 0
			g := newGame(t, box, 4, 3)
			playUntil(t, g, 8, func(v *game.View, whim game.Seed) []game.Order {
				twin := game.Load(box, withOtherSecrets(g, v.Seat))
				if twin.HostView().CaseFile == g.HostView().CaseFile {
					t.Fatal("the twin has the same case file")
				}
				for _, level := range levels() {
					a, b := bot.UntypedTurn(v, level, whim, true), bot.UntypedTurn(twin.View(v.Seat).Untyped(), level, whim, true)
					if compared++; !slices.Equal(a, b) {
						t.Errorf("turn %d: %s plays %v in one game and %v in its twin", v.Turn.Number, level, a, b)
					}
				}
				return bot.UntypedTurn(v, bot.Notepad, whim, false)
			})
			if compared < 24 {
				t.Errorf("only %d choices were compared", compared)
			}
		})
	}
}

// withOtherSecrets changes the seed, the case file, and every hand and shown card that a seat has not seen.
func withOtherSecrets(g *game.Game, seat game.Seat) []game.Event {
	events, box := slices.Clone(g.Events()), g.PublicView().Box
	other := func(cards ...game.Card) (others []game.Card) {
		for _, card := range cards {
			for _, kind := range game.Kinds() {
				if all := box.Cards(kind); box.Is(card, kind) {
					others = append(others, all[(slices.Index(all, card)+1)%len(all)])
				}
			}
		}
		return others
	}
	for i, event := range events {
		if event.Audience.Everyone || slices.Contains(event.Audience.Seats, seat) {
			continue
		}
		switch fact := event.Fact.(type) {
		case game.Seeded:
			events[i].Fact = game.Seeded{Seed: game.SeedFromText("twin")}
		case game.CaseFiled:
			events[i].Fact = game.CaseFiled{Cards: game.Trio(other(fact.Cards[:]...))}
		case game.Dealt:
			events[i].Fact = game.Dealt{Seat: fact.Seat, Cards: other(fact.Cards...)}
		case game.Shown:
			events[i].Fact = game.Shown{Seat: fact.Seat, To: fact.To, Card: other(fact.Card)[0]}
		}
	}
	return events
}

// BenchmarkMaster times its decisions at a full table of notepads.
func BenchmarkMaster(b *testing.B) {
	for _, variant := range variants() {
		b.Run(string(variant), func(b *testing.B) {
			var views []*game.View
			for seed := range uint64(20) {
				playUntil(b, newGame(b, standardBox(b, variant), game.MaxSeats, seed), 36, func(v *game.View, whim game.Seed) []game.Order {
					views = append(views, v)
					return bot.UntypedTurn(v, bot.Notepad, whim, true)
				})
			}
			var times []time.Duration
			for b.Loop() {
				start := time.Now()
				bot.UntypedTurn(views[len(times)%len(views)], bot.Master, game.Seed{}, true)
				times = append(times, time.Since(start))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}
