package store

import (
	"errors"
	"time"
)

// Letter is one outgoing mail.
type Letter struct {
	ID        int64
	MessageID string
	To        string
	Game      string
	League    string
	Asks      bool // it holds a question
	Clock     int  // the serial of the game's clock that sending it starts
	Reminder  bool
	Proposal  string // the token of one whose hold sending it starts
	QueuedAt  time.Time
	Failed    bool
	Attempts  int
	RetryAt   time.Time
	Trouble   string        // why the last attempt failed
	PutOffFor time.Duration // time that counts toward giving it up
	Text      string
	Raw       []byte
}

const letterColumns = `outbox.id, message_id, recipient, coalesce(game, ''), coalesce(league, ''), queued_at,
	state = 'failed', attempts, nullif(retry_at, 0), trouble, put_off_for`

func (l *Letter) columns() columns {
	return columns{&l.ID, &l.MessageID, &l.To, &l.Game, &l.League, instant{&l.QueuedAt}, &l.Failed,
		&l.Attempts, instant{&l.RetryAt}, &l.Trouble, span{&l.PutOffFor}}
}

// Queue adds a letter to the outbox.
func (t *Tx) Queue(l Letter) error {
	err := t.one(columns{&l.ID}, `INSERT INTO outbox (message_id, recipient, game, league, state, asks, clock, reminder,
		queued_at) VALUES (?, ?, nullif(?, ''), nullif(?, ''), 'queued', ?, ?, ?, ?) RETURNING id`,
		l.MessageID, l.To, l.Game, l.League, l.Asks, l.Clock, l.Reminder, when(l.QueuedAt))
	if err != nil {
		return err
	}
	if l.Proposal != "" {
		err = t.exec(`UPDATE proposals SET letter = ? WHERE token = ?`, l.ID, l.Proposal)
	}
	return errors.Join(err, t.exec(`INSERT INTO outbox_bodies VALUES (?, ?, ?)`, l.ID, l.Text, l.Raw))
}

// DueLetters returns the oldest letters that may be sent now, without their
// bodies. Each person's are in order, so one that was put off holds back the
// rest of theirs. With questionsFirst, a question overtakes other people's news,
// and takes its reader's earlier letters along.
func (t *Tx) DueLetters(now time.Time, limit int, questionsFirst bool) ([]Letter, error) {
	order := "id"
	if questionsFirst { // by the reader's next question, at or after each letter
		order = "min(iif(asks, id, NULL)) OVER (PARTITION BY recipient ORDER BY id DESC) NULLS LAST, id"
	}
	return all(t, (*Letter).columns, `SELECT `+letterColumns+` FROM outbox INDEXED BY outbox_queue
		WHERE state = 'queued' AND NOT EXISTS (SELECT 1 FROM outbox AS other INDEXED BY outbox_deferred
			WHERE other.state = 'queued' AND other.recipient = outbox.recipient AND other.retry_at > ?)
		ORDER BY `+order+` LIMIT ?`, when(now), limit)
}

// Body returns a letter as it goes over the wire.
func (t *Tx) Body(id int64) (raw []byte, err error) {
	err = t.one(columns{&raw}, `SELECT raw FROM outbox_bodies WHERE id = ?`, id)
	return raw, err
}

// Undelivered lists the letters that are queued or have failed.
func (t *Tx) Undelivered() ([]Letter, error) {
	return all(t, (*Letter).columns, `SELECT `+letterColumns+` FROM outbox WHERE state = 'queued'
		UNION ALL SELECT `+letterColumns+` FROM outbox WHERE state = 'failed' ORDER BY 1`)
}

// Requeue has a letter sent again at retry, or at once if that is zero. If it
// holds the open question, and no team-mate has that, the question's clock waits
// for it again, as does a hold. It returns ErrNotFound if the letter has been pruned.
func (t *Tx) Requeue(id int64, retry time.Time) error {
	err := t.one(columns{&id}, `UPDATE outbox SET state = 'queued', retry_at = coalesce(?, 0), reported = 0
		WHERE id = ?2 AND (SELECT length(raw) FROM outbox_bodies WHERE id = ?2) RETURNING id`, when(retry), id)
	if err != nil {
		return err
	}
	if err := t.exec(`UPDATE proposals SET due_at = NULL WHERE letter = ? AND open`, id); err != nil {
		return err
	}
	return t.exec(`UPDATE games SET clock_wait = max(clock_wait, clock_due_at - coalesce(sent_at, failed_at, clock_due_at)),
			clock_due_at = NULL
		FROM outbox WHERE outbox.id = ? AND games.id = outbox.game AND clock = clock_serial AND clock_due_at IS NOT NULL
			AND NOT EXISTS (SELECT 1 FROM `+sameQuestion+` AND other.state = 'sent')`, id)
}

// sameQuestion finds, as other, the letters that hold the same question as a row of outbox.
const sameQuestion = `members CROSS JOIN outbox AS other ON other.recipient = members.address AND other.game = members.game
	WHERE members.game = outbox.game AND other.clock = outbox.clock`

// MarkSent records that the server took a letter. Its bounce may have been
// recorded first, and then stands.
func (t *Tx) MarkSent(id int64, at time.Time) error {
	return errors.Join(t.startClock(id, at), t.startHold(id, at), t.exec(`UPDATE outbox
		SET state = iif(state = 'failed' OR retry_at > ?1, state, 'sent'), sent_at = ?1, attempts = attempts + 1
		WHERE id = ?2`, when(at), id))
}

// startClock starts the clock of the question in a letter, if it is still open
// and no team-mate's letter has started it (D1).
func (t *Tx) startClock(id int64, at time.Time) error {
	return t.exec(`UPDATE games SET clock_due_at = ?1 + clock_wait,
			wake_at = min(coalesce(wake_at, ?1 + clock_wait), ?1 + clock_wait)
		FROM outbox WHERE outbox.id = ?2 AND games.id = outbox.game AND clock = clock_serial AND clock > 0
			AND clock_due_at IS NULL AND retry_at <= ?1`, when(at), id)
}

// SendingDelay is how long our own outbox held up a league's question, or with no league an
// invitation, to an address. It is zero if it has not gone or the recipient's server put it off.
func (t *Tx) SendingDelay(address, league string, queued time.Time) (delay time.Duration, err error) {
	err = t.one(columns{span{&delay}}, `SELECT coalesce(max(sent_at - queued_at), 0) FROM outbox
		WHERE recipient = ? AND game IS NULL AND league IS nullif(?, '') AND queued_at = ? AND (attempts = 1 OR excused)`,
		address, league, when(queued))
	return delay, err
}

// DropUnsent gives up all mail that is waiting to go to an address, and sees
// that no bounce sends an earlier letter again.
func (t *Tx) DropUnsent(address string) error {
	return errors.Join(t.exec(`UPDATE outbox SET state = 'dropped' WHERE recipient = ? AND state IN ('queued', 'failed')`, address),
		t.exec(`UPDATE outbox_bodies SET raw = x'' WHERE length(raw) AND id IN
			(SELECT id FROM outbox WHERE recipient = ? AND state = 'sent')`, address))
}

// PutOffSince lists the letters queued before a time that their recipient's server has put off.
func (t *Tx) PutOffSince(before time.Time) ([]Letter, error) {
	return all(t, (*Letter).columns, `SELECT `+letterColumns+` FROM outbox INDEXED BY outbox_queue
		WHERE state = 'queued' AND retry_at > 0 AND NOT excused AND queued_at < ? ORDER BY id`, when(before))
}

// HasUnsent reports whether our own outbox or account is holding up mail to an address.
func (t *Tx) HasUnsent(address string) (unsent bool, err error) {
	err = t.one(columns{&unsent}, `SELECT coalesce(max(retry_at) = 0 OR max(excused), false) FROM outbox INDEXED BY outbox_deferred
		WHERE state = 'queued' AND recipient = ?`, address)
	return unsent, err
}

// MarkFailed gives a letter up. Its clock starts all the same, or a dead
// address would stall the game. A proposal that nobody could stop is not played.
func (t *Tx) MarkFailed(id int64, at time.Time, trouble string) error {
	return errors.Join(t.exec(`UPDATE outbox SET state = 'failed', failed_at = ?, retry_at = 0, trouble = ? WHERE id = ?`, when(at), trouble, id),
		t.startClock(id, at), t.exec(`UPDATE proposals SET hold = 0 WHERE letter = ?`, id))
}

// FailedSince lists the letters given up after a time.
func (t *Tx) FailedSince(since time.Time) ([]Letter, error) {
	return all(t, (*Letter).columns, `SELECT `+letterColumns+` FROM outbox
		WHERE state = 'failed' AND failed_at > coalesce(?, 0) ORDER BY id`, when(since))
}

// LetterByMessageID finds a letter of ours.
func (t *Tx) LetterByMessageID(messageID string) (l Letter, err error) {
	err = t.one(l.columns(), `SELECT `+letterColumns+` FROM outbox WHERE message_id = ?`, messageID)
	return l, err
}

// LikeliestBounced guesses which letter to an address about a game has bounced:
// the last that was sent, or if that has bounced already, one sent up to an hour before it.
func (t *Tx) LikeliestBounced(address, gameID string) (l Letter, err error) {
	const sent = `FROM outbox WHERE recipient = ?1 AND game IS nullif(?2, '') AND sent_at NOT NULL`
	err = t.one(l.columns(), `SELECT `+letterColumns+` `+sent+` AND sent_at > (SELECT max(sent_at) `+sent+`) - 3600000
		ORDER BY state = 'sent' DESC, id DESC LIMIT 1`, address, gameID)
	return l, err
}

// TokenWasFor reports whether a token is one that an address would have been sent.
func (t *Tx) TokenWasFor(token, address string) (was bool, err error) {
	err = t.one(columns{&was}, `SELECT EXISTS (SELECT 1 FROM tokens WHERE token = ?1 AND (address = ?2
		OR EXISTS (SELECT 1 FROM members WHERE game = tokens.game AND seat = tokens.seat AND address = ?2)
		OR EXISTS (SELECT 1 FROM games WHERE id = tokens.game AND tokens.seat = 0 AND host = ?2)))`, token, address)
	return was, err
}

// TakeFailures returns the failed letters that the host has not heard of, and
// marks them as reported.
func (t *Tx) TakeFailures() ([]Letter, error) {
	return all(t, (*Letter).columns,
		`UPDATE outbox SET reported = 1 WHERE state = 'failed' AND NOT reported RETURNING `+letterColumns)
}

// SentSince counts the letters sent after a time.
func (t *Tx) SentSince(since time.Time) (count int, err error) {
	err = t.one(columns{&count}, `SELECT count(*) FROM outbox WHERE sent_at > ?`, when(since))
	return count, err
}

// RecentTexts returns the text of the latest letters to an address about a
// game, and of those about no one game, such as digests.
func (t *Tx) RecentTexts(address, gameID string, limit int) ([]string, error) {
	return all(t, single[string], `SELECT text FROM outbox_bodies WHERE id IN (
		SELECT * FROM (SELECT id FROM outbox WHERE recipient = ?1 AND game = ?2 ORDER BY id DESC LIMIT ?3)
		UNION ALL
		SELECT * FROM (SELECT id FROM outbox WHERE recipient = ?1 AND game IS NULL ORDER BY id DESC LIMIT ?3))`,
		address, gameID, limit)
}
