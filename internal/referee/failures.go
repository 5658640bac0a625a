package referee

import (
	"context"
	"errors"

	"casefile/internal/conversation"
	"casefile/internal/outbox/refusal"
	"casefile/internal/people"
	"casefile/internal/ration"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/work"
)

// ReportFailures tells hosts about the letters that have been given up.
func (r *Referee) ReportFailures(ctx context.Context) error {
	return r.Transact(ctx, func(u *work.Unit) error {
		failed, err := u.Tx.TakeFailures()
		for _, sent := range failed {
			r.Log.Warn("a letter was not delivered", "to", sent.To, "game", sent.Game)
			err = errors.Join(err, reportFailure(u, sent))
		}
		return err
	})
}

func reportFailure(u *work.Unit, sent store.Letter) error {
	reader, err := u.Tx.PersonAt(sent.To)
	if reader == nil {
		return err
	}
	var host *people.Person
	var report func(table.Failure)
	switch {
	case sent.Game != "":
		t, err := u.Table(sent.Game)
		if err != nil {
			return err
		}
		if refusal.Lapsed(sent) {
			if nobody, err := u.Tx.ReachedNobody(sent.ID); err != nil {
				return err
			} else if nobody {
				t.StopWaiting()
			}
		}
		if err := conversation.AskHostInstead(u, t, reader); err != nil {
			return err
		}
		host, report = t.Host, t.ReportFailure
	case sent.League != "":
		l, err := u.League(sent.League)
		if err != nil {
			return err
		}
		host, report = l.Keeper, l.ReportFailure
	default: // a failed digest waits for the host's own
		ids, err := u.Tx.OpenInvitationsOf(reader)
		open, err := store.LoadEach(ids, err, u.Invitation)
		for _, i := range open {
			i.CameBack(reader)
		}
		return err
	}
	if reader == host { // an alert would fail too, so that is left to package health
		return nil
	}
	allowed, err := u.Ledger().Allows(ration.Failures, sent.To+" "+sent.Game+sent.League)
	if allowed {
		report(table.Failure{Address: sent.To, Trouble: sent.Trouble})
	}
	return err
}
