package parser

import (
	"cmp"
	"errors"
	"slices"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/parser/language"
)

// Certainty is how surely a mail was read.
type Certainty string

// The degrees of certainty.
const (
	Sure  Certainty = "sure"  // do it at once
	Guess Certainty = "guess" // propose it, and play it only on a yes
	None  Certainty = "none"  // nothing to play or to propose
)

// Doubt is why a mail is not sure. It is zero for a sure mail and for chat.
type Doubt struct {
	Cause reason.Kind
	// Words is those that the cause is about, clipped to one short line.
	Words string
}

// Reading is what a mail asks for, and how surely.
type Reading struct {
	Certainty Certainty
	// Orders is what is to be done at once. In a mail that is not sure, it is what the patterns matched.
	// A passage has a Place if the sender said where it leads, for the game to check.
	Orders   order.List
	Problems []Problem
	Doubt    Doubt
	// Proposals has one to three readings of a Guess, best first. Each is a whole mail's legal orders.
	Proposals []order.List
	// Illegal is the best reading of a mail that is not sure, if it may not be played, and Why is the reason.
	Illegal order.List
	Why     error
	// AnswersInvitation says that a yes or a no was worded for an invitation.
	AnswersInvitation bool
	// IsQuestion says that no pattern gave the Orders, which answer a question about the game.
	IsQuestion bool
	// TakesOffer says that the mail names an audience for Situation.Offered.
	TakesOffer bool
	// WrittenIn is the code of the mail's language, if that is not its sender's own.
	WrittenIn string
	// Signature is for Situation.Familiar, once this mail has been played.
	Signature []string
}

// Best is the orders that the mail most probably gives, whether or not they may be played.
func (u Reading) Best() order.List {
	switch {
	case u.Certainty == Sure:
		return u.Orders
	case len(u.Proposals) > 0:
		return u.Proposals[0]
	}
	return u.Illegal
}

// IsChat reports whether the mail made no attempt at an order.
func (u Reading) IsChat() bool { return u.Certainty == None && len(u.Problems)+len(u.Illegal) == 0 }

// read decides what may be done with the text.
func (r *reader) read() Reading {
	if problem, found := r.pastLimit(); found {
		return Reading{Certainty: None, Problems: []Problem{problem}}
	}
	if u, answered := r.answer(); answered {
		return u
	}
	given, doubt := r.given(), r.doubt()
	u := Reading{Orders: r.matched(), Doubt: doubt}
	u.TakesOffer = slices.ContainsFunc(r.pieces, func(m match) bool { return m.when() == language.Offered })
	if given == nil || doubt.Cause != "" {
		return r.guess(u)
	}
	if !r.isAllFirm() { // everyday words mean only what may be played
		ways := r.waysToPlay(given)
		legal := slices.IndexFunc(ways, func(way order.List) bool { return r.judge(way) == nil })
		if legal < 0 {
			return r.propose(u, ways)
		}
		given = ways[legal]
	}
	if doubt, readings := r.guard(given); doubt.Cause != "" {
		u.Doubt = doubt
		return r.propose(u, readings)
	}
	u.Certainty, u.Orders = Sure, given
	return u
}

// guess reads a mail that the patterns have not settled.
func (r *reader) guess(u Reading) Reading {
	best, readings := r.score()
	u.Certainty, u.Problems = None, r.attempts(best)
	asks, changed := r.question(), r.changedStanding()
	switch {
	case r.isWithdrawn():
		return Reading{Certainty: None, Doubt: Doubt{reason.Withdrawn, r.withdrawal()}}
	case slices.ContainsFunc(u.Problems, func(p Problem) bool { return !p.mended }):
		return Reading{Certainty: None, Problems: u.Problems}
	case changed != nil && (readings == nil || readings[0].Without(order.Yes, order.No).Except(order.Tells) == nil):
		return r.propose(Reading{Doubt: Doubt{Cause: reason.Corrected, Words: excerpt(r.text)}}, []order.List{changed})
	case readings != nil && readings[0].Except(order.Tells) != nil:
	case asks != nil:
		return Reading{Certainty: Sure, Orders: asks, IsQuestion: true}
	case r.unclear() != nil:
		return Reading{Certainty: None, Problems: r.unclear()}
	case readings != nil:
		return Reading{Certainty: Sure, Orders: readings[0]}
	case r.hedgedYes().Cause != "":
		return Reading{Certainty: None, Doubt: r.hedgedYes()}
	default:
		return r.forbidden()
	}
	u.Doubt = r.doubtOfGuess(best, u.Doubt)
	var all []order.List
	settled := len(readings) == 1 && r.isSettled(best, readings[0])
	for _, orders := range readings {
		doubt, guarded := r.guard(orders)
		settled = settled && doubt.Cause == ""
		if all = append(all, guarded...); len(all) == len(guarded) && r.isGraver(doubt) {
			u.Doubt = doubt
		}
	}
	if u = r.propose(u, all); u.Illegal == nil && (r.isOnlyAnswer(u.Best()) || settled) {
		return Reading{Certainty: Sure, Orders: u.Best()}
	}
	return u
}

// propose offers the readings that are legal, and keeps the reason if the very best is not.
func (r *reader) propose(u Reading, readings []order.List) Reading {
	offer := func(orders order.List) (why error) {
		if why = r.judge(orders); why == nil && len(u.Proposals) < MaxProposals &&
			!slices.ContainsFunc(u.Proposals, func(other order.List) bool { return other.String() == orders.String() }) {
			u.Proposals = append(u.Proposals, orders)
		}
		return why
	}
	for i, orders := range readings {
		var first error
		legal := slices.ContainsFunc(r.waysToPlay(orders), func(way order.List) bool {
			why := offer(way)
			first = cmp.Or(first, why)
			return why == nil
		})
		if i == 0 && !legal {
			u.Illegal, u.Why = orders, first
		}
	}
	if refusal, byRules := errors.AsType[*game.Refusal](u.Why); byRules && u.Proposals == nil && refusal.Instead != nil {
		instead := u.Illegal.Instead(refusal.Instead)
		if lost := slices.DeleteFunc(u.Illegal.Without(order.Move, order.Sail), func(o order.Order) bool { return slices.Contains(instead, o) }); offer(instead) == nil && len(lost) > 0 {
			u.Doubt = Doubt{reason.LeftOut, lost.String()}
		}
	}
	if u.Certainty = Guess; u.Proposals == nil {
		u.Certainty = None
	}
	u.Doubt.Cause = cmp.Or(u.Doubt.Cause, reason.Reworded)
	return u
}

// waysToPlay lists what the same words come to from different places: a suggestion's room may be the one to go to, and a move's the one that the piece is in.
func (r *reader) waysToPlay(orders order.List) []order.List {
	ways, suggestion := []order.List{orders}, find(orders, order.Suggest)
	if move := find(orders, order.Move); suggestion >= 0 && move >= 0 && orders[move].Place == r.position {
		ways = append(ways, slices.Delete(slices.Clone(orders), move, move+1).Planned(orders.IsPlanned()))
	} else if suggestion >= 0 && orders[suggestion].Cards[game.Room] != "" && !slices.ContainsFunc(orders, travels) {
		ways = append(ways, slices.Insert(slices.Clone(orders), suggestion, order.Order{Verb: order.Move, Place: game.Place(orders[suggestion].Cards[game.Room])}).Planned(orders.IsPlanned()))
	}
	return ways
}

// isOnlyAnswer reports whether orders are the one legal answer to a poll, so that a mistake would cost nothing.
func (r *reader) isOnlyAnswer(orders order.List) bool {
	return r.View != nil && len(orders) == 1 && orders[0].Is(order.OfPoll) && len(r.answers) <= 1
}

// forbidden reads a mail that is wholly an order of some other role, so that its sender can be told so. Anything else is chat.
func (r *reader) forbidden() Reading {
	if r.roles != order.Anyone && len(r.tokens) <= fewWords {
		other := r.For(order.Anyone).reader(r.text, Situation{Names: r.Names, Seats: r.Seats})
		if orders := other.given().Without(order.Yes, order.No); orders != nil && other.doubt().Cause == "" && other.isAllFirm() && !r.mayGive(orders[0].Verb) {
			return Reading{Certainty: None, Illegal: orders, Why: reason.Reason{Kind: reason.NotYourOrder, Name: string(orders[0].Verb)}}
		}
	}
	return Reading{Certainty: None}
}

// fewWords is as many as an order in its short form has.
const fewWords = 10

// find returns the index of the first order with one of the verbs, or -1.
func find(orders order.List, verbs ...order.Verb) int {
	return slices.IndexFunc(orders, func(o order.Order) bool { return slices.Contains(verbs, o.Verb) })
}

func travels(o order.Order) bool {
	return slices.Contains([]order.Verb{order.Move, order.Toward, order.Passage, order.Enter, order.Roll, order.Sail}, o.Verb)
}
