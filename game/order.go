package game

import "strings"

// Verb is the word that an order starts with.
type Verb string

// The verbs of play. The comment beside each names the fields of Order that it uses.
const (
	Move    Verb = "move"        // Place
	Toward  Verb = "move toward" // Place
	Passage Verb = "passage"     // Place, if the player said where it leads
	Enter   Verb = "enter"       // Place
	Roll    Verb = "roll"
	Sail    Verb = "sail"    // Place
	Suggest Verb = "suggest" // Cards, with or without the room
	Accuse  Verb = "accuse"  // Cards
	End     Verb = "end"
	Show    Verb = "show" // Card
	Pass    Verb = "pass"
)

// Order is part of a turn, or the answer to a poll.
type Order struct {
	Verb  Verb
	Place Place
	Cards Trio
	Card  Card
}

// String gives the order's short form.
func (o Order) String() string {
	argument := string(o.Place) + string(o.Card)
	switch o.Verb {
	case Passage: // its Place is only a check
		argument = ""
	case Suggest, Accuse:
		argument = strings.TrimRight(string(o.Cards[Suspect]+", "+o.Cards[Weapon]+", "+o.Cards[Room]), ", ")
	}
	return strings.TrimSpace(string(o.Verb) + " " + argument)
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
