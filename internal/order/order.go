// Package order says what a mail can ask for. One table has a row for each
// verb: who may give it, what it takes, and what it does. The reader, the
// dispatcher, help and the manual all go by that table.
package order

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"casefile/game"
)

// MaxTalk is how many characters one piece of talk may have.
const MaxTalk = 1000

// Everyone is the argument of "keep" that stands for every team.
const Everyone = "everyone"

// Order is one thing that a mail asks for, as it is shown and stored. The names in the tags are the database's format.
type Order struct {
	Verb  Verb       `json:"verb"`
	Place game.Place `json:"place,omitempty"`
	Cards game.Trio  `json:"cards,omitzero"`
	// A seat is named by its number, or by its character in Card.
	Card game.Card `json:"card,omitempty"`
	Seat game.Seat `json:"seat,omitempty"`
	// Text is any other argument, in its sender's words. List.Typed reads it.
	Text string `json:"text,omitempty"`
	On   bool   `json:"on,omitempty"`
	// Planned marks the first order of a turn that is sent ahead.
	Planned bool `json:"planned,omitempty"`
}

// Is reports whether the order's verb has any of the traits.
func (o Order) Is(traits Trait) bool { return RowOf(o.Verb).Is(traits) }

// String gives the order's short form.
func (o Order) String() string {
	switch {
	case o.Verb == Autoshow && o.On:
		o.Text = "on"
	case o.Verb == Autoshow:
		o.Text = "off"
	case o.Verb == Updates && o.On:
		o.Text = "all"
	case o.Verb == Updates:
		o.Text = cmp.Or(o.Text, "digest")
	}
	return o.join()
}

func (o Order) join() string {
	words := []string{o.Play().String(), o.Text}
	if o.Seat != 0 {
		words = []string{string(o.Verb), strconv.Itoa(int(o.Seat)), o.Text}
	}
	if o.Planned {
		words = slices.Insert(words, 0, "plan")
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// HasFixedWords reports whether the short form is one of a few that the verb has, and holds no name and nobody's own words.
func (o Order) HasFixedWords() bool {
	return strings.Contains(RowOf(o.Verb).Takes.form, "|") || o.Verb == Keep && o.Text == Everyone ||
		o.Place == game.Clockwise || o.Place == game.Counterclockwise
}

// Play is the order as the rules take it.
func (o Order) Play() game.Order {
	return game.Order{Verb: o.Verb, Place: o.Place, Cards: o.Cards, Card: o.Card}
}

// List is the orders of one mail.
type List []Order

// Of lists orders that take no argument.
func Of(verbs ...Verb) (l List) {
	for _, verb := range verbs {
		l = append(l, Order{Verb: verb})
	}
	return l
}

// FromPlay lists orders that the rules have offered.
func FromPlay(plays ...game.Order) (l List) {
	for _, p := range plays {
		l = append(l, Order{Verb: p.Verb, Place: p.Place, Cards: p.Cards, Card: p.Card})
	}
	return l
}

// Plays is the orders that the rules judge.
func (l List) Plays() (plays []game.Order) {
	for _, o := range l.Only(OfTurn | OfPoll).Without(Wait) {
		plays = append(plays, o.Play())
	}
	return plays
}

// Has reports whether an order has any of the verbs.
func (l List) Has(verbs ...Verb) bool {
	return slices.ContainsFunc(l, func(o Order) bool { return slices.Contains(verbs, o.Verb) })
}

// Any reports whether an order has any of the traits.
func (l List) Any(traits Trait) bool {
	return slices.ContainsFunc(l, func(o Order) bool { return o.Is(traits) })
}

// Is reports whether the list is one order, with the verb.
func (l List) Is(verb Verb) bool { return len(l) == 1 && l[0].Verb == verb }

// IsPlanned reports whether the orders came with the word "plan".
func (l List) IsPlanned() bool {
	return slices.ContainsFunc(l, func(o Order) bool { return o.Planned })
}

// Without leaves some verbs out.
func (l List) Without(verbs ...Verb) List {
	return l.keep(func(o Order) bool { return !slices.Contains(verbs, o.Verb) })
}

// Only keeps the orders that have any of the traits.
func (l List) Only(traits Trait) List { return l.keep(func(o Order) bool { return o.Is(traits) }) }

// Except keeps the orders that have none of the traits.
func (l List) Except(traits Trait) List { return l.keep(func(o Order) bool { return !o.Is(traits) }) }

func (l List) keep(wanted func(Order) bool) (kept List) {
	for _, o := range l {
		if wanted(o) {
			kept = append(kept, o)
		}
	}
	return kept
}

// Planned marks a turn's orders as sent ahead, or takes that mark off.
func (l List) Planned(ahead bool) List {
	l = slices.Clone(l)
	for i := range l {
		if l[i].Planned = ahead && l[i].Is(OfTurn); l[i].Planned {
			ahead = false
		}
	}
	return l
}

// String gives the short forms on one line.
func (l List) String() string {
	if len(l) > 1 && l[0].Verb == For {
		return l[0].String() + " " + l[1:].String()
	}
	forms := make([]string, len(l))
	for i, o := range l {
		forms[i] = o.String()
	}
	return strings.Join(forms, "; ")
}

// With adds a word to an order's argument, as its short form has it.
func (o Order) With(word string) Order {
	switch {
	case o.Verb == Autoshow, o.Verb == Updates && word != "turns":
		o.On = word == "on" || word == "all"
	case RowOf(o.Verb).Takes.form == aPlace.form:
		o.Place = game.Place(word)
	case o.Verb == Add && o.Text != "" && strings.Contains(word, "<"): // or the league could not tell the team's name from the person's
		o.Text += ": " + word
	default:
		o.Text = strings.TrimSpace(o.Text + " " + word)
	}
	return o
}

// Instead puts other plays in the place of the list's own.
func (l List) Instead(plays []game.Order) List {
	return append(l.Except(OfTurn|OfPoll), FromPlay(plays...).Planned(l.IsPlanned())...)
}
