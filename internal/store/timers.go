package store

import (
	"context"
	"time"
)

// Installation is what the database knows of itself.
type Installation struct {
	CreatedAt time.Time
	// ReadAt is when the inbox was last read to its end.
	ReadAt time.Time
	// RestoredAt is when it was first read after a long gap.
	RestoredAt time.Time
}

// Installation reads it.
func (t *Tx) Installation() (i Installation, err error) {
	err = t.one(columns{instant{&i.CreatedAt}, instant{&i.ReadAt}, instant{&i.RestoredAt}},
		`SELECT created_at, read_at, restored_at FROM installation`)
	return i, err
}

// SaveInstallation writes the parts that change.
func (t *Tx) SaveInstallation(i Installation) error {
	return t.exec(`UPDATE installation SET read_at = ?, restored_at = ?`, when(i.ReadAt), when(i.RestoredAt))
}

// Timer is a game, a league, a proposal's token or an invitation, with something due.
type Timer struct{ Game, League, Proposal, Invitation string }

const heldAndDue = `proposals INDEXED BY proposals_held WHERE open AND hold > 0 AND due_at <= ?1`

// Timers lists what is due by a time, earliest first, but holds before the deadlines that wait for them.
func (t *Tx) Timers(by time.Time, limit int) ([]Timer, error) {
	return all(t, func(timer *Timer) columns {
		return columns{&timer.Game, &timer.League, &timer.Proposal, &timer.Invitation, new(int64)}
	},
		`SELECT id, '', '', '', wake_at FROM games WHERE wake_at <= ?1
		 UNION ALL SELECT '', name, '', '', wake_at FROM leagues WHERE wake_at <= ?1
		 UNION ALL SELECT '', '', '', id, wake_at FROM invitations WHERE wake_at <= ?1
		 UNION ALL SELECT '', '', token, '', due_at FROM `+heldAndDue+` ORDER BY 3 DESC, 5 LIMIT ?2`, when(by), limit)
}

// Snooze puts a timer off, without moving any deadline.
func (t *Tx) Snooze(timer Timer, until time.Time) error {
	if timer.Proposal != "" {
		return t.exec(`UPDATE proposals SET due_at = ? WHERE token = ?`, when(until), timer.Proposal)
	}
	if timer.Invitation != "" {
		return t.exec(`UPDATE invitations SET wake_at = ? WHERE id = ?`, when(until), timer.Invitation)
	}
	if timer.League != "" {
		return t.exec(`UPDATE leagues SET wake_at = ? WHERE name = ?`, when(until), timer.League)
	}
	return t.exec(`UPDATE games SET wake_at = ? WHERE id = ?`, when(until), timer.Game)
}

// Pending is what waits for the daemon: a timer that is due, queued mail, or a
// failed letter that its host has not heard of.
type Pending struct{ Timer, Mail, Failure bool }

// Pending is asked all day long, so it is one statement with no transaction.
func (s *Store) Pending(ctx context.Context, now time.Time) (p Pending, err error) {
	err = s.reader.QueryRowContext(context.WithoutCancel(ctx), `SELECT
		EXISTS (SELECT 1 FROM games WHERE wake_at <= ?1) OR EXISTS (SELECT 1 FROM leagues WHERE wake_at <= ?1)
			OR EXISTS (SELECT 1 FROM invitations WHERE wake_at <= ?1) OR EXISTS (SELECT 1 FROM `+heldAndDue+`),
		EXISTS (SELECT 1 FROM outbox WHERE state = 'queued'),
		EXISTS (SELECT 1 FROM outbox INDEXED BY outbox_unreported WHERE state = 'failed' AND NOT reported)`,
		when(now)).Scan(&p.Timer, &p.Mail, &p.Failure)
	return p, err
}
