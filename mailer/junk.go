package mailer

import (
	"context"
	"errors"
	"fmt"

	"github.com/emersion/go-imap/v2"
)

// junkState is what one connection knows of the junk folder.
type junkState struct {
	name   string // "" until it is found
	end    Cursor // as of the last time that it was read
	warned bool
}

// readJunk handles new junk, and leaves the INBOX open again. A folder that
// cannot be read is passed over in the end, or no deadline would ever run.
func (s *scan) readJunk(ctx context.Context) error {
	if s.SkipJunk {
		return nil
	}
	if s.junkFailures == maxTries {
		s.Log.ErrorContext(ctx, "the junk folder cannot be read; going on without it for now")
		s.junkFailures = 0
		return nil
	}
	err := s.readJunkIfChanged(ctx)
	if _, counted := errors.AsType[countedFailure](err); counted || errors.Is(err, errNotHandled) || ctx.Err() != nil {
		return err
	} else if err != nil {
		s.junkFailures++
		return countedFailure{err}
	}
	if s.junkFailures = 0; s.at == &s.inbox {
		return nil
	}
	if err := s.openFolder(ctx, &s.inbox, inboxName); err != nil {
		return err
	}
	return s.readNew(ctx) // what came meanwhile will not be announced
}

// readJunkIfChanged costs one round trip, and leaves the INBOX open, when there is no new junk.
func (s *scan) readJunkIfChanged(ctx context.Context) (err error) {
	state := &s.junkState
	if state.name == "" {
		if state.name, err = s.finder.find(ctx, s.mailbox); err != nil || state.name == "" {
			return err
		}
	}
	end, err := s.mailbox.endOf(ctx, state.name)
	if isRefusal(err) {
		if !state.warned {
			s.Log.WarnContext(ctx, "the junk folder is not there", "folder", state.name, "error", err)
		}
		*state = junkState{warned: true}
		return nil
	}
	if err != nil || end == state.end && end != (Cursor{}) && !s.junk.retryIsDue() {
		return err
	}
	if err := s.openFolder(ctx, &s.junk, state.name); err != nil {
		return err
	}
	if err := s.readNew(ctx); err != nil {
		return err
	}
	if err := s.retryWithheld(ctx); err != nil {
		return err
	}
	state.end = end
	s.moveOurs(ctx)
	return nil
}

// endOf returns the place after which a folder's next mail will come, or zero
// if the server does not say.
func (m *mailbox) endOf(ctx context.Context, folder string) (end Cursor, err error) {
	err = m.connection.withTimeout(ctx, func() error {
		status, err := m.client.Status(folder, &imap.StatusOptions{UIDNext: true, UIDValidity: true}).Wait()
		if err == nil && status.UIDNext > 0 {
			end = Cursor{status.UIDValidity, uint32(status.UIDNext) - 1}
		}
		return err
	})
	if err != nil {
		return end, fmt.Errorf("asking about %s: %w", folder, err)
	}
	return end, nil
}
