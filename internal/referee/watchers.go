package referee

import (
	"context"
	"slices"

	"casefile/game"
	"casefile/internal/lobby"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
)

// Watch invites people to watch a game, in its host's name (T6).
func (r *Referee) Watch(ctx context.Context, id, addresses string) error {
	return r.transact(ctx, func(x *transaction) error {
		t, err := x.table(id)
		if err != nil {
			return err
		}
		asked, err := x.watchersFor(t, t.Host, []game.Order{{Verb: game.Watcher, Text: addresses}})
		if err != nil {
			return err
		}
		return x.inviteWatchers(asked)
	})
}

// watchersIn checks the "watcher" orders in a seat's or a host's mail.
func (x *transaction) watchersIn(sender role, mail table.Mail) ([]*lobby.Invitation, error) {
	switch r := sender.(type) {
	case seatRole:
		return x.watchersFor(r.t, mail.From, mail.Reading.Orders)
	case hostRole:
		return x.watchersFor(r.t, mail.From, mail.Reading.Orders)
	}
	if mail.Has(game.Watcher) {
		return nil, reason.Reason{Kind: reason.WatchWhichGame}
	}
	return nil, nil
}

// watchersFor makes the invitations that some orders ask for. None counts until it is sent, since the mail may yet be refused (C14).
func (x *transaction) watchersFor(t *table.Table, from string, orders []game.Order) (asked []*lobby.Invitation, err error) {
	var people []mailer.Address
	for _, order := range orders {
		if order.Verb == game.Watcher {
			more, err := mailer.ParseAddresses(order.Text)
			if err != nil {
				return nil, err
			}
			people = append(people, more...)
		}
	}
	if people == nil {
		return nil, nil
	}
	earlier, err := x.loadInvitations(x.tx.OpenInvitationsAbout(t.ID, lobby.Watch))
	if err != nil {
		return nil, err
	}
	by := mailer.Address{Email: from}
	if _, member := t.Member(from); member != nil {
		by = member.Mailbox()
	}
	var addresses []string
	for _, who := range people {
		i, err := lobby.NewWatch(token.New(), t, by, who, slices.Concat(earlier, asked), x.Address.Email)
		if err != nil {
			return nil, err
		}
		asked, addresses = append(asked, i), append(addresses, who.Email)
	}
	return asked, x.refuseInvitations(from, addresses...)
}

// inviteWatchers sends those invitations, and tells the table, unless the same mail has ended the game.
func (x *transaction) inviteWatchers(asked []*lobby.Invitation) error {
	for _, i := range asked {
		t, err := x.table(i.About)
		if err != nil || t.Ended() {
			return err
		}
		if err := x.mayInvite(i.Starter().Address, i.Watcher().Address); err != nil {
			return err
		}
		fact := game.AskedToWatch{Key: i.ID, Name: table.NameOf(i.Watcher().Mailbox())}
		if seat, _ := t.Member(i.Starter().Address); seat != nil {
			fact.Seat = seat.Number
		}
		t.Play.AskToWatch(fact)
		i.Send(x.now)
		x.invitations = append(x.invitations, i)
		if err := x.tx.LookUpPeople(i); err != nil {
			return err
		}
	}
	return nil
}

// tellTableOfWatcher is for a watcher who has just come or gone.
func (x *transaction) tellTableOfWatcher(i *lobby.Invitation) error {
	t, err := x.table(i.About)
	if err == nil {
		t.Play.Watch(game.Watching{Key: i.ID, Name: table.NameOf(i.Watcher().Mailbox()), Left: !i.Watcher().Accepted()})
	}
	return err
}
