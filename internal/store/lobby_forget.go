package store

import (
	"errors"

	"casefile/internal/lobby"
	"casefile/internal/table"
)

// forgetInvitations erases an address from every invitation, as a guest, a
// starter or a watcher, with the letters of the others that may name it.
// A game that they asked for, and that has not begun, is called off.
func (t *Tx) forgetInvitations(address string) (found bool, err error) {
	ids, err := all(t, single[string], `SELECT invitation FROM invited WHERE address = ?1
		UNION SELECT id FROM invitations WHERE body ->> 'host' = ?1 AND wake_at IS NULL`, address)
	for _, id := range ids {
		i, err := t.Invitation(id)
		if err != nil {
			return false, err
		}
		if i.Host == address && i.Due.IsZero() {
			i.Host = ""
		}
		if err := errors.Join(t.forgetInvited(i, i.Person(address)), t.SaveInvitation(i)); err != nil {
			return false, err
		}
	}
	if mailbox := table.MailboxOf(address); mailbox != address { // by which their drafts were counted
		err = errors.Join(err, t.exec(`DELETE FROM rations WHERE address = ?`, mailbox))
	}
	return len(ids) > 0, err
}

func (t *Tx) forgetInvited(i *lobby.Invitation, p *lobby.Person) error {
	if p == nil {
		return nil
	}
	var errs []error
	if i.Kind == lobby.Watch && p == i.Watcher() {
		errs = append(errs, t.exec(`UPDATE events SET body = json_replace(body, '$.name', 'somebody')
			WHERE game = ? AND kind IN ('asked-to-watch', 'watching') AND body ->> 'key' = ?`, i.About, i.ID),
			t.exec(`UPDATE inbox SET detail = '' WHERE game = ? AND instr(lower(detail), ?)`, i.About, p.Address),
			// A running game keeps what it can, since echoes are known by it.
			t.exec(`DELETE FROM outbox_bodies WHERE id IN (SELECT id FROM outbox WHERE game = ?1 AND state <> 'queued')
				AND (?2 OR instr(lower(text), lower(?3)) OR instr(lower(text), substr(?4, 1, instr(?4, '@') - 1)))`,
				i.About, i.Phase == lobby.Over, table.NameOf(p.Mailbox()), p.Address))
	}
	errs = append(errs, t.dropInvited(p))
	i.Forget(p)
	return errors.Join(errs...)
}
