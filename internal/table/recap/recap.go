// Package recap works out the story of a finished game: what was asked and
// shown, and what each seat could have known when. It holds finished facts, and
// no seat's view, since a view has its team's talk.
package recap

import (
	"cmp"
	"slices"

	"casefile/game"
	"casefile/internal/bot/deduce"
)

// Recap is the same for every reader, and must not be changed.
type Recap struct {
	Turns int
	// Solutions is how many there were before the deal.
	Solutions   int
	Trails      []*Trail // in turn order
	Inquiries   []Inquiry
	Accusations []Accusation

	// First could have been sure before any other seat, or is nil. Tied could on the same turn.
	First *Trail
	Tied  []*Trail
	// Clues are the turns that First needed, besides its own cards.
	Clues []int
}

// Inquiry is one suggestion and how it ended. A game may end before it does.
type Inquiry struct {
	game.Suggested
	Turn      int
	Control   game.Control // of the suggester's seat, at the time
	Passed    []game.Seat
	Disprover game.Seat
	Shown     game.Card
	Unrefuted bool
}

// Accusation is one that was made, right or wrong.
type Accusation struct {
	game.Accused
	Turn    int
	Control game.Control
	// Left is how many solutions fitted what the seat had seen.
	Left int
	// Mistakes are the cards in it that somebody held.
	Mistakes []Holding
}

// Holding is a card and whose it was.
type Holding struct {
	Card game.Card
	Seat game.Seat
}

// Of returns nil for a game that is not over, so a recap never tells a secret early.
func Of(play *game.Game) *Recap {
	if !play.PublicView().Over {
		return nil
	}
	audit := play.AuditView()
	r := &Recap{Turns: audit.Turn.Number, Solutions: 1}
	for _, kind := range game.Kinds() {
		r.Solutions *= len(audit.Box.Cards(kind))
	}
	for _, player := range audit.Players {
		r.Trails = append(r.Trails, trailOf(play.View(player.Seat).Untyped(), r.Solutions))
	}
	r.readLog(audit)
	if r.findFirst(audit.Winner); r.First != nil {
		r.Clues = deduce.Clues(play.View(r.First.Seat).Untyped())
	}
	return r
}

func (r *Recap) readLog(audit *game.View) {
	controls := map[game.Seat]game.Control{}
	latest := func() *Inquiry { return &r.Inquiries[len(r.Inquiries)-1] }
	for _, entry := range audit.Log {
		switch fact := entry.Fact.(type) {
		case game.Seated:
			if controls[fact.Seat] = game.Person; fact.Bot {
				controls[fact.Seat] = game.Bot
			}
		case game.HandedOver:
			controls[fact.Seat] = fact.To
		case game.Suggested:
			r.Inquiries = append(r.Inquiries, Inquiry{Suggested: fact, Turn: entry.Turn, Control: controls[fact.Seat]})
		case game.Passed:
			latest().Passed = append(latest().Passed, fact.Seat)
		case game.Disproved:
			latest().Disprover = fact.Seat
		case game.Shown:
			latest().Shown = fact.Card
		case game.Unrefuted:
			latest().Unrefuted = true
		case game.Accused:
			control := controls[fact.Seat]
			if control == game.StandIn { // which accuses only as its people have planned
				control = game.Person
			}
			r.Accusations = append(r.Accusations, Accusation{Accused: fact, Turn: entry.Turn, Control: control,
				Left: r.Trail(fact.Seat).leftOnAccusing, Mistakes: holdings(audit, fact.Cards)})
		}
	}
}

func holdings(audit *game.View, cards game.Trio) (held []Holding) {
	for _, card := range cards {
		for _, player := range audit.Players {
			if slices.Contains(player.Hand, card) {
				held = append(held, Holding{card, player.Seat})
			}
		}
	}
	return held
}

// findFirst settles a tie in favour of the winner, and then of a seat that was still in.
func (r *Recap) findFirst(winner game.Seat) {
	standing := func(t *Trail) int {
		switch {
		case t.Seat == winner:
			return 0
		case !t.SureTooLate():
			return 1
		}
		return 2
	}
	sure := slices.DeleteFunc(slices.Clone(r.Trails), func(t *Trail) bool { return !t.WasSure() })
	slices.SortStableFunc(sure, func(a, b *Trail) int { return cmp.Or(a.Last().Turn-b.Last().Turn, standing(a)-standing(b)) })
	if len(sure) > 0 {
		r.First = sure[0]
		r.Tied = slices.DeleteFunc(sure[1:], func(t *Trail) bool { return t.Last().Turn > r.First.Last().Turn })
	}
}

// Trail returns a seat's, or nil.
func (r *Recap) Trail(seat game.Seat) *Trail {
	if i := slices.IndexFunc(r.Trails, func(t *Trail) bool { return t.Seat == seat }); i >= 0 {
		return r.Trails[i]
	}
	return nil
}

// AccusationBy returns a seat's last accusation, or nil. Only one that was reinstated can have several.
func (r *Recap) AccusationBy(seat game.Seat) *Accusation {
	for i, accusation := range slices.Backward(r.Accusations) {
		if accusation.Seat == seat {
			return &r.Accusations[i]
		}
	}
	return nil
}

// Wrong is the wrong accusations.
func (r *Recap) Wrong() []Accusation {
	return slices.DeleteFunc(slices.Clone(r.Accusations), func(a Accusation) bool { return a.Right })
}

// IsClue reports whether a turn is among the Clues.
func (r *Recap) IsClue(turn int) bool { return slices.Contains(r.Clues, turn) }
