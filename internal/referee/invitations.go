package referee

import (
	"errors"
	"time"

	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/mailer"
)

// An invitation is any letter to somebody who has not asked for one. Its limit
// and its bar go by mailbox, so that no other spelling gets round them (T3, T10).

const (
	invitationsPerDay = 20
	// unansweredPerMonth is from one person to another, or "cancel" and "new game" could pester them without end.
	unansweredPerMonth = 3
	yearAndMonth       = "2006-01"
)

// mayInvite counts invitations against their sender's limits, or counts none and
// returns a Reason. One to a barred address counts too, so the count gives no bar away.
func (x *transaction) mayInvite(by string, to ...string) error {
	if err := x.refuseInvitations(by, to...); err != nil {
		return err
	}
	errs := []error{x.countInvitations(table.MailboxOf(by), time.DateOnly, len(to))}
	for _, guest := range to {
		errs = append(errs, x.countInvitations(pairOf(by, guest), yearAndMonth, 1))
	}
	return errors.Join(errs...)
}

// refuseInvitations returns a Reason if invitations are over their sender's limits. It counts none.
func (x *transaction) refuseInvitations(by string, to ...string) error {
	sent, err := x.tx.InvitationsSent(table.MailboxOf(by), x.now.Format(time.DateOnly))
	if err != nil {
		return err
	}
	if left := invitationsPerDay - sent; len(to) > left {
		return reason.Reason{Kind: reason.InvitationLimit, Count: left, Limit: invitationsPerDay}
	}
	for _, guest := range to {
		if sent, err := x.tx.InvitationsSent(pairOf(by, guest), x.now.Format(yearAndMonth)); err != nil {
			return err
		} else if sent >= unansweredPerMonth {
			return reason.Reason{Kind: reason.NeverAnswers, Name: table.NameOf(mailer.Address{Email: guest}), Limit: unansweredPerMonth}
		}
	}
	return nil
}

func (x *transaction) countInvitations(key, layout string, more int) error {
	sent, err := x.tx.InvitationsSent(key, x.now.Format(layout))
	return errors.Join(err, x.tx.SetInvitationsSent(key, x.now.Format(layout), sent+more))
}

// noteAnswer lets somebody be invited again by the person whom they have answered.
func (x *transaction) noteAnswer(by, guest string) error {
	return x.tx.SetInvitationsSent(pairOf(by, guest), x.now.Format(yearAndMonth), 0)
}

func pairOf(by, guest string) string { return table.MailboxOf(by) + " " + table.MailboxOf(guest) }

// isBarred reports whether an address must be sent no invitation.
func (x *transaction) isBarred(address string) (bool, error) {
	return x.tx.IsBarred(table.MailboxOf(address))
}

// bar stops all later invitations to an address, or allows them again.
func (x *transaction) bar(address string, barred bool) error {
	return x.tx.SetBarred(table.MailboxOf(address), barred)
}
