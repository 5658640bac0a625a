package table

import (
	"time"

	"casefile/game"
)

// Proposal is what a mail that was not sure may have meant, put to its sender (R3).
// It belongs to one person in one role, and changes nothing until it is played.
type Proposal struct {
	// Token is its letter's. In all else that token counts as StandsFor, the sender's when it was made.
	Token, StandsFor string
	Address          string
	Open             bool
	Orders           []game.Order
	// Hold is how long after its letter is sent it is played unless stopped. With none it waits for a yes.
	Hold time.Duration
	// Defers marks a question's first hold, for which its deadline waits.
	Defers bool

	// These are of the mail that it came from.
	MessageID string
	SetAside  []string
}

// Mail is the proposal as though its orders had been sent.
func (p Proposal) Mail() Mail {
	return Mail{From: p.Address, MessageID: p.MessageID}.With(p.Orders...)
}

// Accuses reports whether it holds an accusation.
func (p Proposal) Accuses() bool { return p.Mail().Has(game.Accuse) }

// Proposing is what an answer says about proposals.
type Proposing struct {
	// Proposal is put to the sender, or put again.
	Proposal *Proposal
	// Again says that it is an earlier mail's, which this one has not settled.
	Again bool
	// Doubt is why the mail was not sure, and Others are further readings of it.
	Doubt  error
	Others [][]game.Order
	// Dropped is an earlier proposal that will not be played.
	Dropped []game.Order
	// AfterHold says that the orders were played because nobody stopped them.
	AfterHold bool
}

// IsIrrevocable reports whether a mail has an order that is never played on silence (R4).
func (m Mail) IsIrrevocable() bool {
	return m.Has(game.Accuse, game.Resign, game.Stop, game.Say, game.Team, game.Announce, game.Allow,
		game.Abort, game.Replace, game.Disqualify, game.ToHost, game.Tell, game.Cancel, game.Remove,
		game.NewAddress, game.Watcher, game.InvitePeople, game.Add, game.Subscribe)
}
