// Package reason says why something could not be done, as a value: a kind and
// its facts. The sentence for each kind is a message in the catalog.
package reason

import (
	"slices"
	"strconv"
	"time"

	"casefile/game"
	"casefile/internal/catalog"
)

// Reason is an error that a letter can word. Each Kind says which facts it has.
type Reason struct {
	Kind Kind
	// Text is what somebody typed or a server said, and Name a person, a team or a card.
	Text, Name   string
	Items        []string
	Seat         game.Seat
	Count, Limit int
	// Case picks one of several messages for the Kind, if there is one for it.
	Case      string
	At, Until time.Time
	Length    time.Duration
}

// In words the reason. seat is its Seat as the reader knows it, which may be as a team.
// known translates those of its facts that are the game's own words.
func (r Reason) In(c *catalog.Catalog, seat catalog.Noun, known func(string) string) catalog.Words {
	id := "why." + string(r.Kind)
	if c.Has(id + "-" + r.Case) {
		id += "-" + r.Case
	}
	items := slices.Clone(r.Items)
	for i, item := range items {
		items[i] = known(item)
	}
	return c.Say(id, catalog.Facts{"text": catalog.Text(known(r.Text)), "name": catalog.Text(known(r.Name)),
		"items": catalog.Texts(catalog.Or, items), "names": catalog.Texts(catalog.And, r.Items),
		"seat": seat, "number": catalog.Number(r.Seat), "count": catalog.Number(r.Count), "limit": catalog.Number(r.Limit),
		"at": catalog.Time(r.At), "until": catalog.Time(r.Until), "length": catalog.Span(r.Length)})
}

// Error is the sentence in the built-in wording, for the command line and the log.
func (r Reason) Error() string {
	return string(r.In(catalog.English(), catalog.Noun{Name: strconv.Itoa(int(r.Seat)), Kind: "seat"}, func(word string) string { return word }))
}
