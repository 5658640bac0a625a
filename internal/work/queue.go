package work

import (
	"fmt"

	"casefile/internal/letter"
	"casefile/internal/notice"
	"casefile/internal/store"
)

// maxWriting is how many letters may be being written at once.
const maxWriting = 4

// letterQueue writes a transaction's letters on other cores, since that is most
// of an order's cost, and puts them in the outbox in the order given.
type letterQueue struct {
	tx      *store.Tx
	writer  *letter.Writer
	writing []chan written
	queued  int
}

type written struct {
	entry store.Letter
	err   error
}

func (q *letterQueue) add(n notice.Notice, entry store.Letter) error {
	done := make(chan written, 1)
	go func() {
		err := Safely(func() error {
			mail, err := q.writer.Write(n, entry.Token, entry.QueuedAt)
			if err == nil {
				entry.To, entry.MessageID, entry.Subject, entry.Text = mail.To.Email, mail.MessageID, mail.Subject, mail.Text
				entry.Raw, err = mail.Render()
			}
			return err
		})
		done <- written{entry, err}
	}()
	q.writing = append(q.writing, done)
	return q.flush(maxWriting)
}

// flush queues the oldest letters until only so many are left.
func (q *letterQueue) flush(left int) error {
	for ; len(q.writing) > left; q.writing = q.writing[1:] {
		w := <-q.writing[0]
		if w.err != nil {
			return fmt.Errorf("write a letter: %w", w.err)
		}
		if err := q.tx.Queue(w.entry); err != nil {
			return err
		}
		q.queued++
	}
	return nil
}
