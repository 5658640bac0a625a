package letter

import (
	"errors"
	"slices"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/order"
	"casefile/internal/question"
	"casefile/internal/reason"
	"casefile/internal/table"
)

// answerPart is what came of the mail that a letter answers.
type answerPart struct {
	table.Answer
	// Brief says that the letter tells nothing else.
	Brief     bool
	LastToday bool
}

// Options reports whether the mail asked for every move.
func (a answerPart) Options() bool { return a.Asked().Has(order.Options) }

// TookAsPlan reports whether all that the mail gave is now the reader's plan.
func (p *page) TookAsPlan() bool {
	return p.Case != nil && slices.Equal(p.Answer.Played.Planned(false), p.Case.Plan)
}

// InFull repeats orders that the reader is to check, talk and all. A yes or a no is spelt out, lest it be taken for the answer to the letter.
func (p *page) InFull(orders order.List) catalog.List {
	return catalog.ListOf(catalog.And, p.asSaid(orders), func(o order.Order) catalog.Words {
		switch {
		case o.Verb == order.Yes && p.Invitation != nil:
			return p.T("reading.accept")
		case o.Verb == order.No && p.Invitation != nil:
			return p.T("reading.decline")
		case o.Verb == order.Yes:
			return p.T("reading.will-play")
		case o.Verb == order.No:
			return p.T("reading.will-not-play")
		}
		return p.Quoted(string(p.inWords(o)))
	})
}

// ReasonFor is the sentence for a refusal by the rules.
func (p *page) ReasonFor(refusal *game.Refusal) (catalog.Words, error) {
	return p.wording.sentence("refusal", refusalPage{p, refusal})
}

type refusalPage struct {
	*page
	R *game.Refusal
}

// IsQuestion reports whether the letter is led by a question that has a subject of its own.
func (p *page) IsQuestion() bool {
	return p.Question != nil && p.Question.Kind != question.Offer && p.Question.Kind != question.Draft
}

// Proposes reports whether the letter asks about orders that the reader's seat or role may have meant.
func (p *page) Proposes() bool {
	return p.Question != nil && (p.Question.Kind == question.Proposal || p.Question.Kind == question.Accusation)
}

// Refused is false for chat, and for talk that has come too long after the game. Neither is an error.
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
