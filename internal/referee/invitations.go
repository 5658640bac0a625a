package referee

import (
	"time"

	"casefile/internal/notice/reason"
	"casefile/internal/table"
)

// An invitation is any letter to somebody who has not asked for one. Its limit
// and its bar go by mailbox, so that no other spelling gets round them (T3, T10).

const invitationsPerDay = 20

// mayInvite counts invitations against their sender's day, or counts none and
// returns a Reason. One to a barred address counts too, so the count gives no bar away.
func (x *transaction) mayInvite(by string, to ...string) error {
	mailbox, day := table.MailboxOf(by), x.now.Format(time.DateOnly)
	sent, err := x.tx.InvitationsSent(mailbox, day)
	if err != nil {
		return err
	}
	if left := invitationsPerDay - sent; len(to) > left {
		return reason.Reason{Kind: reason.InvitationLimit, Count: left, Limit: invitationsPerDay}
	}
	return x.tx.SetInvitationsSent(mailbox, day, sent+len(to))
}

// isBarred reports whether an address must be sent no invitation.
func (x *transaction) isBarred(address string) (bool, error) {
	return x.tx.IsBarred(table.MailboxOf(address))
}

// bar stops all later invitations to an address, or allows them again.
func (x *transaction) bar(address string, barred bool) error {
	return x.tx.SetBarred(table.MailboxOf(address), barred)
}
