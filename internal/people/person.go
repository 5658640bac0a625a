// Package people says who somebody is. A person is one record, to which every
// seat, office, place in a league and invitation points. So a new name, a new
// address or a "stop" is written once.
package people

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"casefile/internal/when"
	"casefile/mailer"
)

// ID stands for a person in every other record.
type ID string

// Person is all that holds for somebody across games. Other records store only the ID.
type Person struct {
	ID      ID     `json:"person"`
	Address string `json:"-"`
	// Former is the addresses that they have moved from.
	Former []Former `json:"-"`
	// Chosen is the name that they have asked to be called by, and Zone the time zone that they have set.
	Chosen    string    `json:"-"`
	Zone      string    `json:"-"`
	AwayFrom  time.Time `json:"-"` // zero unless the absence was set to start later
	AwayUntil time.Time `json:"-"`
	DigestAt  time.Time `json:"-"`
	WroteAt   time.Time `json:"-"` // the latest date on any mail of theirs
	// Language is the code of the one that they have chosen, or "". OfferedLanguage says that we have once offered them another.
	Language        string `json:"-"`
	OfferedLanguage bool   `json:"-"`
	// HasStopped is set from a "stop" until a "back", and Stops counts the stops.
	HasStopped bool `json:"-"`
	Stops      int  `json:"-"`
	// Barred says that their mailbox wants no invitations, in any spelling. It outlasts the record.
	Barred bool `json:"-"`
}

// Former is an address that was a person's until some time.
type Former struct {
	Address string
	Until   time.Time
}

// Directory finds the person at an address, and makes a record for one who has none. One person is always one pointer.
type Directory interface {
	Enrol(address string) (*Person, error)
}

// SetStopped ends all of a person's mail, or lets it go on.
func (p *Person) SetStopped(stopped bool) {
	if p.HasStopped, p.Barred = stopped, stopped; stopped {
		p.Stops++
	}
}

// Reads reports whether an address's mailbox is the person's, or has been since some time.
func (p *Person) Reads(address string, since time.Time) bool {
	return SameMailbox(p.Address, address) ||
		slices.ContainsFunc(p.Former, func(f Former) bool { return !f.Until.Before(since) && SameMailbox(f.Address, address) })
}

// Local gives a time in the person's zone, if they have set one.
func (p *Person) Local(at time.Time) time.Time {
	if p.Zone != "" {
		if zone, err := when.Zone(p.Zone); err == nil {
			return at.In(zone)
		}
	}
	return at
}

// Member is a person as one game, league or invitation knows them. The names in the tags are the database's format.
type Member struct {
	*Person
	// Given is the name that they came with. One that they choose takes its place.
	Given string `json:"name,omitempty"`
	// StopsBefore is how many of their stops do not hold here, since a host has given them this place afterwards.
	StopsBefore int `json:"stops_before,omitempty"`
	// Unasked marks a place that another player gave them. The bar on their mailbox holds there too.
	Unasked bool `json:"unasked,omitempty"`
}

// Join makes a member who is written to, whatever they have said before.
func Join(d Directory, who mailer.Address) (Member, error) {
	p, err := d.Enrol(who.Email)
	if err != nil {
		return Member{}, err
	}
	return Member{Person: p, Given: who.Name, StopsBefore: p.Stops}, nil
}

// Stopped reports whether they have ended their mail since they joined.
func (m Member) Stopped() bool {
	return m.HasStopped && m.Stops > m.StopsBefore || m.Unasked && m.Barred
}

// Mailbox is where their letters go.
func (m Member) Mailbox() mailer.Address {
	return mailer.Address{Name: cmp.Or(m.Chosen, m.Given), Email: m.Address}
}

// Name is what others call them.
func (m Member) Name() string { return NameOf(m.Mailbox()) }

// NameOf is what others call somebody. It never gives a whole address away.
func NameOf(who mailer.Address) string {
	mailbox, _, _ := strings.Cut(who.Email, "@")
	return cmp.Or(who.Name, mailbox)
}

// SameMailbox reports whether mail to two addresses reaches one inbox, as far as can be told from their spelling.
func SameMailbox(a, b string) bool { return MailboxOf(a) == MailboxOf(b) }

// MailboxOf is the one spelling that stands for all those of an address.
func MailboxOf(address string) string {
	local, domain, _ := strings.Cut(strings.ToLower(address), "@")
	local, _, _ = strings.Cut(local, "+")
	if domain == "gmail.com" || domain == "googlemail.com" {
		local, domain = strings.ReplaceAll(local, ".", ""), "gmail.com"
	}
	return local + "@" + domain
}
