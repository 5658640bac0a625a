package store

import (
	"cmp"
	"errors"
	"fmt"

	"casefile/internal/lobby"
	"casefile/internal/table"
)

// Invitation loads an invitation, with the names and the bars that its people have now.
func (t *Tx) Invitation(id string) (*lobby.Invitation, error) {
	i := &lobby.Invitation{ID: id}
	var theme string
	err := t.one(columns{&theme, document[lobby.Invitation]{i}},
		`SELECT themes.body, invitations.body FROM invitations JOIN themes ON themes.id = theme WHERE invitations.id = ?`, id)
	if err != nil {
		return nil, fmt.Errorf("invitation %q: %w", id, err)
	}
	i.Box, err = t.boxes.box(theme)
	return i, errors.Join(err, t.LookUpPeople(i))
}

// LookUpPeople gives an invitation's people their bars and their chosen names. A stranger's
// name is kept back until they answer, or anybody could learn it by inviting them.
func (t *Tx) LookUpPeople(i *lobby.Invitation) error {
	for _, p := range i.People {
		name, nameErr := t.ChosenName(p.Address)
		barred, err := t.IsBarred(table.MailboxOf(p.Address))
		if err := errors.Join(nameErr, err); err != nil {
			return err
		}
		if p.Stopped = barred; p.Reply != "" || p == i.Starter() || i.Kind == lobby.Rematch {
			p.Name = cmp.Or(name, p.Name)
		}
	}
	return nil
}

// SaveInvitation stores an invitation. Any game that it is about must be stored.
func (t *Tx) SaveInvitation(i *lobby.Invitation) error {
	theme, err := t.themeID(i.Box.Theme())
	if err != nil {
		return err
	}
	errs := []error{
		t.exec(`INSERT INTO invitations VALUES (?1, ?2, ?3, ?4, nullif(?5, ''), ?6, ?7)
			ON CONFLICT DO UPDATE SET (theme, phase, wake_at, body) = (?2, ?4, ?6, ?7)`,
			i.ID, theme, i.Kind, i.Phase, i.About, when(i.Due), document[lobby.Invitation]{i}),
		t.exec(`DELETE FROM invited WHERE invitation = ?`, i.ID),
	}
	for _, p := range i.People {
		errs = append(errs, t.saveToken(InvitationToken(i, p)), t.exec(`INSERT INTO invited VALUES (?, ?, ?)`, p.Token, i.ID, p.Address))
	}
	return errors.Join(errs...)
}

// InvitationToken is what a person's replies to an invitation carry.
func InvitationToken(i *lobby.Invitation, p *lobby.Person) Token {
	token := Token{Token: p.Token, Role: InvitationRole, Address: p.Address}
	if i.Kind == lobby.Watch {
		token.Game = i.About
	}
	return token
}

// InvitationOf returns the invitation that a token belongs to.
func (t *Tx) InvitationOf(token string) (id string, err error) {
	err = t.one(columns{&id}, `SELECT invitation FROM invited WHERE token = ?`, token)
	return id, err
}

// OpenInvitations lists those to play, oldest first.
func (t *Tx) OpenInvitations() ([]*lobby.Invitation, error) {
	ids, err := all(t, single[string], `SELECT id FROM invitations WHERE wake_at NOT NULL AND phase = ? ORDER BY rowid`, lobby.Open)
	open := make([]*lobby.Invitation, len(ids))
	for at := 0; at < len(ids) && err == nil; at++ {
		open[at], err = t.Invitation(ids[at])
	}
	return open, err
}

// OpenInvitationsAbout lists the open ones to watch a game, or to play it again.
func (t *Tx) OpenInvitationsAbout(gameID string, kind lobby.Kind) ([]string, error) {
	return all(t, single[string], `SELECT id FROM invitations WHERE about = ? AND kind = ? AND phase = ? ORDER BY rowid`, gameID, kind, lobby.Open)
}

// OpenInvitationsOf lists the open ones that an address is in.
func (t *Tx) OpenInvitationsOf(address string) ([]string, error) {
	return all(t, single[string], `SELECT id FROM invited JOIN invitations ON id = invitation
		WHERE address = ? AND phase = ? ORDER BY invitations.rowid`, address, lobby.Open)
}

// Watchers lists everyone who has agreed to watch a running game.
func (t *Tx) Watchers() ([]string, error) {
	return all(t, single[string], `SELECT DISTINCT body ->> '$.people[1].address' FROM invitations
		WHERE kind = ? AND phase = ? AND body ->> '$.people[1].reply' = ?`, lobby.Watch, lobby.Open, lobby.Yes)
}

// HasPlayed reports whether an address has ever had a seat.
func (t *Tx) HasPlayed(address string) (played bool, err error) {
	err = t.one(columns{&played}, `SELECT EXISTS (SELECT 1 FROM members WHERE address = ?)`, address)
	return played, err
}

// TurnAway counts a request for a game that got no answer (T1). Its sender is not recorded.
func (t *Tx) TurnAway() error { return t.exec(`UPDATE installation SET turned_away = turned_away + 1`) }

// TakeTurnedAway returns that count, and starts it again.
func (t *Tx) TakeTurnedAway() (count int, err error) {
	err = t.one(columns{&count}, `SELECT turned_away FROM installation`)
	return count, errors.Join(err, t.exec(`UPDATE installation SET turned_away = 0`))
}
