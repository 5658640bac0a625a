package referee

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"casefile/internal/conversation"
	"casefile/internal/question"
	"casefile/internal/ration"
	"casefile/internal/store"
	"casefile/internal/work"
	"casefile/mailer"
)

// arrival is one fetched mail, read as far as it could be.
type arrival struct {
	mailer.Incoming
	delivery mailer.Delivery
	fault    error // why it could not be read
	record   store.Received
	// deadly is why no more than its header may be read.
	deadly error
	// overRation marks a mail that is being read again, to be refused.
	overRation bool
	// aboutStop marks a stop, a step toward one, or a mail from somebody who has stopped.
	aboutStop bool
	// unit is the one that last dealt with it.
	unit *work.Unit
}

// inbound is the unit of work that deals with one arrival.
type inbound struct {
	*work.Unit
	mail       *arrival
	authServer string
	suspended  conversation.Suspension
}

// Cursor returns how far a folder has been read.
func (r *Referee) Cursor(ctx context.Context, folder mailer.Folder) (mailer.Cursor, error) {
	return store.Get(ctx, r.Store, func(tx *store.Tx) (cursor mailer.Cursor, err error) {
		cursor.Validity, cursor.UID, err = tx.Cursor(r.cursorName(folder))
		return cursor, err
	})
}

func (r *Referee) cursorName(folder mailer.Folder) string {
	if folder == mailer.JunkFolder {
		return r.Mailbox + ", junk"
	}
	return r.Mailbox
}

// Handle deals with each mail exactly once, in one transaction if it can, and
// returns the UIDs of those that were ours. It fails only if the database is
// unavailable; a mail that breaks anything else is set aside, so that the next
// one can be read.
func (r *Referee) Handle(ctx context.Context, batch ...mailer.Delivery) (ours []uint32, err error) {
	switch large := slices.ContainsFunc(batch, isLarge); {
	case large && len(batch) > 1:
		return r.handleSingly(ctx, batch)
	case large:
		return r.handleLarge(ctx, batch[0])
	}
	arrivals := make([]*arrival, len(batch))
	for i, delivery := range batch {
		arrivals[i] = &arrival{delivery: delivery}
	}
	if ours, err = r.handle(ctx, arrivals...); err != nil && !store.Unavailable(err) && len(batch) > 1 {
		return r.handleSingly(ctx, batch)
	}
	return ours, err
}

func (r *Referee) handle(ctx context.Context, arrivals ...*arrival) (ours []uint32, err error) {
	err = r.readAndCommit(ctx, arrivals...)
	if err != nil && !store.Unavailable(err) && len(arrivals) == 1 {
		err = r.handleFailed(ctx, arrivals[0], err)
	}
	if err != nil {
		return nil, err
	}
	for _, a := range arrivals {
		if r.logOutcome(a); a.isOurs() && !a.staysInInbox() {
			ours = append(ours, a.delivery.UID)
		}
	}
	return ours, nil
}

func (r *Referee) readAndCommit(ctx context.Context, arrivals ...*arrival) error {
	err := work.Safely(func() error {
		for _, a := range arrivals {
			if a.delivery.Arrived.IsZero() { // the server did not say
				a.delivery.Arrived = r.Now()
			}
			a.read()
		}
		return r.commit(ctx, arrivals, (*inbound).route)
	})
	if err != nil { // a shutdown can break a query with any error, and that is no fault of the mail's
		err = cmp.Or(ctx.Err(), err)
	}
	return err
}

// handleSingly finds the mail that broke a batch, and spares the others.
func (r *Referee) handleSingly(ctx context.Context, batch []mailer.Delivery) (ours []uint32, err error) {
	for _, delivery := range batch {
		uid, err := r.Handle(ctx, delivery)
		if err != nil {
			return nil, err
		}
		ours = append(ours, uid...)
	}
	return ours, nil
}

// handleFailed deals with a mail whose transaction has been undone.
func (r *Referee) handleFailed(ctx context.Context, a *arrival, err error) error {
	if errors.Is(err, ration.ErrOver) {
		r.Log.Warn("turned a mail away", "from", a.From.Email, "why", err)
		a.overRation = true
		err = r.readAndCommit(ctx, a)
	}
	switch {
	case err == nil, store.Unavailable(err):
		return err
	case errors.Is(err, ration.ErrOver): // there was nobody to tell
		return r.commit(ctx, []*arrival{a}, func(*inbound) error {
			a.conclude(store.Ignored)
			return nil
		})
	}
	return r.commitAside(ctx, a, err)
}

func (r *Referee) commitAside(ctx context.Context, a *arrival, why error) error {
	r.Log.Error("a mail could not be handled", "uid", a.delivery.UID, "error", why)
	a.fault, a.record = why, a.blankRecord()
	suspend := func(in *inbound) error { // even this mail may be second thoughts about an accusation
		if a.conclude(store.SetAside); a.Kind != mailer.Personal {
			return nil
		}
		err := in.noteWriters(nil, question.Token{}, false)
		in.suspended.Ask(in.Unit)
		return err
	}
	if err := r.commit(ctx, []*arrival{a}, suspend); err == nil || store.Unavailable(err) {
		return err
	}
	return r.commit(ctx, []*arrival{a}, func(*inbound) error { return nil })
}

func (r *Referee) logOutcome(a *arrival) {
	if a.record.Outcome == store.SetAside {
		r.Log.Warn("set a mail aside", "uid", a.delivery.UID, "from", a.record.Sender, "why", a.record.Detail)
	} else if a.record.Outcome != store.Stranger {
		r.Log.Info("read a mail", "from", a.record.Sender, "game", a.record.Game, "outcome", a.loggedOutcome())
	}
}

func (r *Referee) commit(ctx context.Context, arrivals []*arrival, handle func(*inbound) error) error {
	var pieces []func(*work.Unit) error
	for _, a := range arrivals {
		pieces = append(pieces, func(u *work.Unit) error {
			a.unit = u
			if err := u.Tx.SetCursor(r.cursorName(a.delivery.Folder), a.delivery.Cursor.Validity, a.delivery.Cursor.UID); err != nil {
				return err
			}
			return (&inbound{Unit: u, mail: a, authServer: r.AuthServer}).receive(handle)
		})
	}
	return r.Transact(ctx, pieces...)
}

func (in *inbound) receive(handle func(*inbound) error) error {
	a := in.mail
	if again, err := in.Tx.HasReceived(a.record.Fingerprint); again || err != nil {
		a.conclude(store.Duplicate)
		return err
	}
	if admitted, err := in.admits(); !admitted {
		return err
	}
	if err := handle(in); err != nil {
		return err
	}
	// Unreadable mail is kept only if it may be ours.
	if a.fault != nil && !errors.Is(a.fault, mailer.ErrEncrypted) && (a.record.Outcome != store.Stranger || a.From.Email == "" || a.deadly != nil) {
		a.record.Outcome, a.record.Detail = store.SetAside, a.fault.Error()
		a.record.Raw = a.delivery.Raw[:min(len(a.delivery.Raw), largeMail)] // storing more takes several times its size in memory
	}
	if a.record.Outcome == store.Stranger {
		return nil
	}
	if err := in.account(); err != nil {
		return err
	}
	return in.Tx.SaveReceived(a.record)
}

// admits asks a valid token of junk, and of mail that is older than the database.
func (in inbound) admits() (bool, error) {
	a := in.mail
	if a.delivery.Folder != mailer.JunkFolder {
		self, err := in.Tx.Installation()
		if err != nil || !predates(a.delivery.Arrived, self) {
			return err == nil, err
		}
	}
	shaped := tokensIn(a.Recipients, a.Subject, slices.Concat(a.Report.MessageIDs, a.References))
	letter, letterErr := firstValid(in.Tx, shaped)
	restored, err := in.Tx.Restore() // while that is being read, it may be a stop whose token was valid when it was sent
	err = errors.Join(letterErr, err)
	return err == nil && (letter.Text != "" || shaped != nil && restored.Untold != nil), err
}

// predates allows for a server that tells time in whole seconds: mail from the
// database's first second is old if it was already there at the first look.
func predates(arrived time.Time, self store.Installation) bool {
	if !self.ReadAt.IsZero() {
		self.CreatedAt = self.CreatedAt.Truncate(time.Second)
	}
	return arrived.Before(self.CreatedAt)
}

func (a *arrival) read() {
	if a.deadly != nil {
		a.Incoming, _ = mailer.Read(headerOf(a.delivery.Raw)) // it has no body, which may be a fault
		a.fault = a.deadly
	} else if a.Incoming, a.fault = mailer.Read(a.delivery.Raw); a.delivery.TooLarge {
		a.fault = mailer.ErrTooLarge
	}
	a.record = a.blankRecord()
	if a.MessageID != "" && a.fault == nil {
		// A mail delivered twice differs in its trace headers, and a faulty
		// client may use one Message-ID for two different mails.
		a.record.Fingerprint = fingerprint(fmt.Appendf(nil, "%q", []string{a.From.Email, a.MessageID, a.Subject, a.Plain, a.HTML}))
	}
}

func (a *arrival) blankRecord() store.Received {
	return store.Received{Fingerprint: fingerprint(a.delivery.Raw), Arrived: a.delivery.Arrived, Sender: a.From.Email, Outcome: store.Stranger,
		Proven: a.record.Proven}
}

// written is the date on the mail. One in the future counts as the time of arrival.
func (a *arrival) written() time.Time {
	if arrived := a.delivery.Arrived.Truncate(time.Second); a.Date.IsZero() || !a.Date.Before(arrived) {
		return arrived
	}
	return a.Date
}

func (a *arrival) conclude(outcome store.Outcome) { a.record.Outcome = outcome }

// loggedOutcome goes by whether a letter was really sent, which is settled only after the record is saved.
func (a *arrival) loggedOutcome() store.Outcome {
	switch {
	case a.record.Outcome != store.Answered && a.record.Outcome != store.Ignored:
		return a.record.Outcome
	case a.unit.Answered:
		return store.Answered
	}
	return store.Ignored
}

// isOurs leaves out a mail that was kept only because its sender cannot be told, or because it was deadly.
func (a *arrival) isOurs() bool {
	return a.record.Outcome != store.Stranger && (a.From.Email != "" || a.Kind == mailer.Bounce && a.fault == nil) &&
		(a.deadly == nil || a.record.Proven)
}

// staysInInbox keeps a stop from being moved, so that it is read again even if the database is lost.
func (a *arrival) staysInInbox() bool { return a.aboutStop && a.delivery.Folder == mailer.InboxFolder }

func fingerprint(data []byte) []byte {
	sum := sha256.Sum256(data)
	return sum[:]
}
