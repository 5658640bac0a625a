package store

import (
	"context"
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
	old, spent := when(now.Add(-keep)), when(now.Add(-min(keep, keepSent)))
	for _, step := range []struct {
		find, change string
		before       instant
	}{
		{`SELECT id FROM outbox WHERE state = 'failed' AND failed_at < ?1`, `UPDATE outbox SET state = 'dropped' WHERE id = ?`, old},
		{`SELECT outbox.id FROM outbox_bodies JOIN outbox USING (id) LEFT JOIN games ON games.id = game
		  WHERE state <> 'queued' AND queued_at < ?1 AND NOT coalesce(` + running + `, false)`,
			`DELETE FROM outbox_bodies WHERE id = ?`, old},
		{`SELECT id FROM outbox_bodies JOIN outbox USING (id)
		  WHERE state IN ('sent', 'dropped') AND coalesce(sent_at, queued_at) < ?1 AND length(raw) > 0`,
			`UPDATE outbox_bodies SET raw = x'' WHERE id = ?`, spent},
		{`SELECT id FROM inbox WHERE arrived_at < ?1 AND (detail <> '' OR raw IS NOT NULL)`,
			`UPDATE inbox SET detail = '', raw = NULL WHERE id = ?`, old},
	} {
		ids, err := Get(ctx, s, func(tx *Tx) ([]int64, error) { return all(tx, single[int64], step.find, step.before) })
		for ; err == nil && len(ids) > 0; ids = ids[min(len(ids), pruneStep):] {
			err = s.Update(ctx, func(tx *Tx) error { return tx.execEach(step.change, ids[:min(len(ids), pruneStep)]) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *Tx) execEach(query string, ids []int64) error {
	for _, id := range ids {
		if err := t.exec(query, id); err != nil {
			return err
		}
	}
	return nil
}
