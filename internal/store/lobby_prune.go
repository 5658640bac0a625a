package store

import (
	"errors"
	"slices"
	"time"

	"casefile/internal/lobby"
)

// keepInvitations is how long a closed invitation can still be answered, if only with "stop".
const keepInvitations = 90 * 24 * time.Hour

// pruneInvitations drops old drafts and closed invitations to play. It keeps one through which somebody who
// is barred could say "back". Those to watch stay with their game, whose thread Forget searches by them.
func (t *Tx) pruneInvitations(now time.Time) error {
	old := now.Add(-keepInvitations)
	ids, err := all(t, single[string], `SELECT id FROM invitations
		WHERE kind <> ? AND wake_at IS NULL AND coalesce(unixepoch(body ->> 'was_due'), 0) < ?`, lobby.Watch, old.Unix())
	errs := []error{err, t.exec(`DELETE FROM inviters WHERE day < ?`, old.Format(time.DateOnly))}
	for _, id := range ids {
		i, err := t.Invitation(id)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(i.People, func(p *lobby.Person) bool { return p.Stopped }) {
			continue
		}
		for _, p := range i.People {
			errs = append(errs, t.dropInvited(p))
		}
		errs = append(errs, t.exec(`DELETE FROM invitations WHERE id = ?`, id))
	}
	return errors.Join(errs...)
}

// dropInvited deletes a person's token, with all that refers to it.
func (t *Tx) dropInvited(p *lobby.Person) error {
	return t.execAll([]string{
		`DELETE FROM proposals WHERE stands_for = ?1`,
		`DELETE FROM digest_parts WHERE token = ?1`,
		`DELETE FROM invited WHERE token = ?1`,
		`DELETE FROM tokens WHERE token = ?1`,
	}, p.Token, "")
}
