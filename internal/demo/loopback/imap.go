package loopback

import (
	"io"
	"log"
	"math"
	"math/rand/v2"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
)

func newIMAPServer(s *Servers) *imapserver.Server {
	store := imapmemserver.New()
	store.AddUser(s.user)
	s.validity.Store(1 + rand.Uint32N(math.MaxInt32))
	return imapserver.New(&imapserver.Options{
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return imapSession{store.NewSession(), s}, nil, nil
		},
		InsecureAuth: true,
		Logger:       log.New(io.Discard, "", 0),
	})
}

type imapSession struct {
	imapserver.Session
	servers *Servers
}

func (s imapSession) Select(mailbox string, options *imap.SelectOptions) (*imap.SelectData, error) {
	data, err := s.Session.Select(mailbox, options)
	if err == nil {
		data.UIDValidity = s.servers.validity.Load()
	}
	return data, err
}

func (s imapSession) Status(mailbox string, options *imap.StatusOptions) (*imap.StatusData, error) {
	data, err := s.Session.Status(mailbox, options)
	if err == nil {
		data.UIDValidity = s.servers.validity.Load()
	}
	return data, err
}

// Idle, unlike imapmemserver's, also announces mail that came just before it.
func (s imapSession) Idle(w *imapserver.UpdateWriter, stop <-chan struct{}) error {
	for {
		arrival := s.servers.filed.next()
		if err := s.Poll(w, true); err != nil {
			return err
		}
		select {
		case <-arrival:
		case <-stop:
			return nil
		}
	}
}
