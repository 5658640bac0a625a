package store

import (
	"crypto/sha256"
	"fmt"
)

// hashOf stands for a mailbox in rows that must outlive Forget.
func hashOf(mailbox string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(mailbox))) }

// InvitationsSent returns how many invitations a mailbox has had sent on a day.
func (t *Tx) InvitationsSent(mailbox, day string) (sent int, err error) {
	err = t.one(columns{&sent}, `SELECT coalesce(sum(sent), 0) FROM inviters WHERE mailbox = ? AND day = ?`, hashOf(mailbox), day)
	return sent, err
}

// SetInvitationsSent records a mailbox's count for a day, in place of any earlier day's.
func (t *Tx) SetInvitationsSent(mailbox, day string, sent int) error {
	return t.exec(`INSERT OR REPLACE INTO inviters VALUES (?, ?, ?)`, hashOf(mailbox), day, sent)
}

// IsBarred reports whether a mailbox wants no invitations.
func (t *Tx) IsBarred(mailbox string) (barred bool, err error) {
	err = t.one(columns{&barred}, `SELECT EXISTS (SELECT 1 FROM bars WHERE mailbox = ?)`, hashOf(mailbox))
	return barred, err
}

// SetBarred records whether a mailbox wants no invitations.
func (t *Tx) SetBarred(mailbox string, barred bool) error {
	if barred {
		return t.exec(`INSERT OR IGNORE INTO bars VALUES (?)`, hashOf(mailbox))
	}
	return t.exec(`DELETE FROM bars WHERE mailbox = ?`, hashOf(mailbox))
}
