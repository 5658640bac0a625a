package table

import (
	"cmp"
	"errors"
	"strings"
	"unicode/utf8"

	"casefile/game"
	"casefile/internal/reason"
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

// Try is Do on a table that will be dropped, to learn whether a host's actions would be refused.
func (t *Table) Try(orders []game.Order) (err error) {
	for _, order := range orders {
		if order.Verb == game.Rematch {
			_, err = t.RematchPlan()
		} else {
			err = t.do(order)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *Table) do(order game.Order) error {
	switch order.Verb {
	case game.Pause:
		return t.pause(game.ByHost)
	case game.Resume:
		return t.resumeByHost()
	case game.Abort:
		return asReason(t.Play.Abort(), reason.Reason{Kind: reason.GameOver})
	case game.Extend:
		return t.extendByHost(order.Text)
	case game.Pace:
		return t.setPace(order.Text)
	case game.Copies:
		return t.setCopies(order.Text)
	case game.Announce:
		if length := utf8.RuneCountInString(strings.TrimSpace(order.Text)); length == 0 || length > parser.MaxTalk {
			return reason.Reason{Kind: reason.AnnouncementLength, Count: length, Limit: parser.MaxTalk}
		}
		t.Play.Announce(order.Text)
		return nil
	default:
		return t.doToSeat(order)
	}
}

// asReason names the refusal of a host's action by the rules, which have two for
// each: that the game is over, and the action's own.
func asReason(err error, own reason.Reason) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, game.ErrOver):
		return reason.Reason{Kind: reason.GameOver}
	}
	return own
}

func (t *Table) doToSeat(order game.Order) error {
	number := cmp.Or(order.Seat, t.Play.PublicView().SeatOf(order.Card))
	seat := t.Seat(number)
	switch {
	case seat == nil && order.Card != "":
		return reason.Reason{Kind: reason.Unplayed, Name: string(order.Card)}
	case seat == nil:
		return reason.Reason{Kind: reason.NoSuchSeat, Seat: number}
	case order.Verb == game.Tell:
		return t.tell(seat, order.Text)
	case order.Verb == game.Resend:
		return resend(seat)
	case order.Verb == game.Disqualify:
		return asReason(t.Play.Disqualify(number), reason.Reason{Kind: reason.DisqualifiedAlready, Seat: number})
	case t.over():
		return reason.Reason{Kind: reason.GameOver}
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
		return reason.Reason{Kind: reason.BotHasSeat, Seat: number}
	}
	return t.join(seat, people)
}

// resend makes the seat's next letter a briefing again.
func resend(seat *Seat) error {
	if len(reachable(seat)) == 0 {
		return reason.Reason{Kind: reason.NoAddress, Seat: seat.Number}
	}
	for _, member := range seat.Members {
		member.Seen = 0
	}
	return nil
}

// resumeByHost also asks the silent players again, if there is nobody else:
// their stand-ins may not finish the game (D3).
// Before a set start, it begins the game at once.
func (t *Table) resumeByHost() error {
	if t.isBeforeStart() && t.Play.PublicView().State() == game.StatePlaying {
		t.open()
		t.outcome.BeganEarly = true
		return nil
	}
	if public := t.Play.PublicView(); public.Halt != "" && unattended(public) {
		for _, player := range public.Players {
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
		err = errors.Join(reason.Reason{Kind: reason.GameOver}, err)
	}
	if err != nil {
		return err
	}
	t.extend(by)
	t.Play.Extend(when.Span(by))
	return nil
}
