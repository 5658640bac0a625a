// Package trace says what became of each mail, and how much of that may be shown while a game runs.
package trace

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"casefile/internal/token"
)

// Direction is the way that a mail went.
type Direction string

// The directions.
const (
	In  Direction = "in"
	Out Direction = "out"
)

// Outcome is what became of a mail. The values are the database's format.
type Outcome string

// The outcomes of a letter of ours.
const (
	Sent    Outcome = "sent"
	Waiting Outcome = "waiting"
	Bounced Outcome = "bounced"
	Dropped Outcome = "dropped" // it was no longer wanted when its time came
	Refused Outcome = "refused" // by a mail server; or a mail to us, by the referee
)

// The other outcomes of a mail to us.
const (
	Played   Outcome = "played"
	Asked    Outcome = "asked"
	Answered Outcome = "answered" // nothing changed
	Ignored  Outcome = "ignored"
	SetAside Outcome = "set-aside"
	// Read stands for any outcome that could give a secret away.
	Read Outcome = "read"
)

// Account is what is kept of a mail to us, besides its words. The names in the tags are the database's format.
type Account struct {
	Subject   string  `json:"subject,omitempty"`
	MessageID string  `json:"message_id,omitempty"`
	Outcome   Outcome `json:"outcome,omitempty"`
	Why       string  `json:"why,omitempty"`
	// Orders is those that were played or proposed, in their short forms.
	Orders string `json:"orders,omitempty"`
	// Unread says that the outcome owes nothing to the mail's words, so it can give none of them away.
	Unread bool `json:"unread,omitempty"`
	// Public says that the whole table saw something come of it, and PublicOrders is the orders that it saw.
	Public       bool   `json:"public,omitempty"`
	PublicOrders string `json:"public_orders,omitempty"`
}

// Mail is one that went to an address or came from it.
type Mail struct {
	Account
	Direction Direction
	// At is when it arrived or was written, and SentAt when a mail server took it.
	At, SentAt time.Time
	Game       string
	// Text is the sender's own words.
	Text string
	// Guarded says that it may hold a secret of a running game.
	Guarded bool
}

// gap stands for what is left out.
const gap = "…"

// WithoutSecrets hides every token and, if the mail is Guarded, all of it that the table has not seen.
// Even a subject can tell that a seat has solved the case, and a refusal that it holds a card.
func (m Mail) WithoutSecrets() Mail {
	if m.Guarded {
		if m.Subject = gap; m.Game != "" {
			m.Subject += " [casefile " + m.Game + "]"
		}
		m.Text, m.Orders = keepOnly(m.Text, m.PublicOrders), m.PublicOrders
		switch {
		case m.Direction == Out || m.Unread:
		case m.Public && m.Outcome == Played:
			m.Why = ""
		default:
			m.Outcome, m.Why = Read, ""
		}
	}
	for _, text := range []*string{&m.Subject, &m.MessageID, &m.Why, &m.Orders, &m.Text} {
		*text = token.Scrub(*text)
	}
	return m
}

var word = regexp.MustCompile(`[\pL\pM\pN]+`)

// keepOnly leaves those words of a text that a public one has, each no more often than that has it.
func keepOnly(text, public string) string {
	allowed := word.FindAllString(strings.ToLower(public), -1)
	var kept []string
	for _, typed := range word.FindAllString(text, -1) {
		if at := slices.Index(allowed, strings.ToLower(typed)); at >= 0 {
			kept, allowed = append(kept, typed), slices.Delete(allowed, at, at+1)
		} else if len(kept) == 0 || kept[len(kept)-1] != gap {
			kept = append(kept, gap)
		}
	}
	return strings.Join(kept, " ")
}
