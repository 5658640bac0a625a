package referee

import (
	"slices"

	"casefile/game"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/parser"
)

// makeWayFor drops the standing proposal for a mail with orders of its own. A
// question, talk or a setting leaves an answer standing, so that no turn is lost.
func (r *response) makeWayFor(mail table.Mail) {
	aside := r.Certainty == parser.Sure && (len(mail.Actions()) == 0 ||
		r.standing.Mail().AnswersQuestion() && !mail.AnswersQuestion() && !mail.Has(game.Stop, game.Resign, game.Away))
	if aside && !asksYesOrNo(r.sender) { // or one letter would ask two things of a yes
		r.putAgain()
	} else if r.drop(); slices.Equal(r.mail.Proposing.Dropped, mail.Reading.Orders) {
		r.mail.Proposing.Dropped = nil // it has only been said again
	}
}

func (r *response) drop() {
	if r.standing.Open {
		r.standing.Open, r.mail.Proposing.Dropped = false, slices.Concat(r.mail.Proposing.Dropped, r.standing.Orders)
	}
}

// dropPlannedAccusation is for a mail that may be second thoughts, since an accusation cannot be taken back.
func (r *response) dropPlannedAccusation() {
	doubtful := r.Certainty == parser.None || r.Certainty != parser.Sure && r.best().IsForTurn()
	if seat, seated := r.sender.(seatRole); seated && doubtful && seat.t.PlansToAccuse(seat.from) {
		r.dropPlan()
	}
}

// dropPlan reports whether the sender's seat had a plan to drop.
func (r *response) dropPlan() bool {
	if seat, seated := r.sender.(seatRole); seated {
		r.mail.Proposing.Dropped = seat.t.DropPlan(seat.from)
	}
	return r.mail.Proposing.Dropped != nil
}

// putAgain makes the standing proposal wait for a yes, and has the answer say so.
func (r *response) putAgain() {
	if r.standing.StandsFor != r.sender.pass().Token { // its token could not answer this letter's question
		r.drop()
	} else if r.standing.Open {
		r.standing.Hold = 0
		r.mail.Proposing = table.Proposing{Proposal: new(r.standing), Again: true}
	}
}

// askAgain answers with the standing proposal alone.
func (r *response) askAgain(why error) {
	r.putAgain()
	r.mail.Proposing.Doubt = why
	r.sender.answer(r.mail.Acknowledge())
}

// answerProposal takes a yes or a no in reply to a proposal's letter.
func (r *response) answerProposal(orders []game.Order) (table.Effect, error) {
	said, rest := r.mail.With(orders...), without(orders, game.Yes, game.No)
	switch open := r.standing.Open && r.standing.Token == r.answers; {
	case said.Has(game.No) && (open || len(rest) > 0):
		return r.undo(rest)
	case open && r.Certainty == parser.Guess && len(rest) == 0:
		r.askAgain(r.doubt())
		return table.Nothing, nil
	case !open && r.standing.Open:
		r.askAgain(reason.Reason{Kind: reason.AnsweredElsewhere})
		return table.Nothing, nil
	case !open:
		r.sender.answer(r.mail.With(orders...).Impossible(reason.Reason{Kind: reason.ProposalClosed}))
		return table.Nothing, nil
	}
	var confirmed []game.Order
	for _, order := range slices.Concat(r.standing.Orders, rest) {
		if order.Unsure = order.Unsure && r.Certainty != parser.Sure; !slices.Contains(confirmed, order) {
			confirmed = append(confirmed, order)
		}
	}
	r.mail.Token = r.sender.pass().Token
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
	case r.dropPlan():
	case !isConfirming(r.sender) && r.answers == "" || len(rest) == 0:
		return table.Nothing, r.answerUnlessHeld(r.mail.With(orders...).Impossible(reason.Reason{Kind: reason.NothingToUndo}))
	}
	if len(rest) > 0 {
		return r.playOrPropose(rest)
	}
	r.sender.answer(r.mail.Acknowledge())
	return table.Nothing, nil
}
