package store

import (
	"errors"
	"fmt"
	"time"

	"casefile/internal/lobby"
	"casefile/internal/people"
)

// Invitation loads an invitation.
func (t *Tx) Invitation(id string) (*lobby.Invitation, error) {
	i := &lobby.Invitation{ID: id}
	var theme string
	err := t.one(columns{&theme, document[lobby.Invitation]{i}},
		`SELECT themes.body, invitations.body FROM invitations JOIN themes ON themes.id = theme WHERE invitations.id = ?`, id)
	if err != nil {
		return nil, fmt.Errorf("invitation %q: %w", id, err)
	}
	i.Box, err = t.boxes.box(theme)
	return i, errors.Join(err, t.link(i.Links()), t.loadTimers(InvitationTimer, id, i.Timers()))
}

// SaveInvitation stores an invitation. Any game that it is about must be stored.
func (t *Tx) SaveInvitation(i *lobby.Invitation) error {
	theme, err := t.themeID(i.Box.Theme())
	if err != nil {
		return err
	}
	errs := []error{
		t.exec(`INSERT INTO invitations VALUES (?1, ?2, ?3, ?4, nullif(?5, ''), ?6) ON CONFLICT DO UPDATE SET (theme, phase, body) = (?2, ?4, ?6)`,
			i.ID, theme, i.Kind, i.Phase, i.About, document[lobby.Invitation]{i}),
		t.saveTimers(InvitationTimer, i.ID, i.Timers()),
		t.exec(`DELETE FROM invited WHERE invitation = ?`, i.ID),
	}
	for _, guest := range i.People {
		errs = append(errs, t.exec(`INSERT OR IGNORE INTO invited VALUES (?, ?)`, guest.ID, i.ID))
	}
	return errors.Join(errs...)
}

// OpenInvitations lists those to play, oldest first.
func (t *Tx) OpenInvitations() ([]*lobby.Invitation, error) {
	ids, err := all(t, single[string], `SELECT id FROM invitations WHERE kind <> ? AND phase = ? ORDER BY rowid`, lobby.Watch, lobby.Open)
	return LoadEach(ids, err, t.Invitation)
}

// OpenInvitationsAbout lists the open ones to watch a game, or to play it again.
func (t *Tx) OpenInvitationsAbout(gameID string, kind lobby.Kind) ([]string, error) {
	return all(t, single[string], `SELECT id FROM invitations WHERE about = ? AND kind = ? AND phase = ? ORDER BY rowid`, gameID, kind, lobby.Open)
}

// OpenInvitationsOf lists the open ones and the drafts that a person is in.
func (t *Tx) OpenInvitationsOf(p *people.Person) ([]string, error) {
	return all(t, single[string], `SELECT id FROM invited JOIN invitations ON id = invitation
		WHERE person = ? AND phase IN (?, ?, ?) ORDER BY invitations.rowid`, p.ID, lobby.Open, lobby.Draft, lobby.Blank)
}

// keepInvitations is how long a closed invitation can still be asked about.
const keepInvitations = 90 * 24 * time.Hour

// pruneInvitations drops old drafts and closed invitations to play. Those to
// watch stay with their game, whose thread Forget searches by them.
func (t *Tx) pruneInvitations(now time.Time) error {
	const old = `(SELECT subject FROM timers WHERE kind = 'invitation' AND name = 'was due' AND due_at < ?1)`
	return t.execAll([]string{`DELETE FROM invited WHERE invitation IN ` + old, `DELETE FROM invitations WHERE id IN ` + old,
		`UPDATE questions SET state = 'dropped', content = '{}' WHERE topic IN ` + old,
		`DELETE FROM timers WHERE kind = 'invitation' AND subject IN ` + old}, millis(now.Add(-keepInvitations)))
}

// HasPlayed reports whether an address has ever had a seat.
func (t *Tx) HasPlayed(address string) (played bool, err error) {
	err = t.one(columns{&played}, `SELECT EXISTS (SELECT 1 FROM members JOIN people ON id = person WHERE address = ?)`, address)
	return played, err
}

// TurnAway counts a request for a game that got no answer. Its sender is not recorded.
func (t *Tx) TurnAway() error { return t.exec(`UPDATE installation SET turned_away = turned_away + 1`) }

// TakeTurnedAway returns that count, and starts it again.
func (t *Tx) TakeTurnedAway() (count int, err error) {
	err = t.one(columns{&count}, `SELECT turned_away FROM installation`)
	return count, errors.Join(err, t.exec(`UPDATE installation SET turned_away = 0`))
}
