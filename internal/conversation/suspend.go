package conversation

import (
	"slices"

	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/reason"
	"casefile/internal/role"
	"casefile/internal/store"
	"casefile/internal/work"
	"casefile/parser"
)

// Suspension is the planned accusations of somebody who has written again. One stands only while it is its
// seat's last word, so each is taken away before the mail is dealt with, whatever that turns out to be.
type Suspension []suspended

type suspended struct {
	role.Seat
	question *question.Question
}

// Suspend takes them away.
func Suspend(u *work.Unit, writers []*people.Person) (all Suspension, err error) {
	for _, p := range writers {
		ids, err := u.Tx.GamesPlanningToAccuse(p)
		tables, err := store.LoadEach(ids, err, u.Table)
		if err != nil {
			return nil, err
		}
		for _, t := range tables {
			seat, _ := role.SeatOf(t, p)
			if plan := seat.Seat.SuspendAccusation(); plan != nil {
				all = append(all, suspended{seat, question.New(question.Accusation, seat.Topic(), nil, question.Content{Orders: plan}, u.At)})
			}
		}
	}
	return all, nil
}

// Spare puts back those that a mail leaves standing, and returns the rest. That is all of them if it only asks how things stand.
// It is those in other games if it surely plays in this one, and this game's if it takes that back itself.
func (all Suspension) Spare(e *Exchange) Suspension {
	var here role.Seat
	if e.which == nil {
		here, _ = e.Seat()
	}
	sure, proven := e.Certainty == parser.Sure, e.Letter.Text != "" && !e.Disowned
	plays := e.Orders.Except(order.OfTurn|order.OfPoll) == nil && e.Orders != nil || e.Orders.Is(order.Yes) && e.asked.IsOpen()
	return slices.DeleteFunc(all, func(s suspended) bool {
		spared := sure && e.Orders.Without(order.Status, order.Log, order.Notebook) == nil ||
			proven && s.Table != here.Table && sure && plays && here.Table != nil ||
			proven && s.Table == here.Table && e.Best().Is(order.Undo) && !e.standing.IsOpen() && !e.Stopped()
		if spared {
			s.Seat.Seat.Plan = s.question.Orders.Planned(false)
		}
		return spared
	})
}

// Ask has each seat confirm its accusation, unless the mail has put something else in its place.
// A letter asks only one question, so one that has another only says that this will be asked.
func (all Suspension) Ask(u *work.Unit) {
	for _, s := range all {
		u.Cause.Exempt = true // a refusal would leave the accusation standing
		t, seat, p := s.Table, s.Seat.Seat, s.Member().Person
		answer, answered := t.Outcome().Answers[p]
		switch {
		case slices.Equal(seat.Plan, s.question.Orders.Planned(false)):
			continue
		case seat.Plan != nil || seat.Accusation.IsOpen() || !s.Stands(s.question) || t.RefuseLeaving(seat) != nil:
			answer.Dropped = append(answer.Dropped, s.question.Orders...)
			if !answered {
				continue
			}
		case answer.Question != nil && !answer.Question.Is(question.Offer):
			t.AskToConfirm(seat, s.question)
			answer.Suspended = s.question.Orders
		default:
			t.AskToConfirm(seat, s.question)
			answer.Question, answer.Doubt = s.question, reason.Reason{Kind: reason.WrittenSince}
			answer.Alone = answer.Played == nil && answer.Orders == 0 && (!answer.Refused() || answer.Chat != nil)
		}
		answer.Empty = false
		t.Amend(p, answer)
	}
}
