package referee

import (
	"errors"
	"time"

	"casefile/game"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
)

// standingProposal returns a sender's proposal in a role, which is not Open if
// there is none. One whose question has been settled is closed here.
func (x *transaction) standingProposal(sender role, address string) (table.Proposal, error) {
	p, err := x.tx.OpenProposal(address, sender.pass())
	switch {
	case errors.Is(err, store.ErrNotFound):
		return table.Proposal{}, nil
	case err != nil, stands(p, sender):
		return p, err
	}
	p.Open = false
	return p, x.tx.SaveProposal(p)
}

// proposeIfLegal is for a seat's turn orders, which the guesser may not have judged.
func (r *response) proposeIfLegal(mail table.Mail, why reason.Kind) error {
	t, answer := r.sender.(seatRole).t, mail.Answer()
	if err := t.Check(mail); err != nil {
		answer = mail.Impossible(err)
	} else if answer.Refusal = t.RefuseTurn(mail); answer.Refusal == nil {
		return r.propose(mail, reason.Reason{Kind: why}, false)
	}
	r.sender.answer(answer)
	return nil
}

// stands reports whether the question that a proposal answers, if any, is still open.
func stands(p table.Proposal, sender role) bool {
	mail := p.Mail()
	mail.Token = p.StandsFor
	return p.StandsFor == sender.pass().Token || !mail.AnswersQuestion() || mail.IsPlanned() && sender.freshness(mail) == table.Fresh
}

// propose puts a mail's orders to its sender. If they are likely, they are held.
func (r *response) propose(mail table.Mail, doubt error, likely bool) error {
	mail = mail.With(asPlan(r.sender, r.withoutWithdrawal(mail.Reading.Orders))...)
	p := table.Proposal{Token: token.New(), StandsFor: r.sender.pass().Token, Address: mail.From, Open: true,
		Orders: mail.Reading.Orders, MessageID: mail.MessageID, SetAside: r.SetAside}
	if likely {
		deferred, _, err := r.tx.Deferral(p.StandsFor)
		if err != nil {
			return err
		}
		// Only a question's first hold may outlast it (R3), so a later one that would is a guess.
		p.Defers = mail.AnswersQuestion() && !deferred
		if hold, left := r.sender.hold(); p.Defers || !mail.AnswersQuestion() || mail.IsPlanned() || hold < left {
			p.Hold = hold
		}
	}
	mail.Proposing = table.Proposing{Proposal: &p, Doubt: doubt, Others: r.others(), Dropped: mail.Proposing.Dropped}
	answer := mail.Acknowledge()
	// The proposal is a second best if the words fit something better that cannot be played.
	if r.Refusal != nil && r.Refusal.Reason != game.Withholding {
		answer.Refusal = r.Refusal
	} else if r.Refusal == nil && r.Illegal != nil {
		answer.Why = r.refuse(r.Illegal)
	}
	r.sender.answer(answer)
	return r.tx.SaveProposal(p)
}

// loadProposal returns a proposal and its sender's role, which is nil if they have lost it or stopped.
func (x *transaction) loadProposal(proposalToken string) (table.Proposal, role, error) {
	p, proposalErr := x.tx.Proposal(proposalToken)
	pass, err := x.tx.Token(proposalToken)
	if err := errors.Join(proposalErr, err); err != nil {
		return p, nil, err
	}
	sender, err := x.roleOf(p.Address, pass)
	if sender == nil || sender.stopped() {
		return p, nil, err
	}
	return p, sender, err
}

// stopHolds is for a mail that may be a change of mind about any of its sender's
// proposals. All then wait for a yes, and one is put again as the answer.
func (x *transaction) stopHolds(address, inReplyTo string) (asked bool, err error) {
	tokens, err := x.tx.StopHolds(address)
	for _, held := range tokens {
		p, sender, err := x.loadProposal(held)
		if err != nil {
			return false, err
		}
		if sender != nil && p.StandsFor == sender.pass().Token {
			again := table.Proposing{Proposal: &p, Again: true, Doubt: reason.Reason{Kind: reason.AnsweredElsewhere}}
			sender.answer(table.Mail{MessageID: inReplyTo, Proposing: again}.Acknowledge())
			return true, nil
		}
	}
	return false, err
}

// endHold plays a proposal that nobody has stopped, if it still stands.
func (x *transaction) endHold(proposalToken string) error {
	held, sender, err := x.loadProposal(proposalToken)
	if err != nil {
		return err
	}
	held.Open = false
	mail := held.Mail()
	if err := x.tx.SaveProposal(held); err != nil || sender == nil {
		return err
	}
	if !stands(held, sender) {
		if r, seated := sender.(seatRole); seated && mail.IsPlanned() && r.seat().Plan == nil { // or they would think it kept
			mail.Proposing.Dropped = held.Orders
			sender.answer(mail.Acknowledge())
		}
		return nil
	}
	mail.Token = sender.pass().Token
	if mail.Now, err = x.localTime(held.Address); err != nil {
		return err
	}
	mail.Proposing.AfterHold = true
	_, err = x.obey(sender, mail, held.SetAside)
	return err
}

// deferForHolds puts a timer off until the first hold of each token's question has ended (R3).
func (x *transaction) deferForHolds(timer store.Timer, asOf time.Time, tokens ...string) (deferred bool, err error) {
	for _, asked := range tokens {
		if _, until, err := x.tx.Deferral(asked); until.After(asOf) || err != nil {
			x.discard()
			return true, errors.Join(err, x.tx.Snooze(timer, until))
		}
	}
	return false, nil
}
