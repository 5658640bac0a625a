package game

import (
	_ "embed"
	"fmt"
	"strings"
)

// Variant names a set of rules. Code outside this package asks for its Traits,
// and does not test its name.
type Variant string

// The variants.
const (
	Mansion  Variant = "mansion"
	Showcase Variant = "showcase"

	// DefaultVariant is played unless somebody chooses another.
	DefaultVariant = Mansion
)

// Traits is what a variant's board does.
type Traits struct {
	OrderByCharacter bool // M1, rather than by seat number (S3)
	DisproofEndsTurn bool // M9, rather than S11
	NamesRefuter     bool // of a wrong accusation (S12)
	Dice             bool // S5, rather than a fixed number of moves (M2)
	// Boulevard is set if pieces start in the hotel, come in by an entrance, and go
	// one way or the other round a ring (S2, S4).
	Boulevard bool
	// Nouns is what each Kind of card is called in orders and themes.
	Nouns [3]string
}

// ruleset is all that makes one variant.
type ruleset struct {
	name      Variant
	traits    Traits
	theme     func() Theme
	readBoard func(Theme) (board, error)
}

func rulesets() [2]ruleset {
	return [...]ruleset{
		{Mansion, Traits{OrderByCharacter: true, DisproofEndsTurn: true, Nouns: [3]string{"suspect", "weapon", "room"}},
			mansionTheme, func(t Theme) (board, error) { return readMansion(t) }},
		{Showcase, Traits{NamesRefuter: true, Dice: true, Boulevard: true, Nouns: [3]string{"suspect", "artifact", "country"}},
			showcaseTheme, func(t Theme) (board, error) { return readBoulevard(t) }},
	}
}

// Variants lists them all.
func Variants() []Variant {
	var all []Variant
	for _, rules := range rulesets() {
		all = append(all, rules.name)
	}
	return all
}

func (v Variant) ruleset() (ruleset, error) {
	var names []string
	for _, rules := range rulesets() {
		if rules.name == v {
			return rules, nil
		}
		names = append(names, string(rules.name))
	}
	return rulesets()[0], fmt.Errorf("there is no variant %q: choose %s", v, strings.Join(names, " or "))
}

// Traits returns what the variant's board does. An unknown variant has the default's.
func (v Variant) Traits() Traits {
	rules, _ := v.ruleset()
	return rules.traits
}

// StandardTheme returns a variant's own names and board (M1, S1, S2).
func StandardTheme(variant Variant) (Theme, error) {
	rules, err := variant.ruleset()
	if err != nil {
		return Theme{}, err
	}
	return rules.theme(), nil
}

var (
	//go:embed boards/mansion.txt
	mansionBoard string
	//go:embed boards/showcase.txt
	showcaseBoard string
)

func mansionTheme() Theme {
	return Theme{
		Variant: Mansion,
		Suspects: names("Miss Scarlet, Scarlet, Scarlett", "Colonel Mustard, Mustard, Colonel",
			"Mrs. White, White", "Mr. Green, Green, Reverend Green", "Mrs. Peacock, Peacock",
			"Professor Plum, Plum, Professor"),
		Weapons: names("Knife, Dagger", "Candlestick, Candle", "Revolver, Gun, Pistol", "Rope, Noose",
			"Lead Pipe, Pipe, Lead Piping, Piping", "Wrench, Spanner"),
		Rooms: names("Hall", "Lounge", "Dining Room, Dining", "Kitchen", "Ballroom", "Conservatory",
			"Billiard Room, Billiard, Billiards, Billiards Room", "Library", "Study"),
		Board: mansionBoard,
	}
}

func showcaseTheme() Theme {
	return Theme{
		Variant: Showcase,
		Suspects: names("Admiral Azure, Azure, Admiral", "Baroness Coral, Coral, Baroness",
			"Chef Saffron, Saffron, Chef", "Doctor Jade, Jade, Doctor", "Maestro Onyx, Onyx, Maestro",
			"Ranger Russet, Russet, Ranger"),
		Weapons: names("Compass", "Crown", "Hourglass", "Lantern", "Mask", "Scroll"),
		Rooms: names("Mexico", "Norway", "China", "Germany", "Italy", "American Adventure, America, USA",
			"Japan", "Morocco", "France", "United Kingdom, UK, Britain", "Canada"),
		Entrances: names("Future World Left, Left", "Outpost", "International Gateway, Gateway",
			"Future World Right, Right"),
		Board: showcaseBoard,
	}
}
