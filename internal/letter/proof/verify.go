package proof

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"casefile/game"
	"casefile/internal/catalog"
)

// Verified says what a result mail proved.
type Verified struct {
	SeedHash     string
	Hands, Rolls int
	// Themed is set if the cards are not a variant's own, so that only the
	// briefing can vouch for the order of the piles.
	Themed bool
}

// line matches what may be a proof line, as sent or as quoted in a forwarded mail.
var line = regexp.MustCompile(`(?m)^[> ]*(?:- )?([^:\n]+): (.*?)\s*$`)

// claims holds the list on each line of a proof, by its label.
type claims struct {
	labels
	lists map[string][]string
}

// LanguageOf is that of the proof in a text, or "" if there is none.
func LanguageOf(text string) (found string) {
	lines, most := line.FindAllStringSubmatch(text, -1), 1 // one label is too few, since languages may share a word
	for _, code := range catalog.Languages() {
		has := slices.DeleteFunc(labels{catalog.BuiltIn(code)}.needed(), func(label string) bool {
			return !slices.ContainsFunc(lines, func(match []string) bool { return match[1] == label })
		})
		if len(has) > most {
			found, most = code, len(has)
		}
	}
	return found
}

// needed lists the labels that every proof has, apart from its hands.
func (l labels) needed() []string {
	return []string{l.of("seed"), l.of("seeds-hash"), l.of("case-file"), l.pile(0), l.pile(1), l.pile(2)}
}

// hands matches the label of any hand, whether it is headed by its number or by its team. Its nth group is the nth hand's.
func (l labels) hands() *regexp.Regexp {
	const anything = "\x00"
	var groups []string
	for hand := 1; hand <= game.MaxSeats; hand++ {
		groups = append(groups, "("+regexp.QuoteMeta(l.hand(hand))+`(?: \(.*\))?|`+regexp.QuoteMeta(l.teamsHand(anything, anything, hand))+")")
	}
	return regexp.MustCompile("^(?:" + strings.ReplaceAll(strings.Join(groups, "|"), anything, ".+") + ")$")
}

// Verify redoes the deal and the rolls from the text of a result mail, in any of our languages.
func Verify(text string) (Verified, error) {
	c := claims{labels{catalog.BuiltIn(cmp.Or(LanguageOf(text), catalog.Default))}, map[string][]string{}}
	needed, hands, dealt := append(c.needed(), c.hand(game.MinSeats)), c.hands(), 0
	for _, match := range line.FindAllStringSubmatch(text, -1) {
		label := match[1]
		if groups := hands.FindStringSubmatch(label); groups != nil {
			label, dealt = c.hand(1+slices.Index(groups[1:], label)), dealt+1
		} else if !slices.Contains(needed, label) && label != c.of("rolls") {
			continue
		}
		if c.lists[label] != nil {
			return Verified{}, fmt.Errorf("the mail has two %q lines", label)
		}
		c.lists[label] = strings.Split(match[2], ", ")
	}
	for _, label := range needed {
		if c.lists[label] == nil {
			return Verified{}, fmt.Errorf("this is not a whole result mail: it has no %q line", label)
		}
	}
	var seed game.Seed
	if err := seed.UnmarshalText([]byte(c.lists[c.of("seed")][0])); err != nil {
		return Verified{}, err
	}
	verified := Verified{SeedHash: seed.Hash(), Hands: dealt, Rolls: len(c.lists[c.of("rolls")])}
	if verified.SeedHash != c.lists[c.of("seeds-hash")][0] {
		return Verified{}, fmt.Errorf("the seed's hash is %s, but the mail says %s", verified.SeedHash, c.lists[c.of("seeds-hash")][0])
	}
	for hand := 1; hand <= verified.Hands; hand++ {
		if c.lists[c.hand(hand)] == nil {
			return Verified{}, errors.New("a hand is missing from the mail")
		}
	}
	piles := [3][]game.Card{c.cards(c.pile(0)), c.cards(c.pile(1)), c.cards(c.pile(2))}
	var err error
	verified.Themed, err = c.checkPiles(piles)
	return verified, errors.Join(err, c.checkDeal(seed, piles, verified.Hands), c.checkRolls(seed))
}

func (c claims) cards(label string) []game.Card {
	var cards []game.Card
	for _, name := range c.lists[label] {
		cards = append(cards, game.Card(name))
	}
	return cards
}

// checkPiles refuses a card that is there twice, and a variant's own cards out
// of order: either would let a deal be made to fit any seed.
func (l labels) checkPiles(piles [3][]game.Card) (themed bool, err error) {
	deck := slices.Concat(piles[:]...)
	if len(slices.Compact(sorted(deck))) != len(deck) {
		return false, errors.New("the piles hold a card twice")
	}
	for _, variant := range game.Variants() {
		box, err := game.StandardBox(variant)
		if err != nil {
			return false, err
		}
		if slices.Equal(sorted(deck), sorted(l.names(box, box.Deck()...))) {
			for kind, pile := range piles {
				if !slices.Equal(pile, l.names(box, box.Cards(game.Kind(kind))...)) {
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
	errs := []error{compare(c.of("case-file"), caseFile[:])}
	for i, hand := range hands {
		errs = append(errs, compare(c.hand(i+1), hand))
	}
	return errors.Join(errs...)
}

func (c claims) checkRolls(seed game.Seed) error {
	for _, claimed := range c.lists[c.of("rolls")] {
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
