package store

import (
	"errors"
	"time"
)

// Refusal is a letter, with what is known of its being refused or put off.
type Refusal struct {
	Letter
	Queued, Dropped bool
	SentAt          time.Time
	// At is the latest refusal, and Since the first of a run to its address. Both are zero if there was none.
	At, Since time.Time
	Bounced   bool
	// Excused is set if it was kept because our own account may be at fault.
	Excused bool
}

const refusalColumns = letterColumns + `, state = 'queued', state = 'dropped', sent_at, refused_at, refused_since, bounced, excused`

func (r *Refusal) columns() columns {
	return append(r.Letter.columns(), &r.Queued, &r.Dropped, instant{&r.SentAt}, instant{&r.At}, instant{&r.Since}, &r.Bounced, &r.Excused)
}

// Refusal reads one letter's.
func (t *Tx) Refusal(id int64) (r Refusal, err error) {
	err = t.one(r.columns(), `SELECT `+refusalColumns+` FROM outbox WHERE id = ?`, id)
	return r, err
}

// SaveRefusal records a refusal, and leaves the letter's state alone.
func (t *Tx) SaveRefusal(r Refusal) error {
	return t.exec(`UPDATE outbox SET attempts = ?, trouble = ?, refused_at = ?, refused_since = ?, put_off_for = ?,
		bounced = ?, excused = ? WHERE id = ?`,
		r.Attempts, r.Trouble, millis(r.At), millis(r.Since), span{&r.PutOffFor}, r.Bounced, r.Excused, r.ID)
}

// RefusalsSince lists the letters that were last refused after a time.
func (t *Tx) RefusalsSince(since time.Time) ([]Refusal, error) {
	return all(t, (*Refusal).columns, `SELECT `+refusalColumns+` FROM outbox INDEXED BY outbox_refusals
		WHERE refused_at > ? AND state <> 'dropped'`, millis(since))
}

// Excused lists the letters that wait because our own account may be at fault, the latest refusal first.
func (t *Tx) Excused() ([]Refusal, error) {
	return all(t, (*Refusal).columns, `SELECT `+refusalColumns+` FROM outbox INDEXED BY outbox_queue
		WHERE state = 'queued' AND excused ORDER BY refused_at DESC`)
}

// KeepLetter is Requeue for a refused letter. One that is no longer wanted is
// dropped: a replaced player's, or the reminder of a question that is settled.
func (t *Tx) KeepLetter(id int64, retry time.Time) error {
	if err := t.Requeue(id, retry); err != nil {
		return err
	}
	return t.exec(`UPDATE outbox SET state = 'dropped' WHERE id = ? AND (
		reminder AND clock <> (SELECT clock_serial FROM games WHERE id = outbox.game)
		OR sent_at NOT NULL AND (SELECT replaced FROM members JOIN people ON people.id = person WHERE game = outbox.game AND address = recipient))`, id)
}

// FailWaiting gives up all the letters that wait for an address, as having been put off for so long.
func (t *Tx) FailWaiting(address string, at time.Time, putOffFor time.Duration, trouble string) error {
	ids, err := all(t, single[int64], `UPDATE outbox SET put_off_for = ? WHERE state = 'queued' AND recipient = ? RETURNING id`,
		span{&putOffFor}, address)
	for _, id := range ids {
		err = errors.Join(err, t.MarkFailed(id, at, trouble))
	}
	return err
}

// PutOffBefore is for how long the letter to the same address before this one was put off, unless that was sent.
func (t *Tx) PutOffBefore(l Letter) (length time.Duration, err error) {
	err = t.one(columns{span{&length}}, `SELECT coalesce((SELECT iif(state = 'sent', 0, put_off_for) FROM outbox
		WHERE recipient = ? AND id < ? ORDER BY id DESC LIMIT 1), 0)`, l.To, l.ID)
	return length, err
}

// KnownGood reports whether an address has answered us, and no letter to it has
// failed between then and a time.
func (t *Tx) KnownGood(address string, until time.Time) (good bool, err error) {
	err = t.one(columns{&good}, `SELECT answer NOT NULL AND NOT EXISTS (SELECT 1 FROM outbox
		WHERE recipient = ?1 AND state = 'failed' AND refused_since BETWEEN answer AND ?2)
		FROM (SELECT max(arrived_at) AS answer FROM inbox WHERE sender = ?1 AND outcome IN ('played', 'answered'))`,
		address, millis(until))
	return good, err
}

// delivered is a letter that has not bounced, though the inbox has been read for an hour since it went.
const delivered = `state = 'sent' AND sent_at <= (SELECT read_at FROM installation) - 3600000`

// LastDelivery is when the latest letter was sent that seems to have arrived, or zero.
// Letters to one address and to one domain can be left out.
func (t *Tx) LastDelivery(notTo, notAt string) (at time.Time, err error) {
	err = t.one(columns{instant{&at}}, `SELECT (SELECT sent_at FROM outbox WHERE `+delivered+`
		AND (?1 = '' OR recipient <> ?1) AND (?2 = '' OR substr(recipient, -length(?2) - 1) <> '@' || ?2)
		ORDER BY sent_at DESC LIMIT 1)`, notTo, notAt)
	return at, err
}

// StandingRefusal returns an address's latest letter that failed or was excused.
// It returns ErrNotFound if there is none, or mail has got through since.
func (t *Tx) StandingRefusal(address string) (r Refusal, err error) {
	err = t.one(r.columns(), `SELECT `+refusalColumns+` FROM outbox WHERE id = (SELECT id FROM outbox
			WHERE recipient = ?1 AND refused_at NOT NULL AND (failed_at NOT NULL OR excused) ORDER BY refused_at DESC, id DESC LIMIT 1)
		AND NOT EXISTS (SELECT 1 FROM outbox AS later WHERE recipient = ?1 AND state = 'sent'
			AND (sent_at, id) >= (outbox.refused_at, outbox.id) AND (NOT outbox.bounced OR `+delivered+`))`, address)
	return r, err
}

// ReachedNobody reports whether a letter holds its game's open question, and every copy of that has failed.
func (t *Tx) ReachedNobody(id int64) (nobody bool, err error) {
	err = t.one(columns{&nobody}, `SELECT EXISTS (SELECT 1 FROM outbox JOIN games ON games.id = outbox.game
		WHERE outbox.id = ? AND outbox.clock > 0 AND outbox.clock = clock_serial
			AND NOT EXISTS (SELECT 1 FROM `+sameQuestion+` AND other.state IN ('sent', 'queued')))`, id)
	return nobody, err
}
