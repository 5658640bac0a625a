package mailer

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wneessen/go-mail/smtp"
)

// A Sender is one logged-in SMTP connection, for one goroutine at a time.
type Sender struct {
	connection connection
	client     *smtp.Client
	loggedIn   bool
}

// Dial connects and logs in, unless the account has no Username. It greets the
// server as heloDomain. FaultOf classifies its errors too.
func Dial(ctx context.Context, account Account, heloDomain string) (*Sender, error) {
	s := &Sender{}
	err := connect(ctx, account, func(c connection, secret string) error {
		s.connection = c
		if err := s.greet(account, heloDomain); err != nil {
			return err
		}
		return s.logIn(account, secret)
	})
	if err != nil {
		return nil, fmt.Errorf("SMTP server %s: %w", account.Server, err)
	}
	return s, nil
}

func (s *Sender) greet(account Account, heloDomain string) (err error) {
	if s.client, err = smtp.NewClient(s.connection.conn, account.host()); err != nil {
		return s.failure(AtGreeting, err)
	}
	if err := s.client.Hello(heloDomain); err != nil {
		return s.failure(atHello, err)
	}
	if account.Security == StartTLS {
		if offered, _ := s.client.Extension("STARTTLS"); !offered {
			return faultError{AccountTrouble, AtStartTLS.failed(errors.New("the server does not offer it"))}
		}
		if err := s.client.StartTLS(account.tlsConfig()); err != nil {
			return s.failure(AtStartTLS, err)
		}
	}
	s.client.SkipSMTPUTF8(true) // all our addresses are ASCII, and the next server may lack it
	// The client's own buffer would cost a system call for every 4 KB of a mail.
	s.client.Text.W = bufio.NewWriterSize(flushingWriter{s.client.Text.W}, 64<<10)
	return nil
}

// A flushingWriter holds nothing back.
type flushingWriter struct{ w *bufio.Writer }

func (f flushingWriter) Write(data []byte) (int, error) {
	n, _ := f.w.Write(data) // Flush reports any failure
	return n, f.w.Flush()
}

func (s *Sender) logIn(account Account, secret string) error {
	if account.Username == "" {
		return nil
	}
	_, offer := s.client.Extension("AUTH")
	mechanisms := strings.Fields(strings.ToUpper(offer))
	unencrypted := account.Security == Plain
	var auth smtp.Auth
	switch {
	case account.OAuth && slices.Contains(mechanisms, "XOAUTH2"):
		auth = smtp.XOAuth2Auth(account.Username, secret)
	case account.OAuth:
		return loginError{fmt.Errorf("it offers no login by OAuth2 (AUTH %q)", offer)}
	case slices.Contains(mechanisms, "PLAIN"):
		auth = smtp.PlainAuth("", account.Username, secret, account.host(), unencrypted)
	case slices.Contains(mechanisms, "LOGIN"):
		auth = smtp.LoginAuth(account.Username, secret, account.host(), unencrypted)
	case slices.Contains(mechanisms, "CRAM-MD5"):
		auth = smtp.CRAMMD5Auth(account.Username, secret)
	default:
		return loginError{fmt.Errorf("it offers no login by password (AUTH %q)", offer)}
	}
	err := s.failure(atLogin, s.client.Auth(auth))
	if FaultOf(err) == AccountTrouble {
		return loginError{err}
	}
	s.loggedIn = true
	return err
}

// Send returns nil once the server has accepted raw for one recipient. After a
// Transient fault the mail may or may not have gone, and the Sender is spent;
// after any other it can send the next mail.
func (s *Sender) Send(ctx context.Context, from, to string, raw []byte) error {
	if !isEmail(from) {
		return faultError{AccountTrouble, fmt.Errorf("cannot send from %q: not a mail address", from)}
	}
	if !isEmail(to) {
		return faultError{Rejected, fmt.Errorf("cannot send to %q: not a mail address", to)}
	}
	err := s.connection.withTransferTimeout(ctx, int64(len(raw)), func() error { return s.send(from, to, raw) })
	if err != nil && (FaultOf(err) == Transient || s.connection.withTimeout(ctx, s.client.Reset) != nil) {
		s.connection.abort()
	}
	return err
}

func (s *Sender) send(from, to string, raw []byte) error {
	if err := s.client.Mail("<" + from + ">"); err != nil {
		return s.failure(atSender, err)
	}
	if err := s.client.Rcpt("<" + to + ">"); err != nil {
		return s.failure(atRecipient, err)
	}
	data, err := s.client.Data()
	if err == nil {
		_, err = data.Write(raw)
	}
	if err == nil {
		err = data.Close() // which reads the server's verdict
	}
	return s.failure(atContent, err)
}

// Close says goodbye and always frees the connection. Its error says nothing
// about mail already sent.
func (s *Sender) Close() error {
	return s.connection.closeWith(context.Background(), s.client.Quit)
}
