package parser

import (
	"slices"

	"casefile/game"
	"casefile/internal/order"
)

// Certainty is how surely a mail was read.
type Certainty string

// The degrees of certainty.
const (
	Sure  Certainty = "sure"  // play Orders at once
	Guess Certainty = "guess" // propose, and play only on a yes
	None  Certainty = "none"  // nothing to play or to propose
)

// Cause is why a mail is not sure.
type Cause string

// The causes. Each comment says what Doubt.Words holds, if anything.
const (
	LeftOver        Cause = "left-over"        // the first words that nothing accounts for
	SetAside        Cause = "set-aside"        // text that was left out on a hunch
	Reworded        Cause = "reworded"         // the orders are in words that only the guesser knows
	Corrected       Cause = "corrected"        // the words that change an earlier order
	Withdrawn       Cause = "withdrawn"        // the words that take the orders back
	MendedName      Cause = "mended-name"      // the misspelt name in an accusation
	LooseAccusation Cause = "loose-accusation" // it lacks the word "accuse", or is hedged
	MaybeSuggestion Cause = "maybe-suggestion" // the room of an accusation, which the piece is in or moves to (R4)
	SecretInTalk    Cause = "secret-in-talk"   // the card that talk would give away (R5)
	PrivateTalk     Cause = "private-talk"     // talk that may not be meant for the table
	LongTalk        Cause = "long-talk"        // talk that goes on for several lines
	MaybeOnePerson  Cause = "maybe-one-person" // the address by which a drop names a team of several
	WastedTurn      Cause = "wasted-turn"      // the country that only a boat can reach (R8)
	InSubject       Cause = "in-subject"       // the subject, in a mail with no other words
)

// Doubt is why a mail is not sure. It is zero for a sure mail and for chat.
type Doubt struct {
	Cause Cause
	Words string // clipped to one short line
}

// MaxProposals is how many readings are offered where they tie.
const MaxProposals = 3

// Reading is what a mail asks for, and how surely.
type Reading struct {
	Certainty Certainty
	// Orders and Problems are what the strict reader found, sure or not. They hold no guess.
	// A passage has a Place if the sender said where it leads, for the game to check.
	Orders   order.List
	Problems []Problem
	Doubt    Doubt
	// Proposals has one to three readings of a Guess, best first. Each is a whole mail's legal orders.
	Proposals []order.List
	// Illegal is the best reading of a mail that is not sure, if it may not be
	// played. Refusal is the reason, if it was the View that refused.
	Illegal order.List
	Refusal *game.Refusal
	// AnswersInvitation says that a yes or a no was worded for an invitation, as "count us in" is.
	AnswersInvitation bool
	// FaintYes says that the mail would be a yes, if only a plain one were not needed.
	FaintYes bool
	// TakesOffer says that the mail names an audience for Situation.Offered.
	TakesOffer bool
	// SetAside is for Situation.Familiar, once this mail has been played.
	SetAside []string

	looseAccusation bool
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

// Read reads a mail whole: it is sure only if every word is accounted for.
// Otherwise it proposes what the sender may do now that fits the words best.
// A sure mail is not checked for legality.
func (p *Parser) Read(words Words, s Situation) Reading {
	h := hearing{Parser: p, Situation: s, words: words}
	u := h.asReply(h.understand())
	u.Orders, u.Illegal = namingTeams(u.Orders), namingTeams(u.Illegal)
	for i, orders := range u.Proposals {
		u.Proposals[i] = namingTeams(orders)
	}
	return u
}

func (h hearing) understand() Reading {
	if isTooLong(h.words.Text) {
		return h.strictly(h.words.Text)
	}
	h.words = h.withoutFooter()
	h.words = h.withSubjectOrder()
	r := h.reader(h.words.Text)
	sentences := r.sentences()
	u := r.review(sentences)
	u.Certainty = None
	if slices.ContainsFunc(u.Problems, func(p Problem) bool { return p.Reason == TooLong || p.Reason == TooMany }) ||
		len(u.Orders) == 0 && r.last() > longestGuess {
		return u
	}
	left := h.account(r, sentences)
	if h.asked() == game.ForTurn && left.most < telling && onlyIdles(sentences) {
		u.Orders, u.Problems = order.List{{Verb: order.End, Planned: r.plan.covers(r.last())}}, nil
		left.note(harmless, Reworded, "")
	}
	if len(u.Orders) == 1 && u.Orders[0].Verb == order.End && left.chats && !turnEndings.within(r, 0, r.last()) { // "Dishes washed. Done."
		left.note(telling, LeftOver, left.doubt.Words)
	}
	if r.plan.implied {
		left.note(harmless, Reworded, "")
	}
	if r.plan.covers(r.last()) && planStart(u.Orders) == len(u.Orders) {
		left.note(telling, LeftOver, r.plan.words)
	}
	answer, isAnswer := h.bareAnswer(r, left)
	if isAnswer {
		u.Orders, u.Problems, left = order.List{answer}, nil, h.besideAnswer(left)
	}
	h.weighAsides(&left, isAnswer)
	u.SetAside = left.hunches
	if len(u.Orders) == 0 || left.most > harmless {
		return h.withWholeTalk(r, h.guessed(u, left.doubt))
	}
	if doubt, proposals := h.safeguard(r, sentences, u.Orders); doubt != (Doubt{}) {
		for i, c := range proposals {
			proposals[i].orders = keepingPlan(u.Orders, c.orders)
		}
		return h.propose(u, doubt, proposals)
	}
	if left.most == nothing {
		u.Certainty = Sure
		return u
	}
	if u = h.guessed(u, left.doubt); h.isAnsweredAmidChat(u) {
		return Reading{Certainty: Sure, Orders: u.Orders, SetAside: u.SetAside}
	}
	return h.withWholeTalk(r, u)
}

var turnEndings = phrases("ends of a turn")

// hearing is one mail in its situation.
type hearing struct {
	*Parser
	Situation
	words Words
}

func (h hearing) reader(text string) *reader {
	r := h.emptyReader()
	r.take(text)
	return r
}

func (h hearing) emptyReader() *reader {
	return &reader{Parser: h.Parser, asked: h.asked(), self: h.self(), ahead: h.isAhead(), known: h.Names, seats: h.Seats}
}

// guessed has the guesser read a mail that is not sure.
func (h hearing) guessed(u Reading, doubt Doubt) Reading {
	text := h.words.Text
	if extra := h.asideToGuessFrom(len(u.Orders) > 0); extra != "" {
		text += "\n\n" + extra
	}
	if text == "" {
		return h.propose(u, Doubt{InSubject, excerpt(h.words.subject)}, []candidate{{orders: h.reader(h.words.subject).read().Orders}})
	}
	g := h.guess(text, u.Orders)
	switch {
	case g.doubt != Doubt{}:
		doubt = g.doubt
	case len(g.candidates) == 0:
		return u
	case len(u.Orders) == 0 && doubt.Cause != SetAside:
		doubt = Doubt{Cause: Reworded}
	}
	u = h.propose(u, doubt, g.candidates)
	if doubt.Cause == Withdrawn {
		u.Doubt = doubt
	}
	return u
}

// candidate is a possible reading.
type candidate struct {
	orders order.List
	// behind is how much worse it fits the words than the best.
	behind int
	// fallback marks another way to put the candidate before it, for when that is illegal.
	fallback bool
}

// tie is how far behind the best legal reading another may be, and still be offered.
const tie = 3

// propose offers the best candidates that are legal (R2), and keeps the reason if the very best is not.
func (h hearing) propose(u Reading, doubt Doubt, candidates []candidate) Reading {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return a.behind - b.behind })
	best, served := 0, false
	for i, c := range candidates {
		if len(c.orders) == 0 || c.fallback && served || len(u.Proposals) > 0 && c.behind > best+tie {
			continue
		}
		orders := slices.Clone(c.orders)
		refusal, legal := h.check(orders)
		if served = legal; legal && len(u.Proposals) == 0 {
			best = c.behind
		}
		switch {
		case legal:
			u.Proposals = h.offer(u.Proposals, orders)
			if c.fallback && c.behind == 0 {
				u.Illegal, u.Refusal = nil, nil
			}
		case i == 0:
			u.Illegal, u.Refusal = orders, refusal
		}
	}
	if len(u.Proposals) == 0 && u.Refusal != nil && len(u.Refusal.Instead) > 0 {
		instead := order.FromPlay(u.Refusal.Instead...)
		if h.laterFrom(u.Illegal) == len(u.Illegal) && planStart(u.Illegal) < len(u.Illegal) {
			instead = plannedFrom(0, instead)
		}
		if _, legal := h.check(instead); legal {
			u.Proposals = h.offer(nil, instead)
		}
	}
	if len(u.Proposals) > 0 {
		u.Certainty = Guess
	}
	if len(u.Proposals) > 0 || u.Illegal != nil {
		u.Doubt = doubt
	}
	return u
}

// offer adds a proposal if it is new, and if its short form says the same.
func (h hearing) offer(proposals []order.List, orders order.List) []order.List {
	orders = slices.Clone(orders)
	for i, o := range orders {
		if o.Verb == order.Passage {
			orders[i].Place = ""
		}
		if o.Verb != order.Yes && o.Verb != order.No && o.Verb != order.Wait && !sameOrders(h.strictly(o.String()).Orders, order.List{o}) {
			return proposals
		}
	}
	known := slices.ContainsFunc(proposals, func(other order.List) bool { return sameOrders(other, orders) })
	if known || len(proposals) == MaxProposals || len(orders) > MaxOrders {
		return proposals
	}
	return append(proposals, orders)
}

func sameOrders(a, b order.List) bool {
	return slices.EqualFunc(a, b, func(x, y order.Order) bool { return x.String() == y.String() })
}

// find returns the index of the first order with one of the verbs, or -1.
func find(orders order.List, verbs ...order.Verb) int {
	return slices.IndexFunc(orders, func(o order.Order) bool { return slices.Contains(verbs, o.Verb) })
}
