package question

import (
	"casefile/game"
	"casefile/internal/people"
)

// Role is the capacity in which a letter is sent. The values are the database's format.
type Role string

// The roles.
const (
	Seat       Role = "seat"
	Host       Role = "host"
	League     Role = "league"     // whatever the person is in it
	Invitation Role = "invitation" // its starter, a guest or a watcher
	// Digest stands first in a letter about several games and leagues. It has no ID.
	Digest Role = "digest"
	// Bystander notes how far a game had got, in a letter that was not about it.
	Bystander Role = "bystander"
)

// Topic is a game, a league or an invitation, as one letter saw it. The names in the tags are the database's format.
type Topic struct {
	Role Role   `json:"role"`
	ID   string `json:"id"`
	// Seen is how many events the game had had, or how many invitations the league had sent. By that a late reply is known.
	Seen int       `json:"seen,omitempty"`
	Seat game.Seat `json:"seat,omitempty"`
}

// IsGame reports whether the ID is a game's.
func (t Topic) IsGame() bool { return t.Role == Seat || t.Role == Host || t.Role == Bystander }

// Token is the secret of one letter. With its person's mailbox as the sender, a reply
// that carries it speaks for them in every role that they have in its topics.
type Token struct {
	Text string
	// Person is nil for one that an earlier format let a whole seat share. That gives only the seat's orders.
	Person *people.Person
	// Topics starts with the letter's own.
	Topics []Topic
	// Question is what a yes or a no in reply answers, or nil.
	Question *Question
	// Retired is set once an outsider has seen it.
	Retired bool
	// Doubted says that its letter asked about a mail which failed DMARC. The answer counts, even if that fails too.
	Doubted bool
}
