package lobby

import (
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/reason"
	"casefile/internal/table"
)

// After returns the invitation as a mail would leave it, or says why the mail
// cannot be carried out (C14). It changes nothing. Guests who are Unsent in the
// result are to be counted against the starter's day, and then passed to Send.
func (i *Invitation) After(mail table.Mail, s Settings) (*Invitation, error) {
	next := i.clone()
	sender := next.Person(mail.From)
	// "Yes, and invite Bob" means the game with Bob in it.
	orders := mail.Local()
	orders = slices.Concat(slices.DeleteFunc(slices.Clone(orders), isNoAmendment), slices.DeleteFunc(orders, Amends))
	for _, order := range orders {
		if err := next.obey(sender, order, s, mail.Now); err != nil {
			return nil, err
		}
	}
	switch {
	case mail.Has(game.Stop):
		next.stop(sender)
	case mail.Has(game.Back):
		sender.Stopped = false
	}
	if i.IsDraft() && mail.Has(game.Start) && len(next.Guests()) > 0 {
		return nil, reason.Reason{Kind: reason.NobodyAskedYet}
	}
	if err := next.checkSeats(); err != nil && sender != next.Starter() {
		return nil, reason.Reason{Kind: reason.SeatsTaken}
	} else if err != nil {
		return nil, err
	}
	return next, nil
}

func isNoAmendment(order game.Order) bool { return !Amends(order) }

func (i *Invitation) obey(sender *Person, order game.Order, s Settings, now time.Time) error {
	isAnswer := order.Verb == game.Yes || order.Verb == game.No
	switch {
	case !isAnswer && !Amends(order) && order.Verb != game.Start && order.Verb != game.Cancel:
		return reason.Reason{Kind: reason.NotForAnInvitation, Name: string(order.Verb)}
	case i.Phase == Begun && order.Verb == game.Yes && sender.Reply == Yes:
		return nil
	case !i.IsDraft() && i.Phase != Open:
		return reason.Reason{Kind: reason.InvitationClosed, Name: string(i.Phase)}
	case sender != i.Starter() && isAnswer:
		sender.Reply, sender.Unreachable = Reply(order.Verb), false
	case sender != i.Starter():
		return reason.Reason{Kind: reason.StartersOrder, Name: string(order.Verb)}
	case Amends(order):
		return i.amend(order, s)
	case order.Verb == game.Cancel, order.Verb == game.No && i.IsDraft():
		i.Cancel()
	case order.Verb == game.No:
		return reason.Reason{Kind: reason.StarterSaysNo}
	case i.Phase == Blank:
		return reason.Reason{Kind: reason.DraftIsBlank}
	case order.Verb == game.Start && i.Phase == Draft:
		return reason.Reason{Kind: reason.NobodyAskedYet}
	case order.Verb == game.Start:
		i.Due = now
	case i.Phase == Draft:
		i.Phase, i.Due, sender.Reply = Open, now.Add(AnswerTime), Yes
	}
	return nil
}

func (i *Invitation) stop(sender *Person) {
	if sender.Stopped = true; i.Phase != Open && !i.IsDraft() {
		return
	}
	if sender.Reply = No; sender == i.Starter() {
		i.Cancel()
	}
}

// Unsent lists the guests whose one letter is due.
func (i *Invitation) Unsent() (addresses []string) {
	for _, guest := range i.Guests() {
		if i.Phase == Open && !guest.Invited {
			addresses = append(addresses, guest.Address)
		}
	}
	return addresses
}

// Send has those letters written. Somebody who is invited later gets as long to answer as the first had.
func (i *Invitation) Send(now time.Time) {
	for _, address := range i.Unsent() {
		guest := i.Person(address)
		guest.Invited = true
		if i.tell(guest); i.Kind != Watch {
			i.Due = now.Add(AnswerTime)
		}
	}
}

// Cancel calls the game off, and tells only those who had said yes.
func (i *Invitation) Cancel() {
	i.close(Cancelled)
	for _, guest := range i.Guests() {
		if guest.Accepted() {
			i.tell(guest)
		}
	}
}

// CameBack gives up on a guest whose letter could not be delivered, and tells the starter.
// The game then waits for the starter, who may want to mend the address.
func (i *Invitation) CameBack(address string) {
	if slices.Contains(i.Awaited(), address) && i.Kind != Watch {
		i.Person(address).Unreachable = true
		i.tell(i.Starter())
	}
}
