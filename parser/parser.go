// Package parser finds the orders in a player's own words, and says how sure it is of them.
//
// Read decides what may be done with a mail. It starts with the strict reader, which cuts
// the text into tokens, seals table talk and reported speech, and reads each sentence as
// clauses: orders, failed attempts at orders, and chat. Doubt there becomes a Problem.
//
// The word "plan" (plan.go) and a closing "wait" (wait.go) are lifted out of the
// tokens first, so that a planned turn is read and guessed at as any other is.
//
// A mail is sure only if every word
// is accounted for (account.go) and no safeguard applies (safeguards.go). Otherwise
// a generous guesser (guess.go) scores the sender's legal orders against the names
// and cues in the text, and only proposes.
//
// The words are in internal/vocabulary/english.txt, and docs/orders.md is the manual.
package parser

import (
	"casefile/game"
	"casefile/internal/order"
	"casefile/parser/internal/ownwords"
)

// Limits on one mail.
const (
	MaxOrders = 20     // orders
	MaxText   = 50_000 // bytes of the sender's own words
)

// Parser reads mail in one theme, against the orders of some roles. It is safe for concurrent use.
type Parser struct {
	roles  order.Role
	traits game.Traits
	names  *lexicon
}

// New returns a parser for the theme's names and the roles' orders.
func New(theme game.Theme, roles order.Role) *Parser {
	return &Parser{roles: roles, traits: theme.Variant.Traits(), names: newLexicon(theme)}
}

// For is a parser of the same theme for other roles. It costs far less than a new one.
func (p *Parser) For(roles order.Role) *Parser {
	return &Parser{roles: roles, traits: p.traits, names: p.names}
}

// Orders is what the strict reader finds in a text, however sure that is.
func (p *Parser) Orders(text string) order.List { return p.strictly(text).Orders }

// strictly finds the orders in a text, and skips what it takes for chat. It gives orders or
// problems, never both, since one unreadable order stops them all.
func (p *Parser) strictly(text string) Reading {
	if isTooLong(text) {
		return Reading{Certainty: None, Problems: []Problem{{Reason: TooLong, Text: excerpt(text)}}}
	}
	r := &reader{Parser: p}
	r.take(text)
	return r.read()
}

func isTooLong(text string) bool { return len(text) > MaxText || text == ownwords.TooLong }

// reader is one text being read. Its methods name tokens by index.
type reader struct {
	*Parser
	asked     game.Question // if known
	self      game.Card     // the sender's character, if known
	known     []string      // the situation's names
	seats     map[string]game.Seat
	ahead     bool // the sender is between turns
	guessing  bool // a keeper's answers for known teams are left unsealed, for the guesser to bind
	plan      planMark
	waits     bool // the text ends with the order "wait"
	travelled bool // a clause so far has moved the piece
	text      string
	tokens    []token // the last is an empty one, after the end of the text
}

func (r *reader) take(text string) {
	r.text = printable(text)
	r.tokens = scan(r.text)
	r.mendGaps()
	r.seal()
	r.liftPlanMarks()
	r.liftWait()
}

func (r *reader) read() Reading { return r.review(r.sentences()) }

func (r *reader) last() int { return len(r.tokens) - 1 }

// word is the word at i, or "" outside the text.
func (r *reader) word(i int) string {
	if i < 0 || i > r.last() {
		return ""
	}
	return r.tokens[i].word
}

// gap is what parts token i from the one before.
func (r *reader) gap(i int) gap { return r.tokens[min(i, r.last())].gap }

// typed is the tokens from up to but not including to, as the sender wrote them.
func (r *reader) typed(from, to int) string {
	if from >= to {
		return ""
	}
	return r.text[r.tokens[from].from:r.tokens[to-1].to]
}
