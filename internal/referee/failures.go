package referee

import (
	"context"
	"errors"

	"casefile/internal/outbox/refusal"
	"casefile/internal/store"
	"casefile/internal/table"
)

// ReportFailures tells hosts about the letters that have been given up.
func (r *Referee) ReportFailures(ctx context.Context) error {
	return r.transact(ctx, (*transaction).reportFailures)
}

func (x *transaction) reportFailures() error {
	failed, err := x.tx.TakeFailures()
	for _, sent := range failed {
		x.Log.Warn("a letter was not delivered", "to", sent.To, "game", sent.Game)
		err = errors.Join(err, x.reportFailure(sent))
	}
	return err
}

func (x *transaction) reportFailure(sent store.Letter) error {
	var host string
	var report func(table.Failure)
	switch {
	case sent.Game != "":
		t, err := x.table(sent.Game)
		if err != nil {
			return err
		}
		if refusal.Lapsed(sent) {
			if nobody, err := x.tx.ReachedNobody(sent.ID); err != nil {
				return err
			} else if nobody {
				t.StopWaiting()
			}
		}
		host, report = t.Host, t.ReportFailure
	case sent.League != "":
		l, err := x.league(sent.League)
		if err != nil {
			return err
		}
		host, report = l.Keeper, l.ReportFailure
	default:
		return x.reportUninvited(sent.To)
	}
	// A failed digest waits for the host's own. An alert to a host whose address fails would fail too,
	// so that is left to package health.
	if report == nil || sent.To == host {
		return nil
	}
	left, err := x.spend(failureAlerts(), sent.To+" "+sent.Game+sent.League)
	if left != usedUp {
		report(table.Failure{Address: sent.To, Trouble: sent.Trouble})
	}
	return err
}
