// Package letter turns what one person is to be told into a finished mail. It
// is given views, never a game, so it has no secret to let slip.
package letter

import (
	"casefile/game"
	"casefile/mailer"
)

// Notice is all that one person is to be told in one mail.
type Notice struct {
	To    mailer.Address
	Token string
	// Case is the game that the letter is about. A view with no seat makes it the host's.
	Case   *Case
	Answer Answer
	// Knock is an unknown address that the seat is asked whether to allow.
	Knock    string
	Failures []Failure
}

// Case is one game, as one person may see it.
type Case struct {
	ID   string
	View *game.View
	// Seen is how many entries of the view's log the person has had. With
	// none, the letter is a briefing.
	Seen       int
	Teams      []Team
	UpdatesAll bool
}

// Team is who plays a seat.
type Team struct {
	Seat    game.Seat
	Members []string // names
}

// Failure is a letter that could not be delivered.
type Failure struct{ Address, Trouble string }

// Answer is what came of the mail that a letter answers.
type Answer struct {
	// Direct is set for that mail's sender, with its Message-ID in InReplyTo.
	Direct    bool
	InReplyTo string
	// By names the team-mate who sent it, for the others.
	By     string
	Played []game.Order

	Orders   int // how many the mail seemed to hold
	Refusal  *game.Refusal
	Problems []string
	Trouble  Trouble
	Detail   string // of Unreadable and Impossible

	Status, Log, Help bool
	// LastToday warns that the day's ration of such answers is used up.
	LastToday bool
}

// Refused reports whether the mail was turned down.
func (a Answer) Refused() bool { return a.Refusal != nil || len(a.Problems) > 0 || a.Trouble != "" }

// Trouble is a reason, other than the rules, why a mail was not played.
type Trouble string

// The troubles.
const (
	NoOrder         Trouble = "no-order"
	Stale           Trouble = "stale"
	NoToken         Trouble = "no-token"
	Unauthenticated Trouble = "unauthenticated"
	Encrypted       Trouble = "encrypted"
	Unreadable      Trouble = "unreadable"
	Impossible      Trouble = "impossible"
)
