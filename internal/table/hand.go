package table

import (
	"cmp"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/reason"
)

// seatIn finds the seat that an order names. A skip that names none is for the awaited one.
func (t *Table) seatIn(o order.Order) (*Seat, error) {
	public := t.Play.PublicView()
	number := cmp.Or(o.Seat, public.SeatOf(o.Card))
	switch seat := t.Seat(number); {
	case seat != nil:
		return seat, nil
	case o.Card != "":
		return nil, reason.Reason{Kind: reason.Unplayed, Name: string(o.Card)}
	case o.Verb == order.Skip && number == 0 && public.Over:
		return nil, reason.Reason{Kind: reason.GameOver}
	case o.Verb == order.Skip && number == 0:
		return t.Seat(public.Waiting.Seat), nil
	}
	return nil, reason.Reason{Kind: reason.NoSuchSeat, Seat: number}
}

// hurrying checks a "skip" or a "stand in" from the starter's seat, or with no seat from the host, and returns what carries it out.
func (t *Table) hurrying(from *Seat, o order.Typed) (func(), error) {
	seat, err := t.seatIn(o.Order)
	if err != nil {
		return nil, err
	}
	var by game.Seat
	if from != nil {
		by = from.Number
	}
	plays := from != nil || t.Play.PublicView().Rules.HostPlays
	if plays || o.Verb == order.Skip {
		err = t.refuseUnlessAwaited(seat.Number)
	}
	switch {
	case t.over():
		return nil, reason.Reason{Kind: reason.GameOver}
	case seat == from || from == nil && t.hasHost(seat.Members):
		return nil, reason.Reason{Kind: reason.OwnSeat}
	case err != nil:
		return nil, err
	case t.control(seat) == game.Bot:
		return nil, reason.Reason{Kind: reason.BotHasSeat, Seat: seat.Number}
	case plays && !t.isLate():
		return nil, reason.Reason{Kind: reason.NotLate, Name: t.character(seat.Number)}
	case o.Verb == order.StandIn:
		return func() { t.standIn(seat, by, o.Until) }, nil
	}
	asked := t.asked
	return func() {
		if t.Play.Waiting() == asked { // or an earlier order in the same mail has moved the game on
			t.Play.NoteSkip(by)
			t.missTurn(seat)
		}
	}, nil
}

// isLate reports whether the awaited seat has had its time. It goes by LateAt, since an accusation
// that waits to be confirmed restarts the clock, and a rival must not learn of that from a refusal.
func (t *Table) isLate() bool {
	return t.LateAt.IsZero() && (t.Terms.Live || t.Clock.Reminded || t.Accusations > 0)
}

func (t *Table) standIn(seat *Seat, by game.Seat, until time.Time) {
	if !t.over() {
		t.Play.NoteStandIn(game.StoodIn{Seat: seat.Number, By: by, Until: until.UTC()})
		seat.AwayFrom = time.Time{}
		t.handOver(seat, game.StandIn, game.Absence)
		seat.AwayUntil = until
	}
}

// reinstate is fair to the others because going out shows a seat nothing: a verdict is public, and the case file stays shut.
func (t *Table) reinstate(seat *Seat) error {
	public := t.Play.PublicView()
	switch {
	case t.hasHost(slices.Concat(seat.Members, seat.Former)):
		return reason.Reason{Kind: reason.HostsOwnSeat}
	case !public.Player(seat.Number).Out:
		return reason.Reason{Kind: reason.NotOut, Name: t.character(seat.Number)}
	case public.Rules.HostPlays && !slices.ContainsFunc(t.Seats, func(s *Seat) bool { return t.hasHost(slices.Concat(s.Members, s.Former)) }):
		return reason.Reason{Kind: reason.HostsSeatUnsure}
	}
	t.Play.Reinstate(seat.Number)
	t.unpark()
	return nil
}
