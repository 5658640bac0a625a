package conversation

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/question"
	"casefile/internal/reason"
	"casefile/internal/role"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/parser"
)

// findStanding finds the proposal that waits for the sender here: that of the letter if it is open, and else the latest.
func (e *Exchange) findStanding() error {
	open, err := e.Tx.OpenQuestionsTo(e.Person)
	if seat, seated := e.Seat(); seated {
		open = append(open, seat.Seat.Accusation)
	}
	for _, q := range append(open, e.asked) {
		if !q.IsOpen() || !q.Is(question.Proposal, question.Accusation) || e.roleOf(q) < 0 {
			continue
		}
		if e.stands(q) {
			e.standing = q
		} else {
			q.Close(question.Dropped)
		}
	}
	return err
}

// roleOf finds the role in which a question was asked, among the sender's.
func (e *Exchange) roleOf(q *question.Question) int {
	return slices.IndexFunc(e.Roles, func(r role.Held) bool { return r.Topic().Role == q.Topic.Role && r.Topic().ID == q.Topic.ID })
}

func (e *Exchange) stands(q *question.Question) bool {
	return q.IsOpen() && e.roleOf(q) >= 0 && e.Roles[e.roleOf(q)].Stands(q)
}

func (e *Exchange) drop() {
	if e.standing.IsOpen() {
		e.dropped = append(e.dropped, e.standing.Orders...)
		e.standing.Close(question.Dropped)
	}
}

// askAgain answers with a question alone.
func (e *Exchange) askAgain(q *question.Question, why error) {
	e.reply(e.Roles[max(e.roleOf(q), 0)].Role, table.Answer{Question: q, Alone: true, Again: true, Doubt: why})
}

// doubtOfAnswer says why a yes or a no cannot settle the letter's question. A no loses nothing, so it need not be sure.
func (e *Exchange) doubtOfAnswer() error {
	switch {
	case e.Disowned && !e.Letter.Doubted:
		return reason.Reason{Kind: reason.Disowned}
	case e.Certainty == parser.Sure || e.Best().Has(order.No):
		return nil
	}
	return cmp.Or[error](e.doubt(), reason.Reason{Kind: reason.Reworded})
}

// saysYesOrNo reports whether the mail answers its letter's question, and not an invitation.
func (e *Exchange) saysYesOrNo() bool {
	return e.Certainty != parser.None && e.Best().Has(order.Yes, order.No) && (!e.AnswersInvitation || !e.Roles[0].AsksYesOrNo())
}

func (e *Exchange) answerProposal() (answered bool, err error) {
	q, best := e.asked, e.Best()
	rest := best.Without(order.Yes, order.No)
	switch {
	case best.Has(order.Stop) && e.Certainty != parser.None && !q.Orders.Has(order.Stop): // here "stop" may mean no more than "no"
		e.drop()
		e.propose(best, reason.Reason{Kind: reason.StopWhat})
	case !e.saysYesOrNo():
		return false, nil
	case !q.IsOpen() && best.Has(order.No) && rest != nil:
		return true, e.act(rest)
	case !q.IsOpen() && e.standing.IsOpen():
		e.askAgain(e.standing, reason.Reason{Kind: reason.AnsweredElsewhere})
	case !q.IsOpen():
		e.reply(e.Roles[0].Role, table.AnswerTo(best).Refusing(reason.Reason{Kind: reason.ProposalClosed}))
	case e.doubtOfAnswer() != nil && rest == nil:
		e.askAgain(q, e.doubtOfAnswer())
	case best.Has(order.No):
		e.drop()
		return true, e.act(rest)
	case rest != nil: // more has been added, which is judged with the rest
		q.Close(question.Dropped)
		return true, e.act(append(slices.Clone(q.Orders), slices.DeleteFunc(rest, func(o order.Order) bool { return slices.Contains(q.Orders, o) })...))
	default:
		return true, e.confirm(q)
	}
	return true, nil
}

// confirm carries out what a question proposed, in the role in which it was asked.
func (e *Exchange) confirm(q *question.Question) error {
	q.Close(question.Agreed)
	at := e.roleOf(q)
	e.Roles[0], e.Roles[at] = e.Roles[at], e.Roles[0]
	e.Signature, e.confirmed = append(e.Signature, q.SetAside...), true
	if q.Orders.Has(order.Undo) {
		return e.undo(q.Orders)
	}
	return e.obey(q.Orders)
}

func (e *Exchange) answerPause() (answered bool, err error) {
	seat, seated := e.Seat()
	best := e.Best()
	keeps := best.Without(order.Yes, order.No).Is(order.Pause)
	switch {
	case !seated:
		return false, nil
	case e.IsChat() && e.stands(e.asked): // an offer to pass it on would take the yes or no that follows
		e.askAgain(e.asked, e.doubt())
	case keeps && !e.stands(e.asked), !keeps && (!e.saysYesOrNo() || len(best) > 1):
		return false, nil
	case !e.stands(e.asked):
		e.reply(seat, table.AnswerTo(best).Refusing(reason.Reason{Kind: reason.NothingAsked}))
	case e.doubtOfAnswer() != nil:
		e.askAgain(e.asked, e.doubtOfAnswer())
	case best.Has(order.Yes) && !keeps:
		return true, e.confirm(e.asked)
	default:
		seat.Table.KeepPaused()
		e.Effect = table.Aside
		e.reply(seat, table.Answer{Step: &table.Step{Name: "stays-paused"}})
	}
	return true, nil
}

// decide deals with a mail that answers no question of its letter's.
func (e *Exchange) decide() error {
	best, mayAnswer := e.Best(), slices.ContainsFunc(e.Roles, role.Held.AsksYesOrNo)
	switch {
	case e.Certainty == parser.None:
		return e.turnDown()
	case e.standing.IsOpen() && !mayAnswer && best.Has(order.Yes):
		e.askAgain(e.standing, reason.Reason{Kind: reason.AnsweredElsewhere})
		return nil
	case e.standing.IsOpen() && !mayAnswer && best.Has(order.No):
		e.drop()
		return e.act(best.Without(order.No))
	}
	return e.act(best)
}

// act plays orders that are sure and that their letter is good for, and otherwise proposes them.
func (e *Exchange) act(orders order.List) error {
	disowned := e.Disowned && orders.Except(order.Tells) != nil && !orders.Is(order.Stop) && !e.Stopped()
	switch {
	case orders == nil:
		e.reply(e.Roles[0].Role, table.Answer{})
		return nil
	case orders.Has(order.Undo) && !disowned: // dropping loses nothing that cannot be sent again, so it need not be sure
		return e.undo(orders)
	}
	by, doubt := e.Owner(orders)
	_, toLeague := by.(role.League) // a late no to a letter's own question gives up no seat
	if errors.Is(doubt, role.ErrStale) || toLeague && orders.Has(order.No) && e.asked != nil && !e.asked.Is(question.WhichGame) && !by.AsksYesOrNo() {
		answer := table.AnswerTo(orders)
		answer.Trouble = table.Stale
		e.reply(by, answer)
		return nil
	}
	e.makeWayFor(orders)
	if disowned {
		doubt = reason.Reason{Kind: reason.Disowned}
	}
	if doubt == nil && e.Certainty == parser.Sure {
		return e.obey(orders)
	}
	if why := e.Check(orders.Without(order.Undo)); store.Unavailable(why) {
		return why
	} else if why != nil {
		e.reply(by, table.AnswerTo(orders).Refusing(withoutBlame(why)))
		return nil
	}
	e.propose(orders, cmp.Or(doubt, e.doubt()))
	return nil
}

// makeWayFor drops the standing proposal for a mail with orders of its own. One that only asks, or
// that is about something else, leaves an answer to the game standing, so that no turn is lost.
func (e *Exchange) makeWayFor(orders order.List) {
	if !e.standing.IsOpen() || orders.Except(order.Tells) == nil && e.Certainty == parser.Sure {
		return
	}
	proposed := e.standing.Orders
	rivals := !proposed.Any(order.Answers) || orders.Has(order.Stop, order.Resign, order.Away) ||
		slices.ContainsFunc([]order.Trait{order.OfTurn, order.OfPoll, order.OfInvitation}, func(t order.Trait) bool { return proposed.Any(t) && orders.Any(t) })
	if rivals && slices.Equal(proposed.Planned(false), orders.Planned(false)) { // it has only been said again
		e.standing.Close(question.Dropped)
	} else if rivals {
		e.drop()
	}
}

func (e *Exchange) obey(orders order.List) error {
	by, answer, effect, err := e.Obey(orders)
	if e.Effect = max(e.Effect, effect); err != nil {
		return err
	}
	answer.Empty = answer.Empty && !e.confirmed
	if e.reply(by, answer); answer.Refused() {
		return nil
	}
	return e.Tx.AddSignatures(e.Person, e.Signature, e.At)
}

// propose puts orders to their sender, in place of any earlier proposal of theirs. An accusation is put to the whole seat.
func (e *Exchange) propose(orders order.List, doubt error) {
	if e.standing.Is(question.Proposal) {
		e.drop()
	}
	by, _ := e.Owner(orders)
	q := question.New(question.Proposal, by.Topic(), e.Person, question.Content{Orders: e.asPlan(orders), SetAside: e.Signature, Words: Kept(e.Words)}, e.At)
	if seat, seated := by.(role.Seat); seated && orders.Has(order.Accuse) {
		q.Kind, q.Asked = question.Accusation, nil
		seat.Table.AskToConfirm(seat.Seat, q)
	}
	answer := table.Answer{Question: q, Alone: true, Doubt: doubt}
	for _, other := range e.Proposals[min(1, len(e.Proposals)):] {
		seat, seated := by.(role.Seat)
		isAnswer, toNobody := other.Without(order.Yes, order.No) == nil, seated && len(seat.Mates()) == 1 && other.Has(order.Team)
		if !isAnswer && !toNobody {
			answer.Others = append(answer.Others, e.asPlan(other))
		}
	}
	// The proposal is a second best if the words fit something better that cannot be played.
	if why := withoutBlame(e.Why); !errors.As(why, &answer.Refusal) {
		answer.Why = why
	}
	e.reply(by, answer)
}

// asPlan marks a turn's orders as a plan, if their sender is a seat between its turns.
func (e *Exchange) asPlan(orders order.List) order.List {
	if seat, seated := e.Seat(); seated && seat.Table.IsBetweenTurns(seat.Seat) {
		return orders.Planned(true)
	}
	return orders
}

// undo drops what waits to be played, and goes on with any other orders.
func (e *Exchange) undo(orders order.List) error {
	rest := orders.Without(order.Undo)
	e.Proposals = nil
	by := e.Roles[0].Role
	if seat, seated := e.Seat(); e.standing.IsOpen() {
		e.drop()
	} else if seated {
		if e.dropped = seat.Table.DropPlan(table.Mail{From: e.Person, Written: e.Written}); e.dropped != nil {
			by = seat
		}
	}
	switch {
	case e.dropped == nil && (e.asked == nil || rest == nil):
		e.reply(by, table.AnswerTo(orders).Refusing(reason.Reason{Kind: reason.NothingToUndo}))
	case rest == nil:
		e.reply(by, table.Answer{})
	default:
		return e.act(rest)
	}
	return nil
}

func (e *Exchange) doubt() error {
	if e.Doubt.Cause == "" {
		return nil
	}
	return reason.Reason{Kind: e.Doubt.Cause, Text: e.Doubt.Words}
}

// withoutBlame rewords the refusal of a pass that was never played, since nothing of it is noted for the host (C9).
func withoutBlame(why error) error {
	if refusal, byRules := errors.AsType[*game.Refusal](why); byRules && refusal.Reason == game.Withholding {
		return reason.Reason{Kind: reason.MustShow}
	}
	return why
}

// turnDown answers a mail with nothing in it to play or to propose.
func (e *Exchange) turnDown() error {
	if e.standing.IsOpen() && e.IsChat() && e.Doubt.Cause != reason.Withdrawn {
		e.askAgain(e.standing, e.doubt())
		return nil
	}
	e.drop()
	by, doubt := e.Owner(e.Illegal)
	answer := table.AnswerTo(e.Illegal)
	switch {
	case errors.Is(doubt, role.ErrStale):
		answer.Trouble = table.Stale
	case store.Unavailable(e.Why):
		return e.Why
	case e.Why != nil:
		answer = answer.Refusing(withoutBlame(e.Why))
	case len(e.Problems) > 0:
		answer = e.unreadable()
	case e.doubt() != nil:
		answer.Problems = []error{e.doubt()}
	case strings.TrimSpace(e.Words.Text) != "":
		return e.offerToPassOn()
	default:
		answer.Trouble = table.NoOrder
	}
	e.reply(by, answer)
	return nil
}

// unreadable is the answer to a mail with problems in it.
func (e *Exchange) unreadable() table.Answer {
	answer := table.Answer{Orders: len(e.Problems)}
	for _, problem := range e.Problems {
		answer.Problems = append(answer.Problems, problem.Err())
	}
	return answer
}
