package table

import "casefile/game"

// Outcome is what a transaction leaves to be told, besides the game's own events.
type Outcome struct {
	Answers    map[string]Answer // by member's address
	HostAnswer *Answer
	Failures   []Failure
	// Stranger is an address that its seat is to be asked about, and HostStranger one that the host is.
	Stranger, HostStranger *Stranger
	// Reasked is set when the open question must be sent, with a clock that is yet to start.
	Reasked   bool
	Reminding bool
	// BeganEarly is set when the host has begun a game before its set start (L10).
	BeganEarly bool
	// Nudged is a seat that is sent its question again at a player's wish (P8).
	Nudged   game.Seat
	Plans    map[game.Seat]PlanNews
	Alerts   []Alert
	Messages []Message
	// AnsweredElsewhere gets a letter about another game, so here only a question is worth one.
	AnsweredElsewhere string
}

// Alert tells the host that a seat may need their help (P8).
type Alert struct {
	Seat game.Seat
	// Refused says that its mail has been refused several times running. Otherwise it has timed out for the first time.
	Refused bool
}

// Failure is a letter that could not be delivered.
type Failure struct{ Address, Trouble string }

// Answer is what came of one mail.
type Answer struct {
	// Direct is set for that mail's sender, with its Message-ID in InReplyTo.
	Direct    bool
	InReplyTo string
	// By names the team-mate who sent it, for the others.
	By     string
	Played []game.Order

	Orders   int // how many the mail seemed to hold
	Refusal  *game.Refusal
	Problems []error // orders that could not be read
	Trouble  Trouble
	Why      error // of Unreadable and Impossible

	Status, Log, Help, Notebook, Record bool
	// Empty says that it has nothing to tell, so at the brisk pace it is not worth a letter (P6).
	Empty bool
	// ReplacedPlan is a team-mate's, which the mail's own has replaced.
	ReplacedPlan []game.Order
	// Chat is set, beside NoOrder or NoToken, if the mail had words but no order.
	Chat *Chat
	// PartUnused is as in Mail.
	PartUnused bool
	// Relayed is somebody else's chat, for a keeper or a starter.
	Relayed *Message
	Proposing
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

// Outcome returns what there is to tell. The caller must not change it.
func (t *Table) Outcome() Outcome { return t.outcome }

// NewEvents returns what has happened in this transaction.
func (t *Table) NewEvents() []game.Event { return t.Play.Events()[t.loaded:] }

// Tell sends a member their current letter, with an answer.
func (t *Table) Tell(address string, answer Answer) {
	if t.outcome.Answers[address] = answer; answer.Refused() && answer.Orders > 0 && answer.Proposal == nil {
		t.countRefusal(address)
	}
}

// TellHost sends the host a letter, with an answer.
func (t *Table) TellHost(answer Answer) { t.outcome.HostAnswer = &answer }

// ReportFailure tells the host that a letter did not arrive.
func (t *Table) ReportFailure(failure Failure) {
	t.outcome.Failures = append(t.outcome.Failures, failure)
	t.askHostInstead(failure.Address)
}
