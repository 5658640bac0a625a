package referee

import (
	"errors"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/reason"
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
	if isSilenced(h.sender, h.mail.With(h.Orders...)) {
		return table.Nothing, nil
	}
	learnName(h.sender, in.mail.From.Name)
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
	r.dropPlannedAccusation()
	if answered, err := r.takeUpOffer(); answered || err != nil {
		return table.Nothing, err
	}
	best := r.best()
	switch {
	case r.sender.stopped() && r.Certainty != parser.Sure: // the farewell says how to come back
		r.sender.answer(r.mail.Acknowledge())
		return table.Nothing, nil
	case r.Certainty == parser.None:
		return table.Nothing, r.turnDown()
	case r.answers != "" && best.Has(game.Yes, game.No):
		return r.answerProposal(best.Reading.Orders)
	case r.answers != "" && best.Has(game.Stop) && !r.standing.Mail().Has(game.Stop):
		r.drop() // in reply to a proposal, "stop" may mean no more than that
		return table.Nothing, r.propose(r.best(), reason.Reason{Kind: reason.StopWhat}, false)
	case best.Has(game.Undo):
		return r.undo(best.Reading.Orders)
	case r.isAboutStranger() && len(without(best.Reading.Orders, game.Yes, game.No)) == 0: // neither admits anyone
		return r.obey(r.sender, best, nil)
	case r.standing.Open && best.Has(game.Yes) && !asksYesOrNo(r.sender):
		r.askAgain(reason.Reason{Kind: reason.AnsweredElsewhere})
		return table.Nothing, nil
	case r.saysAllStay(): // only proposed, as it would undo any drop
		return table.Nothing, r.propose(r.mail.With(league.KeepEveryone()), reason.Reason{Kind: reason.Reworded}, false)
	case r.standing.Open && best.Has(game.No) && !asksYesOrNo(r.sender):
		return r.undo(without(best.Reading.Orders, game.No))
	case len(best.Reading.Orders) == 1 && best.Has(game.No) && !asksYesOrNo(r.sender):
		if asked, err := r.stopHolds(r.mail.From, r.mail.MessageID); asked || err != nil {
			return table.Nothing, err
		}
	}
	return r.playOrPropose(best.Reading.Orders)
}

func (r *response) playOrPropose(orders []game.Order) (table.Effect, error) {
	r.makeWayFor(r.mail.With(orders...))
	mail := r.mail.With(orders...)
	if r.Certainty != parser.Sure {
		if settled, effect, err := r.settleWithoutProposal(mail); settled {
			return effect, err
		}
	}
	hold, _ := r.sender.hold()
	likely := r.Certainty == parser.Likely && !mail.IsIrrevocable() && !decidesForOthers(r.sender, mail)
	switch freshness := r.sender.freshness(mail); {
	case freshness == table.Overtaken:
		return table.Nothing, r.proposeIfLegal(mail, reason.Overtaken)
	case freshness == table.Outdated:
		return table.Nothing, r.proposeIfLegal(mail, reason.OutdatedLetter)
	case freshness == table.OutOfTurn:
		return table.Nothing, r.proposeIfLegal(mail, reason.OutOfTurn)
	case r.Certainty == parser.Sure, likely && hold == 0:
		return r.obey(r.sender, mail, r.SetAside)
	case freshness == table.Settled:
		answer := mail.Answer()
		answer.Trouble = table.Stale
		r.sender.answer(answer)
		return table.Nothing, nil
	case isLoneAccusation(mail.With(asPlan(r.sender, orders)...)):
		// The rules have their own question for this, which goes to the whole team.
		mail.Proposing.Doubt, mail.Proposing.Others = r.doubt(), r.others()
		return r.obey(r.sender, mail, nil)
	}
	return table.Nothing, r.propose(mail, r.doubt(), likely)
}

// settleWithoutProposal deals with the unsure answers to a seat's own yes-or-no
// questions, since a proposal about those would put two questions to one yes.
func (r *response) settleWithoutProposal(mail table.Mail) (settled bool, effect table.Effect, err error) {
	_, seated := r.sender.(seatRole)
	switch {
	case seated && mail.Has(game.Allow):
		r.sender.answer(mail.Impossible(reason.Reason{Kind: reason.AllowAlone}))
	case isConfirming(r.sender) && mail.Has(game.Yes):
		mail.Proposing.Doubt = r.doubt()
		r.sender.answer(mail.Acknowledge())
	case isConfirming(r.sender) && len(without(mail.Actions(), game.No)) == 0 && mail.Has(game.No): // which loses nothing
		effect, err = r.obey(r.sender, mail, nil)
	default:
		return false, table.Nothing, nil
	}
	return true, effect, err
}

// withoutWithdrawal leaves out the no with which the guesser clears a waiting accusation. The table does that itself.
func (r *response) withoutWithdrawal(orders []game.Order) []game.Order {
	if isConfirming(r.sender) && r.mail.With(orders...).IsForTurn() {
		return without(orders, game.No)
	}
	return orders
}

func isLoneAccusation(mail table.Mail) bool {
	actions := without(mail.Actions(), game.End)
	return len(actions) == 1 && actions[0].Verb == game.Accuse && actions[0].Unsure && !actions[0].Planned
}

func (r *response) doubt() error {
	if r.Doubt.Cause == "" {
		return nil
	}
	return reason.Reason{Kind: reason.Kind(r.Doubt.Cause), Text: r.Doubt.Words}
}

// others is the readings after the best. A bare yes or no would be taken for an answer to the proposal.
func (r *response) others() (readings [][]game.Order) {
	for _, orders := range r.Proposals[min(1, len(r.Proposals)):] {
		if len(without(orders, game.Yes, game.No)) > 0 {
			readings = append(readings, asPlan(r.sender, r.withoutWithdrawal(orders)))
		}
	}
	return readings
}
