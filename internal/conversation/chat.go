package conversation

import (
	"slices"
	"strings"
	"unicode/utf8"

	"casefile/internal/order"
	"casefile/internal/question"
	"casefile/internal/reason"
	"casefile/internal/role"
	"casefile/internal/table"
	"casefile/parser"
)

// offerToPassOn answers chat. Nobody else sees the words unless the sender then says who is to.
func (e *Exchange) offerToPassOn() error {
	by, words := e.Roles[0].Role, strings.Join(strings.Fields(e.Words.Text), " ")
	if seat, seated := e.Seat(); seated && len(seat.Audiences()) > 0 && !by.AsksYesOrNo() && !by.Parts().Has(order.Host) {
		by = seat
	}
	answer := table.Answer{Trouble: table.NoOrder, Chat: &table.Chat{}}
	open, err := e.Tx.OpenQuestionsTo(e.Person)
	if audiences := by.Audiences(); len(audiences) > 0 && utf8.RuneCountInString(words) <= order.MaxTalk {
		for _, q := range open {
			if q.Is(question.Offer) && e.roleOf(q) >= 0 {
				q.Close(question.Dropped)
			}
		}
		answer.Question = question.New(question.Offer, by.Topic(), e.Person, question.Content{Words: words}, e.At)
		answer.Chat.Audiences, answer.Chat.YesIsTaken = audiences, e.yesIsTaken(by)
		if organiser := role.Organiser(by); organiser != nil {
			answer.Chat.Organiser = organiser.Member().Name()
		}
	}
	e.reply(by, answer)
	return err
}

// yesIsTaken reports whether a yes or a no could be for another question than an offer.
func (e *Exchange) yesIsTaken(by role.Role) bool {
	seat, seated := e.Seat()
	return seated && seat.IsPolled() || e.standing.IsOpen() || by.AsksYesOrNo()
}

// answerOffer makes a reply that picks an audience into the talk that it stands for.
func (e *Exchange) answerOffer() (answered bool, err error) {
	q, by, best := e.asked, e.Roles[0].Role, e.Best()
	audiences, at := by.Audiences(), 0
	switch {
	case e.TakesOffer:
		at = slices.IndexFunc(audiences, func(o order.Order) bool {
			return o.Seat == best[0].Seat && (o.Verb == best[0].Verb || o.Verb == order.Announce && best[0].Verb == order.Say)
		})
	case !q.IsOpen() || len(audiences) == 0 || e.yesIsTaken(by) || e.Certainty != parser.Sure:
		return false, nil
	case best.Is(order.No):
		q.Close(question.Refused)
		return true, e.act(nil)
	case best.Is(order.Yes): // which does not say to whom
		e.Certainty = parser.Guess
	default:
		return false, nil
	}
	if !q.IsOpen() || at < 0 {
		why := map[bool]reason.Kind{false: reason.OfferClosed, true: reason.NotAnAudience}[q.IsOpen()]
		e.reply(by, table.Answer{Orders: 1}.Refusing(reason.Reason{Kind: why}))
		return true, nil
	}
	talk := audiences[at]
	if talk.Text = q.Words; role.Organiser(by) == nil {
		q.Close(question.Agreed)
		return true, e.act(order.List{talk})
	}
	if e.Disowned && !e.Letter.Doubted {
		return true, e.offerAgain(q)
	}
	q.Close(question.Agreed)
	role.Organiser(by).Answer(table.Answer{Relayed: &table.Message{From: by.Member().Name(), Text: talk.Text}})
	e.reply(by, table.Answer{Chat: &table.Chat{Organiser: role.Organiser(by).Member().Name(), Passed: true}})
	return true, nil
}

func (e *Exchange) offerAgain(q *question.Question) error {
	e.Words.Text = q.Words
	return e.offerToPassOn()
}
