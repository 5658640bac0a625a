package host

import (
	"context"
	"fmt"
	"time"

	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/table"
)

// desk is the work of one transaction. Whatever it changes and all the mail
// that follows commit together, or not at all.
type desk struct {
	*Host
	tx     *store.Tx
	now    time.Time
	tables []*table.Table
	// allowance is whether the sender of the mail in hand may be answered.
	allowance allowance
	queued    int
}

func (h *Host) transact(ctx context.Context, work func(*desk) error) error {
	d := &desk{Host: h}
	err := h.Store.Update(ctx, func(tx *store.Tx) error {
		d.tx, d.now = tx, h.Now().In(h.Zone)
		if err := work(d); err != nil {
			return err
		}
		return d.clear()
	})
	if err == nil && d.queued > 0 && h.Queued != nil {
		h.Queued()
	}
	return err
}

// table loads a game, once a transaction.
func (d *desk) table(id string) (*table.Table, error) {
	for _, t := range d.tables {
		if t.ID == id {
			return t, nil
		}
	}
	record, err := d.tx.Game(id)
	if err != nil {
		return nil, err
	}
	t := table.Open(record, d.Address.Email)
	d.tables = append(d.tables, t)
	return t, nil
}

// clear saves every table and queues its letters.
func (d *desk) clear() error {
	var notices []letter.Notice
	for _, t := range d.tables {
		notices = append(notices, t.Notices(d.allowance == usedUp)...)
		if err := d.tx.SaveGame(t.Game); err != nil {
			return fmt.Errorf("save game %s: %w", t.ID, err)
		}
	}
	for _, notice := range notices {
		notice.Answer.LastToday = notice.Answer.Direct && d.allowance == lastOne
		if err := d.queue(notice); err != nil {
			return fmt.Errorf("write a letter: %w", err)
		}
	}
	return nil
}

func (d *desk) queue(notice letter.Notice) error {
	mail, err := d.Writer.Write(notice, d.now)
	if err != nil {
		return err
	}
	raw, err := mail.Render()
	if err != nil {
		return err
	}
	d.queued++
	return d.tx.Queue(store.Letter{MessageID: mail.MessageID, To: notice.To.Email, Game: notice.Case.ID,
		QueuedAt: d.now, Text: mail.Text, Raw: raw})
}
