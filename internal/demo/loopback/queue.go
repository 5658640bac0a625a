package loopback

import (
	"context"
	"net"
	"sync"
)

// A signal wakes everyone who waits for the next change. Take its channel
// before looking at the state, and no change is missed.
type signal struct {
	mu      sync.Mutex
	changed chan struct{}
}

func (s *signal) next() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return s.changed
}

func (s *signal) raise() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

// A queue holds any amount of mail, so that a sender never waits for a reader.
type queue struct {
	mu      sync.Mutex
	mails   []Mail
	arrival signal
	closed  chan struct{}
}

func (q *queue) add(m Mail) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.mails = append(q.mails, m)
	q.arrival.raise()
}

// Next waits for the next mail to anyone but the host address, in order of
// arrival. Once the servers are closed and the queue is empty it returns net.ErrClosed.
func (q *queue) Next(ctx context.Context) (Mail, error) {
	for {
		arrival := q.arrival.next()
		if m, ok := q.pop(); ok {
			return m, nil
		}
		select {
		case <-arrival:
		case <-q.closed:
			return Mail{}, net.ErrClosed
		case <-ctx.Done():
			return Mail{}, ctx.Err()
		}
	}
}

func (q *queue) pop() (m Mail, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.mails) == 0 {
		return Mail{}, false
	}
	m, q.mails = q.mails[0], q.mails[1:]
	return m, true
}

// Drain takes the mail that is queued now, without waiting.
func (q *queue) Drain() (mails []Mail) {
	q.mu.Lock()
	defer q.mu.Unlock()
	mails, q.mails = q.mails, nil
	return mails
}
