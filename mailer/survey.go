package mailer

import (
	"context"
	"errors"

	"github.com/emersion/go-imap/v2"
)

// A Survey is what an IMAP account offers, and where its folders end just now.
type Survey struct {
	Idle, Move, UIDPlus bool
	JunkName            string // "" if no junk folder is read
	InboxEnd, JunkEnd   Cursor
}

// Survey logs in and looks around, without reading any mail.
func (in Inbox) Survey(ctx context.Context) (s Survey, err error) {
	finder := junkFinder{chosen: in.JunkName}
	for range maxTries {
		err = in.visit(ctx, inboxName, false, func(m *mailbox) (err error) {
			s = Survey{Idle: m.canIdle, Move: m.caps.Has(imap.CapMove), UIDPlus: m.caps.Has(imap.CapUIDPlus),
				InboxEnd: Cursor{m.validity, uint32(max(m.nextUID, 1) - 1)}}
			if in.SkipJunk {
				return nil
			}
			if s.JunkName, err = finder.find(ctx, m); err != nil {
				return countedFailure{err}
			} else if s.JunkName != "" {
				s.JunkEnd, err = m.endOf(ctx, s.JunkName)
			}
			if isRefusal(err) {
				s.JunkName, err = "", nil
			}
			return err
		})
		if _, again := errors.AsType[countedFailure](err); !again {
			break
		}
	}
	return s, err
}

// TryMove moves one mail from a folder to MoveTo, as Watch would, and so shows whether the server allows that.
// If it does not, prefix is what the server wants at the start of a folder's name, such as "INBOX.", or "".
func (in Inbox) TryMove(ctx context.Context, folder string, uid uint32) (prefix string, err error) {
	err = in.visit(ctx, folder, true, func(m *mailbox) error {
		err := m.move(ctx, []uint32{uid}, in.MoveTo)
		if err != nil {
			prefix = m.folderPrefix(ctx)
		}
		return err
	})
	return prefix, err
}

// visit runs work on a new connection, with a folder open.
func (in Inbox) visit(ctx context.Context, folder string, writable bool, work func(*mailbox) error) error {
	m, err := openMailbox(ctx, in.Account)
	if err != nil {
		return err
	}
	defer m.close(ctx)
	if err := m.open(ctx, folder, writable); err != nil {
		return err
	}
	return work(m)
}

// folderPrefix is that of the account's own namespace (RFC 2342), or "" if the server does not say.
func (m *mailbox) folderPrefix(ctx context.Context) (prefix string) {
	_ = m.connection.withTimeout(ctx, func() error {
		spaces, err := m.client.Namespace().Wait()
		if err == nil && len(spaces.Personal) > 0 {
			prefix = spaces.Personal[0].Prefix
		}
		return err
	})
	return prefix
}
