package referee

import (
	"fmt"

	"casefile/internal/store"
)

// inPress is how many letters may be being written at once.
const inPress = 4

// press writes a transaction's letters on other cores, since that is most of an
// order's cost, and queues them in the order given.
type press struct {
	tx      *store.Tx
	writing []chan written
	queued  int
}

type written struct {
	letter store.Letter
	err    error
}

func (p *press) add(write func() (store.Letter, error)) error {
	done := make(chan written, 1)
	go func() {
		var w written
		w.err = safely(func() (err error) {
			w.letter, err = write()
			return err
		})
		done <- w
	}()
	p.writing = append(p.writing, done)
	return p.queueUntil(inPress)
}

// queueUntil queues the oldest letters until only so many are left.
func (p *press) queueUntil(left int) error {
	for ; len(p.writing) > left; p.writing = p.writing[1:] {
		w := <-p.writing[0]
		if w.err != nil {
			return fmt.Errorf("write a letter: %w", w.err)
		}
		if err := p.tx.Queue(w.letter); err != nil {
			return err
		}
		p.queued++
	}
	return nil
}
