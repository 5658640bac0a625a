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
	return refusal.Record(in.tx, refusal.Event{Letter: sent.ID, At: in.now, Why: cmp.Or(why, reason.Reason{Kind: reason.CameBack}.Error()),
		ForNow: fault == mailer.Deferred, MayBeOurs: fault == mailer.AccountTrouble, Bounce: true,
		Host: in.HostAddress, Own: in.Address.Email, Outage: in.Outage})
}

func (in inbound) bouncedLetter() (store.Letter, error) {
	for _, id := range in.mail.Report.MessageIDs[:min(len(in.mail.Report.MessageIDs), maxTokenTries)] {
		if sent, err := in.tx.LetterByMessageID(id); !errors.Is(err, store.ErrNotFound) {
			return sent, err
		}
	}
	// Some providers replace our Message-ID, but the token in References survives.
	pass, err := in.findToken(nil, in.mail.Subject, in.mail.Report.MessageIDs)
	if err != nil {
		return store.Letter{}, err
	}
	recipient := strings.ToLower(in.mail.Report.Recipient)
	if theirs, err := in.tx.TokenWasFor(pass.Token, recipient); !theirs { // or a player could bounce a rival's letters
		return store.Letter{}, cmp.Or(err, store.ErrNotFound)
	}
	return in.tx.LikeliestBounced(recipient, pass.Game)
}
