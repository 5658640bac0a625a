package referee

import (
	"cmp"
	"errors"
	"strings"

	"casefile/internal/outbox/refusal"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/mailer"
)

// noteBounce records that a letter of ours was refused. A bounce can be forged, so it
// counts only if it names a letter, and the address comes from our own record.
func (in inbound) noteBounce() error {
	sent, err := in.bouncedLetter()
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	in.mail.record.Game = sent.Game
	in.mail.conclude(store.Bounced)
	if in.mail.Report.Delayed {
		return nil
	}
	why := in.mail.Report.Diagnostic
	if !strings.Contains(why, in.mail.Report.Status) {
		why = strings.TrimSpace(in.mail.Report.Status + " " + why)
	}
	fault := in.mail.Report.Fault
	return refusal.Record(in.Tx, refusal.Event{Letter: sent.ID, At: in.At, Why: cmp.Or(why, reason.Reason{Kind: reason.CameBack}.Error()),
		ForNow: fault == mailer.Deferred, MayBeOurs: fault == mailer.AccountTrouble, Bounce: true,
		Host: in.Lobby.Host, Own: in.Address.Email, Outage: in.Outage})
}

func (in inbound) bouncedLetter() (store.Letter, error) {
	for _, id := range in.mail.Report.MessageIDs[:min(len(in.mail.Report.MessageIDs), maxTokenTries)] {
		if sent, err := in.Tx.LetterByMessageID(id); !errors.Is(err, store.ErrNotFound) {
			return sent, err
		}
	}
	// Some providers replace our Message-ID, but the token in References survives.
	for _, token := range tokensIn(nil, in.mail.Subject, in.mail.Report.MessageIDs) {
		if sent, err := in.Tx.LetterByToken(token, strings.ToLower(in.mail.Report.Recipient)); !errors.Is(err, store.ErrNotFound) {
			return sent, err
		}
	}
	return store.Letter{}, store.ErrNotFound
}
