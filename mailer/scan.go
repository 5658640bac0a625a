package mailer

import (
	"context"
	"fmt"
	"math"

	"github.com/emersion/go-imap/v2"
)

// A backlog is fetched in batches of at most this many mails and bytes. The
// first batches are small, so that answers begin to go out early.
const (
	firstBatch = 8
	batchMails = 100
	batchBytes = 2 << 20
)

// A scan walks one connection's mailbox in UID order for a Handler.
type scan struct {
	inbox    Inbox
	handler  Handler
	mailbox  *mailbox
	position imap.UID // all mail up to here is handled, too old or gone
}

func (in Inbox) open(ctx context.Context, h Handler) (*scan, error) {
	cursor, err := h.Cursor(ctx, InboxFolder)
	if err != nil {
		return nil, fmt.Errorf("finding the last mail read: %w", err)
	}
	m, err := openMailbox(ctx, in.Account)
	if err != nil {
		return nil, fmt.Errorf("IMAP server %s: %w", in.Account.Server, err)
	}
	s := &scan{inbox: in, handler: h, mailbox: m}
	if cursor.Validity == m.validity {
		s.position = imap.UID(cursor.UID)
	} else if cursor != (Cursor{}) {
		in.Log.InfoContext(ctx, "the server renumbered the inbox; reading it again", "was", cursor.Validity, "now", m.validity)
	}
	if s.position == 0 && !in.Since.IsZero() {
		if s.position, err = m.lastBefore(ctx, in.Since); err != nil {
			m.close(ctx)
			return nil, err
		}
	}
	return s, nil
}

// catchUp handles all mail that has arrived by now, and tells the Handler so.
func (s *scan) catchUp(ctx context.Context) error {
	asOf := s.inbox.Now()
	if err := s.mailbox.refresh(ctx); err != nil {
		return err
	}
	if err := s.readNew(ctx); err != nil {
		return err
	}
	return s.handler.CaughtUp(ctx, asOf)
}

// readNew handles the mail that the server has shown this connection so far.
func (s *scan) readNew(ctx context.Context) error {
	s.mailbox.forgetNews()
	// Not "n:*", which names the newest mail even when that is below n.
	listed, err := s.mailbox.list(ctx, s.position+1, math.MaxUint32-1)
	if err != nil || len(listed) == 0 {
		return err
	}
	var wanted []listing
	for _, l := range listed {
		// A listing has no date when a change of flags was reported in its place.
		if l.arrived.IsZero() || !l.arrived.Before(s.inbox.Since) {
			wanted = append(wanted, l)
		}
	}
	for limit := firstBatch; len(wanted) > 0; limit = min(2*limit, batchMails) {
		n := batchLength(wanted, limit)
		if err := s.readBatch(ctx, wanted[:n]); err != nil {
			return err
		}
		wanted = wanted[n:]
	}
	s.position = listed[len(listed)-1].uid
	return nil
}

func batchLength(mails []listing, limit int) int {
	var size int64
	for i, l := range mails {
		if size += l.size; i == limit || i > 0 && size > batchBytes {
			return i
		}
	}
	return len(mails)
}

func (s *scan) readBatch(ctx context.Context, batch []listing) error {
	fetched, err := s.mailbox.fetch(ctx, batch)
	if err != nil {
		return err
	}
	var deliveries []Delivery
	for _, l := range batch {
		d, found := fetched[l.uid]
		if !found || len(d.Raw) == 0 {
			if d, found, err = s.mailbox.fetchAgain(ctx, l.uid); err != nil {
				return err
			}
		}
		if found {
			deliveries = append(deliveries, d)
		}
	}
	if err := ctx.Err(); err != nil || len(deliveries) == 0 {
		return err
	}
	if _, err := s.handler.Handle(ctx, deliveries...); err != nil {
		return fmt.Errorf("handling mail from %d on: %w", deliveries[0].UID, err)
	}
	return nil
}
