package work

import (
	"errors"
	"slices"
	"strings"
	"time"

	"casefile/internal/league"
	"casefile/internal/lobby"
	"casefile/internal/notice"
	"casefile/internal/people"
	"casefile/internal/ration"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
)

// Unit is one piece of work. Whatever it changes and all the mail that follows commit together, or not at all.
type Unit struct {
	*Runner
	Tx *store.Tx
	At time.Time
	// Tables, Leagues and Invitations are those that it has loaded or made. Each is loaded once.
	Tables      []*table.Table
	Leagues     []*league.League
	Invitations []*lobby.Invitation
	Cause       ration.Cause
	// Quiet sends no letter but those that are posted.
	Quiet bool
	// Answered is set when the unit has finished, if a letter goes to the sender of its mail.
	Answered bool

	posted []notice.Notice
}

// Site is what a game, a league or an invitation is given of the unit.
func (u *Unit) Site() table.Site { return table.Site{Own: u.Address.Email, Now: u.At, Directory: u.Tx} }

// Ledger charges rations.
func (u *Unit) Ledger() ration.Ledger { return ration.Ledger{Counter: u.Tx, Now: u.At} }

// Post sends a letter that no game, league or invitation would.
func (u *Unit) Post(n notice.Notice) { u.posted = append(u.posted, n) }

// Discard forgets what has been loaded, so that it is not saved.
func (u *Unit) Discard() { u.Tables, u.Leagues, u.Invitations = nil, nil, nil }

// Rehearse runs work on a fresh copy of what is stored, to learn whether it would fail. It changes nothing.
func (u *Unit) Rehearse(work func(*Unit) error) error {
	if err := u.Tx.Flush(); err != nil {
		return err
	}
	return u.Tx.Rehearse(func(tx *store.Tx) error { return work(&Unit{Runner: u.Runner, Tx: tx, At: u.At}) })
}

// Table loads a game.
func (u *Unit) Table(id string) (*table.Table, error) {
	if t := u.loadedTable(id); t != nil {
		return t, nil
	}
	record, err := u.Tx.Game(id)
	if err != nil {
		return nil, err
	}
	t := table.Open(record, u.Site())
	u.Tables = append(u.Tables, t)
	return t, nil
}

func (u *Unit) loadedTable(id string) *table.Table {
	if at := slices.IndexFunc(u.Tables, func(t *table.Table) bool { return t.ID == id }); at >= 0 {
		return u.Tables[at]
	}
	return nil
}

// League loads a league.
func (u *Unit) League(name string) (*league.League, error) {
	if at := slices.IndexFunc(u.Leagues, func(l *league.League) bool { return strings.EqualFold(l.Name, name) }); at >= 0 {
		return u.Leagues[at], nil
	}
	record, err := u.Tx.League(name)
	if err != nil {
		return nil, err
	}
	l := league.Open(record, u.Site())
	if u.Leagues = append(u.Leagues, l); l.Phase == league.Playing {
		l.Table, err = u.Table(l.Game)
	}
	return l, err
}

// Invitation loads an invitation, with the game that it asks somebody to watch.
func (u *Unit) Invitation(id string) (*lobby.Invitation, error) {
	if at := slices.IndexFunc(u.Invitations, func(i *lobby.Invitation) bool { return i.ID == id }); at >= 0 {
		return u.Invitations[at], nil
	}
	i, err := u.Tx.Invitation(id)
	if err != nil {
		return nil, err
	}
	if u.Invitations = append(u.Invitations, i); i.Kind == lobby.Watch {
		_, err = u.Table(i.About)
	}
	return i, err
}

// InvitationsAbout loads the open ones to watch a game, or to play it again.
func (u *Unit) InvitationsAbout(t *table.Table, kind lobby.Kind) ([]*lobby.Invitation, error) {
	ids, err := u.Tx.OpenInvitationsAbout(t.ID, kind)
	return store.LoadEach(ids, err, u.Invitation)
}

// Places is the running games in which somebody has a seat, their leagues, and their open invitations.
type Places struct {
	Tables      []*table.Table
	Leagues     []*league.League
	Invitations []*lobby.Invitation
}

// PlacesOf loads them.
func (u *Unit) PlacesOf(p *people.Person) (places Places, err error) {
	var errs [3]error
	ids, err := u.Tx.RunningGamesOf(p)
	places.Tables, errs[0] = store.LoadEach(ids, err, u.Table)
	ids, err = u.Tx.LeaguesOf(p)
	places.Leagues, errs[1] = store.LoadEach(ids, err, u.League)
	ids, err = u.Tx.OpenInvitationsOf(p)
	places.Invitations, errs[2] = store.LoadEach(ids, err, u.Invitation)
	// The unit may have changed any of them since they were stored.
	places.Tables = slices.DeleteFunc(places.Tables, func(t *table.Table) bool { seat, _ := t.Member(p); return seat == nil })
	places.Leagues = slices.DeleteFunc(places.Leagues, func(l *league.League) bool { return l.Member(p) == nil })
	places.Invitations = slices.DeleteFunc(places.Invitations, func(i *lobby.Invitation) bool { return i.Guest(p) == nil })
	return places, errors.Join(errs[:]...)
}

// Start deals a game.
func (u *Unit) Start(plan table.Plan) (*table.Table, error) {
	id := token.NewID()
	if taken, err := u.Tx.HasGame(id); err != nil {
		return nil, err
	} else if taken {
		return u.Start(plan)
	}
	t, err := table.Start(id, plan, u.Site())
	if err != nil {
		return nil, Refused{err}
	}
	u.Tables = append(u.Tables, t)
	return t, nil
}
