package mailer

import (
	"context"
	"slices"

	"github.com/emersion/go-imap/v2"
)

// move takes mail out of the open folder, and makes the other if need be.
func (m *mailbox) move(ctx context.Context, uids []uint32, to string) error {
	if !m.madeTarget {
		// A refusal mostly means that it exists, and otherwise the move will say more.
		err := m.connection.withTimeout(ctx, func() error { return m.client.Create(to, nil).Wait() })
		if err == nil { // some mail programs show only subscribed folders
			err = m.connection.withTimeout(ctx, func() error { return m.client.Subscribe(to).Wait() })
		}
		if err != nil && !isRefusal(err) {
			return err
		}
	}
	for batch := range slices.Chunk(uids, batchMails) {
		var set imap.UIDSet
		for _, uid := range batch {
			set.AddNum(imap.UID(uid))
		}
		err := m.connection.withTimeout(ctx, func() error { return m.moveSet(set, to) })
		if m.madeTarget = err == nil; err != nil {
			return err
		}
	}
	return nil
}

// moveSet does not trust the client's stand-in for MOVE, which deletes mail
// even when the copy failed.
func (m *mailbox) moveSet(set imap.UIDSet, to string) error {
	if m.caps.Has(imap.CapMove) {
		_, err := m.client.Move(set, to).Wait()
		return err
	}
	if _, err := m.client.Copy(set, to).Wait(); err != nil {
		return err
	}
	deleted := &imap.StoreFlags{Op: imap.StoreFlagsAdd, Silent: true, Flags: []imap.Flag{imap.FlagDeleted}}
	// A plain EXPUNGE would also take any mail that a person has marked, so
	// without UIDPLUS ours is only marked.
	if err := m.client.Store(set, deleted, nil).Close(); err != nil || !m.caps.Has(imap.CapUIDPlus) {
		return err
	}
	return m.client.UIDExpunge(set).Close()
}
