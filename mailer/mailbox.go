package mailer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// A mailbox is one IMAP connection with the INBOX open, read-only.
type mailbox struct {
	link     link
	client   *imapclient.Client
	validity uint32
	nextUID  imap.UID // as of opening; 0 if the server did not say
	canIdle  bool
	news     chan struct{} // holds a token once the server has announced mail
}

func openMailbox(ctx context.Context, account Account) (*mailbox, error) {
	l, err := dialLink(ctx, account)
	if err != nil {
		return nil, err
	}
	m := &mailbox{link: l, news: make(chan struct{}, 1)}
	if err := l.guard(ctx, func() error { return m.logIn(account) }); err != nil {
		l.cut()
		return nil, err
	}
	return m, nil
}

func (m *mailbox) logIn(account Account) (err error) {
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
	if err := m.client.Login(account.Username, account.Password).Wait(); err != nil {
		return fmt.Errorf("login as %s: %w", account.Username, err)
	}
	selected, err := m.client.Select("INBOX", &imap.SelectOptions{ReadOnly: true}).Wait()
	if err != nil {
		return fmt.Errorf("opening INBOX: %w", err)
	}
	m.validity, m.nextUID = selected.UIDValidity, selected.UIDNext
	m.canIdle = m.client.Caps().Has(imap.CapIdle)
	return nil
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

// wait returns when mail is announced, on a nudge, or when patience runs out.
func (m *mailbox) wait(ctx context.Context, patience time.Duration, nudge <-chan struct{}) (announced bool, err error) {
	idle, err := m.startIdle(ctx)
	if err != nil {
		return false, fmt.Errorf("starting IDLE: %w", err)
	}
	select {
	case <-m.news:
		announced = true
	case <-nudge:
	case <-time.After(patience):
	case <-m.client.Closed():
		return false, errors.New("the IMAP server closed the connection")
	case <-ctx.Done():
		return false, ctx.Err()
	}
	if idle == nil {
		return announced, nil
	}
	// The next command need not wait for the server's answer to this.
	return announced, m.link.guard(ctx, idle.Close)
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
	if _, refused := errors.AsType[*imap.Error](err); refused {
		m.canIdle = false
		return nil, nil
	}
	return idle, err
}
