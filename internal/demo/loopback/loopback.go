// Package loopback runs an IMAP and an SMTP server in memory on 127.0.0.1, for
// the demo and for tests. One address has a mailbox; mail to any other is queued
// for the caller, who plays everybody else.
package loopback

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-smtp"

	"casefile/mailer"
)

// Servers is a running pair of servers.
type Servers struct {
	queue
	address, password          string
	imap                       *imapserver.Server
	smtp                       *smtp.Server
	imapListener, smtpListener net.Listener
	serving                    sync.WaitGroup
	closing                    sync.Once

	user  *imapmemserver.User
	filed signal
	// imapmemserver says 1 at every start, so that a cursor kept from an
	// earlier run would skip new mail.
	validity atomic.Uint32
}

// Mail is one mail for one recipient.
type Mail struct {
	To  string
	Raw []byte
}

// Start starts both servers on free ports. Mail to hostAddress, with any +tag,
// lands in its INBOX. Recipients nobody@ and busy@ are refused with 550 and 450.
func Start(hostAddress string) (_ *Servers, err error) {
	s := &Servers{address: strings.ToLower(hostAddress), password: rand.Text(), queue: queue{closed: make(chan struct{})}}
	s.user = imapmemserver.NewUser(s.address, s.password)
	if err := s.user.Create("INBOX", nil); err != nil {
		return nil, fmt.Errorf("making the loopback inbox: %w", err)
	}
	if s.imapListener, err = listen(); err != nil {
		return nil, fmt.Errorf("starting the loopback IMAP server: %w", err)
	}
	if s.smtpListener, err = listen(); err != nil {
		return nil, errors.Join(fmt.Errorf("starting the loopback SMTP server: %w", err), s.imapListener.Close())
	}
	s.imap, s.smtp = newIMAPServer(s), newSMTPServer(s)
	// Serve ends only when its listener is closed.
	s.serving.Go(func() { _ = s.imap.Serve(s.imapListener) })
	s.serving.Go(func() { _ = s.smtp.Serve(s.smtpListener) })
	return s, nil
}

func listen() (net.Listener, error) {
	return new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
}

// IMAP is the account of the one mailbox.
func (s *Servers) IMAP() mailer.Account { return s.account(s.imapListener) }

// SMTP is an account that anyone may send with, from any address.
func (s *Servers) SMTP() mailer.Account { return s.account(s.smtpListener) }

func (s *Servers) account(l net.Listener) mailer.Account {
	return mailer.Account{Server: l.Addr().String(), Security: mailer.Plain, Username: s.address, Password: s.password}
}

// Close stops both servers and drops their clients. It may be called again.
func (s *Servers) Close() (err error) {
	s.closing.Do(func() {
		// Listeners first: a server closed before it has begun to serve would never stop.
		err = errors.Join(s.imapListener.Close(), s.smtpListener.Close())
		s.serving.Wait()
		_, _ = s.imap.Close(), s.smtp.Close() // they can only fail to close the listeners again
		close(s.closed)
	})
	return err
}

func (s *Servers) deliver(to string, raw []byte) error {
	local, domain, _ := strings.Cut(strings.ToLower(to), "@")
	user, _, _ := strings.Cut(local, "+")
	if user+"@"+domain == s.address || local+"@"+domain == s.address {
		return s.File("INBOX", append([]byte("Delivered-To: "+to+"\r\n"), raw...), time.Time{})
	}
	s.add(Mail{To: to, Raw: raw})
	return nil
}
