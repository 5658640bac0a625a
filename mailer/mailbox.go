package mailer

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

const inboxName = "INBOX"

// A mailbox is one logged-in IMAP connection.
type mailbox struct {
	connection   connection
	client       *imapclient.Client
	wire         *tokenWire
	caps         imap.CapSet
	canIdle      bool
	madeTarget   bool          // the folder that mail moves to is known to exist
	announcement chan struct{} // holds a token once the server has announced mail

	folder   string // the one that is open
	validity uint32
	nextUID  imap.UID // as of opening; 0 if the server did not say
}

// garbledLogins is how many dials may end in an answer to the login that the client cannot
// parse. Exchange sometimes sends one, with a quoted error in its brackets, and then recovers.
const garbledLogins = 3

var errGarbled = errors.New("the answer could not be read")

func openMailbox(ctx context.Context, account Account) (m *mailbox, err error) {
	for range garbledLogins {
		if m, err = dialMailbox(ctx, account); !errors.Is(err, errGarbled) {
			break
		}
	}
	return m, err
}

func dialMailbox(ctx context.Context, account Account) (*mailbox, error) {
	m := &mailbox{announcement: make(chan struct{}, 1)}
	err := connect(ctx, account, func(c connection, secret string) error {
		m.connection = c
		if err := m.greet(account); err != nil {
			return err
		}
		return m.logIn(account, secret)
	})
	if err != nil {
		return nil, fmt.Errorf("IMAP server %s: %w", account.Server, err)
	}
	return m, nil
}

func (m *mailbox) greet(account Account) (err error) {
	m.wire = &tokenWire{Conn: m.connection.conn}
	if account.Security == StartTLS {
		if m.wire.Conn, err = startTLS(m.connection.conn, account); err != nil {
			return err
		}
	}
	m.client = imapclient.New(m.wire, &imapclient.Options{
		UnilateralDataHandler: &imapclient.UnilateralDataHandler{Mailbox: m.noteAnnouncement},
	})
	err = m.client.WaitGreeting()
	if _, spoke := errors.AsType[*imap.Error](err); err != nil && !spoke {
		return AtGreeting.failed(err)
	}
	return err
}

func (m *mailbox) logIn(account Account, secret string) (err error) {
	if account.OAuth {
		err = m.client.Authenticate(xoauth2{account.Username, secret, m.wire})
	} else {
		err = m.client.Login(account.Username, secret).Wait()
	}
	if refusal, ok := errors.AsType[*imap.Error](err); ok && refusal.Code != imap.ResponseCodeUnavailable {
		err = loginError{err}
	} else if err != nil && strings.Contains(err.Error(), "imapwire: expected") { // its type is not exported
		err = loginError{fmt.Errorf("%w: %w", errGarbled, err)} // for all we know it was a refusal
	}
	if err != nil {
		return fmt.Errorf("login as %s: %w", account.Username, err)
	}
	m.caps = m.client.Caps()
	m.canIdle = m.caps.Has(imap.CapIdle)
	return nil
}

// open leaves the last folder without CLOSE, which would expunge it.
func (m *mailbox) open(ctx context.Context, folder string, writable bool) error {
	err := m.connection.withTimeout(ctx, func() error {
		selected, err := m.client.Select(folder, &imap.SelectOptions{ReadOnly: !writable}).Wait()
		if err == nil {
			m.folder, m.validity, m.nextUID = folder, selected.UIDValidity, selected.UIDNext
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("opening %s: %w", folder, err)
	}
	return nil
}

// isRefusal reports whether the server said no, and so the connection is still sound.
func isRefusal(err error) bool {
	refusal, ok := errors.AsType[*imap.Error](err)
	return ok && refusal.Type != imap.StatusResponseTypeBye
}

func (m *mailbox) close(ctx context.Context) {
	_ = m.connection.closeWith(ctx, func() error { return m.client.Logout().Wait() })
}

// noteAnnouncement runs on the client's reader, and so must never block.
func (m *mailbox) noteAnnouncement(data *imapclient.UnilateralDataMailbox) {
	if data.NumMessages == nil {
		return
	}
	select {
	case m.announcement <- struct{}{}:
	default:
	}
}

func (m *mailbox) clearAnnouncement() {
	select {
	case <-m.announcement:
	default:
	}
}

// refresh makes the server show this connection all mail that has arrived.
func (m *mailbox) refresh(ctx context.Context) error {
	if err := m.connection.withTimeout(ctx, func() error { return m.client.Noop().Wait() }); err != nil {
		return fmt.Errorf("checking for mail: %w", err)
	}
	return nil
}

// A wakeReason is what ended a wait.
type wakeReason int

const (
	timedOut wakeReason = iota
	announced
	nudged
)

// wait returns when mail is announced, on a nudge, or at the timeout.
func (m *mailbox) wait(ctx context.Context, timeout time.Duration, nudge <-chan struct{}) (reason wakeReason, err error) {
	idle, err := m.startIdle(ctx)
	if err != nil {
		return reason, fmt.Errorf("starting IDLE: %w", err)
	}
	select {
	case <-m.announcement:
		reason = announced
	case <-nudge:
		reason = nudged
	case <-time.After(timeout):
	case <-m.client.Closed():
		return reason, errors.New("the IMAP server closed the connection")
	case <-ctx.Done():
		return reason, ctx.Err()
	}
	if idle == nil {
		return reason, nil
	}
	// The next command need not wait for the server's answer to this.
	return reason, m.connection.withTimeout(ctx, idle.Close)
}

// startIdle returns nil if there is no need to idle, or no way to.
func (m *mailbox) startIdle(ctx context.Context) (idle *imapclient.IdleCommand, err error) {
	if !m.canIdle || len(m.announcement) > 0 {
		return nil, nil
	}
	err = m.connection.withTimeout(ctx, func() (err error) {
		idle, err = m.client.Idle()
		return err
	})
	if isRefusal(err) {
		m.canIdle = false
		return nil, nil
	}
	return idle, err
}
