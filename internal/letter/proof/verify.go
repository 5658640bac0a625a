package proof

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"casefile/game"
)

// Verified says what a result mail proved.
type Verified struct {
	SeedHash     string
	Hands, Rolls int
	// Themed is set if the cards are not a variant's own, so that only the
	// briefing can vouch for the order of the piles.
	Themed bool
}

// line matches a proof line, as sent or as quoted in a forwarded mail.
var line = regexp.MustCompile(`(?m)^[> ]*(?:- )?(` + caseFileLabel + `|Hand \d|` + seedLabel + `|` + hashLabel + `|` +
	rollsLabel + `|\w+ pile)(?: \([^:\n]*\))?: (.*?)\s*$`)

// teamsHand is the label of a hand that is headed by its team.
var teamsHand = regexp.MustCompile(`(?m)^([> ]*(?:- )?)Team \d \([^:\n]*, dealt (\d)\w\w\): `)

// claims holds the list on each line of a proof.
type claims map[string][]string

// Verify redoes the deal and the rolls from the text of a result mail.
func Verify(text string) (Verified, error) {
	c := claims{}
	for _, match := range line.FindAllStringSubmatch(teamsHand.ReplaceAllString(text, "${1}Hand $2: "), -1) {
		if c[match[1]] != nil {
			return Verified{}, fmt.Errorf("the mail has two %q lines", match[1])
		}
		c[match[1]] = strings.Split(match[2], ", ")
	}
	for _, label := range []string{seedLabel, hashLabel, caseFileLabel, deckLabel(0), deckLabel(1), deckLabel(2),
		fmt.Sprintf(handLabel, game.MinSeats)} {
		if c[label] == nil {
			return Verified{}, fmt.Errorf("this is not a whole result mail: it has no %q line", label)
		}
	}
	var seed game.Seed
	if err := seed.UnmarshalText([]byte(c[seedLabel][0])); err != nil {
		return Verified{}, err
	}
	verified := Verified{SeedHash: seed.Hash(), Rolls: len(c[rollsLabel])}
	if verified.SeedHash != c[hashLabel][0] {
		return Verified{}, fmt.Errorf("the seed's hash is %s, but the mail says %s", verified.SeedHash, c[hashLabel][0])
	}
	for label := range c {
		if strings.HasPrefix(label, "Hand ") {
			verified.Hands++
		}
	}
	for hand := 1; hand <= verified.Hands; hand++ {
		if c[fmt.Sprintf(handLabel, hand)] == nil {
			return Verified{}, errors.New("a hand is missing from the mail")
		}
	}
	piles := [3][]game.Card{c.cards(deckLabel(0)), c.cards(deckLabel(1)), c.cards(deckLabel(2))}
	var err error
	verified.Themed, err = checkPiles(piles)
	return verified, errors.Join(err, c.checkDeal(seed, piles, verified.Hands), c.checkRolls(seed))
}

func (c claims) cards(label string) []game.Card {
	var cards []game.Card
	for _, name := range c[label] {
		cards = append(cards, game.Card(name))
	}
	return cards
}

// checkPiles refuses a card that is there twice, and a variant's own cards out
// of order: either would let a deal be made to fit any seed.
func checkPiles(piles [3][]game.Card) (themed bool, err error) {
	deck := slices.Concat(piles[:]...)
	if len(slices.Compact(sorted(deck))) != len(deck) {
		return false, errors.New("the piles hold a card twice")
	}
	for _, variant := range game.Variants() {
		box, err := game.StandardBox(variant)
		if err != nil {
			return false, err
		}
		if slices.Equal(sorted(deck), sorted(box.Deck())) {
			for kind, pile := range piles {
				if !slices.Equal(pile, box.Cards(game.Kind(kind))) {
					return false, fmt.Errorf("the piles are not in the %s variant's order", variant)
				}
			}
			return false, nil
		}
	}
	return true, nil
}

func sorted(cards []game.Card) []game.Card { return slices.Sorted(slices.Values(cards)) }

func (c claims) checkDeal(seed game.Seed, piles [3][]game.Card, seats int) error {
	caseFile, hands := seed.Deal(piles, seats)
	compare := func(label string, drawn []game.Card) error {
		if claimed := c.cards(label); !slices.Equal(sorted(claimed), sorted(drawn)) {
			return fmt.Errorf("%s: the seed gives %s, but the mail says %s", label, join(drawn, ", "), join(claimed, ", "))
		}
		return nil
	}
	errs := []error{compare(caseFileLabel, caseFile[:])}
	for i, hand := range hands {
		errs = append(errs, compare(fmt.Sprintf(handLabel, i+1), hand))
	}
	return errors.Join(errs...)
}

func (c claims) checkRolls(seed game.Seed) error {
	for _, claimed := range c[rollsLabel] {
		number, faces, _ := strings.Cut(claimed, "=")
		turn, err := strconv.Atoi(number)
		if err != nil {
			return fmt.Errorf("%q is not a turn and its roll", claimed)
		}
		if drawn := roll(turn, seed.Roll(turn, 1+strings.Count(faces, "+"))); drawn != claimed {
			return fmt.Errorf("the seed gives the roll %s, but the mail says %s", drawn, claimed)
		}
	}
	return nil
}
