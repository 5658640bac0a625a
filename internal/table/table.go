// Package table runs one game for the people at it. It changes a loaded game in
// memory, and returns notices of who is to be told what; the caller stores the
// one and sends the other in a single transaction.
package table

import (
	"cmp"
	"strings"

	"casefile/game"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/token"
	"casefile/mailer"
)

// Table is one game during one transaction.
type Table struct {
	*store.Game
	own string // the daemon's address, which can never hold a seat

	asked game.Waiting // the open question, as its seat last heard it
	// reasked is set when the open question must be sent, being new or having a new token.
	reasked bool
	wasOver bool

	answers    map[string]letter.Answer // by member's address
	knock      *store.Knock
	hostAnswer *letter.Answer
	failures   []letter.Failure
}

// Open takes up a loaded game. own is the daemon's address.
func Open(record *store.Game, own string) *Table {
	asked := record.Play.Waiting()
	return &Table{Game: record, own: own, asked: asked, wasOver: asked.Seat == 0, answers: map[string]letter.Answer{}}
}

// settle notes what the latest change did to the open question. A seat's token
// changes once its question is settled, so that a late or doubled reply cannot
// spend the next one. acted says that the seat answered, even if the same
// question now comes back to it.
func (t *Table) settle(acted bool) {
	waiting := t.Play.Waiting()
	if t.asked.Seat != 0 && (acted || waiting != t.asked) {
		t.Seat(t.asked.Seat).Token = token.New()
		t.asked, t.reasked = waiting, true
	}
}

// nameOf is what the other players call a member. It never gives an address away.
func nameOf(member *store.Member) string {
	mailbox, _, _ := strings.Cut(member.Address, "@")
	return cmp.Or(member.Name, mailbox)
}

// SameMailbox reports whether mail to two addresses reaches one inbox, as far
// as can be told from their spelling.
func SameMailbox(a, b string) bool { return mailbox(a) == mailbox(b) }

func mailbox(address string) string {
	local, domain, _ := strings.Cut(strings.ToLower(address), "@")
	local, _, _ = strings.Cut(local, "+")
	if domain == "gmail.com" || domain == "googlemail.com" {
		local, domain = strings.ReplaceAll(local, ".", ""), "gmail.com"
	}
	return local + "@" + domain
}

func addressOf(member *store.Member) mailer.Address {
	return mailer.Address{Name: member.Name, Email: member.Address}
}
