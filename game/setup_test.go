package game

import (
	"slices"
	"strconv"
	"testing"
)

func TestC1CaseFileIsOneOfEachKindAtRandomAndHidden(t *testing.T) {
	box := standardBox(t, Mansion)
	hidden := map[Card]bool{}
	for i := range 200 {
		caseFile, _ := SeedFromText(strconv.Itoa(i)).Deal(box.cards, 3)
		for _, kind := range Kinds() {
			equal(t, "the card is of its kind", box.Is(caseFile[kind], kind), true)
			hidden[caseFile[kind]] = true
		}
	}
	equal(t, "cards ever hidden", len(hidden), 21)

	tb := dealt(t, Mansion, 3, Setup{Seed: SeedFromText("secret")})
	for _, v := range []*View{tb.View(1).Untyped(), tb.View(2).Untyped(), tb.PublicView().Untyped()} {
		equal(t, "case file", v.CaseFile, Trio{})
		equal(t, "seed", v.Seed, Seed{})
		saw[CaseFiled](t, v)
		saw[Seeded](t, v)
	}
}

func TestC2HandSizesArePublicAndHandsPrivate(t *testing.T) {
	for _, c := range []struct {
		variant Variant
		honors  Seat
		sizes   []int // by seat
	}{
		{Mansion, 0, []int{6, 6, 6}},
		{Mansion, 0, []int{5, 5, 4, 4}},
		{Mansion, 0, []int{4, 4, 4, 3, 3}},
		{Showcase, 0, []int{4, 4, 3, 3, 3, 3}},
		{Showcase, 6, []int{4, 3, 3, 3, 3, 4}},
	} {
		v := dealt(t, c.variant, len(c.sizes), Setup{Honors: c.honors}).View(2)
		for i, size := range c.sizes {
			player := v.Player(Seat(i + 1))
			equal(t, "hand size", player.HandSize, size)
			equal(t, "cards seen", len(player.Hand), either(player.Seat == 2, size, 0))
		}
	}
}

func TestC3ThreeToSixSeatsOfOneCharacterEach(t *testing.T) {
	box := standardBox(t, Mansion)
	two := []Entrant{{1, "Miss Scarlet", false}, {2, "Mrs. White", false}}
	for words, more := range map[string][]Entrant{
		"3 to 6 seats, not 2":                      nil,
		"3 to 6 seats, not 7":                      make([]Entrant, 5),
		"seat 2 is given twice":                    {{2, "Mr. Green", false}},
		"numbered 1 to 6, not 7":                   {{7, "Mr. Green", false}},
		"seats 2 and 3 both want to be Mrs. White": {{3, "Mrs. White", false}},
		`"Rope" is not one of the suspects`:        {{3, "Rope", false}},
	} {
		_, err := New(box, Setup{Entrants: slices.Concat(two, more)})
		failsWith(t, err, words)
	}

	g, err := New(box, Setup{Entrants: append(two, Entrant{5, "Mr. Green", true})})
	must(t, err)
	equal(t, "seat 1", g.PublicView().Player(1).Control, Person)
	equal(t, "seat 5", g.PublicView().Player(5).Control, Bot)
	table{g, t}.refuses(3, "end", NotYourTurn)
}

func TestM1CardsAndTurnOrder(t *testing.T) {
	box := standardBox(t, Mansion)
	equal(t, "deck", box.Deck(), []Card{
		"Miss Scarlet", "Colonel Mustard", "Mrs. White", "Mr. Green", "Mrs. Peacock", "Professor Plum",
		"Knife", "Candlestick", "Revolver", "Rope", "Lead Pipe", "Wrench",
		"Hall", "Lounge", "Dining Room", "Kitchen", "Ballroom", "Conservatory", "Billiard Room", "Library", "Study"})

	g, err := New(box, Setup{Honors: 3, Entrants: []Entrant{
		{1, "Professor Plum", false}, {2, "Colonel Mustard", false}, {3, "Mr. Green", false}}})
	must(t, err)
	equal(t, "starts", g.PublicView().Pieces, map[Card]Place{"Miss Scarlet": "Q1", "Colonel Mustard": "X8",
		"Mrs. White": "O25", "Mr. Green": "J25", "Mrs. Peacock": "A19", "Professor Plum": "A6"})
	for _, seat := range []Seat{2, 3, 1, 2} {
		table{g, t}.plays(seat, "end")
	}
}

func TestS1Cards(t *testing.T) {
	equal(t, "deck", standardBox(t, Showcase).Deck(), []Card{
		"Admiral Azure", "Baroness Coral", "Chef Saffron", "Doctor Jade", "Maestro Onyx", "Ranger Russet",
		"Compass", "Crown", "Hourglass", "Lantern", "Mask", "Scroll",
		"Mexico", "Norway", "China", "Germany", "Italy", "American Adventure", "Japan", "Morocco", "France",
		"United Kingdom", "Canada"})
}

func TestS3TurnOrderIsByTeamNumberFromTheHonors(t *testing.T) {
	box := standardBox(t, Showcase)
	entrants := []Entrant{{5, "Admiral Azure", false}, {1, "Doctor Jade", false}, {3, "Chef Saffron", false}}
	for honors, order := range map[Seat][]Seat{0: {1, 3, 5, 1}, 3: {3, 5, 1, 3}, 4: {5, 1, 3, 5}, 6: {1, 3, 5, 1}} {
		g, err := New(box, Setup{Honors: honors, Entrants: entrants})
		must(t, err)
		for _, seat := range order {
			table{g, t}.plays(seat, "end")
		}
	}
	_, err := New(box, Setup{Honors: 7, Entrants: entrants})
	failsWith(t, err, "seat 7 cannot have the honors")
}

func TestRulesMustSuitTheBox(t *testing.T) {
	mansion, showcase := standardBox(t, Mansion), standardBox(t, Showcase)
	rules, err := showcase.CheckRules(Rules{})
	must(t, err)
	equal(t, "defaults", rules, Rules{Refutation: AskHolder, Dice: 1})

	_, err = mansion.CheckRules(Rules{Dice: 1})
	failsWith(t, err, "no dice")
	_, err = showcase.CheckRules(Rules{Dice: 3})
	failsWith(t, err, "1 or 2 dice")
	_, err = New(mansion, Setup{Rules: Rules{Refutation: "never"}})
	failsWith(t, err, "ask, auto or manual")
}

func TestCharacterIsFoundByNameAliasOrOneWord(t *testing.T) {
	theme := Theme{Suspects: names("Mrs. White, Cook", "Mrs. Peacock", "Mr. Green")}
	for _, typed := range []string{"mrs white", "COOK", " White "} {
		card, err := theme.Character(typed)
		must(t, err)
		equal(t, typed, card, "Mrs. White")
	}
	for _, typed := range []string{"Mrs", "Plum", ""} {
		_, err := theme.Character(typed)
		failsWith(t, err, "Mrs. White, Mrs. Peacock, Mr. Green")
	}
}
