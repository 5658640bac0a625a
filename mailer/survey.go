package mailer

import (
	"context"
	"fmt"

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
	if err := in.Account.validate(); err != nil {
		return s, fmt.Errorf("IMAP: %w", err)
	}
	m, err := openMailbox(ctx, in.Account)
	if err != nil {
		return s, err
	}
	defer m.close(ctx)
	if err := m.open(ctx, inboxName, false); err != nil {
		return s, err
	}
	s = Survey{Idle: m.canIdle, Move: m.caps.Has(imap.CapMove), UIDPlus: m.caps.Has(imap.CapUIDPlus),
		InboxEnd: Cursor{m.validity, uint32(max(m.nextUID, 1) - 1)}}
	if in.SkipJunk {
		return s, nil
	}
	if s.JunkName, err = m.findJunk(ctx, in.JunkName); err == nil && s.JunkName != "" {
		s.JunkEnd, err = m.endOf(ctx, s.JunkName)
	}
	if isRefusal(err) {
		s.JunkName, err = "", nil
	}
	return s, err
}
