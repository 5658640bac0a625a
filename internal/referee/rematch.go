package referee

import (
	"casefile/game"
	"casefile/internal/lobby"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
)

// askRematch invites a finished game's people to another (T9). From a second player, it is their yes.
func (r seatRole) askRematch(mail table.Mail) (table.Effect, bool, error) {
	i, why := r.rematchFor(mail)
	if store.Unavailable(why) {
		return table.Nothing, false, why
	} else if why != nil {
		r.answer(mail.Impossible(why))
		return table.Nothing, false, nil
	}
	return lobbyRole{r.x, i, r.from}.obey(mail.With(game.Order{Verb: game.Yes}))
}

func (r seatRole) rematchFor(mail table.Mail) (*lobby.Invitation, error) {
	if len(mail.Actions()) > 1 {
		return nil, reason.Reason{Kind: reason.RematchNotAlone}
	}
	open, err := r.x.loadInvitations(r.x.tx.OpenInvitationsAbout(r.t.ID, lobby.Rematch))
	switch {
	case err != nil:
		return nil, err
	case len(open) > 0 && open[0].Person(r.from) == nil:
		return nil, reason.Reason{Kind: reason.RematchWithoutYou}
	case len(open) > 0:
		return open[0], nil
	}
	i, err := lobby.NewRematch(token.New(), r.t, r.from)
	if err == nil {
		err = r.x.sendInvitations(i)
	}
	if err == nil {
		r.x.invitations = append(r.x.invitations, i)
	}
	return i, err
}

// decidesForOthers reports whether a mail sends a player's invitations, or shuts
// out the guests who have yet to answer. Neither can be taken back (R4).
func decidesForOthers(sender role, mail table.Mail) bool {
	switch sender.(type) {
	case seatRole:
		return mail.Has(game.Rematch)
	case lobbyRole:
		return mail.Has(game.Start)
	}
	return false
}
