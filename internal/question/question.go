// Package question holds whatever waits for somebody's answer, and the tokens
// by which a reply is tied to the letter that asked.
package question

import (
	"time"

	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/token"
)

// Kind is what a question is about. The values are the database's format.
type Kind string

// The kinds. The comment beside each names the fields that it uses.
const (
	Proposal   Kind = "proposal"   // Orders that a mail may have meant
	Accusation Kind = "accusation" // the same with an accusation among them, put to the whole seat
	Draft      Kind = "draft"      // whether to send a new game's invitations
	Pause      Kind = "pause"      // whether a game that its starter paused is to go on
	Offer      Kind = "offer"      // whether to pass Words on, as one of the Orders
	Stranger   Kind = "stranger"   // whether Address may play beside About
	Move       Kind = "move"       // whether About now has Address
	WhichGame  Kind = "which-game" // where Words were meant
)

// State is how a question stands. The values are the database's format.
type State string

// The states.
const (
	Open    State = "open"
	Agreed  State = "yes"
	Refused State = "no"
	Dropped State = "dropped"
)

// Question waits for an answer. Silence never carries anything out: when its time is up, it is dropped.
type Question struct {
	ID    string
	Kind  Kind
	State State
	Topic Topic
	// Asked may answer it. With nobody, any member of the Topic's seat may.
	Asked *people.Person
	// Due is zero for one that lasts as long as its turn, invitation or game.
	Due time.Time

	About   *people.Person
	Address string
	Content
}

// Content is what a question keeps of the mail that led to it. The names in the tags are the database's format.
type Content struct {
	Orders   order.List `json:"orders,omitempty"`
	Words    string     `json:"words,omitempty"`
	SetAside []string   `json:"set_aside,omitempty"`
}

// lasts is how long a question stays open, unless something else ends it.
const lasts = 7 * 24 * time.Hour

// New opens a question.
func New(kind Kind, topic Topic, asked *people.Person, content Content, now time.Time) *Question {
	q := &Question{ID: token.New(), Kind: kind, State: Open, Topic: topic, Asked: asked, Content: content}
	if !content.Orders.Any(order.Answers) && (kind != Stranger || topic.Role == League) {
		q.Due = now.Add(lasts)
	}
	return q
}

// IsOpen reports whether there is a question, and it still waits.
func (q *Question) IsOpen() bool { return q != nil && q.State == Open }

// Is reports whether there is a question, of one of the kinds.
func (q *Question) Is(kinds ...Kind) bool {
	for _, kind := range kinds {
		if q != nil && q.Kind == kind {
			return true
		}
	}
	return false
}

// Close settles a question, if it is open.
func (q *Question) Close(state State) {
	if q.IsOpen() {
		q.State, q.Due = state, time.Time{}
	}
}

// IsFinal reports whether a yes cannot be taken back, writes to somebody new or gives somebody a seat. Only a plain one will do.
func (q *Question) IsFinal() bool {
	return q.Is(Draft, Stranger, Move) || q.Is(Proposal, Accusation) && q.Orders.Any(order.Final)
}
