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
	Token     string
	QueuedAt  time.Time
	Failed    bool
	Attempts  int
	RetryAt   time.Time
	Trouble   string        // why the last attempt failed
	PutOffFor time.Duration // time that counts toward giving it up
	Subject   string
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
		queued_at, token) VALUES (?, ?, nullif(?, ''), nullif(?, ''), 'queued', ?, ?, ?, ?, ?) RETURNING id`,
		l.MessageID, l.To, l.Game, l.League, l.Asks, l.Clock, l.Reminder, millis(l.QueuedAt), l.Token)
	if err != nil {
		return err
	}
	return t.exec(`INSERT INTO outbox_bodies VALUES (?, ?, ?, ?)`, l.ID, l.Text, l.Raw, l.Subject)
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
		ORDER BY `+order+` LIMIT ?`, millis(now), limit)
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
// for it again. It returns ErrNotFound if the letter has been pruned.
func (t *Tx) Requeue(id int64, retry time.Time) error {
	err := t.one(columns{&id}, `UPDATE outbox SET state = 'queued', retry_at = coalesce(?, 0), reported = 0
		WHERE id = ?2 AND (SELECT length(raw) FROM outbox_bodies WHERE id = ?2) RETURNING id`, millis(retry), id)
	if err != nil {
		return err
	}
	var game string
	err = t.one(columns{&game}, `UPDATE games SET clock_wait = max(clock_wait, `+clockDue+` - coalesce(sent_at, failed_at, `+clockDue+`))
		FROM outbox WHERE outbox.id = ? AND games.id = outbox.game AND clock = clock_serial AND `+clockDue+` IS NOT NULL
			AND NOT EXISTS (SELECT 1 FROM `+sameQuestion+` AND other.state = 'sent') RETURNING games.id`, id)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	return t.exec(`DELETE FROM timers WHERE kind = 'game' AND subject = ? AND name = 'clock'`, game)
}

// sameQuestion finds, as other, the letters that hold the same question as a row of outbox.
const sameQuestion = `members JOIN people ON people.id = person CROSS JOIN outbox AS other ON other.recipient = people.address AND other.game = members.game
	WHERE members.game = outbox.game AND other.clock = outbox.clock`

// MarkSent records that the server took a letter. Its bounce may have been
// recorded first, and then stands.
func (t *Tx) MarkSent(id int64, at time.Time) error {
	return errors.Join(t.startClock(id, at), t.exec(`UPDATE outbox
		SET state = iif(state = 'failed' OR retry_at > ?1, state, 'sent'), sent_at = ?1, attempts = attempts + 1
		WHERE id = ?2`, millis(at), id))
}

// startClock starts the clock of the question in a letter, if it is still open
// and no team-mate's letter has started it.
func (t *Tx) startClock(id int64, at time.Time) error {
	return t.exec(`INSERT OR IGNORE INTO timers SELECT 'game', games.id, 'clock', ?1 + clock_wait, ?1 + clock_wait, ?1
		FROM outbox JOIN games ON games.id = outbox.game WHERE outbox.id = ?2 AND clock = clock_serial AND clock > 0 AND retry_at <= ?1`, millis(at), id)
}

// SendingDelay is how long our own outbox held up a league's question, or with no league an
// invitation, to an address. It is zero if it has not gone or the recipient's server put it off.
func (t *Tx) SendingDelay(address, league string, queued time.Time) (delay time.Duration, err error) {
	err = t.one(columns{span{&delay}}, `SELECT coalesce(max(sent_at - queued_at), 0) FROM outbox
		WHERE recipient = ? AND game IS NULL AND league IS nullif(?, '') AND queued_at = ? AND (attempts = 1 OR excused)`,
		address, league, millis(queued))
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
		WHERE state = 'queued' AND retry_at > 0 AND NOT excused AND queued_at < ? ORDER BY id`, millis(before))
}

// HasUnsent reports whether our own outbox or account is holding up mail to an address.
func (t *Tx) HasUnsent(address string) (unsent bool, err error) {
	err = t.one(columns{&unsent}, `SELECT coalesce(max(retry_at) = 0 OR max(excused), false) FROM outbox INDEXED BY outbox_deferred
		WHERE state = 'queued' AND recipient = ?`, address)
	return unsent, err
}

// MarkFailed gives a letter up. Its clock starts all the same, or a dead
// address would stall the game.
func (t *Tx) MarkFailed(id int64, at time.Time, trouble string) error {
	return errors.Join(t.exec(`UPDATE outbox SET state = 'failed', failed_at = ?, retry_at = 0, trouble = ? WHERE id = ?`, millis(at), trouble, id),
		t.startClock(id, at))
}

// FailedSince lists the letters given up after a time.
func (t *Tx) FailedSince(since time.Time) ([]Letter, error) {
	return all(t, (*Letter).columns, `SELECT `+letterColumns+` FROM outbox
		WHERE state = 'failed' AND failed_at > coalesce(?, 0) ORDER BY id`, millis(since))
}

// LetterByMessageID finds a letter of ours.
func (t *Tx) LetterByMessageID(messageID string) (l Letter, err error) {
	err = t.one(l.columns(), `SELECT `+letterColumns+` FROM outbox WHERE message_id = ?`, messageID)
	return l, err
}

// LetterByToken finds a letter of ours whose Message-ID a provider has replaced.
func (t *Tx) LetterByToken(token, recipient string) (l Letter, err error) {
	err = t.one(l.columns(), `SELECT `+letterColumns+` FROM outbox WHERE token = ? AND recipient = ? ORDER BY id DESC`, token, recipient)
	return l, err
}

// IsBouncing reports whether the latest letter to an address that was tried has failed, or been put off.
func (t *Tx) IsBouncing(address string) (bouncing bool, err error) {
	err = t.one(columns{&bouncing}, `SELECT coalesce((SELECT state <> 'sent' FROM outbox
		WHERE recipient = ? AND (state IN ('sent', 'failed') OR state = 'queued' AND attempts > 0) ORDER BY id DESC LIMIT 1), false)`, address)
	return bouncing, err
}

// TakeFailures returns the failed letters that the host has not heard of, and
// marks them as reported.
func (t *Tx) TakeFailures() ([]Letter, error) {
	return all(t, (*Letter).columns,
		`UPDATE outbox SET reported = 1 WHERE state = 'failed' AND NOT reported RETURNING `+letterColumns)
}

// SentSince counts the letters sent after a time.
func (t *Tx) SentSince(since time.Time) (count int, err error) {
	err = t.one(columns{&count}, `SELECT count(*) FROM outbox WHERE sent_at > ?`, millis(since))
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
