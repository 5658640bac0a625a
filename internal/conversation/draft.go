package conversation

import (
	"cmp"
	"slices"
	"strings"

	"casefile/internal/lobby"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/role"
	"casefile/internal/table"
	"casefile/internal/work"
	"casefile/mailer"
	"casefile/parser"
)

// NewDraft begins the game that somebody has asked for, and gives them as its starter.
func NewDraft(u *work.Unit, from mailer.Address) (role.Sender, error) {
	i, err := lobby.NewDraft(from, u.Lobby, u.Site())
	if err != nil {
		return role.Sender{}, err
	}
	u.Invitations = append(u.Invitations, i)
	starter, _ := role.GuestOf(u, i, i.Starter().Person)
	return role.Sender{Unit: u, Person: starter.Guest.Person, Roles: []role.Held{{Role: starter, Own: true}}}, u.Tx.SaveInvitation(i)
}

// Draft answers the mail that asked for it. Anybody could have written that, so it only fills the draft in.
func (e *Exchange) Draft() error { return e.answerDraft(e.Roles[0].Role.(role.Guest), true) }

// answerDraft takes only a plain yes, so that no auto-responder can send the invitations. The draft is
// itself a proposal, which is shown again after each change, so no other is made.
func (e *Exchange) answerDraft(starter role.Guest, isRequest bool) error {
	orders, unused := e.Best(), ""
	if e.Certainty != parser.Sure && e.Orders != nil {
		orders = e.Orders
	}
	if isPlain := e.doubtOfAnswer() == nil; orders.Has(order.Yes) && !isRequest && !isPlain {
		e.reply(starter, table.Answer{Again: true, Doubt: e.doubtOfAnswer()})
		return nil
	}
	if isRequest || e.Certainty != parser.Sure || e.Disowned && !e.Letter.Doubted && !orders.Is(order.Stop) {
		if unused = orders.Except(order.Amends).String(); e.Orders != nil && e.Certainty == parser.Guess {
			unused = cmp.Or(e.Doubt.Words, unused)
		}
		orders = orders.Only(order.Amends)
	}
	if isRequest {
		orders = append(order.Of(order.NewGame), orders.Without(order.NewGame)...)
	}
	if others := e.inviteOthers(starter.Invitation, orders); others != nil && !orders.Has(order.No, order.Cancel, order.Stop) {
		orders = orders.Without(order.Yes) // nobody is invited before a draft has shown them
		at := slices.IndexFunc(orders, func(o order.Order) bool { return o.Verb == order.Uninvite })
		if at < 0 {
			at = len(orders)
		}
		orders = slices.Insert(orders, at, others...)
	}
	answer := table.Answer{Trouble: table.NoOrder}
	switch _, doubt := e.Owner(orders); {
	case e.BadOther != nil:
		answer = table.AnswerTo(orders).Refusing(e.BadOther)
	case e.Problems != nil:
		answer = e.unreadable()
	case doubt != nil:
		answer.Trouble = table.Stale
	case orders != nil:
		var err error
		if _, answer, e.Effect, err = e.Obey(orders); err != nil {
			return err
		}
		e.asked.Close(question.Dropped)
	}
	answer.Unused = unused
	e.reply(starter, answer)
	return nil
}

// inviteOthers is the order that invites the other people in To and Cc, unless the draft or the mail lists them.
func (e *Exchange) inviteOthers(i *lobby.Invitation, orders order.List) order.List {
	var listed, others []string
	for _, guest := range i.Guests() {
		if !orders.Has(order.NewGame) {
			listed = append(listed, guest.Address)
		}
	}
	typed, _ := orders.Typed(e.At) // Obey says why not
	for _, o := range typed {
		for _, who := range o.People {
			listed = append(listed, who.Email)
		}
	}
	for _, who := range e.Others {
		if !slices.Contains(listed, who.Email) && !people.SameMailbox(who.Email, e.Person.Address) {
			others = append(others, who.String())
		}
	}
	if others == nil {
		return nil
	}
	return order.List{{Verb: order.InvitePeople, Text: strings.Join(others, ", ")}}
}
