package mailer

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
)

// A backlog is fetched in batches of at most this many mails and bytes. The
// first batches are small, so that answers begin to go out early.
const (
	firstBatch = 8
	batchMails = 100
	batchBytes = 2 << 20
)

var errNotHandled = errors.New("the mail could not be handled")

// A scan walks the folders of one connection in UID order for a Handler.
type scan struct {
	*reader
	mailbox   *mailbox
	at        *progress // of the folder that is open
	junkState junkState
}

// openFolder opens a folder, and finds the place in it where reading left off.
func (s *scan) openFolder(ctx context.Context, p *progress, name string) error {
	if err := s.mailbox.open(ctx, name, s.MoveTo != ""); err != nil {
		return err
	}
	s.at = p
	validity := s.mailbox.validity
	if p.validity == validity && validity != 0 {
		return nil
	}
	cursor, err := s.handler.Cursor(ctx, p.folder)
	if err != nil {
		return fmt.Errorf("%w: finding the last one read: %w", errNotHandled, err)
	}
	var position imap.UID
	if cursor.Validity == validity {
		position = imap.UID(cursor.UID)
	} else if cursor != (Cursor{}) {
		s.Log.InfoContext(ctx, "the server renumbered a folder; reading it again", "folder", name, "was", cursor.Validity, "now", validity)
	}
	if position == 0 && !s.Since.IsZero() {
		if position, err = s.mailbox.lastBefore(ctx, s.Since); err != nil {
			return err
		}
	}
	*p = progress{folder: p.folder, validity: validity, position: position}
	return nil
}

// catchUp handles all mail that has arrived by now, and tells the Handler so.
func (s *scan) catchUp(ctx context.Context) error {
	asOf := s.Now()
	for _, step := range []func(context.Context) error{s.readArrived, s.retryWithheld, s.readJunk} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	if err := s.handler.CaughtUp(ctx, asOf); err != nil {
		return err
	}
	s.inbox.retryIn, s.junk.retryIn = max(s.inbox.retryIn-1, 0), max(s.junk.retryIn-1, 0)
	s.moveOurs(ctx)
	return nil
}

// readArrived handles the open folder's mail, whether announced or not.
func (s *scan) readArrived(ctx context.Context) error {
	if err := s.mailbox.refresh(ctx); err != nil {
		return err
	}
	return s.readNew(ctx)
}

// readAnnounced bets that the news is of a small mail with the next UID, which
// then reaches the Handler in one round trip.
func (s *scan) readAnnounced(ctx context.Context) error {
	d, found, err := s.mailbox.fetchSmall(ctx, s.at.position+1)
	if err == nil && found && !s.isOld(d.Arrived) {
		err = s.deliver(ctx, d)
	}
	if err != nil {
		return err
	}
	return s.readNew(ctx)
}

// isOld allows for a listing with no date, which is a change of flags reported in its place.
func (s *scan) isOld(arrived time.Time) bool { return !arrived.IsZero() && arrived.Before(s.Since) }

// readNew handles the mail that the server has shown this connection so far.
func (s *scan) readNew(ctx context.Context) error {
	s.mailbox.clearAnnouncement()
	// Not "n:*", which names the newest mail even when that is below n.
	listed, err := s.mailbox.list(ctx, s.at.position+1, math.MaxUint32-1)
	if err != nil || len(listed) == 0 {
		return err
	}
	last := listed[len(listed)-1].uid
	wanted := slices.DeleteFunc(listed, func(l listing) bool { return s.isOld(l.arrived) })
	for limit := firstBatch; len(wanted) > 0; limit = min(2*limit, batchMails) {
		if wanted[0].uid <= s.at.singlyUpTo {
			limit = 1
		}
		n := batchLength(wanted, limit)
		if err := s.readBatch(ctx, wanted[:n]); err != nil {
			return err
		}
		wanted = wanted[n:]
	}
	s.at.advanceTo(last)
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
	deliveries, err := s.mailbox.fetch(ctx, batch)
	if err != nil {
		return s.noteFailedFetch(ctx, batch, err)
	}
	return s.deliver(ctx, deliveries...)
}

// deliver gives mail to the Handler, and goes past it.
func (s *scan) deliver(ctx context.Context, batch ...Delivery) error {
	if err := ctx.Err(); err != nil || len(batch) == 0 {
		return err
	}
	for i, d := range batch {
		batch[i].Folder, batch[i].Cursor = s.at.folder, s.at.resumeAfter(imap.UID(d.UID))
	}
	ours, err := s.handler.Handle(ctx, batch...)
	if err != nil {
		return fmt.Errorf("%w: %w", errNotHandled, err)
	}
	s.at.advanceTo(imap.UID(batch[len(batch)-1].UID))
	s.at.ours = append(s.at.ours, ours...)
	return nil
}

// moveOurs files the handled mail of the open folder. It tries once: a mail
// that stays behind does no harm, and a second try might copy it twice.
func (s *scan) moveOurs(ctx context.Context) {
	ours := s.at.ours
	if s.at.ours = nil; len(ours) == 0 || s.MoveTo == "" {
		return
	}
	if err := s.mailbox.move(ctx, ours, s.MoveTo); err != nil && ctx.Err() == nil {
		s.Log.WarnContext(ctx, "handled mail could not be moved, and stays where it is", "to", s.MoveTo, "error", err)
	}
}
