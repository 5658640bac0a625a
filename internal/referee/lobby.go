package referee

import (
	"errors"
	"slices"
	"time"

	"casefile/internal/lobby"
	"casefile/internal/notice"
	"casefile/internal/store"
)

// invitation loads an invitation, once a transaction, with the game that it asks somebody to watch.
func (x *transaction) invitation(id string) (*lobby.Invitation, error) {
	if at := slices.IndexFunc(x.invitations, func(i *lobby.Invitation) bool { return i.ID == id }); at >= 0 {
		return x.invitations[at], nil
	}
	i, err := x.tx.Invitation(id)
	if err != nil {
		return nil, err
	}
	if x.invitations = append(x.invitations, i); i.Kind == lobby.Watch {
		_, err = x.table(i.About)
	}
	return i, err
}

// loadInvitations loads those that a query found.
func (x *transaction) loadInvitations(ids []string, err error) ([]*lobby.Invitation, error) {
	loaded := make([]*lobby.Invitation, len(ids))
	for at := 0; at < len(ids) && err == nil; at++ {
		loaded[at], err = x.invitation(ids[at])
	}
	if err != nil {
		return nil, err
	}
	return loaded, nil
}

// sendInvitations sends all that are due, or none if they are over their sender's limit.
func (x *transaction) sendInvitations(i *lobby.Invitation) error {
	unsent := i.Unsent()
	if unsent == nil {
		return nil
	}
	if err := x.mayInvite(i.Starter().Address, unsent...); err != nil {
		return err
	}
	i.Send(x.now)
	return x.tx.LookUpPeople(i)
}

func (x *transaction) tickInvitation(timer store.Timer, asOf time.Time) error {
	i, err := x.invitation(timer.Invitation)
	if err != nil {
		return err
	}
	if deferred, err := x.deferIfUnsent(timer, i.Awaited(), lobby.AnswerTime); deferred || err != nil {
		return err
	}
	var tokens []string
	for _, guest := range i.Guests() {
		tokens = append(tokens, guest.Token)
	}
	if deferred, err := x.deferForHolds(timer, asOf, tokens...); deferred {
		return err
	}
	var longest time.Duration // that an invitation spent in our outbox, which its guest gets back (D6)
	for _, address := range i.Awaited() {
		delay, err := x.tx.SendingDelay(address, "", i.Due.Add(-lobby.AnswerTime))
		if err != nil {
			return err
		}
		longest = max(longest, delay)
	}
	i.Due = i.Due.Add(longest)
	return x.advance(i, asOf)
}

// advance deals an invitation's game, if it is ready by a time.
func (x *transaction) advance(i *lobby.Invitation, asOf time.Time) error {
	plan, ready := i.Advance(asOf)
	if !ready {
		return nil
	}
	t, err := x.start(plan)
	if err != nil {
		return err
	}
	i.Began(t)
	if i.Kind == lobby.Rematch {
		earlier, err := x.table(i.About)
		if err != nil {
			return err
		}
		earlier.Rematch = t.ID
	}
	return nil
}

// advanceLobby starts the games whose people have all answered, and closes the
// invitations that a game's end, or its host's own rematch, has overtaken.
func (x *transaction) advanceLobby() error {
	var errs []error
	for _, t := range x.tables {
		if t.Ended() {
			watchers, err := x.loadInvitations(x.tx.OpenInvitationsAbout(t.ID, lobby.Watch))
			for _, i := range watchers {
				i.GameEnded()
			}
			errs = append(errs, err)
		}
		if next := x.loadedTable(t.Rematch); next != nil && !next.Briefed() {
			asked, err := x.loadInvitations(x.tx.OpenInvitationsAbout(t.ID, lobby.Rematch))
			for _, i := range asked {
				i.Began(next)
			}
			errs = append(errs, err)
		}
	}
	for _, i := range x.invitations {
		errs = append(errs, x.advance(i, time.Time{})) // only a timer runs what is due (D6)
	}
	return errors.Join(errs...)
}

// withInvitations adds the invitations' notices to those of the tables.
func (x *transaction) withInvitations(notices []notice.Notice, withoutAnswer bool) []notice.Notice {
	for _, i := range x.invitations {
		if i.Outcome().Began {
			notices = notice.WithoutHostsGreeting(notices, x.loadedTable(i.Game))
		}
		watched := x.loadedTable(i.About)
		for _, n := range notice.OfInvitation(i, watched, withoutAnswer) {
			if i.Phase != lobby.Over || n.Answers() || !hasLetter(notices, n.Reader().Email) { // a watcher may have a seat by now
				notices = append(notices, n)
			}
		}
	}
	return notices
}

func hasLetter(notices []notice.Notice, address string) bool {
	return slices.ContainsFunc(notices, func(n notice.Notice) bool { return n.Reader().Email == address })
}

// reportUninvited tells the starters who were waiting for an address that it cannot be reached.
func (x *transaction) reportUninvited(address string) error {
	open, err := x.loadInvitations(x.tx.OpenInvitationsOf(address))
	for _, i := range open {
		i.CameBack(address)
	}
	return err
}
