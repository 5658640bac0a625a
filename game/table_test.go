package game

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// table is a game arranged by hand, with seats 1 to 4 playing the first four suspects.
type table struct {
	*Game
	t *testing.T
}

// at says where the seats' pieces stand before the first turn.
type at map[Seat]Place

// inMansion hides Plum, the Rope and the Library.
func inMansion(t *testing.T, mode Refutation, places at) table {
	return arrange(t, Mansion, Opened{Refutation: mode}, places, "Plum, Rope, Library",
		"Scarlet, Knife, Hall, Lounge, Dining",
		"Mustard, Candlestick, Revolver, Kitchen, Ballroom",
		"White, Green, Pipe, Conservatory",
		"Peacock, Wrench, Billiard, Study")
}

// inShowcase hides Russet, the Crown and Italy.
func inShowcase(t *testing.T, places at) table {
	return arrange(t, Showcase, Opened{Refutation: AutoAnswer, Dice: 1}, places, "Russet, Crown, Italy",
		"Azure, Compass, Mexico, Norway, China",
		"Coral, Hourglass, Lantern, Germany, American",
		"Saffron, Jade, Mask, Japan, Morocco",
		"Onyx, Scroll, France, Kingdom, Canada")
}

func arrange(t *testing.T, variant Variant, opened Opened, places at, caseFile string, hands ...string) table {
	box := standardBox(t, variant)
	events := []Event{{everyone(), opened}, {audited(), CaseFiled{Trio(cardsIn(box, caseFile))}}}
	for i, hand := range hands {
		seat, character, cards := Seat(i+1), box.Cards(Suspect)[i], cardsIn(box, hand)
		events = append(events, Event{everyone(), Seated{Seat: seat, Character: character, HandSize: len(cards)}},
			Event{audited(seat), Dealt{seat, cards}})
		if place, ok := places[seat]; ok {
			events = append(events, Event{everyone(), Cleared{Piece: character, To: place}})
		}
	}
	return table{Load(box, append(events, Event{everyone(), TurnBegan{1}})), t}
}

// dealt starts a real game, whose seats play the suspects in order.
func dealt(t *testing.T, variant Variant, seats int, setup Setup) table {
	t.Helper()
	box := standardBox(t, variant)
	for i, character := range box.Cards(Suspect)[:seats] {
		setup.Entrants = append(setup.Entrants, Entrant{Seat: Seat(i + 1), Character: character})
	}
	g, err := New(box, setup)
	must(t, err)
	return table{g, t}
}

func standardBox(t testing.TB, variant Variant) *Box {
	t.Helper()
	box, err := StandardBox(variant)
	must(t, err)
	return box
}

// cardsIn reads a list of cards, each given by one word of its name.
func cardsIn(box *Box, list string) []Card {
	var cards []Card
	for word := range strings.SplitSeq(list, ", ") {
		card := Card(word)
		for _, full := range box.Deck() {
			if slices.Contains(strings.Fields(string(full)), word) {
				card = full
			}
		}
		cards = append(cards, card)
	}
	return cards
}

func (tb table) trio(list string) (trio Trio) {
	copy(trio[:], cardsIn(tb.all.Box, list))
	return trio
}

// orders reads a mail such as "move Hall; accuse Plum, Rope, Hall".
func (tb table) orders(mail string) []Order {
	var orders []Order
	for text := range strings.SplitSeq(mail, "; ") {
		verb, rest, _ := strings.Cut(text, " ")
		order := Order{Verb: Verb(verb)}
		switch order.Verb {
		case Suggest, Accuse:
			order.Cards = tb.trio(rest)
		case Show:
			order.Card = tb.trio(rest)[0]
		default:
			goal, toward := strings.CutPrefix(rest, "toward ")
			order.Verb, order.Place = either(toward, Toward, order.Verb), Place(goal)
		}
		orders = append(orders, order)
	}
	return orders
}

func (tb table) plays(seat Seat, mail string) {
	tb.t.Helper()
	if refusal := tb.Play(seat, tb.orders(mail)...); refusal != nil {
		tb.t.Fatalf("seat %d, %q: %v", seat, mail, refusal)
	}
}

func (tb table) refuses(seat Seat, mail string, reason Reason) Refusal {
	tb.t.Helper()
	before := len(tb.Events())
	refusal := tb.Play(seat, tb.orders(mail)...)
	if refusal == nil || refusal.Reason != reason {
		tb.t.Fatalf("seat %d, %q: got %v, want it refused as %s", seat, mail, refusal, reason)
	}
	if left := tb.Events()[before:]; reason != Withholding && len(left) > 0 {
		tb.t.Fatalf("seat %d, %q: the refusal left %v", seat, mail, left)
	}
	return *refusal
}

func (tb table) awaits(seat Seat, question Question) {
	tb.t.Helper()
	if waiting := tb.Waiting(); waiting.Seat != seat || waiting.For != question {
		tb.t.Fatalf("waiting for %+v, want seat %d's %s", waiting, seat, question)
	}
}

func (tb table) stands(seat Seat, place Place) {
	tb.t.Helper()
	equal(tb.t, fmt.Sprintf("seat %d's place", seat), tb.PublicView().Position(seat), place)
}

// skipTo ends turns until it is the seat's.
func (tb table) skipTo(seat Seat) {
	tb.t.Helper()
	for tb.Waiting().Seat != seat {
		tb.plays(tb.Waiting().Seat, "end")
	}
}

// willRoll swaps in a seed that gives this turn these dice.
func (tb table) willRoll(dice ...int) {
	var seed Seed
	for !slices.Equal(seed.Roll(tb.all.Turn.Number, len(dice)), dice) {
		seed = seed.derive("next", 0)
	}
	tb.emit(Audience{}, Seeded{seed})
}

func (tb table) option(seat Seat, order string) Option {
	tb.t.Helper()
	for _, option := range tb.View(seat).Options() {
		if option.Order.String() == order {
			return option
		}
	}
	tb.t.Fatalf("seat %d is not offered %q", seat, order)
	return Option{}
}

// viewer is a view of any type.
type viewer interface{ Untyped() *View }

// facts returns the facts of one type that a view has seen.
func facts[F Fact](v viewer) []F {
	var all []F
	for _, entry := range v.Untyped().Log {
		if fact, ok := entry.Fact.(F); ok {
			all = append(all, fact)
		}
	}
	return all
}

// saw asserts that these are all the facts of their type in a view.
func saw[F Fact](t *testing.T, v viewer, want ...F) {
	t.Helper()
	equal(t, fmt.Sprintf("%T seen by seat %d", want, v.Untyped().Seat), facts[F](v), want)
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func failsWith(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %v, want one saying %q", err, words)
	}
}
