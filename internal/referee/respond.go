package referee

import (
	"cmp"
	"errors"
	"slices"

	"casefile/game"
	"casefile/internal/notice/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/parser"
)

// response is the work of dealing with one mail that has been heard (R1-R3).
type response struct {
	*transaction
	heard
	// standing is the sender's proposal in this role, if it is Open.
	standing table.Proposal
}

// respond plays a sure mail, proposes an unsure one, and settles any proposal that stood before it.
func (in inbound) respond(h heard) (effect table.Effect, err error) {
	if isSilenced(h.sender, h.best()) {
		return table.Nothing, nil
	}
	r := &response{transaction: in.transaction, heard: h}
	if r.standing, err = in.standingProposal(h.sender, in.sender()); err != nil {
		return table.Nothing, err
	}
	before := r.standing
	effect, err = r.decide()
	if before.Open && (!r.standing.Open || r.standing.Hold != before.Hold) {
		err = errors.Join(err, in.tx.SaveProposal(r.standing))
	}
	return effect, err
}

func (r *response) decide() (table.Effect, error) {
	best := r.best()
	switch {
	case r.sender.stopped() && r.Certainty != parser.Sure: // the farewell says how to come back
		r.sender.answer(r.mail.Acknowledge())
		return table.Nothing, nil
	case r.Certainty == parser.None:
		return table.Nothing, r.turnDown()
	case r.answers != "" && best.Has(game.Yes, game.No):
		return r.answerProposal(best.Reading.Orders)
	case r.standing.Open && r.standing.Token == r.answers && best.Has(game.Stop) && !r.standing.Mail().Has(game.Stop):
		r.drop() // in reply to a proposal, "stop" may mean no more than that
		return table.Nothing, r.propose(r.best(), reason.Reason{Kind: reason.StopWhat}, false)
	case best.Has(game.Undo):
		return r.undo(best.Reading.Orders)
	case r.standing.Open && best.Has(game.Yes) && !asksYesOrNo(r.sender):
		r.askAgain(reason.Reason{Kind: reason.YesElsewhere})
		return table.Nothing, nil
	case r.standing.Open && best.Has(game.No) && !asksYesOrNo(r.sender):
		return r.undo(without(best.Reading.Orders, game.No))
	}
	return r.playOrPropose(best.Reading.Orders)
}

// answerProposal takes a yes or a no in reply to a proposal's letter.
func (r *response) answerProposal(orders []game.Order) (table.Effect, error) {
	said, rest := r.mail.With(orders...), without(orders, game.Yes, game.No)
	switch stands := r.standing.Open && r.standing.Token == r.answers; {
	case said.Has(game.No) && (stands || len(rest) > 0):
		return r.undo(rest)
	case stands && r.Certainty == parser.Guess && len(rest) == 0:
		r.askAgain(r.doubt())
		return table.Nothing, nil
	case !stands && r.standing.Open:
		r.askAgain(reason.Reason{Kind: reason.YesElsewhere})
		return table.Nothing, nil
	case !stands:
		r.sender.answer(r.mail.With(orders...).Impossible(reason.Reason{Kind: reason.ProposalClosed}))
		return table.Nothing, nil
	}
	var confirmed []game.Order
	for _, order := range slices.Concat(r.standing.Orders, rest) {
		if order.Unsure = order.Unsure && r.Certainty != parser.Sure; !slices.Contains(confirmed, order) {
			confirmed = append(confirmed, order)
		}
	}
	r.SetAside, r.Proposals, r.standing.Open = append(r.SetAside, r.standing.SetAside...), nil, false
	return r.playOrPropose(confirmed)
}

// undo drops what waits to be played, and goes on with any other orders (R9).
// Dropping loses nothing that cannot be sent again, so it need not be sure.
func (r *response) undo(orders []game.Order) (table.Effect, error) {
	rest := without(orders, game.Undo)
	r.Proposals = nil
	switch {
	case r.standing.Open:
		r.drop()
	case isConfirming(r.sender) && len(rest) == 0:
		r.mail.Token = r.sender.pass().Token
		return r.obey(r.sender, r.mail.With(game.Order{Verb: game.No}), nil)
	case !isConfirming(r.sender) && r.answers == "" || len(rest) == 0:
		r.sender.answer(r.mail.With(orders...).Impossible(reason.Reason{Kind: reason.NothingToUndo}))
		return table.Nothing, nil
	}
	if len(rest) > 0 {
		return r.playOrPropose(rest)
	}
	r.sender.answer(r.mail.Acknowledge())
	return table.Nothing, nil
}

func (r *response) playOrPropose(orders []game.Order) (table.Effect, error) {
	r.makeWayFor(r.mail.With(orders...))
	mail := r.mail.With(orders...)
	hold, _ := r.sender.hold()
	likely := r.Certainty == parser.Likely && !mail.IsIrrevocable() && !(isConfirming(r.sender) && mail.Has(game.Yes))
	switch freshness := r.sender.freshness(mail); {
	case freshness == table.Overtaken:
		return table.Nothing, r.proposeIfLegal(mail, reason.Reason{Kind: reason.Overtaken})
	case r.Certainty == parser.Sure, likely && hold == 0:
		return r.obey(r.sender, mail, r.SetAside)
	case freshness == table.Settled:
		answer := mail.Answer()
		answer.Trouble = table.Stale
		r.sender.answer(answer)
		return table.Nothing, nil
	case isLoneAccusation(mail):
		// The rules have their own question for this, which goes to the whole team.
		mail.Proposing.Doubt, mail.Proposing.Others = r.doubt(), r.others()
		return r.obey(r.sender, mail, nil)
	}
	return table.Nothing, r.propose(mail, r.doubt(), likely)
}

func isLoneAccusation(mail table.Mail) bool {
	actions := without(mail.Actions(), game.End)
	return len(actions) == 1 && actions[0].Verb == game.Accuse && actions[0].Unsure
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
	r.sender.answer(answer)
	return nil
}

func (r *response) doubt() error {
	if r.Doubt.Cause == "" {
		return nil
	}
	return reason.Reason{Kind: reason.Kind(r.Doubt.Cause), Text: r.Doubt.Words}
}

// others is the readings after the best. A bare yes or no would be taken for an answer to the proposal.
func (r *response) others() [][]game.Order {
	return slices.DeleteFunc(slices.Clone(r.Proposals[min(1, len(r.Proposals)):]), func(orders []game.Order) bool {
		return len(without(orders, game.Yes, game.No)) == 0
	})
}
