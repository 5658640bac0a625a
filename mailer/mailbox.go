package mailer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

const inboxName = "INBOX"

// A mailbox is one logged-in IMAP connection.
type mailbox struct {
	link       link
	client     *imapclient.Client
	caps       imap.CapSet
	canIdle    bool
	madeTarget bool          // the folder that mail moves to is known to exist
	news       chan struct{} // holds a token once the server has announced mail

	folder   string // the one that is open
	validity uint32
	nextUID  imap.UID // as of opening; 0 if the server did not say
}

func openMailbox(ctx context.Context, account Account) (*mailbox, error) {
	m := &mailbox{news: make(chan struct{}, 1)}
	err := connect(ctx, account, func(l link, secret string) error {
		m.link = l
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
	options := &imapclient.Options{
		TLSConfig:             account.tlsConfig(),
		UnilateralDataHandler: &imapclient.UnilateralDataHandler{Mailbox: m.noteNews},
	}
	if account.Security != StartTLS {
		m.client = imapclient.New(m.link.conn, options)
	} else if m.client, err = imapclient.NewStartTLS(m.link.conn, options); err != nil {
		return fmt.Errorf("STARTTLS: %w", err)
	}
	if err := m.client.WaitGreeting(); err != nil {
		return fmt.Errorf("greeting: %w", err)
	}
	return nil
}

func (m *mailbox) logIn(account Account, secret string) (err error) {
	if account.Tokens != nil {
		err = m.client.Authenticate(xoauth2{account.Username, secret})
	} else {
		err = m.client.Login(account.Username, secret).Wait()
	}
	if refusal, ok := errors.AsType[*imap.Error](err); ok && refusal.Code != imap.ResponseCodeUnavailable {
		err = loginError{err}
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
	err := m.link.guard(ctx, func() error {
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
	_ = m.link.part(ctx, func() error { return m.client.Logout().Wait() })
}

// noteNews runs on the client's reader, and so must never block.
func (m *mailbox) noteNews(data *imapclient.UnilateralDataMailbox) {
	if data.NumMessages == nil {
		return
	}
	select {
	case m.news <- struct{}{}:
	default:
	}
}

func (m *mailbox) forgetNews() {
	select {
	case <-m.news:
	default:
	}
}

// refresh makes the server show this connection all mail that has arrived.
func (m *mailbox) refresh(ctx context.Context) error {
	if err := m.link.guard(ctx, func() error { return m.client.Noop().Wait() }); err != nil {
		return fmt.Errorf("checking for mail: %w", err)
	}
	return nil
}

// A waking is what ended a wait.
type waking int

const (
	timedOut waking = iota
	announced
	nudged
)

// wait returns when mail is announced, on a nudge, or when patience runs out.
func (m *mailbox) wait(ctx context.Context, patience time.Duration, nudge <-chan struct{}) (woken waking, err error) {
	idle, err := m.startIdle(ctx)
	if err != nil {
		return woken, fmt.Errorf("starting IDLE: %w", err)
	}
	select {
	case <-m.news:
		woken = announced
	case <-nudge:
		woken = nudged
	case <-time.After(patience):
	case <-m.client.Closed():
		return woken, errors.New("the IMAP server closed the connection")
	case <-ctx.Done():
		return woken, ctx.Err()
	}
	if idle == nil {
		return woken, nil
	}
	// The next command need not wait for the server's answer to this.
	return woken, m.link.guard(ctx, idle.Close)
}

// startIdle returns nil if there is no need to idle, or no way to.
func (m *mailbox) startIdle(ctx context.Context) (idle *imapclient.IdleCommand, err error) {
	if !m.canIdle || len(m.news) > 0 {
		return nil, nil
	}
	err = m.link.guard(ctx, func() (err error) {
		idle, err = m.client.Idle()
		return err
	})
	if isRefusal(err) {
		m.canIdle = false
		return nil, nil
	}
	return idle, err
}
