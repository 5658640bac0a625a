// Package parser reads the orders in a mail. Its Go knows no word of any language.
//
// The lexer cuts the sender's own words into tokens, and finds the names among them.
// The matcher covers the tokens with a language's patterns, and what it leaves over
// decides how sure the mail is. For a mail that is not sure, the scorer ranks the
// sender's legal orders against its names and cues. A mail is read in the language that
// knows most of its words, which borrows the names, the short forms and the doubts of the others.
//
// Mend a wrong reading in the language's data, or in one of those three. It never gets a branch of its own.
package parser

import (
	"cmp"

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

// Parser reads mail in any language and one theme, against the orders of some roles. It is safe for concurrent use.
type Parser struct {
	// vocabulary is the sender's own, or the one that a text is being read in.
	vocabulary
	vocabularies []vocabulary
	finder       *ownwords.Finder
	traits       game.Traits
	roles        order.Role
}

// New returns a parser for a theme's names and some roles' orders, and for senders whose own language is lang.
func New(lang *language.Language, theme game.Theme, roles order.Role) *Parser {
	p := &Parser{vocabularies: newVocabularies(lang.All, theme), finder: ownwords.New(lang), traits: theme.Variant.Traits(), roles: roles}
	return p.In(lang.Code)
}

// For is the same parser for other roles. It costs far less than a new one.
func (p *Parser) For(roles order.Role) *Parser {
	other := *p
	other.roles = roles
	return &other
}

// Orders is what the patterns match in a text, however sure that is.
func (p *Parser) Orders(text string) order.List {
	return p.likeliest(p.tellingWords(text, nil))[0].reader(text, Situation{}).matched()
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
	// asked is the question that a player has to answer.
	asked game.Question
	// With a View, self is the sender's character, position where their piece stands, and answers their cards among those of the latest suggestion.
	self     game.Card
	position game.Place
	answers  []game.Card
}

func (p *Parser) reader(text string, s Situation) *reader {
	r := &reader{Parser: p, Situation: s, known: map[string][]knownName{}, filled: map[slotAt][]value{}}
	if v := s.View; v != nil {
		r.self, r.position, r.answers = v.Player(v.Seat).Character, v.Position(v.Seat), v.Turn.Suggestion.Among(v.Player(v.Seat).Hand)
		r.asked = v.Asked()
	} else if p.roles.Has(order.Player) {
		r.asked = cmp.Or(s.Asks, game.ForTurn)
	}
	r.indexKnown()
	r.scan(text)
	r.findNames()
	r.matchAll()
	r.cover()
	r.markScopes()
	return r
}
