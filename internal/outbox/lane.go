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
	// lastWord lets a letter that is on its way finish at shutdown, rather than go twice.
	lastWord = 3 * time.Second
	// strikesOut is how many fresh connections one letter may break before it is put off.
	strikesOut = 3
)

// lane is one connection.
type lane struct {
	*Outbox
	sender *mailer.Sender
	// refused is whether the server turned down a letter of the latest share.
	refused bool
	// strikes counts the fresh connections that broke, running, on one letter.
	strikes int
	struck  int64
}

// sendAll sends a batch, and any that can follow it at once. It returns the
// server's refusal to go on, if any, and apart from that any failure of the database.
func (o *Outbox) sendAll(ctx context.Context, first batch) (refusal, err error) {
	for len(o.lanes) < max(o.Connections, 1) {
		o.lanes = append(o.lanes, &lane{Outbox: o})
	}
	going, halt := context.WithCancel(ctx)
	defer halt()
	ledger, sent := o.openLedger(ctx, halt), map[int64]bool{}
	for letters := first.letters; len(letters) > 0; {
		o.lastUsed = o.Now()
		refusal = o.sendBatch(going, halt, letters, ledger.attempts)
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
	return refusal, errors.Join(err, ledger.close())
}

// mayRunAhead reports whether the next batch can be chosen before this one is
// recorded. A limit counts what is recorded, and a refusal holds other mail back.
func (o *Outbox) mayRunAhead() bool {
	return o.DailyLimit == 0 && o.PerMinute == 0 && !slices.ContainsFunc(o.lanes, func(l *lane) bool { return l.refused })
}

func (o *Outbox) sendBatch(going context.Context, halt func(), letters []store.Letter, attempts chan<- attempt) (refusal error) {
	refusals := make([]error, len(o.lanes))
	var sending sync.WaitGroup
	for i, share := range deal(letters, len(o.lanes)) {
		sending.Go(func() {
			if refusals[i] = o.lanes[i].run(going, share, attempts); refusals[i] != nil {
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

// deal shares letters out, keeping each person's about one game on one lane, and so in order.
func deal(letters []store.Letter, lanes int) [][]store.Letter {
	type thread struct{ to, game string }
	shares, laneOf := make([][]store.Letter, lanes), map[thread]int{}
	for _, letter := range letters {
		key := thread{letter.To, letter.Game}
		if _, dealt := laneOf[key]; !dealt {
			laneOf[key] = len(laneOf) % lanes
		}
		shares[laneOf[key]] = append(shares[laneOf[key]], letter)
	}
	return shares
}

func (l *lane) run(going context.Context, letters []store.Letter, attempts chan<- attempt) error {
	ctx, cut := context.WithCancel(context.WithoutCancel(going))
	defer cut()
	defer context.AfterFunc(going, func() { time.AfterFunc(lastWord, cut) })()
	putOff := map[string]bool{}
	l.refused = false
	for _, letter := range letters {
		if going.Err() != nil || putOff[letter.To] {
			continue
		}
		raw, err := store.Get(ctx, l.Store, func(tx *store.Tx) ([]byte, error) { return tx.Body(letter.ID) })
		if err != nil {
			return err
		}
		refusal := l.send(ctx, letter, raw)
		a := attempt{letter: letter, at: l.Now(), refusal: refusal}
		if fault := mailer.FaultOf(refusal); refusal != nil {
			if fault != mailer.Deferred && fault != mailer.Rejected {
				if l.hangUp(); l.struck != letter.ID || l.strikes < strikesOut {
					return refusal
				}
			}
			a.putOff, putOff[letter.To], l.refused, l.strikes = fault != mailer.Rejected, true, true, 0
		}
		attempts <- a
	}
	return nil
}

func (l *lane) send(ctx context.Context, letter store.Letter, raw []byte) error {
	if l.sender != nil {
		err := l.sender.Send(ctx, l.From, letter.To, raw)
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
	if err = sender.Send(ctx, l.From, letter.To, raw); err != nil && mailer.FaultOf(err) == mailer.Transient {
		if l.struck != letter.ID {
			l.struck, l.strikes = letter.ID, 0
		}
		l.strikes++
	}
	return err
}

func (l *lane) hangUp() {
	if l.sender != nil {
		_ = l.sender.Close() // each letter has been taken or not already
		l.sender = nil
	}
}
