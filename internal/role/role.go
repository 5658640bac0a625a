// Package role hands each order to its owner. A letter's token gives a Sender: one
// person, with every role that they have in that letter's game or league. The
// verb's row in package order says which of those roles may take an order.
package role

import (
	"errors"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/table"
	"casefile/parser"
)

// ErrStale is the doubt about an answer to a question that is no longer open. No yes can mend it.
var ErrStale = errors.New("the letter is too old")

// Role is a capacity in which a person writes.
type Role interface {
	// Topic is what a letter in this role is about, as things stand.
	Topic() question.Topic
	// Parts says which verbs the role has.
	Parts() order.Role
	// Member is the person as the role knows them, and Mates those who share its secrets.
	Member() *people.Member
	Mates() []*people.Person
	// Describe adds what the role knows to the situation that a mail is read in, and gives the names of its cards.
	Describe(*parser.Situation) *game.Box
	Stopped() bool
	// AwaitsAnswer reports whether something waits for the role, and AsksYesOrNo whether its ordinary letter asks that.
	AwaitsAnswer() bool
	AsksYesOrNo() bool
	// Audiences lists whom it can talk to, as orders that lack only their words.
	Audiences() order.List
	// Doubt says why orders must be confirmed first, or is ErrStale.
	Doubt(table.Mail) error
	// Stands reports whether a yes to a question would still mean what it did when it was asked.
	Stands(*question.Question) bool
	// Obey carries out a mail's own orders. After an error, all but a Seat may be half changed.
	Obey(table.Mail, *table.Answer) (table.Effect, error)
	// Answer sends the person the role's letter.
	Answer(table.Answer)
}

// plain has the methods of a role in which nothing waits and nothing goes stale.
type plain struct{}

func (plain) Mates() []*people.Person        { return nil }
func (plain) Stopped() bool                  { return false }
func (plain) AwaitsAnswer() bool             { return false }
func (plain) AsksYesOrNo() bool              { return false }
func (plain) Audiences() order.List          { return nil }
func (plain) Doubt(table.Mail) error         { return nil }
func (plain) Stands(*question.Question) bool { return true }

// offices are the roles without whose mail a game or a league cannot run.
const offices = order.Host | order.Keeper | order.Manager
