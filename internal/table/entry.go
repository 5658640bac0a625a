package table

import (
	"slices"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/reason"
)

// Enter plays the orders of a seat's turn as the host has entered them: all of them, or none.
// They are judged on the public view, so that a refusal is fit for a shared screen.
func (t *Table) Enter(number game.Seat, orders order.List) error {
	if err := t.RefuseEntry(number); err != nil {
		return err
	} else if orders.Plays() == nil || orders.Except(order.OfTurn) != nil || orders.IsPlanned() {
		return reason.Reason{Kind: reason.OnlyTurnOrders}
	}
	plays := orders.Plays()
	if refusal := t.Play.PublicView().As(number).Check(plays...); refusal != nil {
		return refusal
	}
	seat := t.Seat(number)
	t.Play.NoteEntry(number)
	if refusal := t.Play.Play(number, plays...); refusal != nil {
		return refusal
	}
	seat.Timeouts, seat.LastBy = 0, ""
	t.settle(true)
	t.Advance()
	return nil
}

// EnterByMail is Enter for a mail that opens with "for". It may also ask how things stand.
func (t *Table) EnterByMail(orders order.List, answer *Answer) error {
	seat, err := t.seatIn(orders[0])
	if orders[0].Verb != order.For {
		return reason.Reason{Kind: reason.OnlyTurnOrders}
	} else if err != nil {
		return err
	}
	plays := orders[1:].Without(order.Status, order.Log, order.Help)
	answer.Empty = t.Terms.Live && len(plays) == len(orders[1:])
	return t.Enter(seat.Number, plays)
}

// HasPlayedSince reports whether any part of a turn has been played since the game had so many events.
func (t *Table) HasPlayedSince(seen int) bool {
	events := t.Play.Events()
	return slices.ContainsFunc(events[min(max(seen, 0), len(events)):], func(e game.Event) bool { return IsPlay(e.Fact) })
}

// RefuseEntry says why the host may enter no order at all for a seat now.
func (g *Game) RefuseEntry(number game.Seat) error {
	public := g.Play.PublicView()
	if err := g.refuseUnlessAwaited(number); err != nil {
		return err
	} else if public.Rules.HostPlays && !g.hasHost(g.Seat(number).Members) {
		return reason.Reason{Kind: reason.RivalsTurn}
	} else if public.Waiting.For != game.ForTurn {
		return reason.Reason{Kind: reason.CardAwaited, Name: g.character(number)}
	}
	return nil
}

func (g *Game) refuseUnlessAwaited(number game.Seat) error {
	switch public := g.Play.PublicView(); {
	case public.Over:
		return reason.Reason{Kind: reason.GameOver}
	case g.Seat(number) == nil:
		return reason.Reason{Kind: reason.NoSuchSeat, Seat: number}
	case public.Halt != "":
		return reason.Reason{Kind: reason.PlayIsPaused}
	case !g.OpensAt.IsZero():
		return reason.Reason{Kind: reason.NotBegun}
	case public.Waiting.Seat != number:
		return reason.Reason{Kind: reason.NotAwaited, Name: g.character(number), Text: g.character(public.Waiting.Seat)}
	}
	return nil
}

func (g *Game) character(number game.Seat) string {
	return string(g.Play.PublicView().Player(number).Character)
}

func (g *Game) hasHost(members []*Member) bool {
	return slices.ContainsFunc(members, func(m *Member) bool { return people.SameMailbox(m.Address, g.Host.Address) })
}

// IsPlay reports whether a fact is public, and takes a turn further.
func IsPlay(fact game.Fact) bool {
	switch fact.(type) {
	case game.Rolled, game.Moved, game.Suggested, game.Passed, game.Disproved, game.TurnEnded:
		return true
	}
	return false
}
