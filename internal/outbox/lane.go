package outbox

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"casefile/internal/store"
	"casefile/mailer"
)

const (
	firstRetry  = time.Minute
	slowest     = 4 * time.Hour
	giveUpAfter = 5 * 24 * time.Hour
	// lastWord lets a letter that is on its way finish at shutdown, rather than go twice.
	lastWord = 3 * time.Second
	// unrecorded bounds the letters that a crash can make us send again.
	unrecorded = 100
)

// lane is one connection.
type lane struct {
	*Outbox
	sender *mailer.Sender
}

// attempt is what the server said to one letter.
type attempt struct {
	letter  store.Letter
	at      time.Time
	refusal error
}

// sendAll sends a batch. It returns the server's refusal to go on, if any, and
// apart from that any failure of the database.
func (o *Outbox) sendAll(ctx context.Context, letters []store.Letter) (refusal, err error) {
	for len(o.lanes) < max(o.Connections, 1) {
		o.lanes = append(o.lanes, &lane{Outbox: o})
	}
	going, halt := context.WithCancel(ctx)
	defer halt()
	attempts := make(chan attempt, unrecorded)
	refusals := make([]error, len(o.lanes))
	var sending sync.WaitGroup
	for i, share := range deal(letters, len(o.lanes)) {
		sending.Go(func() {
			if refusals[i] = o.lanes[i].run(going, share, attempts); refusals[i] != nil {
				halt()
			}
		})
	}
	go func() { sending.Wait(); close(attempts) }()

	// Recording runs beside sending, and takes what has piled up in one commit.
	for first := range attempts {
		done := []attempt{first}
		for len(attempts) > 0 {
			done = append(done, <-attempts)
		}
		if failure := o.record(context.WithoutCancel(ctx), done); failure != nil {
			err = failure
			halt()
		}
	}
	for _, r := range refusals {
		if r != nil && (refusal == nil || mailer.FaultOf(r) == mailer.AccountTrouble) {
			refusal = r
		}
	}
	return refusal, err
}

// deal shares letters out, keeping each person's on one lane and so in order.
func deal(letters []store.Letter, lanes int) [][]store.Letter {
	shares, laneOf := make([][]store.Letter, lanes), map[string]int{}
	for _, letter := range letters {
		if _, dealt := laneOf[letter.To]; !dealt {
			laneOf[letter.To] = len(laneOf) % lanes
		}
		shares[laneOf[letter.To]] = append(shares[laneOf[letter.To]], letter)
	}
	return shares
}

func (l *lane) run(going context.Context, letters []store.Letter, attempts chan<- attempt) error {
	ctx, cut := context.WithCancel(context.WithoutCancel(going))
	defer cut()
	defer context.AfterFunc(going, func() { time.AfterFunc(lastWord, cut) })()
	putOff := map[string]bool{}
	for _, letter := range letters {
		if going.Err() != nil || putOff[letter.To] {
			continue
		}
		raw, err := store.Get(ctx, l.Store, func(tx *store.Tx) ([]byte, error) { return tx.Body(letter.ID) })
		if err != nil {
			return err
		}
		refusal := l.send(ctx, letter.To, raw)
		if fault := mailer.FaultOf(refusal); refusal != nil && fault != mailer.Deferred && fault != mailer.Rejected {
			l.hangUp()
			return refusal
		}
		putOff[letter.To] = refusal != nil
		attempts <- attempt{letter, l.Now(), refusal}
	}
	return nil
}

func (l *lane) send(ctx context.Context, to string, raw []byte) error {
	if l.sender != nil {
		err := l.sender.Send(ctx, l.From, to, raw)
		if err == nil || mailer.FaultOf(err) != mailer.Transient {
			return err
		}
		l.hangUp() // the server may simply have dropped an idle connection
	}
	_, domain, _ := strings.Cut(l.From, "@")
	sender, err := mailer.Dial(ctx, l.Account, domain)
	if err != nil {
		return err
	}
	l.sender = sender
	return sender.Send(ctx, l.From, to, raw)
}

func (l *lane) hangUp() {
	if l.sender != nil {
		_ = l.sender.Close() // each letter has been taken or not already
		l.sender = nil
	}
}

func (o *Outbox) record(ctx context.Context, attempts []attempt) error {
	failed := false
	err := o.Store.Update(ctx, func(tx *store.Tx) error {
		var errs []error
		for _, a := range attempts {
			switch {
			case a.refusal == nil:
				errs = append(errs, tx.MarkSent(a.letter.ID, a.at))
			case mailer.FaultOf(a.refusal) == mailer.Deferred && a.at.Sub(a.letter.QueuedAt) < giveUpAfter:
				wait := min(firstRetry<<min(a.letter.Attempts, 10), slowest)
				o.Log.Warn("a letter was put off", "to", a.letter.To, "retry_in", wait, "error", a.refusal)
				errs = append(errs, tx.Postpone(a.letter.ID, a.at.Add(wait), a.refusal.Error()))
			default:
				failed = true
				errs = append(errs, tx.MarkFailed(a.letter.ID, a.at, a.refusal.Error()))
			}
		}
		return errors.Join(errs...)
	})
	if err != nil || !failed {
		return err
	}
	return o.Failed(ctx)
}
