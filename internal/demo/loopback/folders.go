package loopback

import (
	"bytes"
	"errors"
	"time"

	"github.com/emersion/go-imap/v2"
)

// File puts a mail straight into a folder, as a spam filter or a person would,
// and makes the folder if need be.
func (s *Servers) File(folder string, raw []byte, arrived time.Time) error {
	err := s.user.Create(folder, nil)
	if refusal, ok := errors.AsType[*imap.Error](err); ok && refusal.Code == imap.ResponseCodeAlreadyExists {
		err = nil
	}
	if err == nil {
		_, err = s.user.Append(folder, bytes.NewReader(raw), &imap.AppendOptions{Time: arrived})
	}
	s.filed.raise()
	return err
}

// Count returns how many mails in a folder are not marked as deleted. A folder
// that is not there has none.
func (s *Servers) Count(folder string) int {
	status, err := s.user.Status(folder, &imap.StatusOptions{NumMessages: true, NumDeleted: true})
	if err != nil {
		return 0
	}
	return int(*status.NumMessages - *status.NumDeleted)
}

// Renumber changes UIDVALIDITY for every folder that is opened from now on.
func (s *Servers) Renumber() { s.validity.Add(1) }
