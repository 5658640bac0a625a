// Package ration limits the mail that one address can cause. Some auto-responders
// mark nothing, and only this stops a loop with them. Each policy has its own
// count, so that junk or talk cannot use up what a player needs.
package ration

import "time"

// Policy is one thing that is counted. The values are the database's format.
type Policy string

// The policies.
const (
	NoOrders     Policy = "no-orders"
	Orders       Policy = "orders"
	Asides       Policy = "asides"
	Repeats      Policy = "repeats"
	TurnedAway   Policy = "turned-away"
	InvitedAgain Policy = "invited-again"
	Records      Policy = "records"
	Notes        Policy = "notes"
	News         Policy = "news"
	Urgent       Policy = "urgent"
	IdleTurns    Policy = "idle-turns"
	Strangers    Policy = "strangers"
	Escalations  Policy = "escalations"
	Failures     Policy = "failures"
	Drafts       Policy = "drafts"
	Invitations  Policy = "invitations"
	Unanswered   Policy = "unanswered"
)

// Limit is how much a policy allows in a day.
func (p Policy) Limit() int {
	return map[Policy]int{
		// Answers to the sender.
		NoOrders:     10, // to mail with no order, or the same unsure words again
		Orders:       40, // to refused orders, proposals and questions
		Asides:       40, // to talk, settings and a host's actions
		Repeats:      5,  // to the same talk or unplayable turn as before
		TurnedAway:   3,  // that say that too many letters have been caused
		InvitedAgain: 1,  // to a guest's answer that has no token
		Records:      5,  // with the record, which takes long to work out
		Notes:        1,  // with each note that letters are being held
		// Letters to others.
		News:        30,  // that could wait
		Urgent:      100, // that cannot
		IdleTurns:   10,  // mails that play a turn in a game that goes round in circles
		Strangers:   5,   // about unknown addresses, to one reader
		Escalations: 1,   // to the host about one unknown address
		Failures:    1,   // about one failing address in one game
		Drafts:      10,  // to one mailbox, or to the newcomers of one open domain
		Invitations: 20,  // from one mailbox
		Unanswered:  3,   // from one mailbox to another with no answer; this one counts a month
	}[p]
}

// Counter keeps the counts.
type Counter interface {
	UseRation(key, policy string, count int, now, until time.Time) (used int, err error)
}

// Ledger charges rations at one time, whose zone says when a day ends.
type Ledger struct {
	Counter Counter
	Now     time.Time
}

// Charge counts some letters against a key, such as an address, and returns how many were left before.
// A count of 0 only asks, and one below 0 gives some back.
func (l Ledger) Charge(p Policy, key string, count int) (left int, err error) {
	until := l.Midnight()
	if p == Unanswered {
		until = time.Date(l.Now.Year(), l.Now.Month()+1, 1, 0, 0, 0, 0, l.Now.Location())
	}
	used, err := l.Counter.UseRation(key, string(p), count, l.Now, until)
	return max(p.Limit()-used+count, 0), err
}

// Allows charges one letter, and reports whether that is within the limit.
func (l Ledger) Allows(p Policy, key string) (bool, error) {
	left, err := l.Charge(p, key, 1)
	return left > 0 && err == nil, err
}

// Midnight is when the day's counts start again.
func (l Ledger) Midnight() time.Time {
	year, month, day := l.Now.Date()
	return time.Date(year, month, day+1, 0, 0, 0, 0, l.Now.Location())
}
