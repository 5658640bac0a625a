package conversation

import (
	"cmp"
	"errors"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/question"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/internal/trace"
)

// Account says what came of the mail, for the host's trace.
func (e *Exchange) Account() trace.Account {
	answer := e.answer
	a := trace.Account{Outcome: trace.Answered, Orders: answer.Played.String(), Unread: e.turnedDown}
	why := errors.Join(answer.Problems...)
	switch q := answer.Question; {
	case !answer.Direct && e.Stopped():
		a.Outcome, a.Unread, why = trace.Ignored, true, reason.Reason{Kind: reason.SenderStopped}
	case answer.Refusal != nil:
		a.Outcome, why = trace.Refused, answer.Refusal
	case answer.Refused():
		if a.Outcome = trace.Refused; e.turnedDown || answer.Trouble == table.NoOrder {
			a.Outcome = trace.Ignored
		}
		why = cmp.Or[error](why, answer.Why, reason.Reason{Kind: reason.NotPlayed, Case: string(answer.Trouble)})
	case q != nil && (answer.Alone || !q.Is(question.Proposal, question.Accusation)):
		a.Outcome, a.Orders, why = trace.Asked, q.Orders.String(), answer.Doubt
	case answer.Played.Except(order.Tells) != nil || e.Effect != table.Nothing:
		a.Outcome = trace.Played
	}
	if why != nil {
		a.Why = why.Error()
	}
	var seen order.List
	for _, t := range e.Tables {
		own, _ := t.Member(e.Person)
		for _, event := range t.Play.Events()[t.StoredEvents:] {
			seat, o := orderBehind(event.Fact)
			if a.Public = a.Public || event.Audience.Everyone; event.Audience.Everyone && own != nil && seat == own.Number {
				seen = append(seen, o)
			}
		}
	}
	a.PublicOrders = seen.String()
	return a
}

// orderBehind is the order that a fact tells of, if any. It is made from the fact alone, so it says no more than that does.
func orderBehind(fact game.Fact) (game.Seat, order.Order) {
	switch f := fact.(type) {
	case game.Entered:
		return f.Seat, order.Order{Verb: order.Enter, Place: f.Entrance}
	case game.Rolled:
		return f.Seat, order.Order{Verb: order.Roll}
	case game.Moved:
		return f.Seat, order.Order{Verb: cmp.Or(map[game.Way]order.Verb{game.ByPassage: order.Passage, game.ByBoat: order.Sail}[f.Way], order.Move), Place: f.To}
	case game.Suggested:
		return f.Seat, order.Order{Verb: order.Suggest, Cards: f.Cards}
	case game.Accused:
		return f.Seat, order.Order{Verb: order.Accuse, Cards: f.Cards}
	case game.Passed:
		return f.Seat, order.Order{Verb: order.Pass}
	case game.TurnEnded:
		return f.Seat, order.Order{Verb: order.End}
	case game.Said:
		return f.Seat, order.Order{Verb: order.Say, Text: f.Text}
	}
	return 0, order.Order{}
}
