package referee

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"casefile/game"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/when"
	"casefile/mailer"
	"casefile/parser"
)

const (
	// echoLetters is how many of our latest letters a reply is compared with.
	echoLetters = 20
	// maxWordsKept is how much of a reply's own words the inbox table records.
	maxWordsKept = 4096
)

func (in inbound) sender() string { return in.mail.From.Email }

// listen reads a known sender's mail and obeys it, in the first of their roles
// that finds an order in it, or else in the first.
func (in inbound) listen(roles ...role) error {
	words, wordsErr := in.ownWords(roles[0].game())
	now, err := in.localTime(in.sender())
	if err := errors.Join(wordsErr, err); err != nil {
		return err
	}
	sender, mail := roles[0], table.Mail{From: in.sender(), MessageID: in.mail.MessageID, Now: now}
	for _, r := range roles {
		if mail.Reading = r.read(words); !isEmpty(mail.Reading) {
			sender = r
			break
		}
	}
	if answer, refused := in.refuseUnread(); refused {
		return in.turnDown(sender, answer)
	}
	effect, err := in.obey(sender, mail)
	return errors.Join(err, in.account(effect, mail.Reading))
}

// obey carries out the orders for a role, and then those that are about the person.
func (in inbound) obey(sender role, mail table.Mail) (table.Effect, error) {
	if isSilenced(sender, mail) {
		return table.Nothing, nil
	}
	zone, err := zoneOf(mail)
	if err = cmp.Or(err, refuseStop(sender, mail)); err != nil {
		tell(sender, mail.Impossible(err))
		return table.Nothing, nil
	}
	mail.Now = mail.Now.In(zone)
	effect, taken, err := sender.obey(mail)
	if err != nil || !taken {
		return effect, err
	}
	if mail.Has(game.Timezone) {
		err = in.tx.SetZone(mail.From, zone.String())
	}
	stopEffect, stopErr := in.stopOrRestart(sender, mail)
	return max(effect, stopEffect), errors.Join(err, stopErr)
}

// zoneOf is the sender's time zone, which the mail itself may change.
func zoneOf(mail table.Mail) (zone *time.Location, err error) {
	zone = mail.Now.Location()
	for _, order := range mail.Reading.Orders {
		if order.Verb == game.Timezone && err == nil {
			zone, err = when.Zone(order.Text)
		}
	}
	return zone, err
}

// turnDown answers a mail that was not read for orders.
func (in inbound) turnDown(sender answerer, answer table.Answer) error {
	answer.Direct, answer.InReplyTo = true, in.mail.MessageID
	tell(sender, answer)
	return in.account(table.Nothing, parser.Reading{})
}

// account records a mail's effect, and rations the answer to one that left the game as it was.
func (in inbound) account(effect table.Effect, reading parser.Reading) (err error) {
	if in.mail.conclude(store.Played); effect == table.Nothing {
		in.mail.conclude(store.Answered)
	}
	switch {
	case effect == table.Progress:
	case effect == table.Aside:
		in.allowance, err = in.spend(forAsides(), in.sender())
	case isEmpty(reading):
		in.allowance, err = in.spend(withoutOrders(), in.sender())
	default:
		in.allowance, err = in.spend(withOrders(), in.sender())
	}
	return err
}

func isEmpty(reading parser.Reading) bool { return len(reading.Orders)+len(reading.Problems) == 0 }

// refuseUnread gives the answer to a mail whose words cannot be read or trusted.
func (in inbound) refuseUnread() (answer table.Answer, refused bool) {
	switch {
	case !in.vouchedFor():
		answer.Trouble = table.Unauthenticated
	case errors.Is(in.mail.fault, mailer.ErrEncrypted):
		answer.Trouble = table.Encrypted
	case in.mail.fault != nil:
		answer.Trouble, answer.Why = table.Unreadable, in.mail.fault
	}
	return answer, answer.Refused()
}

// ownWords is what the sender typed, less any echo of our letters about a game.
func (in inbound) ownWords(gameID string) (string, error) {
	a := in.mail
	if a.words == nil {
		sent, err := in.tx.RecentTexts(in.sender(), gameID, echoLetters)
		if err != nil {
			return "", err
		}
		words := parser.OwnWords(a.Plain, a.HTML, sent)
		a.words, a.record.Detail = &words, strings.ToValidUTF8(words[:min(len(words), maxWordsKept)], "")
	}
	return *a.words, nil
}
