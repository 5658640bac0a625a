package store

import (
	"errors"
	"strings"
	"time"

	"casefile/internal/trace"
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
	// Proven says that it had a token, and came from that token's address.
	Proven bool
	Trace  trace.Account
}

// Limits on what is kept of mail that anybody could have sent.
const (
	maxUnprovenRaw    = 32 << 10
	maxUnprovenDetail = 1 << 10
	maxUnprovenAside  = 100  // the newest keep their Raw
	maxUnproven       = 2000 // the newest are kept at all
)

// blank erases all of a row of inbox that its sender wrote.
const blank = `detail = '', raw = NULL, trace = '{}'`

// HasReceived reports whether the same mail has been read before.
func (t *Tx) HasReceived(fingerprint []byte) (known bool, err error) {
	err = t.one(columns{&known}, `SELECT EXISTS (SELECT 1 FROM inbox WHERE fingerprint = ?)`, fingerprint)
	return known, err
}

// SaveReceived records a mail as read. One that was played is always remembered.
func (t *Tx) SaveReceived(r Received) error {
	unproven := !r.Proven && r.Outcome != Played
	if unproven {
		r.Raw = r.Raw[:min(len(r.Raw), maxUnprovenRaw)]
		for _, text := range []*string{&r.Detail, &r.Trace.Why, &r.Trace.Orders} {
			*text = strings.ToValidUTF8((*text)[:min(len(*text), maxUnprovenDetail)], "")
		}
	}
	err := t.exec(`INSERT INTO inbox (fingerprint, arrived_at, sender, game, outcome, detail, raw, unproven, trace)
		VALUES (?, ?, ?, nullif(?, ''), ?, ?, ?, ?, ?)`,
		r.Fingerprint, millis(r.Arrived), r.Sender, r.Game, r.Outcome, r.Detail, r.Raw, unproven, document[trace.Account]{&r.Trace})
	if err != nil || !unproven {
		return err
	}
	return errors.Join(
		t.exec(`UPDATE inbox SET `+blank+` WHERE id IN
			(SELECT id FROM inbox WHERE raw IS NOT NULL AND unproven ORDER BY id DESC LIMIT -1 OFFSET ?)`, maxUnprovenAside),
		t.exec(`DELETE FROM inbox WHERE id IN (SELECT id FROM inbox WHERE unproven ORDER BY id DESC LIMIT -1 OFFSET ?)`, maxUnproven))
}

// LatestWords gives the own words of an address's last two mails, newest first.
func (t *Tx) LatestWords(address string) ([]string, error) {
	return all(t, single[string], `SELECT detail FROM inbox WHERE sender = ? AND raw IS NULL ORDER BY id DESC LIMIT 2`, address)
}

// SetAsideMail lists the mail that could not be read, oldest first, without its Raw.
func (t *Tx) SetAsideMail() ([]Received, error) {
	return all(t, func(r *Received) columns {
		return columns{&r.Fingerprint, instant{&r.Arrived}, &r.Sender, &r.Game, &r.Outcome, &r.Detail}
	}, `SELECT fingerprint, arrived_at, sender, coalesce(game, ''), outcome, detail
		FROM inbox WHERE raw IS NOT NULL ORDER BY id`)
}
