package notice

import (
	"time"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/question"
	"casefile/internal/table"
	"casefile/internal/table/recap"
)

// Section is one part of a notice: a Seat, a HostCopy, a Thread, a League, a
// Question, an Answer, or any Remark.
type Section interface{ section() }

// Remark is a section that holds nothing of any game's players, so anyone may add it.
type Remark interface {
	Section
	remark()
}

type (
	asking     interface{ asks() string }
	answerable interface {
		topics() (topics []question.Topic, open bool)
	}
)

// Game is what anyone may know of a game besides its events.
type Game struct {
	ID     string
	Name   string // or ""
	League string
	Number int    // among the league's games, or 0
	Link   string // the league's meeting link
	Page   string // the last part of its page's address
	Teams  []Team
	// OpensAt is the set start of a game that is waiting for it.
	OpensAt time.Time
	// Seen is how many entries of the log the reader has had. With none, the
	// letter is a briefing.
	Seen int
	// Recap is set in the letter that tells the reader of the game's end.
	Recap *recap.Recap

	Brisk, Live     bool
	Notebook        string
	Language        string // for readers who have chosen none, or ""
	TurnTime, Grace time.Duration
}

// Team is who plays a seat.
type Team struct {
	Seat    game.Seat
	Name    string
	Members []string // names; none for a bot
	// Earlier is who played it before each time that the host replaced them.
	Earlier []Team
}

// Seat is a game as the reader's own seat knows it.
type Seat struct {
	Game
	Seating
	View  game.SeatView
	topic question.Topic
	// Ahead is View as though the seat's turn had come, if it is Planning.
	Ahead game.SeatView
}

// Seating is what a seat is told besides its view.
type Seating struct {
	UpdatesAll bool
	AwayUntil  time.Time
	// Hint seeds the examples that the letter offers.
	Hint game.Seed
	// Due is the deadline of the reader's question, and Clock its serial. Late
	// means that it is the end of the grace.
	Due      time.Time
	Clock    int
	Late     bool
	Reminder bool
	Nudged   bool
	// StartNews is why every seat is being written to, if it is.
	StartNews table.StartNews

	// Plan is the seat's, if one is in, and Planning is set if the letter asks for one.
	Plan      order.List
	PlanNews  table.PlanNews
	Planning  bool
	TurnsOnly bool
	// Unasked keeps the question out of the letter, since it has been put lately, or is put aloud in a live game.
	Unasked bool
	// Started says that the seat began the game by mail.
	Started bool
}

// Asks is what the game awaits from the reader. A paused game awaits nothing.
func (s Seat) Asks() game.Question {
	if s.View.Halt != "" || s.Unasked || !s.OpensAt.IsZero() {
		return ""
	}
	return s.View.Asked()
}

// HostCopy is a game as its host may know it (C13).
type HostCopy struct {
	Game
	View   game.HostView
	Alerts []table.Alert
	topic  question.Topic
}

// Thread is a game as everyone knows it (C4).
type Thread struct {
	Game
	View game.PublicView
}

// Answer is what came of a mail from the reader or a team-mate.
type Answer struct {
	table.Answer
	// Brief says that the letter tells nothing else, so any news keeps for the next.
	Brief bool
}

// FirstEmptyAnswer explains that answers with nothing to tell will not be sent again.
type FirstEmptyAnswer struct{}

// LastAnswer warns that the day's ration of such answers is used up.
type LastAnswer struct{}

// Failures are letters to other people that could not be delivered.
type Failures []table.Failure

// Farewell marks the last letter to somebody who has sent "stop".
type Farewell struct{}

// Seated says that the reader has a seat in some running game, which a "stop" would give up.
type Seated struct{}

// Digest makes a notice a nightly summary of the games and leagues that follow it.
type Digest struct {
	// Troubles is what needs the host's hand.
	Troubles []error
	Hosted   []Hosted
	SetAside []table.Failure // mail to us that could not be read
	// TurnedAway counts the requests for a game that got no answer.
	TurnedAway int
}

// Hosted is one line of a host's digest.
type Hosted struct {
	ID      string
	Name    string
	Paused  bool
	Waiting game.Waiting
	Awaited string // addresses
	Due     time.Time
	OpensAt time.Time
	Late    bool
	// HostPlays keeps Due from them: a rival's private question restarts it.
	HostPlays bool
	Live      bool
}

func (s Seat) asks() string {
	if s.Planning {
		return "plan"
	}
	return string(s.Asks())
}

func (s Seat) topics() ([]question.Topic, bool)     { return []question.Topic{s.topic}, !s.View.Over }
func (h HostCopy) topics() ([]question.Topic, bool) { return []question.Topic{h.topic}, !h.View.Over }

func (d Digest) topics() ([]question.Topic, bool) {
	return []question.Topic{{Role: question.Digest}}, true
}

func (Seat) section()             {}
func (HostCopy) section()         {}
func (Thread) section()           {}
func (League) section()           {}
func (Answer) section()           {}
func (FirstEmptyAnswer) section() {}
func (LastAnswer) section()       {}
func (Failures) section()         {}
func (Farewell) section()         {}
func (Seated) section()           {}
func (Digest) section()           {}

func (LastAnswer) remark() {}
func (Failures) remark()   {}
func (Farewell) remark()   {}
func (Seated) remark()     {}
func (Digest) remark()     {}
