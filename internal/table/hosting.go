package table

import (
	"errors"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/reason"
)

// Do carries out a host's action. After an error the table may be half
// changed, and must be dropped rather than saved.
func (t *Table) Do(o order.Typed) error {
	if err := t.do(o); err != nil {
		return err
	}
	t.settle(false)
	t.Advance()
	return nil
}

func (t *Table) do(o order.Typed) error {
	switch o.Verb {
	case order.Pause:
		return t.pause(game.ByHost)
	case order.Resume:
		return t.resumeByHost()
	case order.Abort:
		return asReason(t.Play.Abort(), reason.Reason{Kind: reason.GameOver})
	case order.Extend:
		return t.extendByHost(o)
	case order.Pace:
		return t.setPace(o.Text)
	case order.Skip, order.StandIn:
		hurry, err := t.hurrying(nil, o)
		if err == nil {
			hurry()
		}
		return err
	case order.Copies:
		t.Terms.CopiesNightly = o.Text == "nightly"
	case order.Announce:
		t.Play.Announce(o.Text)
	case order.Yes, order.No:
		return reason.Reason{Kind: reason.NothingAsked}
	default:
		return t.doToSeat(o)
	}
	return nil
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

func (t *Table) doToSeat(o order.Typed) error {
	seat, err := t.seatIn(o.Order)
	if err != nil {
		return err
	}
	switch number := seat.Number; {
	case o.Verb == order.Tell:
		return t.tell(seat, o.Text)
	case o.Verb == order.Resend:
		return resend(seat)
	case o.Verb == order.Disqualify:
		return asReason(t.Play.Disqualify(number), reason.Reason{Kind: reason.DisqualifiedAlready, Seat: number})
	case t.over():
		return reason.Reason{Kind: reason.GameOver}
	case o.Verb == order.Reinstate:
		return t.reinstate(seat)
	case o.Verb == order.Replace:
		return t.replace(seat, o.People, game.Exchange)
	case len(seat.Reachable()) == 0:
		return reason.Reason{Kind: reason.BotHasSeat, Seat: number}
	}
	return t.Join(seat, o.People...)
}

// resend makes the seat's next letter a briefing again.
func resend(seat *Seat) error {
	if len(seat.Reachable()) == 0 {
		return reason.Reason{Kind: reason.NoAddress, Seat: seat.Number}
	}
	for _, member := range seat.Members {
		member.Seen = 0
	}
	return nil
}

// resumeByHost also asks the silent players again, if there is nobody else:
// their stand-ins may not finish the game.
// Before a set start, it begins the game at once.
func (t *Table) resumeByHost() error {
	if t.isBeforeStart() && t.Play.PublicView().State() == game.StatePlaying {
		t.open()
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

func (t *Table) extendByHost(o order.Typed) error {
	if err := t.refuseExtension(o); err != nil {
		return err
	}
	t.extend(o.Length)
	t.Play.Extend(o.Length.String())
	return nil
}

func (t *Table) refuseExtension(o order.Typed) error {
	switch {
	case t.over():
		return reason.Reason{Kind: reason.GameOver}
	case t.Terms.Live:
		return reason.Reason{Kind: reason.NoDeadline}
	case o.Length == 0: // a date would tell a host who plays of a rival's private deadline
		return reason.Reason{Kind: reason.NotADuration, Text: o.Text}
	}
	return nil
}
