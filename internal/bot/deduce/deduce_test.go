package deduce_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"casefile/game"
	"casefile/internal/bot/deduce"
)

func markOf(n *deduce.Notebook, holder game.Seat, card game.Card) deduce.Mark {
	if holder == 0 {
		return n.InCaseFile(card)
	}
	return n.Holds(holder, card)
}

func markFor(share float64) deduce.Mark {
	return map[float64]deduce.Mark{0: deduce.No, 1: deduce.Yes}[share]
}

func TestAgreesWithBruteForce(t *testing.T) {
	sizes := []struct{ seats, suspects, weapons, rooms, games int }{
		{3, 3, 2, 2, 12}, {3, 3, 3, 3, 8}, {3, 3, 3, 4, 3}, {4, 4, 2, 3, 4}, {5, 5, 2, 2, 2}, {6, 6, 2, 2, 1},
	}
	for _, variant := range []game.Variant{game.Mansion, game.Showcase} {
		for _, size := range sizes {
			t.Run(fmt.Sprint(variant, size), func(t *testing.T) {
				t.Parallel()
				box := sizedBox(t, variant, size.suspects, size.weapons, size.rooms)
				for seed := range uint64(size.games) {
					followGame(t, newTable(t, box, size.seats, seed))
				}
			})
		}
	}
}

// followGame compares the public's and two seats' conclusions after every suggestion and accusation.
func followGame(t *testing.T, tb *table) {
	tb.rashness = 0.06
	worlds := everyWorld(tb.PublicView().Untyped())
	sieves := []*sieve{newSieve(worlds), newSieve(worlds), newSieve(worlds)}
	for playing := true; playing; playing = tb.advance() {
		for i, v := range tb.views()[:len(sieves)] {
			sieves[i].catchUp(v)
			compare(t, v, sieves[i])
		}
	}
}

func compare(t *testing.T, v *game.View, truth *sieve) {
	t.Helper()
	all, facts, odds := deduce.All(v), deduce.Facts(v), deduce.Odds(v)
	at := fmt.Sprintf("deal %.8s, turn %d, viewer %d", v.SeedHash, v.Turn.Number, v.Seat)
	for _, card := range v.Box.Deck() {
		for holder := range game.Seat(game.MaxSeats + 1) {
			want := markFor(truth.share(holder, card))
			if got := markOf(all, holder, card); got != want {
				t.Fatalf("%s: All marks %s with %d as %d, want %d", at, card, holder, got, want)
			}
			if got := markOf(facts, holder, card); got != deduce.Unknown && got != want {
				t.Fatalf("%s: Facts marks %s with %d as %d, but All as %d", at, card, holder, got, want)
			}
		}
		if got, want := odds[card], truth.share(0, card); math.Abs(got-want) > 1e-12 || markFor(got) != markFor(want) {
			t.Fatalf("%s: the odds of %s are %v, want %v", at, card, got, want)
		}
	}
	if got := deduce.Fixed(v); got != truth.fixed {
		t.Fatalf("%s: Fixed = %v, want %v", at, got, truth.fixed)
	}
}

func TestFactsAreWhatWasSeenAndSaid(t *testing.T) {
	tb := newTable(t, sizedBox(t, game.Mansion, 6, 6, 9), 4, 1)
	for range 20 {
		tb.advance()
	}
	for _, v := range tb.views() {
		facts, want := deduce.Facts(v), pencilMarks(v)
		for _, card := range v.Box.Deck() {
			for _, player := range append(slices.Clone(v.Players), game.Player{}) {
				if got := markOf(facts, player.Seat, card); got != want[cell{player.Seat, card}] {
					t.Errorf("viewer %d: %s with %d is marked %d", v.Seat, card, player.Seat, got)
				}
			}
		}
	}
}

type cell struct {
	holder game.Seat
	card   game.Card
}

func pencilMarks(v *game.View) map[cell]deduce.Mark {
	marks := map[cell]deduce.Mark{}
	mark := func(holder game.Seat, mark deduce.Mark, cards ...game.Card) {
		for _, card := range cards {
			for other := range game.Seat(game.MaxSeats + 1) {
				if mark == deduce.Yes {
					marks[cell{other, card}] = deduce.No
				}
			}
			marks[cell{holder, card}] = mark
		}
	}
	var named game.Trio
	for _, entry := range v.Log {
		switch fact := entry.Fact.(type) {
		case game.Dealt:
			mark(fact.Seat, deduce.No, v.Box.Deck()...)
			mark(fact.Seat, deduce.Yes, fact.Cards...)
		case game.Shown:
			mark(fact.Seat, deduce.Yes, fact.Card)
		case game.Suggested:
			named = fact.Cards
		case game.Passed:
			mark(fact.Seat, deduce.No, named[:]...)
		case game.Unrefuted:
			for kind, card := range named {
				if fact.Seat == v.Seat && !slices.Contains(v.Player(v.Seat).Hand, card) {
					mark(deduce.CaseFile, deduce.No, v.Box.Cards(game.Kind(kind))...)
					mark(deduce.CaseFile, deduce.Yes, card)
				}
			}
		}
	}
	return marks
}

func TestAnOpenQuestionTellsNothing(t *testing.T) {
	tb := newTable(t, sizedBox(t, game.Mansion, 6, 6, 9), 4, 2)
	v := tb.PublicView().Untyped()
	seat, hand := v.Players[1].Seat, tb.View(v.Players[1].Seat).Player(v.Players[1].Seat).Hand
	before := deduce.Odds(v)
	for _, fact := range []game.Fact{game.Suggested{Seat: v.Turn.Seat, Cards: game.Trio{hand[0], "Weapon 1", "Room 1"}},
		game.Polled{Seat: seat}, game.Withheld{Seat: seat}} {
		v.Log = append(v.Log, game.Entry{Turn: 1, Fact: fact})
	}
	for card, chance := range deduce.Odds(v) {
		if chance != before[card] {
			t.Errorf("the odds of %s went from %v to %v", card, before[card], chance)
		}
	}
}

func TestTheHostKnowsAllFromTheDeal(t *testing.T) {
	v := newTable(t, sizedBox(t, game.Mansion, 6, 6, 9), 5, 3).HostView().Untyped()
	for card, chance := range deduce.Odds(v) {
		if filed := slices.Contains(v.CaseFile[:], card); chance != map[bool]float64{true: 1}[filed] {
			t.Errorf("the odds of %s are %v, with %v in the case file", card, chance, v.CaseFile)
		}
	}
	if got := deduce.Fixed(v); got != [3]int{} {
		t.Errorf("Fixed = %v", got)
	}
}
