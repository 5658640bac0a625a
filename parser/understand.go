package parser

import (
	"slices"

	"casefile/game"
)

// Certainty is how surely a mail was read (section R of the rules).
type Certainty string

// The degrees of certainty.
const (
	Sure   Certainty = "sure"   // play Orders at once
	Likely Certainty = "likely" // propose, and play after the hold
	Guess  Certainty = "guess"  // propose, and play only on a yes
	None   Certainty = "none"   // nothing to play or to propose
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

// Understanding is what a mail asks for, and how surely.
type Understanding struct {
	// Reading is what the strict reader found, sure or not. It holds no guess.
	Reading
	Certainty Certainty
	Doubt     Doubt
	// Proposals has one to three readings, best first, if the mail is Likely or
	// Guess, and otherwise none. Each is a whole mail's legal orders. An
	// accusation among them is marked Unsure, so the game would ask before judging it.
	Proposals [][]game.Order
	// Illegal is the best reading of a mail that is not sure, if it may not be
	// played. Refusal is the reason, if it was the View that refused.
	Illegal []game.Order
	Refusal *game.Refusal
	// SetAside is for Situation.Familiar, once this mail has been played.
	SetAside []string
}

// Understand reads a mail whole: it is sure only if every word is accounted for.
// Otherwise it proposes what the sender may do now that fits the words best.
// A sure mail is not checked for legality.
func (p *Parser) Understand(words Words, s Situation) Understanding {
	h := hearing{Parser: p.with(s.OtherRoles), Situation: s, words: words}
	if isTooLong(words.Text) {
		return Understanding{Reading: p.Read(words.Text), Certainty: None}
	}
	h.words = h.withoutFooter()
	h.words = h.withSubjectOrder()
	r := h.reader(h.words.Text)
	sentences := r.sentences()
	u := Understanding{Reading: r.review(sentences), Certainty: None}
	if slices.ContainsFunc(u.Problems, func(p Problem) bool { return p.Reason == TooLong || p.Reason == TooMany }) ||
		len(u.Orders) == 0 && r.last() > longestGuess {
		return u
	}
	left := h.account(r, sentences)
	if h.asked() == game.ForTurn && left.most < telling && onlyIdles(sentences) {
		u.Reading = Reading{Orders: []game.Order{{Verb: game.End, Planned: r.plan.covers(r.last())}}}
		left.note(harmless, Reworded, "")
	}
	if len(u.Orders) == 1 && u.Orders[0].Verb == game.End && left.chats && !turnEndings.within(r, 0, r.last()) { // "Dishes washed. Done."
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
		u.Reading, left = Reading{Orders: []game.Order{answer}}, h.besideAnswer(left)
	}
	h.weighAsides(&left, isAnswer)
	u.SetAside = left.hunches
	if len(u.Orders) == 0 || left.most > harmless {
		if u = h.guessed(u, left.doubt); h.mayBeHeld(u) && h.isPlain(r, sentences, u.Proposals[0]) {
			u.Certainty = Likely
		}
		return h.withWholeTalk(r, u)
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
	if u = h.guessed(u, left.doubt); h.mayBeHeld(u) && sameOrders(u.Proposals[0], u.Orders) {
		u.Certainty = Likely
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
func (h hearing) guessed(u Understanding, doubt Doubt) Understanding {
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
	orders []game.Order
	// behind is how much worse it fits the words than the best.
	behind int
	// fallback marks another way to put the candidate before it, for when that is illegal.
	fallback bool
}

// tie is how far behind the best legal reading another may be, and still be offered.
const tie = 3

// propose offers the best candidates that are legal (R2), and keeps the reason if the very best is not.
func (h hearing) propose(u Understanding, doubt Doubt, candidates []candidate) Understanding {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return a.behind - b.behind })
	best, served := 0, false
	for i, c := range candidates {
		if len(c.orders) == 0 || c.fallback && served || len(u.Proposals) > 0 && c.behind > best+tie {
			continue
		}
		orders := h.asProposal(c.orders)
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
		instead := u.Refusal.Instead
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
func (h hearing) offer(proposals [][]game.Order, orders []game.Order) [][]game.Order {
	orders = slices.Clone(orders)
	for i, o := range orders {
		if o.Verb == game.Passage {
			orders[i].Place = ""
		}
		if o.Verb != game.Yes && o.Verb != game.No && o.Verb != game.Wait && !sameOrders(h.Read(o.String()).Orders, []game.Order{o}) {
			return proposals
		}
	}
	known := slices.ContainsFunc(proposals, func(other []game.Order) bool { return sameOrders(other, orders) })
	if known || len(proposals) == MaxProposals || len(orders) > MaxOrders {
		return proposals
	}
	return append(proposals, orders)
}

func sameOrders(a, b []game.Order) bool {
	return slices.EqualFunc(a, b, func(x, y game.Order) bool { return x.String() == y.String() })
}

// find returns the index of the first order with one of the verbs, or -1.
func find(orders []game.Order, verbs ...game.Verb) int {
	return slices.IndexFunc(orders, func(o game.Order) bool { return slices.Contains(verbs, o.Verb) })
}
