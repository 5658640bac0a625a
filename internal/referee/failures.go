package referee

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"casefile/internal/letter"
	"casefile/internal/store"
)

// noteBounce marks a letter of ours as failed. A bounce can be forged, so it
// counts only if it names a letter, and the address comes from our own record.
func (d *desk) noteBounce(a *arrival) error {
	sent, err := d.bouncedLetter(a)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	a.record.Game = sent.Game
	a.conclude(store.Bounced)
	if a.Report.Delayed {
		return nil
	}
	if overQuota(a) && sent.Attempts < quotaRetries {
		if err := d.tx.Requeue(sent.ID, d.now.Add(time.Hour)); !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	why := a.Report.Diagnostic
	if !strings.Contains(why, a.Report.Status) {
		why = strings.TrimSpace(a.Report.Status + " " + why)
	}
	if err := d.tx.MarkFailed(sent.ID, d.now, cmp.Or(why, "it came back undelivered")); err != nil {
		return err
	}
	return d.reportFailures()
}

// quotaRetries, an hour apart, outlast a day's quota.
const quotaRetries = 26

// overQuota knows the bounce by which Gmail says that our account, and not the
// recipient, is at fault.
func overQuota(a *arrival) bool {
	return a.Report.Status == "5.4.5" || strings.Contains(a.Plain, "reached a limit for sending mail")
}

func (d *desk) bouncedLetter(a *arrival) (store.Letter, error) {
	for _, id := range a.Report.MessageIDs[:min(len(a.Report.MessageIDs), maxTokenTries)] {
		if sent, err := d.tx.LetterByMessageID(id); !errors.Is(err, store.ErrNotFound) {
			return sent, err
		}
	}
	// Some providers replace our Message-ID, but the token in References survives.
	returned := &arrival{}
	returned.References, returned.Subject = a.Report.MessageIDs, a.Subject
	pass, err := d.findToken(returned)
	if err != nil {
		return store.Letter{}, err
	}
	return d.tx.LatestLetter(strings.ToLower(a.Report.Recipient), pass.Game)
}

// ReportFailures tells hosts about the letters that have been given up.
func (r *Referee) ReportFailures(ctx context.Context) error {
	return r.transact(ctx, (*desk).reportFailures)
}

func (d *desk) reportFailures() error {
	failed, err := d.tx.TakeFailures()
	if err != nil {
		return err
	}
	for _, sent := range failed {
		d.Log.Warn("a letter was not delivered", "to", sent.To, "game", sent.Game)
		if err := d.reportFailure(sent); err != nil {
			return err
		}
	}
	return nil
}

func (d *desk) reportFailure(sent store.Letter) error {
	var host string
	var report func(letter.Failure)
	switch {
	case sent.Game != "":
		t, err := d.table(sent.Game)
		if err != nil {
			return err
		}
		host, report = t.Host, t.ReportFailure
	case sent.League != "":
		l, err := d.league(sent.League)
		if err != nil {
			return err
		}
		host, report = l.Keeper, l.ReportFailure
	}
	// A failed digest waits for the host's own. An alert to a host whose address fails would fail too.
	if report == nil || sent.To == host {
		return nil
	}
	left, err := d.draw(failureAlerts(), sent.To+" "+sent.Game+sent.League)
	if left != usedUp {
		report(letter.Failure{Address: sent.To, Trouble: sent.Trouble})
	}
	return err
}
