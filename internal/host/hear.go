package host

import (
	"errors"
	"strings"

	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/mailer"
	"casefile/parser"
)

const (
	// echoLetters is how many of our latest letters a reply is compared with.
	echoLetters = 20
	// maxWordsKept is how much of a reply's own words the inbox table records.
	maxWordsKept = 4096
)

// hear reads the orders in a mail from a known sender, and passes them to the table.
func (d *desk) hear(a *arrival, t *table.Table, pass store.Token) error {
	asHost := pass.Role == store.HostRole
	if answer, refused := d.refuseUnread(a); refused {
		return d.turnDown(a, t, asHost, answer)
	}
	sent, err := d.tx.RecentTexts(a.From.Email, t.ID, echoLetters)
	if err != nil {
		return err
	}
	words := parser.OwnWords(a.Plain, a.HTML, sent)
	a.record.Detail = strings.ToValidUTF8(words[:min(len(words), maxWordsKept)], "")

	role, receive := parser.Player, t.Receive
	if asHost {
		role, receive = parser.Host, t.ReceiveFromHost
	}
	reading := parser.New(t.Play.PublicView().Box.Theme(), role).Read(words)
	effect := receive(table.Mail{From: a.From.Email, MessageID: a.MessageID, Token: pass.Token, Reading: reading})

	a.conclude(store.Played)
	if effect == table.Nothing {
		a.conclude(store.Answered)
	}
	if effect != table.Progress {
		limit := withOrders()
		if len(reading.Orders)+len(reading.Problems) == 0 {
			limit = withoutOrders()
		}
		d.allowance, err = d.draw(limit, a.From.Email)
	}
	return err
}

// refuseUnread gives the answer to a mail whose words cannot be read or trusted.
func (d *desk) refuseUnread(a *arrival) (answer letter.Answer, refused bool) {
	switch {
	case !d.vouchedFor(a):
		answer.Trouble = letter.Unauthenticated
	case errors.Is(a.fault, mailer.ErrEncrypted):
		answer.Trouble = letter.Encrypted
	case a.fault != nil:
		answer.Trouble, answer.Detail = letter.Unreadable, a.fault.Error()
	}
	return answer, answer.Refused()
}
