package outbox

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"casefile/internal/store"
	"casefile/mailer"
)

const (
	// shutdownGrace lets a letter that is on its way finish at shutdown, rather than go twice.
	shutdownGrace = 3 * time.Second
	// maxBreaks is how many fresh connections one letter may break before it is put off.
	maxBreaks = 3
	// lettersPerConnection is as many as Exim delivers at once. It accepts any more without
	// a word, but keeps them for its next queue run, half an hour later, while our clocks run.
	lettersPerConnection = 10
)

// connection is one to the SMTP server, dialled when it is needed.
type connection struct {
	*Outbox
	sender *mailer.Sender
	// offered counts the letters that sender has been given, even those that were refused.
	offered int
	// refused is whether the server turned down a letter of the latest share.
	refused bool
}

// dialer dials one connection at a time, and none after a failure, so that a
// wrong password is tried once and not once for each connection.
type dialer struct {
	mutex   sync.Mutex
	failure error
}

func (d *dialer) dial(ctx context.Context, account mailer.Account, domain string) (sender *mailer.Sender, err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.failure == nil {
		sender, d.failure = mailer.Dial(ctx, account, domain)
	}
	return sender, d.failure
}

// sendAll sends a batch, and any that can follow it at once. It returns the
// server's refusal to go on, if any, and apart from that any failure of the database.
func (o *Outbox) sendAll(ctx context.Context, first batch) (refusal, err error) {
	for len(o.connections) < max(o.Connections, 1) {
		o.connections = append(o.connections, &connection{Outbox: o})
	}
	o.dialer.failure = nil
	going, halt := context.WithCancel(ctx)
	defer halt()
	attempts, recorded := make(chan attempt, unrecorded), make(chan error)
	go func() { recorded <- o.recordAll(ctx, attempts, halt) }()
	sent := map[int64]bool{}
	for letters := first.letters; len(letters) > 0; {
		o.lastUsed = o.Now()
		refusal = o.sendBatch(going, halt, letters, attempts)
		if going.Err() != nil || first.before.Why != "" || !o.mayRunAhead() || len(sent) > longestRun {
			break
		}
		for _, letter := range letters {
			sent[letter.ID] = true
		}
		letters, err = store.Get(ctx, o.Store, func(tx *store.Tx) ([]store.Letter, error) {
			return tx.DueLetters(o.Now(), unrecorded+batchSize, false)
		})
		letters = slices.DeleteFunc(letters, func(letter store.Letter) bool { return sent[letter.ID] || err != nil })
	}
	close(attempts)
	return refusal, errors.Join(err, <-recorded)
}

// mayRunAhead reports whether the next batch can be chosen before this one is
// recorded. A limit counts what is recorded, and a refusal holds other mail back.
func (o *Outbox) mayRunAhead() bool {
	return o.DailyLimit == 0 && o.PerMinute == 0 && !slices.ContainsFunc(o.connections, func(c *connection) bool { return c.refused })
}

func (o *Outbox) sendBatch(going context.Context, halt func(), letters []store.Letter, attempts chan<- attempt) (refusal error) {
	refusals := make([]error, len(o.connections))
	var sending sync.WaitGroup
	for i, share := range shareOut(letters, len(o.connections)) {
		sending.Go(func() {
			if refusals[i] = o.connections[i].run(going, share, attempts); refusals[i] != nil {
				halt()
			}
		})
	}
	sending.Wait()
	for _, r := range refusals {
		if r != nil && (refusal == nil || mailer.FaultOf(r) == mailer.AccountTrouble) {
			refusal = r
		}
	}
	return refusal
}

// shareOut keeps each person's letters on one connection, and so in order.
// Each person in turn goes to the connection that has the least to send.
func shareOut(letters []store.Letter, connections int) [][]store.Letter {
	waiting := map[string]int{}
	for _, letter := range letters {
		waiting[letter.To]++
	}
	shares, loads, connectionOf := make([][]store.Letter, connections), make([]int, connections), map[string]int{}
	for _, letter := range letters {
		i, given := connectionOf[letter.To]
		if !given {
			i = slices.Index(loads, slices.Min(loads))
			connectionOf[letter.To] = i
			loads[i] += waiting[letter.To]
		}
		shares[i] = append(shares[i], letter)
	}
	return shares
}

func (c *connection) run(going context.Context, letters []store.Letter, attempts chan<- attempt) error {
	ctx, cut := context.WithCancel(context.WithoutCancel(going))
	defer cut()
	defer context.AfterFunc(going, func() { time.AfterFunc(shutdownGrace, cut) })()
	putOff := map[string]bool{}
	c.refused = false
	tries := maxBreaks
	for _, letter := range letters {
		if going.Err() != nil || putOff[letter.To] {
			continue
		}
		raw, err := store.Get(ctx, c.Store, func(tx *store.Tx) ([]byte, error) { return tx.Body(letter.ID) })
		if err != nil {
			return err
		}
		breaks, refusal := c.send(ctx, letter, raw, tries)
		if tries = maxBreaks; breaks == maxBreaks {
			tries = 1 // if the next letter breaks too, it is the server, which must not be hammered
		}
		a := attempt{letter: letter, at: c.Now(), refusal: refusal}
		if fault := mailer.FaultOf(refusal); refusal != nil {
			if fault == mailer.Transient || fault == mailer.AccountTrouble {
				if c.hangUp(); breaks < maxBreaks {
					return refusal
				}
			}
			a.putOff, putOff[letter.To], c.refused = fault != mailer.Rejected, true, true
		}
		attempts <- a
	}
	return nil
}

// send tries a letter until the server takes or refuses it, and counts the fresh connections that broke on it.
func (c *connection) send(ctx context.Context, letter store.Letter, raw []byte, tries int) (breaks int, err error) {
	_, domain, _ := strings.Cut(c.From, "@")
	for breaks < tries {
		if c.offered == lettersPerConnection {
			c.hangUp()
		}
		fresh := c.sender == nil // the server may simply have dropped an idle one
		if fresh {
			if c.sender, err = c.dialer.dial(ctx, c.Account, domain); err != nil {
				break
			}
		}
		c.offered++
		if err = c.sender.Send(ctx, c.From, letter.To, raw); err == nil || mailer.FaultOf(err) != mailer.Transient || ctx.Err() != nil {
			break
		}
		if c.hangUp(); fresh {
			breaks++
		}
	}
	return breaks, err
}

func (c *connection) hangUp() {
	if c.sender != nil {
		_ = c.sender.Close() // each letter has been taken or not already
		c.sender, c.offered = nil, 0
	}
}
