package game

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// Box is a theme made ready to play: its cards and its board. It never
// changes, so games may share one.
type Box struct {
	theme  Theme
	cards  [3][]Card
	traits Traits
	board  board
}

// board is all that differs between variants. Its methods that take a View
// speak of the seat whose turn it is.
type board interface {
	start(suspect int) Place
	// travel carries out a movement order.
	travel(t *trip, order Order) *Refusal
	options(v *View) []Option
	refuseSuggestion(v *View) *Refusal
	refuseEnd(v *View) *Refusal
	// retreat is where a piece goes when its seat is put out.
	retreat(from Place) Place
	distance(from, to Place) int
	// inTheWay lists the squares of the pieces that View.InTheWay names.
	inTheWay(v *View, to Place) []Place
}

// The most cards of each kind that a theme may have.
const (
	maxWeapons = 12
	maxRooms   = 16
)

// NewBox checks a theme's size and full names, and reads its board.
func NewBox(theme Theme) (*Box, error) {
	box := &Box{theme: theme}
	for _, kind := range Kinds() {
		for _, name := range theme.Names(kind) {
			box.cards[kind] = append(box.cards[kind], Card(name.Full))
		}
	}
	err := errors.Join(
		checkCount("suspects", len(theme.Suspects), MinSeats, MaxSeats),
		checkCount("weapons", len(theme.Weapons), 2, maxWeapons),
		checkCount("rooms", len(theme.Rooms), 2, maxRooms),
		checkNames(theme))
	if err != nil {
		return nil, err
	}
	rules, err := theme.Variant.ruleset()
	if err != nil {
		return nil, err
	}
	box.traits = rules.traits
	if box.board, err = rules.readBoard(theme); err != nil {
		return nil, err
	}
	return box, nil
}

// StandardBox returns the box of a variant's own theme.
func StandardBox(variant Variant) (*Box, error) {
	theme, err := StandardTheme(variant)
	if err != nil {
		return nil, err
	}
	return NewBox(theme)
}

func checkCount(what string, n, least, most int) error {
	if n < least || n > most {
		return fmt.Errorf("there must be %d to %d %s, not %d", least, most, what, n)
	}
	return nil
}

// checkNames makes sure that a name means one thing, since cards and places go by name alone.
func checkNames(theme Theme) error {
	var taken []string
	if theme.Variant.Traits().Boulevard {
		taken = []string{string(Hotel), string(Clockwise), string(Counterclockwise)}
	}
	for _, name := range slices.Concat(theme.Suspects, theme.Weapons, theme.Rooms, theme.Entrances) {
		switch {
		case name.Full == "":
			return errors.New("a card or an entrance has no name")
		case slices.Contains(taken, name.Full):
			return fmt.Errorf("two things are called %q", name.Full)
		}
		taken = append(taken, name.Full)
	}
	for _, name := range slices.Concat(theme.Rooms, theme.Entrances) {
		if _, err := strconv.Atoi(name.Full[1:]); err == nil {
			return fmt.Errorf("%q could be mistaken for a square", name.Full)
		}
	}
	return nil
}

// Theme returns the theme that the box was made from.
func (b *Box) Theme() Theme { return b.theme }

// Traits returns what the box's board does.
func (b *Box) Traits() Traits { return b.traits }

// Cards returns the cards of one kind, in the theme's order.
func (b *Box) Cards(kind Kind) []Card { return slices.Clone(b.cards[kind]) }

// Deck returns every card: suspects, then weapons, then rooms.
func (b *Box) Deck() []Card { return slices.Concat(b.cards[:]...) }

// Is reports whether card is one of the box's cards of that kind.
func (b *Box) Is(card Card, kind Kind) bool { return slices.Contains(b.cards[kind], card) }

// Distance is the cost of the cheapest route from a place to a room on an empty
// board, as if one turn could pay for it all, or -1 if there is none. It takes
// passages, but no boats.
func (b *Box) Distance(from, to Place) int { return b.board.distance(from, to) }

// sorted returns cards in the deck's order, which says nothing of how they were dealt.
func (b *Box) sorted(cards []Card) []Card {
	return slices.DeleteFunc(b.Deck(), func(card Card) bool { return !slices.Contains(cards, card) })
}

// IsEntrance reports whether a place is one of the showcase's entrances.
func (b *Box) IsEntrance(place Place) bool {
	return slices.ContainsFunc(b.theme.Entrances, func(name Name) bool { return Place(name.Full) == place })
}
