package bot_test

import (
	"fmt"
	"slices"
	"testing"

	"casefile/game"
	"casefile/internal/bot"
	"casefile/internal/bot/deduce"
)

// paper is the cards not crossed off, by kind, kept without the package's help.
type paper [3][]game.Card

func paperFor(v *game.View, level bot.Level) paper {
	hand := v.Player(v.Seat).Hand
	crossed := slices.Clone(hand)
	var named game.Trio
	for _, entry := range v.Log {
		switch fact := entry.Fact.(type) {
		case game.Suggested:
			named = fact.Cards
		case game.Shown:
			crossed = append(crossed, fact.Card)
		case game.Unrefuted:
			for kind, card := range named {
				if fact.Seat == v.Seat && !slices.Contains(hand, card) {
					crossed = append(crossed, slices.DeleteFunc(v.Box.Cards(game.Kind(kind)), func(c game.Card) bool { return c == card })...)
				}
			}
		}
	}
	var p paper
	proven := deduce.All(v)
	for _, kind := range game.Kinds() {
		p[kind] = slices.DeleteFunc(v.Box.Cards(kind), func(card game.Card) bool {
			return slices.Contains(crossed, card) || level == bot.Deducer && proven.InCaseFile(card) == deduce.No
		})
	}
	return p
}

func (p paper) wants(v *game.View, place game.Place) bool {
	room := game.Card(place)
	return slices.Contains(p[game.Room], room) || len(p[game.Room]) == 1 && slices.Contains(v.Player(v.Seat).Hand, room)
}

// The clauses of the definition that decide a mail.
const (
	accuses       = "accuses once one card of each kind is left"
	staysPut      = "suggests in a wanted room where it stands"
	goesToWanted  = "moves toward the nearest other wanted room"
	goesToOwn     = "wants the rooms in its hand once only one is left"
	goesElsewhere = "moves toward the nearest other room if none is wanted"
	arrives       = "suggests on arrival if it can"
)

// judge checks one mail against the definition, and returns the clauses that applied.
func (p paper) judge(t *testing.T, v *game.View, orders []game.Order) []string {
	first := orders[0]
	expect := func(clause string, held bool) string {
		if !held {
			t.Fatalf("deal %.8s, turn %d: %v with %v left, but it %s", v.SeedHash, v.Turn.Number, orders, p, clause)
		}
		return clause
	}
	if last := orders[len(orders)-1]; last.Verb == game.Suggest {
		expect("names a suspect and a weapon not crossed off",
			slices.Contains(p[game.Suspect], last.Cards[game.Suspect]) && slices.Contains(p[game.Weapon], last.Cards[game.Weapon]))
	}
	if left := slices.Concat(p[:]...); len(left) == 3 || first.Verb == game.Accuse {
		return []string{expect(accuses, first.Verb == game.Accuse && slices.Equal(first.Cards[:], left))}
	}
	if v.MaySuggest() && p.wants(v, v.Position(v.Seat)) {
		return []string{expect(staysPut, first.Verb == game.Suggest)}
	}
	open := slices.DeleteFunc(v.Options(), func(o game.Option) bool {
		return o.Reach == game.Blocked || o.Order == game.Order{} || !v.Box.Is(game.Card(o.To), game.Room)
	})
	goals, clause := slices.DeleteFunc(slices.Clone(open), func(o game.Option) bool { return !p.wants(v, o.To) }), goesToWanted
	if len(goals) == 0 {
		goals, clause = open, goesElsewhere
	}
	if len(goals) == 0 || first.Verb == game.Roll {
		return nil
	}
	taken := slices.IndexFunc(goals, func(o game.Option) bool { return o.Order == first })
	expect(clause, taken >= 0 && goals[taken].Cost == goals[0].Cost)
	if clause == goesToWanted && !slices.Contains(p[game.Room], game.Card(first.Place)) {
		clause = goesToOwn
	}
	if goals[taken].MaySuggest {
		return []string{clause, expect(arrives, orders[len(orders)-1].Verb == game.Suggest)}
	}
	return []string{clause}
}

func TestNotepadAndDeducerFollowTheirDefinitions(t *testing.T) {
	for _, level := range []bot.Level{bot.Notepad, bot.Deducer} {
		t.Run(string(level), func(t *testing.T) {
			t.Parallel()
			applied := map[string]int{}
			for _, box := range awkwardBoxes(t) {
				for seed := range uint64(4) {
					playUntil(t, newGame(t, box, 3+int(seed%4), seed), 600, func(v *game.View, whim game.Seed) []game.Order {
						orders := bot.UntypedTurn(v, level, whim, true)
						for _, clause := range paperFor(v, level).judge(t, v, orders) {
							applied[clause]++
						}
						return orders
					})
				}
			}
			for _, clause := range []string{accuses, staysPut, goesToWanted, goesToOwn, goesElsewhere, arrives} {
				if applied[clause] == 0 {
					t.Errorf("no game tried whether it %s", clause)
				}
			}
		})
	}
}

func TestNotepadMakesEveryOtherChoiceAtRandom(t *testing.T) {
	// The first piece starts midway between the two rooms' doors.
	box := customBox(t, game.Mansion, 6, 6, 2, "AxB\n.1.\nx.23456\nrooms A B\ndoor A2 A1\ndoor C2 C1")
	var v *game.View
	for seed := uint64(0); v == nil || len(paperFor(v, bot.Notepad)[game.Room]) < 2; seed++ {
		g := newGame(t, box, 6, seed)
		v = g.View(g.Waiting().Seat).Untyped()
	}
	const whims = 1200
	named := map[game.Card]int{}
	for whim := range whims {
		for _, card := range bot.UntypedTurn(v, bot.Notepad, game.SeedFromText(fmt.Sprint(whim)), true)[1].Cards {
			named[card]++
		}
	}
	for _, cards := range paperFor(v, bot.Notepad) {
		for _, card := range cards {
			if fair := whims / len(cards); named[card] < fair*3/4 || named[card] > fair*5/4 {
				t.Errorf("%s was named %d times, not about %d", card, named[card], fair)
			}
		}
	}
}
