package role

import (
	"casefile/game"
	"casefile/internal/lobby"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/internal/work"
	"casefile/parser"
)

// Guest is an invitation's starter, or somebody whom it asks.
type Guest struct {
	plain
	unit       *work.Unit
	Invitation *lobby.Invitation
	Guest      *lobby.Guest
}

// GuestOf is a person's place in an invitation, if they have one.
func GuestOf(u *work.Unit, i *lobby.Invitation, p *people.Person) (Guest, bool) {
	guest := i.Guest(p)
	return Guest{unit: u, Invitation: i, Guest: guest}, guest != nil
}

func (r Guest) Topic() question.Topic  { return r.Invitation.Topic() }
func (r Guest) Member() *people.Member { return &r.Guest.Member }
func (r Guest) Stopped() bool          { return r.Guest.Stopped() }
func (r Guest) Audiences() order.List  { return organisersAudience(r) }
func (r Guest) AwaitsAnswer() bool     { return r.AsksYesOrNo() && r.Guest.Reply == "" }
func (r Guest) AsksYesOrNo() bool      { return r.Invitation.Phase == lobby.Open && !r.isStarter() }
func (r Guest) isStarter() bool        { return r.Guest == r.Invitation.Starter() }

// AsksToPlay reports whether the guest may yet take a seat.
func (r Guest) AsksToPlay() bool { return r.AsksYesOrNo() && r.Invitation.Kind != lobby.Watch }

func (r Guest) Parts() order.Role {
	if r.isStarter() {
		return order.Starter
	}
	return order.Guest
}

func (r Guest) Describe(s *parser.Situation) *game.Box {
	for _, guest := range r.Invitation.People {
		s.Names = append(s.Names, r.Invitation.NameOf(guest))
	}
	s.Draft = r.Invitation.IsDraft()
	return r.Invitation.Box
}

// Answer has each letter about a draft ask whether that very draft is to be sent.
func (r Guest) Answer(answer table.Answer) {
	if r.Invitation.Phase == lobby.Draft && answer.Question == nil {
		answer.Question = question.New(question.Draft, r.Topic(), r.Guest.Person, question.Content{Orders: order.Of(order.Yes)}, r.unit.At)
	}
	r.Invitation.Answer(r.Guest.Person, answer)
}

func (r Guest) Doubt(mail table.Mail) error {
	i := r.Invitation
	switch {
	case mail.Orders.Any(order.OfInvitation) && (mail.Seen < 0 || i.Phase == lobby.Draft && mail.Orders.Has(order.Yes) && mail.Seen != i.Revision):
		return ErrStale
	case mail.Orders.Has(order.Start) && i.Phase == lobby.Open && i.Unclear() != nil:
		return reason.Reason{Kind: reason.NoClearAnswer, Items: i.Unclear()}
	}
	return nil
}

func (r Guest) Obey(mail table.Mail, _ *table.Answer) (table.Effect, error) {
	u, i, watched := r.unit, r.Invitation, r.Guest.Accepted()
	err := i.Obey(mail, u.Lobby, u.Site())
	if err == nil {
		err = send(u, i)
	}
	if err == nil && mail.Orders.Has(order.Start) {
		err = u.Advance(i, u.At)
	}
	if err == nil && r.Guest.Accepted() != watched {
		err = r.tellTable()
	}
	return table.Aside, err
}

// tellTable is for a watcher who has just come or gone.
func (r Guest) tellTable() error {
	if r.Invitation.Kind != lobby.Watch {
		return nil
	}
	t, err := r.unit.Table(r.Invitation.About)
	if err == nil {
		t.Play.Watch(game.Watching{Key: r.Invitation.ID, Name: r.Guest.Name(), Left: !r.Guest.Accepted()})
	}
	return err
}

// send sends all of an invitation's letters that are due, or none if they are over their sender's limit.
func send(u *work.Unit, i *lobby.Invitation) error {
	var addresses []string
	for _, guest := range i.Unsent() {
		addresses = append(addresses, guest.Address)
	}
	if addresses == nil {
		return nil
	}
	i.Send(u.At)
	return u.Ledger().Invite(i.Starter().Address, addresses...)
}
