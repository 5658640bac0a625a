package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Refutation says who answers a poll (C8).
type Refutation string

// The refutation modes.
const (
	AskHolder    Refutation = "ask"
	AutoAnswer   Refutation = "auto"
	ManualAnswer Refutation = "manual"
)

// Rules are the choices that a host makes for one game.
type Rules struct {
	Refutation Refutation
	Dice       int // 1 or 2 in a variant with dice, where 0 means 1
	HostPlays  bool
}

// Entrant is a seat and its character.
type Entrant struct {
	Seat      Seat
	Character Card
	Bot       bool
}

// Setup is all that New needs.
type Setup struct {
	Rules    Rules
	Entrants []Entrant
	// Honors is the seat that plays first, where the variant lets it (S3).
	// Zero means the lowest.
	Honors     Seat
	Seed       Seed
	SeedChosen bool
}

// New deals a game and begins its first turn.
func New(box *Box, setup Setup) (*Game, error) {
	rules, err := box.CheckRules(setup.Rules)
	if err != nil {
		return nil, err
	}
	if err := box.checkEntrants(setup.Entrants); err != nil {
		return nil, err
	}
	if setup.Honors < 0 || setup.Honors > MaxSeats {
		return nil, fmt.Errorf("seat %d cannot have the honors: seats are numbered 1 to %d", setup.Honors, MaxSeats)
	}
	entrants := box.turnOrder(setup)
	caseFile, hands := setup.Seed.Deal(box.cards, len(entrants))

	g := Load(box, nil)
	g.emit(Audience{}, Seeded{setup.Seed})
	g.emit(everyone(), Opened{Refutation: rules.Refutation, Dice: rules.Dice, HostPlays: rules.HostPlays,
		SeedHash: setup.Seed.Hash(), SeedChosen: setup.SeedChosen})
	for i, entrant := range entrants {
		g.emit(everyone(), Seated{Seat: entrant.Seat, Character: entrant.Character, HandSize: len(hands[i]), Bot: entrant.Bot})
	}
	g.emit(audited(), CaseFiled{caseFile})
	for i, entrant := range entrants {
		g.emit(audited(entrant.Seat), Dealt{Seat: entrant.Seat, Cards: box.sorted(hands[i])})
	}
	g.emit(everyone(), TurnBegan{entrants[0].Seat})
	return g, nil
}

// CheckRules returns rules with their defaults filled in, or says why they do
// not suit this box.
func (b *Box) CheckRules(rules Rules) (Rules, error) {
	rules.Refutation = cmp.Or(rules.Refutation, AskHolder)
	if !slices.Contains([]Refutation{AskHolder, AutoAnswer, ManualAnswer}, rules.Refutation) {
		return rules, fmt.Errorf("refutation must be ask, auto or manual, not %q", rules.Refutation)
	}
	if !b.traits.Dice {
		if rules.Dice != 0 {
			return rules, fmt.Errorf("the %s variant has no dice", b.theme.Variant)
		}
		return rules, nil
	}
	rules.Dice = cmp.Or(rules.Dice, 1)
	if rules.Dice != 1 && rules.Dice != 2 {
		return rules, fmt.Errorf("a game has 1 or 2 dice, not %d", rules.Dice)
	}
	return rules, nil
}

func (b *Box) checkEntrants(entrants []Entrant) error {
	if err := checkCount("seats", len(entrants), MinSeats, len(b.cards[Suspect])); err != nil {
		return err
	}
	if len(b.Deck())-len(Trio{}) < len(entrants) {
		return errors.New("the theme has too few cards to give every seat one")
	}
	for i, entrant := range entrants {
		if entrant.Seat < 1 || entrant.Seat > MaxSeats {
			return fmt.Errorf("seats are numbered 1 to %d, not %d", MaxSeats, entrant.Seat)
		}
		if !b.Is(entrant.Character, Suspect) {
			return fmt.Errorf("%q is not one of the suspects", entrant.Character)
		}
		for _, earlier := range entrants[:i] {
			if earlier.Seat == entrant.Seat {
				return fmt.Errorf("seat %d is given twice", entrant.Seat)
			}
			if earlier.Character == entrant.Character {
				return fmt.Errorf("seats %d and %d both want to be %s", earlier.Seat, entrant.Seat, entrant.Character)
			}
		}
	}
	return nil
}

func (b *Box) turnOrder(setup Setup) []Entrant {
	rank := func(e Entrant) int {
		if b.traits.OrderByCharacter {
			return slices.Index(b.cards[Suspect], e.Character)
		}
		return int(e.Seat-max(setup.Honors, 1)+MaxSeats) % MaxSeats
	}
	return slices.SortedFunc(slices.Values(setup.Entrants), func(a, b Entrant) int { return rank(a) - rank(b) })
}
