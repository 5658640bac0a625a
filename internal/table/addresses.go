package table

import (
	"cmp"
	"strings"

	"casefile/game"
	"casefile/mailer"
)

func nameOf(member *Member) string { return NameOf(member.Mailbox()) }

// NameOf is what others call a person. It never gives a whole address away.
func NameOf(person mailer.Address) string {
	mailbox, _, _ := strings.Cut(person.Email, "@")
	return cmp.Or(person.Name, mailbox)
}

// SameMailbox reports whether mail to two addresses reaches one inbox, as far
// as can be told from their spelling.
func SameMailbox(a, b string) bool { return MailboxOf(a) == MailboxOf(b) }

// MailboxOf is the one spelling that stands for all those of an address (T10).
func MailboxOf(address string) string {
	local, domain, _ := strings.Cut(strings.ToLower(address), "@")
	local, _, _ = strings.Cut(local, "+")
	if domain == "gmail.com" || domain == "googlemail.com" {
		local, domain = strings.ReplaceAll(local, ".", ""), "gmail.com"
	}
	return local + "@" + domain
}

// Addresses lists those of a seat's members.
func (t *Table) Addresses(number game.Seat) []string { return addressesOf(t.Seat(number).Members) }

// Reachable lists those of a seat's addresses that have not stopped their mail.
func (t *Table) Reachable(number game.Seat) []string { return addressesOf(reachable(t.Seat(number))) }

// HasOtherSeat reports whether an address, spelt just so, has or had a seat other than this one.
func (t *Table) HasOtherSeat(address string, number game.Seat) bool {
	seat, _ := t.seatKnownTo(address)
	return seat != nil && seat.Number != number
}

func addressesOf(members []*Member) (addresses []string) {
	for _, member := range members {
		addresses = append(addresses, member.Address)
	}
	return addresses
}
