package letter

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/letter/draw"
	"casefile/internal/order"
	"casefile/internal/reason"
)

// speaker puts facts into the catalog's sentences, for one reader. It knows no secret.
type speaker struct {
	wording *wording
	box     *game.Box // nil if the letter is about no one game
	theme   *game.Theme
	now     time.Time // in the reader's zone
}

func newSpeaker(w *wording, box *game.Box, now time.Time) speaker {
	s := speaker{wording: w, box: box, now: now}
	if box != nil {
		s.theme = new(box.Theme())
	}
	return s
}

// T says a message. Its facts follow its id in pairs: a blank's name, and what fills it.
func (s speaker) T(id string, pairs ...any) catalog.Words {
	facts := make(catalog.Facts, len(pairs)/2)
	for pair := range slices.Chunk(pairs, 2) {
		facts[pair[0].(string)] = s.value(pair[1])
	}
	return s.wording.marker.asText(s.wording.catalog.Say(id, facts))
}

// Words says one fact by itself.
func (s speaker) Words(fact any) catalog.Words {
	return s.wording.marker.asText(s.wording.catalog.Word(s.value(fact)))
}

// Quoted puts somebody's words in quotation marks.
func (s speaker) Quoted(text string) catalog.Words { return s.wording.catalog.Quote(text) }

// value gives each type of fact its wording. Whatever is not known to be ours is taken for somebody's text.
func (s speaker) value(fact any) catalog.Value {
	switch fact := fact.(type) {
	case nil:
		return catalog.Text("")
	case catalog.Value:
		return fact
	case int:
		return catalog.Number(fact)
	case game.Seat:
		return catalog.Number(fact)
	case time.Time:
		return catalog.Time(fact.In(s.now.Location()))
	case time.Duration:
		return catalog.Span(fact)
	case game.Card:
		return s.noun(fact)
	case game.Place:
		return s.noun(game.Card(fact))
	case game.Trio:
		return s.T("word.trio", "suspect", fact[game.Suspect], "weapon", fact[game.Weapon], "room", fact[game.Room])
	case *game.Trio:
		return s.value(*fact)
	case []game.Card:
		return catalog.ListOf(catalog.Commas, fact, s.noun)
	case []game.Seat:
		return catalog.ListOf(catalog.Commas, fact, func(seat game.Seat) catalog.Number { return catalog.Number(seat) })
	case []string:
		return catalog.Texts(catalog.And, fact)
	case game.Order:
		return s.reading(order.FromPlay(fact)[0])
	case order.List:
		return catalog.ListOf(catalog.And, s.asSaid(fact), s.reading)
	case error:
		return s.explain(fact)
	}
	return catalog.Text(fmt.Sprint(fact))
}

// noun is a card or a place, with the kind that its article goes by.
func (s speaker) noun(card game.Card) catalog.Value {
	if card == "" || s.box == nil {
		return catalog.Text(card)
	}
	kind := "square"
	if game.Place(card) == game.Hotel {
		kind = "hotel"
	} else if s.box.IsEntrance(game.Place(card)) {
		kind = "entrance"
	}
	for _, of := range game.Kinds() {
		if s.box.Is(card, of) {
			kind = s.Kind(int(of)).Kind
		}
	}
	return s.wording.catalog.Noun(s.theme, string(card), kind)
}

// Kind stands for one kind of card, in blanks such as {weapon:a}.
func (s speaker) Kind(kind int) catalog.Noun {
	if s.box == nil {
		return catalog.Noun{}
	}
	return catalog.Noun{Kind: s.box.Traits().Nouns[kind]}
}

// Weapon is the variant's second kind of card.
func (s speaker) Weapon() catalog.Noun { return s.Kind(int(game.Weapon)) }

// Room is its third.
func (s speaker) Room() catalog.Noun { return s.Kind(int(game.Room)) }

// AnyOf lists cards with "or".
func (s speaker) AnyOf(cards []game.Card) catalog.List {
	return catalog.ListOf(catalog.Or, cards, s.noun)
}

// Cards lists a hand, which the HTML draws as cards.
func (s speaker) Cards(cards []game.Card) catalog.Words {
	names := make([]string, len(cards))
	for i, card := range cards {
		names[i] = string(s.Words(card))
	}
	return s.wording.marker.mark(cardsSpan, string(s.Words(cards))+".", names...)
}

// hasTeams reports whether the game's seats go by team number.
func (s speaker) hasTeams() bool { return s.box != nil && !s.box.Traits().OrderByCharacter }

// Numbered is a seat by its number, as the board gives it: "seat 2", or "team 2".
func (s speaker) Numbered(seat game.Seat) catalog.Noun {
	if s.hasTeams() {
		return catalog.Noun{Name: strconv.Itoa(int(seat)), Kind: "team"}
	}
	return catalog.Noun{Name: strconv.Itoa(int(seat)), Kind: "seat"}
}

// reading repeats an order. Talk is only described, since its sender knows what they wrote.
func (s speaker) reading(o order.Order) catalog.Words {
	if o.Is(order.Talks) {
		return s.T("reading." + string(o.Verb))
	}
	return s.Quoted(string(s.inWords(o)))
}

// faultyTimes are the reasons that quote a time. It is kept in English whatever was typed, so only an English letter repeats it.
var faultyTimes = []reason.Kind{reason.NotADuration, reason.DurationOutOfRange, reason.NotATime, reason.TimePassed,
	reason.TimeTooFar, reason.NoSuchDate, reason.WrongWeekday, reason.StartNeedsTime}

// explain words a reason. Any other error, such as a mail server's, is quoted as it stands.
func (s speaker) explain(cause error) catalog.Words {
	if joined, ok := cause.(interface{ Unwrap() []error }); ok {
		var sentences []string
		for _, each := range joined.Unwrap() {
			sentences = append(sentences, string(s.explain(each)))
		}
		return catalog.Words(strings.Join(sentences, " "))
	} else if why, ok := errors.AsType[reason.Reason](cause); ok {
		why.At, why.Until = why.At.In(s.now.Location()), why.Until.In(s.now.Location())
		if s.wording.catalog.Language != catalog.Default && slices.Contains(faultyTimes, why.Kind) {
			why.Text = ""
		}
		return why.In(s.wording.catalog, s.Numbered(why.Seat), s.known)
	}
	return catalog.Words(catalog.Plain(cause.Error()))
}

// known puts a word that a reason names into the reader's language, if it is a card, a kind of card or an order.
func (s speaker) known(word string) string {
	switch c := s.wording.catalog; {
	case s.box != nil && slices.Contains(s.box.Deck(), game.Card(word)):
		return s.wording.marker.strip(s.Words(game.Card(word)))
	case c.Has("noun." + word + ".word"):
		return string(c.Form(catalog.Noun{Kind: word}, "word"))
	case order.RowOf(order.Verb(word)).Roles != 0 && c.Has(orderID(word)):
		return string(s.inWords(order.Order{Verb: order.Verb(word)}))
	}
	return word
}

// drawing is what the shape of a picture's words is given.
type drawing struct {
	speaker
	F any
}

// forDrawing lends the wording to package draw. A shape's first error is kept in failed.
func (s speaker) forDrawing(failed *error) draw.Words {
	return draw.Words{Language: s.wording.catalog.Language, Say: func(name string, facts any) string {
		if !s.wording.has(name) {
			return s.wording.marker.strip(s.T(strings.Replace(name, "/", ".", 1)))
		}
		text, err := s.wording.phrase(name, drawing{s, facts})
		if err != nil {
			*failed = cmp.Or(*failed, err)
		}
		return text
	}}
}
