package parser

import (
	"cmp"
	"slices"

	"casefile/game"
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
	Legal func([]game.Order) bool
	// Proposed says that the mail answers a letter with a proposal in it. Then
	// "OK" is a yes, and a "no" in a poll is not taken for a pass. A Likely yes
	// must not be held if the proposal has an order that cannot be taken back (R4).
	Proposed bool
	// OtherRoles are the parts that the sender has besides the Parser's.
	OtherRoles []Role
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

func (p *Parser) with(roles []Role) *Parser {
	wider := *p
	for role := range wider.roles {
		wider.roles[role] = p.roles[role] || slices.Contains(roles, Role(role))
	}
	return &wider
}

func (h hearing) asked() game.Question {
	switch {
	case h.View != nil:
		return h.View.Asked()
	case h.serves(Player):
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

// awaitsAnswer reports whether a yes would play something.
func (h hearing) awaitsAnswer() bool { return h.Proposed || h.asked() == game.ForConfirmation }

// asProposal marks an accusation as unconfirmed, and withdraws one that stands in the way of a turn order.
func (h hearing) asProposal(orders []game.Order) []game.Order {
	orders = slices.Clone(orders)
	if at := find(orders, game.Accuse); at >= 0 {
		orders[at].Unsure = true
	}
	if at := find(orders, turnVerbs...); at >= 0 && orders[at].Verb != game.Accuse && !orders[at].Planned &&
		h.asked() == game.ForConfirmation && find(orders, game.Yes, game.No) < 0 {
		return slices.Insert(orders, 0, game.Order{Verb: game.No})
	}
	return orders
}

// check reports whether orders may be played now. The refusal is the View's, if any.
func (h hearing) check(orders []game.Order) (refusal *game.Refusal, legal bool) {
	var ofGame []game.Order
	later := h.laterFrom(orders)
	for i, o := range orders {
		if i >= later && slices.Contains(turnVerbs, o.Verb) {
			continue
		}
		isAnswer := (o.Verb == game.Yes || o.Verb == game.No) && h.serves(Player)
		if isPlay(o.Verb) || isAnswer && (!h.Proposed || h.asked() == game.ForConfirmation) {
			ofGame = append(ofGame, o)
		}
	}
	if h.View != nil {
		refusal = h.View.Check(ofGame...)
	} else if slices.ContainsFunc(ofGame, func(o game.Order) bool { return !h.answersQuestion(o.Verb) }) {
		return nil, false
	}
	readable := !slices.ContainsFunc(orders, func(o game.Order) bool { return !hasKnownArgument(o) })
	return refusal, refusal == nil && readable && (h.Legal == nil || h.Legal(orders))
}

// answersQuestion stands in for the rules where there is no game.
func (h hearing) answersQuestion(verb game.Verb) bool {
	switch verb {
	case game.Show, game.Pass:
		return h.asked() == game.ForRefutation
	case game.Yes, game.No:
		return h.asked() == game.ForConfirmation
	}
	return h.asked() != game.ForRefutation
}
