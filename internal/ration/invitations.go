package ration

import (
	"errors"

	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/mailer"
)

// Invite charges letters to people who have not asked for one, or returns a Reason and charges none. It goes by mailbox,
// so that no other spelling gets round it. A barred address counts too, so that the count gives no bar away.
func (l Ledger) Invite(by string, guests ...string) error {
	left, err := l.Charge(Invitations, people.MailboxOf(by), 0)
	if err == nil && len(guests) > left {
		return reason.Reason{Kind: reason.InvitationLimit, Count: left, Limit: Invitations.Limit()}
	}
	for _, guest := range guests {
		if left, err := l.Charge(Unanswered, pairOf(by, guest), 0); err != nil {
			return err
		} else if left == 0 {
			return reason.Reason{Kind: reason.NeverAnswers, Name: people.NameOf(mailer.Address{Email: guest}), Limit: Unanswered.Limit()}
		}
	}
	for _, guest := range guests {
		_, dayErr := l.Charge(Invitations, people.MailboxOf(by), 1)
		_, pairErr := l.Charge(Unanswered, pairOf(by, guest), 1)
		err = errors.Join(err, dayErr, pairErr)
	}
	return err
}

// Answered lets somebody be invited again by the person whom they have answered.
func (l Ledger) Answered(by, guest string) error {
	_, err := l.Charge(Unanswered, pairOf(by, guest), -Unanswered.Limit())
	return err
}

func pairOf(by, guest string) string { return people.MailboxOf(by) + " " + people.MailboxOf(guest) }
