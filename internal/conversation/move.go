package conversation

import (
	"slices"

	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/reason"
	"casefile/internal/role"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/parser"
)

// answerMove takes a reply to a letter about a change of address, which is about no game.
func (e *Exchange) answerMove() (answered bool, err error) {
	q, best := e.asked, e.Best()
	waiting := q.IsOpen() || q != nil && q.State == question.Agreed
	switch {
	case e.Certainty == parser.Sure && e.isPersonal():
		if best.Has(order.Stop) && waiting && q.Asked.Address != e.Lobby.Host {
			err = role.DropMove(e.Unit, q.About)
		}
		return false, err
	case !waiting:
		return true, e.answerSettled()
	case q.State == question.Agreed && !best.Has(order.No):
		return true, e.advanceMove(q)
	case !e.saysYesOrNo() || len(best) > 1:
		e.askAgain(q, nil)
	case e.doubtOfAnswer() != nil:
		e.askAgain(q, e.doubtOfAnswer())
	case best.Has(order.No):
		e.tellStep("dropped", q, nil)
		return true, role.DropMove(e.Unit, q.About)
	default:
		q.State = question.Agreed
		return true, e.advanceMove(q)
	}
	return true, nil
}

// answerSettled sends the sender their current letter, if they have one, since they may have meant an order.
func (e *Exchange) answerSettled() error {
	current, err := role.Likeliest(e.Unit, e.Person)
	if current.Roles == nil {
		e.reply(e.Roles[0].Role, table.Answer{Step: &table.Step{Name: "closed"}})
	} else {
		e.reply(current.Roles[0].Role, table.Answer{}.Refusing(reason.Reason{Kind: reason.AddressSettled}))
	}
	return err
}

func (e *Exchange) tellStep(name string, q *question.Question, why error) {
	e.reply(role.Self{Unit: e.Unit, Person: e.Person}, table.Answer{Step: &table.Step{Name: name, From: q.About.Address, To: q.Address, Pending: q}, Why: why})
}

// advanceMove moves a person once the new address has said yes, and the old one or the host too.
func (e *Exchange) advanceMove(q *question.Question) error {
	p, to := q.About, q.Address
	all, err := e.Tx.Moves(p)
	agreed := func(isNew bool) bool {
		return slices.ContainsFunc(all, func(q *question.Question) bool { return q.State == question.Agreed && (q.Asked.Address == to) == isNew })
	}
	switch host := e.Lobby.Host; {
	case err != nil:
		return err
	case !agreed(true):
		e.tellStep("awaiting-new", q, nil)
		return nil
	case agreed(false):
		return e.move(q)
	case len(all) == 2 && host != p.Address && !people.SameMailbox(host, to): // the old address may be gone
		var voucher *people.Person
		if voucher, err = e.Tx.Enrol(host); err == nil {
			role.Self{Unit: e.Unit, Person: voucher}.Answer(table.Answer{Question: role.AskAboutMove(e.Unit, voucher, p, to), Alone: true})
		}
	}
	e.tellStep("awaiting-old", q, nil)
	return err
}

func (e *Exchange) move(q *question.Question) error {
	p, sender := q.About, e.Person.Address
	news := table.Answer{Step: &table.Step{Name: "moved", From: p.Address, To: q.Address}}
	dropErr := role.DropMove(e.Unit, p)
	if why := role.Move(e.Unit, p, q.Address); store.Unavailable(why) {
		return why
	} else if why != nil {
		e.tellStep("dropped", q, why)
		return dropErr
	}
	e.Effect = table.Progress
	direct := news
	direct.Direct, direct.InReplyTo = true, e.MessageID
	newsFor := func(address string) table.Answer {
		return map[bool]table.Answer{true: direct, false: news}[address == sender]
	}
	if !p.HasStopped || sender == news.Step.From {
		e.Post(notice.ToFormerAddress(news.Step.From, newsFor(news.Step.From)))
	}
	if !p.HasStopped || sender == news.Step.To {
		role.Self{Unit: e.Unit, Person: p}.Answer(newsFor(news.Step.To))
	}
	if sender != news.Step.From && sender != news.Step.To {
		role.Self{Unit: e.Unit, Person: e.Person}.Answer(direct)
	}
	return dropErr
}
