// Package letter turns what one person is to be told into a finished mail. It
// is given views, never a game, so it has no secret to let slip.
package letter

import (
	"time"

	"casefile/game"
	"casefile/mailer"
)

// Notice is all that one person is to be told in one mail. It has a Case, a
// League, both, or a Digest.
type Notice struct {
	To    mailer.Address
	Token string
	// Case is the game that the letter is about. A view with no seat makes it the host's.
	Case   *Case
	League *League
	Digest *Digest
	Answer Answer
	// Knock is an unknown address that the seat is asked whether to allow.
	Knock    string
	Failures []Failure
	// Farewell marks the last letter to somebody who has sent "stop".
	Farewell bool
	// Seated is set if the reader has a seat in any running game, which a "stop" would give up.
	Seated bool
}

// Asks is what the letter's X-Casefile-Asks header says is awaited from its reader.
func (n Notice) Asks() string {
	cases, leagues := []*Case{n.Case}, []*League{n.League}
	if n.Digest != nil {
		cases, leagues = n.Digest.Cases, n.Digest.Leagues
	}
	for _, c := range cases {
		if c != nil && c.Asks() != "" && !n.Farewell {
			return string(c.Asks())
		}
	}
	for _, l := range leagues {
		if l != nil && l.AwaitsReader() && !n.Farewell {
			return "rsvp"
		}
	}
	return AsksNothing
}

// AsksNothing is Asks for a letter with no question.
const AsksNothing = "nothing"

// The levels of notebook.
const (
	FactsNotebook  = "facts"
	DeduceNotebook = "deduce"
	OddsNotebook   = "odds"
)

// Case is one game, as one person may see it.
type Case struct {
	ID     string
	League string
	Link   string // the league's meeting link
	View   *game.View
	// Seen is how many entries of the view's log the person has had. With
	// none, the letter is a briefing.
	Seen  int
	Teams []Team

	Notebook        string
	TurnTime, Grace time.Duration
	UpdatesAll      bool
	AwayUntil       time.Time

	// Due is the deadline of the reader's question, and Clock its serial. Late
	// means that it is the end of the grace.
	Due      time.Time
	Clock    int
	Late     bool
	Reminder bool
}

// Asks is what the game awaits from the reader. A paused game awaits nothing.
func (c *Case) Asks() game.Question {
	if c.View.Halt != "" {
		return ""
	}
	return c.View.Asked()
}

// Team is who plays a seat.
type Team struct {
	Seat    game.Seat
	Name    string
	Members []string // names; none for a bot
}

// Digest is one person's nightly summary.
type Digest struct {
	// Troubles is what needs the host's hand.
	Troubles []string
	// Cases is the reader's own games, and those that they follow, that have news or wait on them.
	Cases    []*Case
	Leagues  []*League // that wait for their answer
	Hosted   []Hosted
	SetAside []Failure // mail to us that could not be read
	// Which lists what a reply to a digest might have been about, if that was unclear.
	Which []string
}

// Hosted is one line of a host's digest.
type Hosted struct {
	ID      string
	Paused  bool
	Waiting game.Waiting
	Awaited string // addresses
	Due     time.Time
	Late    bool
	// HostPlays keeps Due from them: a rival's private question restarts it.
	HostPlays bool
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

	Status, Log, Help, Notebook bool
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
	WhichGame       Trouble = "which-game"
	Impossible      Trouble = "impossible"
)
