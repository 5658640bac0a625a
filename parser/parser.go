// Package parser reads the orders in a mail. Its Go knows no word of any language.
//
// The lexer cuts the sender's own words into tokens, and finds the names among them.
// The matcher covers the tokens with a language's patterns, and what it leaves over
// decides how sure the mail is. For a mail that is not sure, the scorer ranks the
// sender's legal orders against its names and cues.
//
// Mend a wrong reading in the language's data, or in one of those three. It never gets a branch of its own.
package parser

import (
	"casefile/game"
	"casefile/internal/order"
	"casefile/parser/internal/ownwords"
	"casefile/parser/language"
)

// Limits on one mail.
const (
	MaxOrders = 20
	MaxText   = 50_000 // bytes of the sender's own words
	// MaxProposals is how many readings are offered where they tie.
	MaxProposals = 3
)

// Parser reads mail in one language and one theme, against the orders of some roles. It is safe for concurrent use.
type Parser struct {
	language *language.Language
	finder   *ownwords.Finder
	names    *lexicon
	traits   game.Traits
	roles    order.Role
}

// New returns a parser for a theme's names and some roles' orders.
func New(lang *language.Language, theme game.Theme, roles order.Role) *Parser {
	return &Parser{language: lang, finder: ownwords.New(lang), names: newLexicon(lang, theme), traits: theme.Variant.Traits(), roles: roles}
}

// For is the same parser for other roles. It costs far less than a new one.
func (p *Parser) For(roles order.Role) *Parser {
	other := *p
	other.roles = roles
	return &other
}

// Orders is what the patterns match in a text, however sure that is.
func (p *Parser) Orders(text string) order.List {
	return p.reader(text, Situation{}).matched()
}

// reader is one text being read. Its methods name tokens by their index.
type reader struct {
	*Parser
	Situation
	text      string
	tokens    []token
	sentences []sentence
	// matches is every pattern that fits anywhere, and pieces those of them that cover the text best.
	matches, pieces []match
	known           map[string][]knownName
	filled          map[slotAt][]value
	planFrom        int
	steps           int
}

func (p *Parser) reader(text string, s Situation) *reader {
	r := &reader{Parser: p, Situation: s, filled: map[slotAt][]value{}}
	r.scan(text)
	r.findNames()
	r.matchAll()
	r.cover()
	r.markScopes()
	return r
}
