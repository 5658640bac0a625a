// Package parser finds the orders in a player's own words, and says how sure it is of them.
//
// Read is the strict reader. It cuts the text into tokens, seals table talk and
// reported speech, and reads each sentence as clauses: orders, failed attempts
// at orders, and chat. Doubt becomes a Problem, and is never settled by a guess.
//
// The word "plan" (plan.go) and a closing "wait" (wait.go) are lifted out of the
// tokens first, so that a planned turn is read and guessed at as any other is.
//
// Understand decides what may be done with a mail. It is sure only if every word
// is accounted for (account.go) and no safeguard applies (safeguards.go). Otherwise
// a generous guesser (guess.go) scores the sender's legal orders against the names
// and cues in the text, and only proposes.
//
// The words are in internal/vocabulary/english.txt, and docs/orders.md is the manual.
package parser

import (
	"casefile/game"
	"casefile/parser/internal/ownwords"
)

// Limits on one mail.
const (
	MaxOrders = 20     // orders
	MaxTalk   = 1000   // characters of one piece of talk
	MaxText   = 50_000 // bytes of the sender's own words
)

// Role decides which orders exist for a sender.
type Role int

// The roles.
const (
	Player  Role = iota
	Host         // of one game
	Keeper       // of a league
	Manager      // of a league's places
	Invitee      // a team asked to a league game, or a subscriber
	Starter      // of a game by mail (T2)
	Guest        // invited to such a game, or a watcher
)

// Parser reads the mail of one role in one theme. It is safe for concurrent use.
type Parser struct {
	roles  [Guest + 1]bool // not a slice, so that a Parser can be compared
	traits game.Traits
	names  *lexicon
}

// New returns a parser for the theme's names and the role's orders.
func New(theme game.Theme, role Role) *Parser {
	return (&Parser{traits: theme.Variant.Traits(), names: newLexicon(theme)}).with([]Role{role})
}

// Reading is what a mail asks for. It holds orders or problems, never both,
// since one unreadable order stops them all (C14). Chat gives neither.
type Reading struct {
	Orders   []game.Order
	Problems []Problem
}

// Read finds the orders in a sender's own words, and skips what it takes for chat.
// A passage has a Place if the sender said where it leads, for the game to check.
func (p *Parser) Read(text string) Reading {
	if isTooLong(text) {
		return Reading{Problems: []Problem{{Reason: TooLong, Text: excerpt(text)}}}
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
