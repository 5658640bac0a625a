package table

import (
	"errors"
	"slices"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/question"
)

// Answer is what a letter says besides how things stand: what came of one mail, or a question.
type Answer struct {
	// Direct is set for that mail's sender, with its Message-ID in InReplyTo.
	Direct    bool
	InReplyTo string
	// By names the team-mate who sent it, for the others.
	By     string
	Played order.List

	Orders   int // how many the mail seemed to hold
	given    order.List
	Refusal  *game.Refusal
	Problems []error // orders that could not be read
	Trouble  Trouble
	Why      error // of Unreadable and Impossible

	Status, Log, Help, Notebook, Record, Standings bool
	// Empty says that it has nothing to tell, so at the brisk and live paces it is not worth a letter.
	Empty bool
	// ReplacedPlan is a team-mate's, which the mail's own has replaced.
	ReplacedPlan order.List
	// Dropped is an earlier proposal or plan that will not be played.
	Dropped order.List
	// Suspended is a planned accusation that now waits for a yes.
	Suspended order.List
	// Chat is set, beside NoOrder or NoToken, if the mail had words but no order.
	Chat *Chat
	// Unused is what a mail about a draft said that its orders do not.
	Unused string
	// Relayed is somebody else's chat, for a keeper or a starter.
	Relayed *Message
	// Step is what has come of a question about an address or a pause.
	Step *Step
	// Exposed is set if the mail also went to outsiders.
	Exposed *Exposure
	// Language is the code of the one that a newcomer wrote in, and Offer that of one which the sender wrote in, and is offered.
	Language, Offer string
	// Doubted says that the sender's provider has disowned the mail.
	Doubted bool

	// Question is put to the reader. With Alone, the letter tells nothing else, so any news keeps for the next.
	Question *question.Question
	Alone    bool
	// Again says that it is an earlier mail's, which this one has not settled.
	Again bool
	// Doubt is why it is asked, and Others are further readings of the mail.
	Doubt  error
	Others []order.List
}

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

// Step is news of a question that was not about orders.
type Step struct {
	// Name is that of its message, under "step".
	Name string
	// From is the address that we knew, and To the one in question.
	From, To string
	// Pending is the reader's question, if they have answered it and may yet change their mind.
	Pending *question.Question
}

// Exposure is a reply that outsiders were sent too, and with it the token of the letter that it answered.
type Exposure struct {
	To []string
	// Role is that in which the letter was sent, if what it showed was secret.
	Role question.Role
}

// NotebookLevel is the level that the mail asked to see its notebook at, or "".
func (a Answer) NotebookLevel() string {
	if at := slices.IndexFunc(a.given, func(o order.Order) bool { return o.Verb == order.Notebook }); at >= 0 {
		return a.given[at].Text
	}
	return ""
}

// AnswerTo begins the answer to a mail's orders.
func AnswerTo(orders order.List) Answer {
	return Answer{Orders: len(orders), given: orders, Status: orders.Has(order.Status), Log: orders.Has(order.Log), Help: orders.Has(order.Help),
		Notebook: orders.Has(order.Notebook), Record: orders.Has(order.ShowRecord), Standings: orders.Has(order.Standings)}
}

// Refusing is the answer to a mail whose orders were read, but cannot be carried out.
func (a Answer) Refusing(why error) Answer {
	if refusal, byRules := errors.AsType[*game.Refusal](why); byRules {
		a.Refusal = refusal
	} else {
		a.Trouble, a.Why = Impossible, why
	}
	return a
}

// Asked lists the questions about the game that are to be answered.
func (a Answer) Asked() order.List {
	if a.Refused() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(a.given), func(o order.Order) bool {
		return o.Verb != order.About && o.Verb != order.Rules && o.Verb != order.Options
	})
}

// IsBrief reports whether the mail held only those, or only chat about a game. The letter then tells nothing else, so any news keeps for the next.
func (a Answer) IsBrief() bool {
	isChat := a.Chat != nil && a.Question.Is(question.Offer) && a.Question.Topic.IsGame() && len(a.Dropped) == 0
	return isChat || len(a.Asked()) > 0 && len(a.Asked()) == len(a.given)
}

// OnlyRefuses reports whether the answer has nothing to say but why a mail was not played. Its sender has our latest letter, and needs no other.
func (a Answer) OnlyRefuses() bool {
	return a.Refused() && a.Direct && a.Chat == nil && a.Question == nil && a.Trouble != NoToken && a.Exposed == nil && !a.Status && !a.Log && !a.Help && !a.Notebook
}

// Instead is a legal mail close to one that the rules have refused, where there is one.
func (a Answer) Instead() order.List {
	if a.Refusal == nil || a.Refusal.Instead == nil {
		return nil
	}
	return a.given.Instead(a.Refusal.Instead)
}

// Refused reports whether the mail was turned down.
func (a Answer) Refused() bool { return a.Refusal != nil || len(a.Problems) > 0 || a.Trouble != "" }
