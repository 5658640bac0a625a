package referee

import (
	"casefile/game"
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
	} else {
		r.drop()
	}
}

func (r *response) drop() {
	if r.standing.Open {
		r.standing.Open, r.mail.Proposing.Dropped = false, r.standing.Orders
	}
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
