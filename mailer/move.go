package mailer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/emersion/go-imap/v2"
)

// move takes mail out of the open folder, and makes the other if need be.
func (m *mailbox) move(ctx context.Context, uids []uint32, to string) error {
	if to == m.folder {
		return nil
	}
	var notMade error // this mostly means that it exists, so it matters only if the move fails too
	if !m.madeTarget {
		notMade = m.connection.withTimeout(ctx, func() error { return m.create(to) })
		if notMade != nil && !isRefusal(notMade) {
			return notMade
		}
	}
	for batch := range slices.Chunk(uids, batchMails) {
		var set imap.UIDSet
		for _, uid := range batch {
			set.AddNum(imap.UID(uid))
		}
		err := m.connection.withTimeout(ctx, func() error { return m.moveSet(set, to) })
		if m.madeTarget = err == nil; err != nil {
			return errors.Join(err, notMade)
		}
	}
	return nil
}

// create also subscribes to the folder, or some mail programs would not show it.
func (m *mailbox) create(folder string) error {
	if err := m.client.Create(folder, nil).Wait(); err != nil {
		return fmt.Errorf("making the folder: %w", err)
	}
	return m.client.Subscribe(folder).Wait()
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
