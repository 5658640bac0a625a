package referee

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"casefile/internal/notice/reason"
	"casefile/internal/store"
)

// noteBounce marks a letter of ours as failed. A bounce can be forged, so it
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
	if overQuota(in.mail) && sent.Attempts < quotaRetries {
		if err := in.tx.Requeue(sent.ID, in.now.Add(time.Hour)); !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	why := in.mail.Report.Diagnostic
	if !strings.Contains(why, in.mail.Report.Status) {
		why = strings.TrimSpace(in.mail.Report.Status + " " + why)
	}
	if err := in.tx.MarkFailed(sent.ID, in.now, cmp.Or(why, reason.Reason{Kind: reason.CameBack}.Error())); err != nil {
		return err
	}
	return in.reportFailures()
}

// quotaRetries, an hour apart, outlast a day's quota.
const quotaRetries = 26

// overQuota knows the bounce by which Gmail says that our account, and not the
// recipient, is at fault.
func overQuota(a *arrival) bool {
	return a.Report.Status == "5.4.5" || strings.Contains(a.Plain, "reached a limit for sending mail")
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
	return in.tx.LatestLetter(strings.ToLower(in.mail.Report.Recipient), pass.Game)
}
