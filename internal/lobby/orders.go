package lobby

import (
	"slices"
	"time"

	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/internal/table"
)

// Obey carries out a mail's orders. After an error the invitation may be half changed, and must be dropped.
// Guests who are then Unsent are to be counted against the starter's day, and then passed to Send.
func (i *Invitation) Obey(mail table.Mail, s Settings, site table.Site) error {
	sender, wasDraft := i.Guest(mail.From), i.IsDraft()
	for _, o := range slices.SortedStableFunc(slices.Values(mail.Own), func(a, b order.Typed) int { return stage(a) - stage(b) }) {
		if err := i.obey(sender, o, s, site); err != nil {
			return err
		}
	}
	err := i.checkSeats()
	switch {
	case wasDraft && mail.Orders.Has(order.Start) && len(i.Guests()) > 0:
		return reason.Reason{Kind: reason.NobodyAskedYet}
	case i.NotPlaying && sender == i.Starter() && i.Phase == Open &&
		(len(i.Guests()) == 0 || mail.Orders.Has(order.Start) && !slices.ContainsFunc(i.People, i.Plays)):
		return reason.Reason{Kind: reason.NobodyPlays}
	case err != nil && sender != i.Starter():
		return reason.Reason{Kind: reason.SeatsTaken}
	}
	return err
}

// stage puts a mail's orders in turn. "Yes, and invite Bob" means the game with Bob in it, and a character is one of the board's.
func stage(o order.Typed) int {
	switch {
	case !o.Is(order.Amends):
		return 2
	case o.Verb == order.Character:
		return 1
	}
	return 0
}

func (i *Invitation) obey(sender *Guest, o order.Typed, s Settings, site table.Site) error {
	isAnswer := o.Verb == order.Yes || o.Verb == order.No
	switch {
	case !isAnswer && !o.Is(order.Amends) && o.Verb != order.Start && o.Verb != order.Cancel:
		return reason.Reason{Kind: reason.NotForAnInvitation, Name: string(o.Verb)}
	case i.Phase == Begun && o.Verb == order.Yes && sender.Reply == Yes:
		return nil
	case !i.IsDraft() && i.Phase != Open:
		return reason.Reason{Kind: reason.InvitationClosed, Case: string(i.Phase)}
	case sender != i.Starter() && isAnswer:
		sender.Reply, sender.Unreachable = Reply(o.Verb), false
	case sender != i.Starter():
		return reason.Reason{Kind: reason.StartersOrder, Name: string(o.Verb)}
	case o.Is(order.Amends):
		return i.amend(o, s, site)
	case o.Verb == order.Cancel, o.Verb == order.No && i.IsDraft():
		i.Cancel()
	case o.Verb == order.No:
		return reason.Reason{Kind: reason.StarterSaysNo, Case: i.wording()}
	case i.Phase == Blank:
		return reason.Reason{Kind: reason.DraftIsBlank}
	case o.Verb == order.Start && i.Phase == Draft:
		return reason.Reason{Kind: reason.NobodyAskedYet}
	case o.Verb == order.Start:
		i.Due = site.Now
	case i.Phase == Draft:
		i.Phase, i.Due, sender.Reply = Open, site.Now.Add(AnswerTime), Yes
	}
	return nil
}

// NoteStop is for a person who has ended their mail. That is their no.
func (i *Invitation) NoteStop(p *people.Person) {
	if g := i.Guest(p); (i.Phase == Open || i.IsDraft()) && (g != i.Starter() || i.Kind != Watch) {
		if g.Reply = No; g == i.Starter() {
			i.Cancel()
		}
	}
}

// RefuseMove says why a person could not have another address: somebody else who is asked has its mailbox (C3).
func (i *Invitation) RefuseMove(p *people.Person, to string) error {
	if slices.ContainsFunc(i.People, func(g *Guest) bool { return g.Person != p && people.SameMailbox(g.Address, to) }) {
		return reason.Reason{Kind: reason.InvitedToo, Name: to}
	}
	return nil
}

// Moved sends a person their letter at their new address, if they may yet answer it.
func (i *Invitation) Moved(p, _ *people.Person) {
	g := i.Guest(p)
	if g.Unreachable = false; i.Phase == Open && g.Reply != No && (i.Kind != Watch || g == i.Watcher()) {
		i.tell(g)
	}
}

// Unsent lists the guests whose one letter is due.
func (i *Invitation) Unsent() []*Guest {
	return slices.DeleteFunc(slices.Clone(i.Guests()), func(g *Guest) bool { return i.Phase != Open || g.Invited })
}

// Send has those letters written. Somebody who is invited later gets as long to answer as the first had.
func (i *Invitation) Send(now time.Time) {
	for _, guest := range i.Unsent() {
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
func (i *Invitation) CameBack(p *people.Person) {
	if slices.Contains(i.Awaited(), p) && i.Kind != Watch {
		i.Guest(p).Unreachable = true
		i.tell(i.Starter())
	}
}
