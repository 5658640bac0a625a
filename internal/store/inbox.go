package store

import (
	"errors"
	"time"
)

// Cursor returns how far a mailbox has been read, or zeros.
func (t *Tx) Cursor(mailbox string) (validity, uid uint32, err error) {
	err = t.one(columns{&validity, &uid}, `SELECT validity, uid FROM cursors WHERE mailbox = ?`, mailbox)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return validity, uid, err
}

// SetCursor records how far a mailbox has been read.
func (t *Tx) SetCursor(mailbox string, validity, uid uint32) error {
	return t.exec(`INSERT OR REPLACE INTO cursors VALUES (?, ?, ?)`, mailbox, validity, uid)
}

// Outcome is what came of a received mail.
type Outcome string

// The outcomes.
const (
	Played    Outcome = "played"
	Answered  Outcome = "answered" // nothing changed
	Ignored   Outcome = "ignored"
	Bounced   Outcome = "bounced"
	SetAside  Outcome = "set-aside"
	Duplicate Outcome = "duplicate" // never stored
	Stranger  Outcome = "stranger"  // never stored
)

// Received is the record of having read a mail.
type Received struct {
	Fingerprint []byte
	Arrived     time.Time
	Sender      string
	Game        string
	Outcome     Outcome
	Detail      string // the sender's own words, or why it was set aside
	Raw         []byte // only for mail that was set aside
}

// HasReceived reports whether the same mail has been read before.
func (t *Tx) HasReceived(fingerprint []byte) (known bool, err error) {
	err = t.one(columns{&known}, `SELECT EXISTS (SELECT 1 FROM inbox WHERE fingerprint = ?)`, fingerprint)
	return known, err
}

// SaveReceived records a mail as read.
func (t *Tx) SaveReceived(r Received) error {
	return t.exec(`INSERT INTO inbox (fingerprint, arrived_at, sender, game, outcome, detail, raw)
		VALUES (?, ?, ?, nullif(?, ''), ?, ?, ?)`,
		r.Fingerprint, when(r.Arrived), r.Sender, r.Game, r.Outcome, r.Detail, r.Raw)
}

// LatestWords returns the own words of an address's latest mail, or "".
func (t *Tx) LatestWords(address string) (words string, err error) {
	err = t.one(columns{&words}, `SELECT coalesce((SELECT detail FROM inbox WHERE sender = ? AND raw IS NULL ORDER BY id DESC LIMIT 1), '')`, address)
	return words, err
}

// SetAsideMail lists the mail that could not be read, oldest first, without its Raw.
func (t *Tx) SetAsideMail() ([]Received, error) {
	return all(t, func(r *Received) columns {
		return columns{&r.Fingerprint, instant{&r.Arrived}, &r.Sender, &r.Game, &r.Outcome, &r.Detail}
	}, `SELECT fingerprint, arrived_at, sender, coalesce(game, ''), outcome, detail
		FROM inbox WHERE raw IS NOT NULL ORDER BY id`)
}

// UseRation counts one more answer of a kind to an address, and returns the day's total.
func (t *Tx) UseRation(address, kind, day string) (used int, err error) {
	err = t.one(columns{&used}, `INSERT INTO rations VALUES (?, ?, ?, 1)
		ON CONFLICT DO UPDATE SET used = iif(day = excluded.day, used + 1, 1), day = excluded.day
		RETURNING used`, address, kind, day)
	return used, err
}
