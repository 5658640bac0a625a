package table

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"casefile/game"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/when"
	"casefile/mailer"
	"casefile/parser"
)

// Do carries out a host's action. After an error the table may be half
// changed, and must be dropped rather than saved.
func (t *Table) Do(order game.Order) error {
	if err := t.do(order); err != nil {
		return err
	}
	t.settle(false)
	t.advance()
	return nil
}

func (t *Table) do(order game.Order) error {
	switch order.Verb {
	case game.Pause:
		return t.pause(game.ByHost)
	case game.Resume:
		return t.resumeByHost()
	case game.Abort:
		return t.Play.Abort()
	case game.Extend:
		return t.extendByHost(order.Text)
	case game.Announce:
		if length := utf8.RuneCountInString(strings.TrimSpace(order.Text)); length == 0 || length > parser.MaxTalk {
			return fmt.Errorf("an announcement has 1 to %d characters, not %d", parser.MaxTalk, length)
		}
		t.Play.Announce(order.Text)
		return nil
	default:
		return t.doToSeat(order)
	}
}

func (t *Table) doToSeat(order game.Order) error {
	number := cmp.Or(order.Seat, t.Play.PublicView().SeatOf(order.Card))
	seat := t.Seat(number)
	switch {
	case seat == nil && order.Card != "":
		return fmt.Errorf("nobody plays %s", order.Card)
	case seat == nil:
		return fmt.Errorf("there is no seat %d", number)
	case order.Verb == game.Resend:
		return resend(seat)
	case order.Verb == game.Disqualify:
		return t.Play.Disqualify(number)
	case t.over():
		return game.ErrOver
	case order.Verb == game.Replace && strings.EqualFold(order.Text, "bot"):
		return t.replace(seat, nil)
	}
	people, err := mailer.ParseAddresses(order.Text)
	switch {
	case err != nil:
		return err
	case order.Verb == game.Replace:
		return t.replace(seat, people)
	case len(reachable(seat)) == 0:
		return fmt.Errorf("a bot has seat %d; to give it to a person, use replace", number)
	}
	return t.join(seat, people)
}

// resend makes the seat's next letter a briefing again.
func resend(seat *store.Seat) error {
	if len(reachable(seat)) == 0 {
		return fmt.Errorf("seat %d has no address to write to", seat.Number)
	}
	for _, member := range seat.Members {
		member.Seen = 0
	}
	return nil
}

// resumeByHost also asks the silent players again, if there is nobody else:
// their stand-ins may not finish the game (D3).
func (t *Table) resumeByHost() error {
	if view := t.Play.PublicView(); view.Halt != "" && unattended(view) {
		for _, player := range view.Players {
			if player.Control == game.StandIn && !player.Out {
				t.handOver(t.Seat(player.Seat), game.Person, game.Return)
			}
		}
	}
	return t.resume()
}

func (t *Table) extendByHost(text string) error {
	by, err := when.Duration(text)
	if t.over() {
		err = errors.Join(game.ErrOver, err)
	}
	if err != nil {
		return err
	}
	t.extend(by)
	t.Play.Extend(when.Span(by))
	return nil
}

// TellHost sends the host a letter, with an answer.
func (t *Table) TellHost(answer letter.Answer) { t.hostAnswer = &answer }

// ReportFailure tells the host that a letter did not arrive.
func (t *Table) ReportFailure(failure letter.Failure) { t.failures = append(t.failures, failure) }
