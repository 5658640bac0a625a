package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"casefile/game"
	"casefile/internal/letter"
)

// ReceiveFromHost handles a mail from the game's host.
func (t *Table) ReceiveFromHost(mail Mail) Effect {
	answer := mail.Answer()
	t.hostAnswer = &answer
	actions := slices.DeleteFunc(slices.Clone(mail.Reading.Orders), asksOnly)
	if answer.Refused() || len(actions) == 0 {
		return Nothing
	}
	// One action a mail keeps "all or none" true without an undo.
	err := errors.New("a host's mail may hold only one action")
	if len(actions) == 1 {
		err = t.Do(actions[0])
	}
	if err != nil {
		answer.Trouble, answer.Detail = letter.Impossible, err.Error()
		return Nothing
	}
	answer.Played = actions
	return Progress
}

// Do carries out a host's action, or changes nothing and says why.
func (t *Table) Do(order game.Order) error {
	seat := cmp.Or(order.Seat, t.Play.PublicView().SeatOf(order.Card))
	if seat == 0 && order.Card != "" {
		return fmt.Errorf("nobody plays %s", order.Card)
	}
	defer t.settle(false)
	if order.Verb == game.Disqualify {
		return t.Play.Disqualify(seat)
	}
	return fmt.Errorf("a host has no order %q", order.Verb)
}

// TellHost sends the host a letter, with an answer that changes nothing.
func (t *Table) TellHost(answer letter.Answer) { t.hostAnswer = &answer }

// ReportFailure tells the host that a letter did not arrive.
func (t *Table) ReportFailure(failure letter.Failure) { t.failures = append(t.failures, failure) }
