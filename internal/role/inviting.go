package role

import (
	"errors"

	"casefile/game"
	"casefile/internal/lobby"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/mailer"
)

// These orders are given at a game's table, and make an invitation or another game.

func tableOf(r Role) *table.Table {
	if seat, seated := r.(Seat); seated {
		return seat.Table
	}
	return r.(Host).Table
}

// inviteWatchers asks people to follow a game, and tells the table.
func (s Sender) inviteWatchers(t *table.Table, orders []order.Typed) error {
	asked, err := s.InvitationsAbout(t, lobby.Watch)
	if err != nil {
		return err
	}
	by, seat := people.Member{Person: s.Person}, game.Seat(0)
	if r, seated := SeatOf(t, s.Person); seated {
		by, seat = *r.Member(), r.Seat.Number
	}
	for _, o := range orders {
		for _, who := range o.People {
			i, err := lobby.NewWatch(t, by, who, asked)
			if err != nil {
				return err
			}
			if err := send(s.Unit, i); err != nil {
				return err
			}
			t.Play.AskToWatch(game.AskedToWatch{Seat: seat, Key: i.ID, Name: i.NameOf(i.Watcher())})
			asked, s.Invitations = append(asked, i), append(s.Invitations, i)
		}
	}
	return nil
}

// rematch starts another game at once for a host. For a player it invites the same people,
// or is their yes if another player has. It may bring newcomers, and returns the role that then answers.
func (s Sender) rematch(r Role, mail table.Mail) (Role, error) {
	t := tableOf(r)
	orders := mail.Orders.Except(order.Tells | order.Personal).Without(order.Rematch)
	if orders.Without(order.InvitePeople) != nil {
		return r, reason.Reason{Kind: reason.RematchNotAlone}
	}
	invites, invitesErr := orders.Typed(s.At)
	open, err := s.InvitationsAbout(t, lobby.Rematch)
	if err := errors.Join(invitesErr, err); err != nil {
		return r, err
	}
	if r.Parts().Has(order.Host) {
		var newcomers []mailer.Address
		for _, i := range open {
			newcomers = i.Newcomers()
		}
		for _, o := range invites {
			newcomers = append(newcomers, o.People...)
		}
		plan, err := lobby.HostsRematch(t, newcomers)
		if err != nil {
			return r, err
		}
		next, err := s.Start(plan)
		if err != nil {
			return r, err
		}
		t.Rematch = next.ID
		return Host{Table: next}, nil
	}
	if len(open) == 0 {
		i, err := lobby.NewRematch(t, s.Person)
		if err != nil {
			return r, err
		}
		open, s.Invitations = append(open, i), append(s.Invitations, i)
	}
	guest, invited := GuestOf(s.Unit, open[0], s.Person)
	if !invited {
		return r, reason.Reason{Kind: reason.RematchWithoutYou}
	}
	_, err = guest.Obey(table.Mail{From: s.Person, Own: append(invites, order.Typed{Order: order.Order{Verb: order.Yes}})}, nil)
	return guest, err
}
