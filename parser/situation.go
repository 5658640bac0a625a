package parser

import (
	"cmp"
	"slices"

	"casefile/game"
	"casefile/internal/order"
)

// Situation is what a mail is read against. Its zero value is a turn in no
// particular game, where the piece is in no room and every card is secret.
type Situation struct {
	// View is the sender's own seat's view, if they have one. It must be no other.
	// If it is Ahead, what the sender says they will do next turn is a plan.
	View *game.View
	// Asks is the question that a player answers, where there is no View.
	Asks game.Question
	// Legal, if set, judges a list of orders that the View has not refused. It alone judges
	// a plan for a turn that the View does not show, as in "show Rope; plan move Hall".
	Legal func(order.List) bool
	// Proposed says that the mail replies to a letter that asks for a yes or a no. Then
	// "OK" is a yes, and a "no" in a poll is not taken for a pass.
	Proposed bool
	// Final says that what is proposed cannot be taken back, so that only a plain yes will do.
	Final bool
	// Earlier is the sender's words that led to that question. Lines that end both mails are their footer.
	Earlier string
	// Offered is the chat that the letter offers to pass on. A reply may then name only whom it is for.
	Offered string
	// Draft says that the letter asks who will play, so that a bare list of addresses invites them.
	Draft bool
	// Names are the people and teams that the sender may greet, sign as or name.
	Names []string
	// Seats gives the seat of each person and team, so that the host can `tell` them by name.
	// A name that two seats share has seat 0, and is asked about.
	Seats map[string]game.Seat
	// League, if set, tells teams from people in the mail of its keeper or manager.
	League *League
	// Familiar is the SetAside of this address's earlier mail that was played (R1).
	Familiar []string
}

func (h hearing) asked() game.Question {
	switch {
	case h.View != nil:
		return h.View.Asked()
	case h.serves(order.Player):
		return cmp.Or(h.Asks, game.ForTurn)
	}
	return ""
}

// isAhead reports whether the sender is between turns.
func (h hearing) isAhead() bool { return h.View != nil && h.View.Ahead }

// self is the sender's character, if known.
func (h hearing) self() game.Card {
	if h.View == nil {
		return ""
	}
	return h.View.Player(h.View.Seat).Character
}

// position is where the sender's piece stands, if known.
func (h hearing) position() game.Place {
	if h.View == nil {
		return ""
	}
	return h.View.Position(h.View.Seat)
}

// isSecret reports whether the sender holds a card or has been shown it, in a game that still runs.
func (h hearing) isSecret(card game.Card) bool {
	v := h.View
	if v != nil && v.Over {
		return false
	}
	return v == nil || slices.Contains(v.Player(v.Seat).Hand, card) || slices.ContainsFunc(v.Log, func(e game.Entry) bool {
		shown, isShown := e.Fact.(game.Shown)
		return isShown && shown.Card == card
	})
}

// check reports whether orders may be played now. The refusal is the View's, if any.
func (h hearing) check(orders order.List) (refusal *game.Refusal, legal bool) {
	later := h.laterFrom(orders)
	plays := slices.Concat(orders[:later], orders[later:].Except(order.OfTurn)).Plays()
	if h.View != nil {
		refusal = h.View.Check(plays...)
	} else if slices.ContainsFunc(plays, func(o game.Order) bool {
		return order.RowOf(o.Verb).Is(order.OfPoll) != (h.asked() == game.ForRefutation)
	}) {
		return nil, false
	}
	unasked := orders.Has(order.Yes, order.No) && h.serves(order.Player) && !h.Proposed && !h.isInvited() && !h.serves(order.Starter|order.Keeper)
	readable := !slices.ContainsFunc(orders, func(o order.Order) bool { return !hasKnownArgument(o) })
	return refusal, refusal == nil && readable && !unasked && (h.Legal == nil || h.Legal(namingTeams(orders)))
}
