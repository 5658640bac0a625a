package referee

import (
	"cmp"
	"strings"

	"casefile/game"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/parser"
)

// answerUnlessHeld answers a change of mind that fits nothing here. If the sender
// has an order held elsewhere, that is likelier what they mean.
func (r *response) answerUnlessHeld(answer table.Answer) error {
	asked, err := r.stopHolds(r.mail.From, r.mail.MessageID)
	if !asked {
		r.sender.answer(answer)
	}
	return err
}

// turnDown answers a mail with nothing in it to play or to propose.
func (r *response) turnDown() error {
	if r.standing.Open && r.rank() == 0 && r.Doubt.Cause != parser.Withdrawn {
		r.askAgain(nil)
		return nil
	}
	r.drop()
	mail := r.best()
	answer := mail.Answer()
	switch {
	case len(r.Illegal) > 0 && r.sender.freshness(mail) == table.Settled:
		answer.Trouble = table.Stale
	case r.Refusal != nil && r.Refusal.Reason == game.Withholding: // unsure, so not flagged to the host (C9)
		answer = mail.Impossible(reason.Reason{Kind: reason.MustShow})
	case r.Refusal != nil:
		answer.Refusal = r.Refusal
	case len(r.Problems) > 0:
		mail.Reading = parser.Reading{Problems: r.Problems}
		answer = mail.Answer()
	case len(r.Illegal) > 0:
		why := r.refuse(r.Illegal)
		if store.Unavailable(why) {
			return why
		}
		answer = mail.Impossible(cmp.Or[error](why, reason.Reason{Kind: reason.NothingFits}))
	case r.doubt() != nil:
		answer.Trouble, answer.Problems = "", []error{r.doubt()}
	}
	if answer.Dropped == nil && (r.Doubt.Cause == parser.Withdrawn || mail.Has(game.No)) {
		return r.answerUnlessHeld(answer)
	}
	if answer.Trouble == table.NoOrder && answer.Refusal == nil && strings.TrimSpace(r.text) != "" {
		return r.answerChat(answer)
	}
	r.sender.answer(answer)
	return nil
}
