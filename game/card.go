package game

import "slices"

// Kind is one of the three kinds of card.
type Kind int

// The kinds, in the order in which a Trio holds them.
const (
	Suspect Kind = iota
	Weapon
	Room
)

// Kinds lists the three kinds in order.
func Kinds() []Kind { return []Kind{Suspect, Weapon, Room} }

// Card is a card, by its full name in the game's theme. A suspect's card also
// names that suspect's piece.
type Card string

// Trio is one card of each kind, indexed by Kind: a suggestion, an accusation
// or the case file.
type Trio [3]Card

// Among returns the cards of hand that the trio names, in the order of hand.
func (t Trio) Among(hand []Card) []Card {
	var named []Card
	for _, card := range hand {
		if slices.Contains(t[:], card) {
			named = append(named, card)
		}
	}
	return named
}

// Place is somewhere a piece can stand or head for: a room by its card's name,
// a square such as "H7", an entrance, or one of the constants below.
type Place string

// Places that every showcase board has.
const (
	Hotel            Place = "Hotel"
	Clockwise        Place = "clockwise"
	Counterclockwise Place = "counterclockwise"
)

// Seat is a seat's number, from 1 to MaxSeats. Zero is nobody.
type Seat int

// The size of a table (C3).
const (
	MinSeats = 3
	MaxSeats = 6
)
