package referee

import (
	"cmp"
	"errors"
	"strings"

	"casefile/game"
	"casefile/internal/notice"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
)

// Only this file moves a person to a new address (T10). Whatever holds an address is named in move.

// askToMove takes an "address" order. Its answer is the fresh letter that the old address must confirm.
func (x *transaction) askToMove(sender role, mail table.Mail) (table.Effect, error) {
	var to string
	var why error = reason.Reason{Kind: reason.MoveNotAlone}
	if orders := mail.Reading.Orders; len(orders) == 1 && orders[0].Verb == game.NewAddress {
		to, why = x.checkMove(mail.From, orders[0].Text)
	}
	if why == nil {
		why = x.openMove(mail.From, to, table.Answer{Direct: true, InReplyTo: mail.MessageID})
	}
	if why != nil {
		tell(sender, mail.Impossible(why))
		return table.Nothing, unlessReason(why)
	}
	if mail.Proposing.Proposal != nil || mail.Proposing.Dropped != nil { // or they would think it still held
		tell(sender, mail.Acknowledge())
	}
	return table.Aside, nil
}

// checkMove reads a new address, and says why a person could not have it.
func (x *transaction) checkMove(from, typed string) (to string, err error) {
	addresses, err := mailer.ParseAddresses(typed)
	if err != nil || len(addresses) != 1 {
		return "", reason.Reason{Kind: reason.NotOneAddress, Text: strings.TrimSpace(typed)}
	}
	_, err = x.placesToMove(from, addresses[0].Email)
	return addresses[0].Email, err
}

// placesToMove lists where a person is, unless the new address is refused anywhere.
func (x *transaction) placesToMove(from, to string) ([]place, error) {
	switch {
	case to == from:
		return nil, reason.Reason{Kind: reason.SameAddress, Name: to}
	case table.SameMailbox(to, x.Address.Email):
		return nil, reason.Reason{Kind: reason.OwnMailbox, Name: to}
	}
	places, err := x.placesOf(from)
	for _, place := range places {
		if err == nil {
			err = place.RefuseMove(from, to)
		}
	}
	return places, err
}

// place is a running game, a league or an invitation: whatever is changed in memory and holds addresses.
type place interface {
	RefuseMove(from, to string) error
	Move(from, to string)
}

func (x *transaction) placesOf(address string) (places []place, err error) {
	ids, gamesErr := x.tx.RunningGamesKnownTo(address)
	names, leaguesErr := x.tx.LeaguesOf(address)
	errs := []error{gamesErr, leaguesErr}
	for _, id := range ids {
		t, err := x.table(id)
		places, errs = append(places, t), append(errs, err)
	}
	for _, name := range names {
		l, err := x.league(name)
		places, errs = append(places, l), append(errs, err)
	}
	invitations, err := x.loadInvitations(x.tx.InvitationsOf(address))
	for _, i := range invitations {
		places = append(places, i)
	}
	return places, errors.Join(append(errs, err)...)
}

// openMove asks both addresses, in place of any earlier request of the person's.
func (x *transaction) openMove(from, to string, answer table.Answer) error {
	if err := x.mayInvite(from, to); err != nil {
		return err
	}
	r := x.newAddressRequest(from, to, "")
	r.OtherToken = token.New()
	err := errors.Join(x.tx.CloseMoves(from), x.tx.SaveAddressRequest(r))
	// Somebody who has sent "stop" is not written to on a stranger's word.
	if stopped, stoppedErr := x.tx.HasStopped(from); answer.Direct || !stopped {
		err = errors.Join(err, stoppedErr, x.writeAbout(r, from, notice.Addressing{Step: notice.AskOld, Token: r.Token}, answer))
	}
	if barred, barErr := x.isBarred(to); barred || barErr != nil {
		return errors.Join(err, barErr)
	}
	return errors.Join(err, x.writeAbout(r, to, notice.Addressing{Step: notice.AskNew, Token: r.OtherToken}, table.Answer{}))
}

// agreeToMove takes one party's yes, and moves the person if it was the last that was needed.
func (in inbound) agreeToMove(r *store.AddressRequest, sent string) (notice.Step, error) {
	if sent == r.OtherToken {
		r.Answered = true
	} else {
		r.Confirmed = true
	}
	switch host := in.HostAddress; {
	case !r.Answered:
		return notice.AwaitingNew, nil
	case !r.Confirmed && r.HostToken == "" && host != r.Address && !table.SameMailbox(host, r.Other):
		r.HostToken = token.New() // the old address may be gone
		return notice.AwaitingOld, in.writeAbout(*r, host, notice.Addressing{Step: notice.AskHost, Token: r.HostToken}, table.Answer{})
	case !r.Confirmed:
		return notice.AwaitingOld, nil
	}
	r.Open = false
	stopped, err := in.tx.HasStopped(r.Address)
	if err := cmp.Or(err, in.move(r.Address, r.Other)); err != nil {
		return notice.Dropped, err
	}
	for _, party := range [][2]string{{r.Address, r.Token}, {r.Other, r.OtherToken}} {
		if party[1] != sent && !stopped {
			err = errors.Join(err, in.writeAbout(*r, party[0], notice.Addressing{Step: notice.Moved, Token: party[1]}, table.Answer{}))
		}
	}
	return notice.Moved, err
}

// move changes everything or, if the games have since come to forbid it, nothing.
func (x *transaction) move(from, to string) error {
	places, err := x.placesToMove(from, to)
	if err != nil {
		return err
	}
	for _, place := range places {
		place.Move(from, to)
	}
	return errors.Join(x.tx.DropUnsent(from), x.tx.MovePerson(from, to))
}
