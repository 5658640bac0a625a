package referee

import (
	"errors"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/lobby"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/parser"
)

// lobbyRole is an invitation's starter, or one of its guests.
type lobbyRole struct {
	x    *transaction
	i    *lobby.Invitation
	from string
}

func (r lobbyRole) person() *lobby.Person                { return r.i.Person(r.from) }
func (r lobbyRole) game() string                         { return r.pass().Game }
func (r lobbyRole) answer(answer table.Answer)           { r.i.Answer(r.from, answer) }
func (r lobbyRole) stopped() bool                        { return r.person().Stopped }
func (r lobbyRole) pass() store.Token                    { return store.InvitationToken(r.i, r.person()) }
func (r lobbyRole) freshness(table.Mail) table.Freshness { return table.Fresh }
func (r lobbyRole) hold() (hold, left time.Duration)     { return r.i.Terms.Hold, noDeadline }

func (r lobbyRole) reader(s *parser.Situation) *parser.Parser {
	for _, p := range r.i.People {
		s.Names = append(s.Names, table.NameOf(p.Mailbox()))
	}
	if r.person() != r.i.Starter() {
		return r.x.parsers.of(r.i.Box, parser.Guest)
	}
	if r.stopped() { // to read "back"
		s.OtherRoles = []parser.Role{parser.Guest}
	}
	s.Proposed = s.Proposed || r.i.Phase == lobby.Draft
	return r.x.parsers.of(r.i.Box, parser.Starter)
}

func (r lobbyRole) check(mail table.Mail) error {
	_, err := r.i.After(mail, r.x.lobbySettings())
	return err
}

func (r lobbyRole) obey(mail table.Mail) (table.Effect, bool, error) {
	if mail.Has(game.Yes, game.No) { // even if it comes too late
		if err := r.x.noteAnswer(r.i.Starter().Address, r.from); err != nil {
			return table.Nothing, false, err
		}
	}
	before := r.person().Reply
	next, why := r.i.After(mail, r.x.lobbySettings())
	if why == nil {
		why = r.x.sendInvitations(next)
	}
	if store.Unavailable(why) {
		return table.Nothing, false, why
	} else if why != nil {
		r.answer(mail.Impossible(why))
		return table.Nothing, false, nil
	}
	*r.i = *next
	answer := mail.Answer()
	answer.Played, answer.PartUnused = mail.Actions(), mail.PartUnused
	r.answer(answer)
	var err error
	if mail.Has(game.Start) {
		err = r.x.advance(r.i, mail.Now)
	}
	if after := r.person().Reply; r.i.Kind == lobby.Watch && (before == lobby.Yes) != (after == lobby.Yes) {
		err = r.x.tellTableOfWatcher(r.i)
	}
	return min(effectOf(answer), table.Aside), true, err
}

// lobbyRoleOf is the role in which an address writes with an invitation's token, or nil.
func (x *transaction) lobbyRoleOf(address string, pass store.Token) (role, error) {
	id, err := x.tx.InvitationOf(pass.Token)
	if errors.Is(err, store.ErrNotFound) || pass.Address != address {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	i, err := x.invitation(id)
	if err != nil || i.Person(address) == nil {
		return nil, err
	}
	return lobbyRole{x, i, address}, nil
}

// routeToLobby lets a player give a game's order in reply to the invitation that led to it.
func (in inbound) routeToLobby(pass store.Token) error {
	found, err := in.lobbyRoleOf(in.sender(), pass)
	if found == nil {
		return err
	}
	sender := found.(lobbyRole)
	if sender.i.IsDraft() {
		return in.listenToDraft(sender, pass)
	} else if in.asksForGame(true) {
		return in.newGame()
	}
	if p := sender.person(); p.Name == "" && in.vouchedFor() && refuseName(sender, in.mail.From.Name) == nil {
		p.Name = lobby.NameToShow(in.mail.From)
	}
	if sender.i.Game == "" && sender.i.Kind == lobby.Rematch {
		return in.listenToRematch(sender, pass)
	} else if sender.i.Game == "" {
		return in.listen(pass, sender)
	}
	t, err := in.table(sender.i.Game)
	if err != nil {
		return err
	}
	if seat, _ := t.Member(in.sender()); seat != nil {
		return in.listen(pass, sender, seatRole{in.transaction, t, in.sender()})
	}
	return in.listen(pass, sender)
}

// listenToRematch also takes talk about the finished game, whose last letter the invitation has displaced (T5).
func (in inbound) listenToRematch(guest lobbyRole, pass store.Token) error {
	t, err := in.table(guest.i.About)
	if err != nil {
		return err
	}
	if seat, _ := t.Member(in.sender()); seat != nil {
		player := seatRole{in.transaction, t, in.sender()}
		h, err := in.hear(pass, guest, player)
		if err != nil {
			return err
		}
		isMore := func(o game.Order) bool { return !table.IsTalk(o) }
		if orders := h.best().Reading.Orders; h.sender == role(player) && orders != nil && !slices.ContainsFunc(orders, isMore) {
			return in.listen(pass, guest, player)
		}
	}
	return in.listen(pass, guest)
}

// inviteAgain answers a guest's yes or no that has no token, as from Reply All
// to the starter's own mail. It may be forged, so it is answered once a day.
func (in inbound) inviteAgain() (asked bool, err error) {
	open, err := in.loadInvitations(in.tx.OpenInvitationsOf(in.sender()))
	at := slices.IndexFunc(open, func(i *lobby.Invitation) bool {
		return slices.Contains(i.Awaited(), in.sender()) && !i.Person(in.sender()).Stopped
	})
	if _, refused := in.refuseUnread(); at < 0 || refused || err != nil {
		return false, err
	}
	guest := lobbyRole{in.transaction, open[at], in.sender()}
	if h, err := in.hear(store.Token{}, guest); err != nil || !h.best().Has(game.Yes, game.No) {
		return false, err
	}
	if left, err := in.spend(invitedAgain(), in.sender()); left == usedUp || err != nil {
		return false, err
	}
	return true, in.turnDown(guest, table.Answer{Trouble: table.NoToken})
}
