package store

import "time"

// Letter is one outgoing mail.
type Letter struct {
	ID        int64
	MessageID string
	To        string
	Game      string
	QueuedAt  time.Time
	Attempts  int
	Trouble   string // why the last attempt failed
	Text      string
	Raw       []byte
}

const letterColumns = `outbox.id, message_id, recipient, coalesce(game, ''), queued_at, attempts, trouble`

func (l *Letter) columns() columns {
	return columns{&l.ID, &l.MessageID, &l.To, &l.Game, instant{&l.QueuedAt}, &l.Attempts, &l.Trouble}
}

// Queue adds a letter to the outbox.
func (t *Tx) Queue(l Letter) error {
	err := t.one(columns{&l.ID}, `INSERT INTO outbox (message_id, recipient, game, state, queued_at)
		VALUES (?, ?, nullif(?, ''), 'queued', ?) RETURNING id`, l.MessageID, l.To, l.Game, when(l.QueuedAt))
	if err != nil {
		return err
	}
	return t.exec(`INSERT INTO outbox_bodies VALUES (?, ?, ?)`, l.ID, l.Text, l.Raw)
}

// DueLetters returns the oldest letters that may be sent now. One that was put
// off holds back the rest of that person's mail, so that it arrives in order.
func (t *Tx) DueLetters(now time.Time, limit int) ([]Letter, error) {
	return all(t, func(l *Letter) columns { return append(l.columns(), &l.Raw) },
		`SELECT `+letterColumns+`, raw FROM outbox INDEXED BY outbox_queue JOIN outbox_bodies USING (id)
		 WHERE state = 'queued' AND NOT EXISTS (SELECT 1 FROM outbox AS other INDEXED BY outbox_deferred
			WHERE other.state = 'queued' AND other.recipient = outbox.recipient AND other.retry_at > ?)
		 ORDER BY outbox.id LIMIT ?`, when(now), limit)
}

// MarkSent records that the server took a letter.
func (t *Tx) MarkSent(id int64, at time.Time) error {
	return t.exec(`UPDATE outbox SET state = iif(state = 'queued', 'sent', state), sent_at = ?, attempts = attempts + 1
		WHERE id = ?`, when(at), id)
}

// Postpone records a failed attempt, and when to try again.
func (t *Tx) Postpone(id int64, retry time.Time, trouble string) error {
	return t.exec(`UPDATE outbox SET attempts = attempts + 1, retry_at = ?, trouble = ? WHERE id = ?`,
		when(retry), trouble, id)
}

// MarkFailed gives a letter up.
func (t *Tx) MarkFailed(id int64, trouble string) error {
	return t.exec(`UPDATE outbox SET state = 'failed', trouble = ? WHERE id = ?`, trouble, id)
}

// LetterByMessageID finds a letter of ours.
func (t *Tx) LetterByMessageID(messageID string) (l Letter, err error) {
	err = t.one(l.columns(), `SELECT `+letterColumns+` FROM outbox WHERE message_id = ?`, messageID)
	return l, err
}

// LatestLetter finds the last letter to an address about a game.
func (t *Tx) LatestLetter(address, gameID string) (l Letter, err error) {
	err = t.one(l.columns(), `SELECT `+letterColumns+` FROM outbox
		WHERE recipient = ? AND game IS nullif(?, '') ORDER BY id DESC LIMIT 1`, address, gameID)
	return l, err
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

// RecentTexts returns the text of the latest letters to an address about a game.
func (t *Tx) RecentTexts(address, gameID string, limit int) ([]string, error) {
	return all(t, single[string], `SELECT text FROM outbox JOIN outbox_bodies USING (id)
		WHERE recipient = ? AND game IS nullif(?, '') ORDER BY id DESC LIMIT ?`, address, gameID, limit)
}
