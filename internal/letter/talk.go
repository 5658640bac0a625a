package letter

import (
	"errors"
	"slices"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/question"
	"casefile/internal/reason"
)

// Refused is false for chat, and for talk that has come too long after the game. Neither is an error (T5).
func (a answerPart) Refused() bool { return a.Answer.Refused() && a.Chat == nil && !a.TalkClosed() }

// TalkClosed reports whether the mail's talk came too long after the game.
func (a answerPart) TalkClosed() bool {
	why, _ := errors.AsType[reason.Reason](a.Why)
	return why.Kind == reason.TalkClosed
}

// Offers reports whether a reply to the letter can have the reader's chat passed on.
func (p *page) Offers() bool {
	return p.Answer.Chat != nil && p.Question != nil && p.Question.Kind == question.Offer
}

// AsksToPassOn reports whether that is put as a question, which it is only if a yes or a no could not be for another.
func (p *page) AsksToPassOn() bool { return p.Offers() && !p.Answer.Chat.YesIsTaken }

// isAfterwards reports whether a letter about a finished game has only talk to tell, and so need not give the result again.
func (p *page) isAfterwards() bool {
	a := p.Answer
	if p.Case == nil || !p.View.Over || p.Case.Recap != nil || p.League != nil || p.Farewell || p.Failures != nil ||
		p.Answer.Step != nil || a.Refused() || a.Orders > len(a.Played) && !a.TalkClosed() && (!a.Record || a.Orders > 1) ||
		slices.ContainsFunc(a.Played, func(o order.Order) bool { return !o.Is(order.Talks) && o.Verb != order.CallMe }) {
		return false
	}
	return a.Direct || a.Played != nil || p.Messages != nil || facts[game.Said](p.told()) != nil || p.Announced()
}
