package store

import (
	"cmp"
	"context"
	"slices"
	"time"
)

const (
	// keepSent is how long a sent letter's bytes stay, in case it bounces and must go again.
	keepSent = 3 * 24 * time.Hour
	// pruneStep keeps each transaction short, so that no order waits for long.
	pruneStep = 500
)

// Prune drops the bodies of mail older than keep. What stays is what keeps a
// mail from being played twice, and the text of a running game's letters, by
// which echoes are known.
func (s *Store) Prune(ctx context.Context, now time.Time, keep time.Duration) error {
	old, spent := millis(now.Add(-keep)), millis(now.Add(-min(keep, keepSent)))
	for _, step := range []struct {
		find, change string
		before       instant
	}{
		{`SELECT id FROM outbox WHERE state = 'failed' AND failed_at < ?1`, `UPDATE outbox SET state = 'dropped'`, old},
		{`SELECT outbox.id FROM outbox_bodies JOIN outbox USING (id) LEFT JOIN games ON games.id = game
		  WHERE state <> 'queued' AND queued_at < ?1 AND NOT coalesce(` + running + `, false)`,
			`DELETE FROM outbox_bodies`, old},
		{`SELECT id FROM outbox_bodies JOIN outbox USING (id)
		  WHERE state IN ('sent', 'dropped') AND coalesce(sent_at, queued_at) < ?1 AND length(raw) > 0`,
			`UPDATE outbox_bodies SET raw = x''`, spent},
		{`SELECT id FROM inbox WHERE arrived_at < ?1 AND (detail <> '' OR raw IS NOT NULL OR trace <> '{}')`,
			`UPDATE inbox SET ` + blank, old},
	} {
		ids, err := Get(ctx, s, func(tx *Tx) ([]int64, error) { return all(tx, single[int64], step.find, step.before) })
		for some := range slices.Chunk(ids, pruneStep) {
			err = cmp.Or(err, s.Update(ctx, func(tx *Tx) error {
				return tx.exec(step.change+` WHERE id IN (SELECT value FROM json_each(?))`, document[[]int64]{&some})
			}))
		}
		if err != nil {
			return err
		}
	}
	return s.Update(ctx, func(tx *Tx) error {
		return cmp.Or(tx.exec(`DELETE FROM rations WHERE until_at < ?`, millis(now)), tx.pruneInvitations(now))
	})
}
