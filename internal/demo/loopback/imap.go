package loopback

import (
	"bytes"
	"io"
	"log"
	"math"
	"math/rand/v2"
	"sync/atomic"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
)

type inbox struct {
	store   *imapmemserver.Server
	user    *imapmemserver.User
	arrival signal
	// imapmemserver says 1 at every start, so that a cursor kept from an
	// earlier run would skip new mail.
	validity atomic.Uint32
}

func newInbox(address, password string) (*inbox, error) {
	in := &inbox{
		store: imapmemserver.New(),
		user:  imapmemserver.NewUser(address, password),
	}
	in.validity.Store(1 + rand.Uint32N(math.MaxInt32))
	in.store.AddUser(in.user)
	return in, in.user.Create("INBOX", nil)
}

func (in *inbox) add(to string, raw []byte) error {
	delivered := append([]byte("Delivered-To: "+to+"\r\n"), raw...)
	_, err := in.user.Append("INBOX", bytes.NewReader(delivered), &imap.AppendOptions{})
	in.arrival.raise()
	return err
}

func newIMAPServer(in *inbox) *imapserver.Server {
	return imapserver.New(&imapserver.Options{
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return imapSession{in.store.NewSession(), in}, nil, nil
		},
		InsecureAuth: true,
		Logger:       log.New(io.Discard, "", 0),
	})
}

type imapSession struct {
	imapserver.Session
	inbox *inbox
}

func (s imapSession) Select(mailbox string, options *imap.SelectOptions) (*imap.SelectData, error) {
	data, err := s.Session.Select(mailbox, options)
	if err == nil {
		data.UIDValidity = s.inbox.validity.Load()
	}
	return data, err
}

func (s imapSession) Status(mailbox string, options *imap.StatusOptions) (*imap.StatusData, error) {
	data, err := s.Session.Status(mailbox, options)
	if err == nil {
		data.UIDValidity = s.inbox.validity.Load()
	}
	return data, err
}

// Idle, unlike imapmemserver's, also announces mail that came just before it.
func (s imapSession) Idle(w *imapserver.UpdateWriter, stop <-chan struct{}) error {
	for {
		arrival := s.inbox.arrival.next()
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
