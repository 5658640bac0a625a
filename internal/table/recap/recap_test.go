package recap_test

import (
	"fmt"
	"slices"
	"testing"

	"casefile/game"
	"casefile/internal/bot"
	"casefile/internal/bot/deduce"
	"casefile/internal/table/recap"
)

// played is a game of bots. In every other one, seat 2 accuses at a venture on its third turn.
func played(t testing.TB, variant game.Variant, seats, seed int) *game.Game {
	t.Helper()
	box, err := game.StandardBox(variant)
	if err != nil {
		t.Fatal(err)
	}
	setup := game.Setup{Seed: game.SeedFromText(fmt.Sprint(seed))}
	for i, character := range box.Cards(game.Suspect)[:seats] {
		setup.Entrants = append(setup.Entrants, game.Entrant{Seat: game.Seat(i + 1), Character: character, Bot: true})
	}
	g, err := game.New(box, setup)
	if err != nil {
		t.Fatal(err)
	}
	play := g
	for seat := g.Waiting().Seat; seat != 0; seat = g.Waiting().Seat {
		if recap.Of(play) != nil {
			t.Fatal("a running game has a recap")
		}
		known := play.View(seat)
		orders := bot.Turn(known, bot.Notepad, g.Whim(seat), true)
		if seed%2 == 0 && seat == 2 && known.Turn.Number > 2*seats {
			orders = []game.Order{{Verb: game.Accuse, Cards: game.Trio{box.Cards(0)[seed%6], box.Cards(1)[0], box.Cards(2)[0]}}}
		}
		if refusal := g.Play(seat, orders...); refusal != nil {
			t.Fatal(orders, refusal.Reason)
		}
	}
	return play
}

// only is a view with some entries of its log, and never the final reveal.
func only(v *game.View, keep func(game.Entry) bool) *game.View {
	part := *v
	end := slices.IndexFunc(v.Log, func(e game.Entry) bool { _, ends := e.Fact.(game.Finished); return ends })
	part.Log = slices.DeleteFunc(slices.Clone(v.Log[:end]), func(e game.Entry) bool { return !keep(e) })
	return &part
}

// solutions asks the deducer afresh about each case file.
func solutions(v *game.View) (count int) {
	evidence, deck, open := deduce.Gather(v), deduce.NewDeck(v.Box), deduce.All(v).Candidates()
	for suspect := range (open & deck.Kind(game.Suspect)).Each() {
		for weapon := range (open & deck.Kind(game.Weapon)).Each() {
			for room := range (open & deck.Kind(game.Room)).Each() {
				supposed := evidence
				if supposed.Lacks(deduce.CaseFile, deck.All()&^(suspect|weapon|room)); supposed.Possible() {
					count++
				}
			}
		}
	}
	return count
}

func isSure(v *game.View) bool { return deduce.All(v).Candidates().Len() == 3 }

func TestTheRecapAgreesWithTheDeducer(t *testing.T) {
	for _, variant := range game.Variants() {
		for seed := range 8 {
			t.Run(fmt.Sprint(variant, seed), func(t *testing.T) {
				t.Parallel()
				play := played(t, variant, game.MinSeats+seed/2, seed)
				r, firstSure := recap.Of(play), -1
				for _, trail := range r.Trails {
					if sure := checkTrail(t, r, trail, play.View(trail.Seat).Untyped()); sure >= 0 && (firstSure < 0 || sure < firstSure) {
						firstSure = sure
					}
				}
				if r.First == nil || r.First.Last() != (recap.Step{Turn: firstSure, Left: 1}) {
					t.Fatalf("somebody was sure on turn %d, but the first is %+v", firstSure, r.First)
				}
				checkClues(t, r, play.View(r.First.Seat).Untyped())
				checkInquiries(t, r, play.PublicView().Untyped())
			})
		}
	}
}

// checkTrail returns the turn on which the deducer is first sure, or -1.
func checkTrail(t *testing.T, r *recap.Recap, trail *recap.Trail, v *game.View) (sure int) {
	var want []recap.Step
	sure, fixed, deck := -1, [3]int{-1, -1, -1}, deduce.NewDeck(v.Box)
	for turn := 0; turn <= r.Turns && sure < 0; turn++ {
		soFar := only(v, func(e game.Entry) bool { return e.Turn <= turn })
		if left := solutions(soFar); turn == 0 || left != want[len(want)-1].Left {
			want = append(want, recap.Step{Turn: turn, Left: left})
		}
		open := deduce.All(soFar).Candidates()
		for _, kind := range game.Kinds() {
			if fixed[kind] < 0 && (open&deck.Kind(kind)).Len() == 1 {
				fixed[kind] = turn
			}
		}
		if open.Len() == 3 {
			sure = turn
		}
	}
	open := deduce.All(only(v, func(game.Entry) bool { return true })).Candidates()
	if !slices.Equal(trail.Steps, want) || trail.Fixed != fixed || deck.Set(slices.Concat(trail.Open[:]...)...) != open {
		t.Errorf("seat %d has %+v, want the steps %v and the turns %v", v.Seat, trail, want, fixed)
	}
	if a := r.AccusationBy(v.Seat); a != nil {
		before := only(v, func(e game.Entry) bool {
			_, accused := e.Fact.(game.Accused)
			return e.Turn < a.Turn || e.Turn == a.Turn && !accused
		})
		if a.Left != solutions(before) || a.Right != (a.Mistakes == nil) || a.Right != (trail.Out == 0) {
			t.Errorf("%+v was made with %d left", a, solutions(before))
		}
	}
	return sure
}

func checkClues(t *testing.T, r *recap.Recap, v *game.View) {
	without := func(spared int) *game.View {
		return only(v, func(e game.Entry) bool { return e.Turn == 0 || e.Turn != spared && r.IsClue(e.Turn) })
	}
	if !isSure(without(-1)) || slices.Max(r.Clues) != r.First.Last().Turn {
		t.Errorf("the clues %v are not enough by turn %d", r.Clues, r.First.Last().Turn)
	}
	for _, turn := range r.Clues {
		if isSure(without(turn)) {
			t.Errorf("of the clues %v, %d is not needed", r.Clues, turn)
		}
	}
}

func checkInquiries(t *testing.T, r *recap.Recap, v *game.View) {
	if len(r.Inquiries) == 0 {
		t.Error("no suggestion is told")
	}
	for _, i := range r.Inquiries {
		if shown := slices.Contains(i.Cards.Among(v.Player(i.Disprover).Hand), i.Shown); shown == i.Unrefuted {
			t.Errorf("%+v cannot be", i)
		}
	}
}

func BenchmarkOf(b *testing.B) {
	play := played(b, game.Showcase, game.MaxSeats, 2)
	for b.Loop() {
		recap.Of(play)
	}
}
