// Package table runs one game for the people at it. It changes a loaded game in
// memory, and returns notices of who is to be told what; the caller stores the
// one and sends the other in a single transaction.
package table

import (
	"cmp"
	"strings"
	"time"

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
	now time.Time

	asked game.Waiting // the open question, as its seat last heard it
	// reasked is set when the open question must be sent, with a clock that is yet to start.
	reasked   bool
	reminding bool
	wasOver   bool
	loaded    int // events

	answers map[string]letter.Answer // by member's address
	// answeredElsewhere gets a letter about another game, so here only a question is worth one.
	answeredElsewhere string
	knock             *store.Knock
	hostAnswer        *letter.Answer
	failures          []letter.Failure
}

// Open takes up a loaded game. own is the daemon's address.
func Open(record *store.Game, own string, now time.Time) *Table {
	asked := record.Play.Waiting()
	return &Table{Game: record, own: own, now: now, asked: asked, wasOver: asked.Seat == 0,
		loaded: len(record.Play.Events()), answers: map[string]letter.Answer{}}
}

// Ended reports whether the game ended in this transaction.
func (t *Table) Ended() bool { return !t.wasOver && t.Play.Waiting().Seat == 0 }

// settle notes what the latest change did to the open question. A seat's token
// changes once its question is settled, so that a late or doubled reply cannot
// spend the next one. acted says that the seat answered, even if the same
// question now comes back to it.
func (t *Table) settle(acted bool) {
	waiting := t.Play.Waiting()
	if t.asked.Seat != 0 && (acted || waiting != t.asked) {
		t.Seat(t.asked.Seat).Token = token.New()
		t.asked = waiting
		t.newClock()
	}
}

func nameOf(member *store.Member) string { return NameOf(addressOf(member)) }

// NameOf is what others call a person. It never gives a whole address away.
func NameOf(person mailer.Address) string {
	mailbox, _, _ := strings.Cut(person.Email, "@")
	return cmp.Or(person.Name, mailbox)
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
