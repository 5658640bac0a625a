package host

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"casefile/internal/store"
	"casefile/mailer"
)

// arrival is one fetched mail, read as far as it could be.
type arrival struct {
	mailer.Incoming
	fault  error   // why it could not be read
	words  *string // its own words, once found
	record store.Received
}

// Cursor returns how far the inbox has been read.
func (h *Host) Cursor(ctx context.Context) (mailer.Cursor, error) {
	return store.Get(ctx, h.Store, func(tx *store.Tx) (cursor mailer.Cursor, err error) {
		cursor.Validity, cursor.UID, err = tx.Cursor(h.Mailbox)
		return cursor, err
	})
}

// Handle deals with one mail, exactly once. It fails only if the database is
// unavailable; a mail that breaks anything else is set aside, so that the next
// one can be read.
func (h *Host) Handle(ctx context.Context, delivery mailer.Delivery) error {
	a := &arrival{}
	err := safely(func() error {
		a.read(delivery)
		return h.commit(ctx, delivery, a, (*desk).route)
	})
	if err != nil && !store.Unavailable(err) {
		h.Log.Error("a mail could not be handled", "uid", delivery.Cursor.UID, "error", err)
		a.record = store.Received{Fingerprint: digest(delivery.Raw), Arrived: delivery.Arrived, Sender: a.From.Email}
		a.setAside(err, delivery.Raw)
		err = h.commit(ctx, delivery, a, func(*desk, *arrival) error { return nil })
	}
	if err != nil {
		return err
	}
	if a.record.Outcome == store.SetAside {
		h.Log.Warn("set a mail aside", "uid", delivery.Cursor.UID, "from", a.record.Sender, "why", a.record.Detail)
	} else if a.record.Outcome != store.Stranger {
		h.Log.Info("read a mail", "from", a.record.Sender, "game", a.record.Game, "outcome", a.record.Outcome)
	}
	return nil
}

func safely(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return work()
}

func (h *Host) commit(ctx context.Context, delivery mailer.Delivery, a *arrival, handle func(*desk, *arrival) error) error {
	return h.transact(ctx, func(d *desk) error {
		if err := d.tx.SetCursor(h.Mailbox, delivery.Cursor.Validity, delivery.Cursor.UID); err != nil {
			return err
		}
		if again, err := d.tx.HasReceived(a.record.Fingerprint); again || err != nil {
			a.record.Outcome = store.Duplicate
			return err
		}
		if err := handle(d, a); err != nil || a.record.Outcome == store.Stranger {
			return err
		}
		return d.tx.SaveReceived(a.record)
	})
}

func (a *arrival) read(delivery mailer.Delivery) {
	a.Incoming, a.fault = mailer.Read(delivery.Raw)
	if delivery.TooLarge {
		a.fault = mailer.ErrTooLarge
	}
	a.record = store.Received{Arrived: delivery.Arrived, Sender: a.From.Email, Outcome: store.Stranger,
		Fingerprint: digest(delivery.Raw)}
	if a.MessageID != "" && a.fault == nil {
		// A mail delivered twice differs in its trace headers, and a faulty
		// client may use one Message-ID for two different mails.
		a.record.Fingerprint = digest(fmt.Appendf(nil, "%q", []string{a.From.Email, a.MessageID, a.Subject, a.Plain, a.HTML}))
	}
	if a.fault != nil && !errors.Is(a.fault, mailer.ErrEncrypted) {
		a.setAside(a.fault, delivery.Raw)
	}
}

func (a *arrival) setAside(why error, raw []byte) {
	a.record.Outcome, a.record.Detail, a.record.Raw = store.SetAside, why.Error(), raw
}

// conclude records an outcome, unless the mail is being kept as unreadable.
func (a *arrival) conclude(outcome store.Outcome) {
	if a.record.Outcome != store.SetAside {
		a.record.Outcome = outcome
	}
}

func digest(data []byte) []byte {
	sum := sha256.Sum256(data)
	return sum[:]
}
