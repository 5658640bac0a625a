package mailer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wneessen/go-mail/smtp"
)

// A Sender is one logged-in SMTP connection, for one goroutine at a time.
type Sender struct {
	link       link
	client     *smtp.Client
	pipelining bool
	loggedIn   bool
	content    []byte // reused from mail to mail
}

// Dial connects and logs in, unless the account has no Username. It greets the
// server as heloDomain. FaultOf classifies its errors too.
func Dial(ctx context.Context, account Account, heloDomain string) (*Sender, error) {
	s, err := dialSender(ctx, account, heloDomain)
	if err != nil {
		return nil, fmt.Errorf("SMTP server %s: %w", account.Server, err)
	}
	return s, nil
}

func dialSender(ctx context.Context, account Account, heloDomain string) (*Sender, error) {
	if err := account.validate(); err != nil {
		return nil, faultError{AccountTrouble, err}
	}
	s := &Sender{}
	return s, connect(ctx, account, func(l link, secret string) error {
		s.link = l
		if err := s.greet(account, heloDomain); err != nil {
			return err
		}
		return s.logIn(account, secret)
	})
}

func (s *Sender) greet(account Account, heloDomain string) (err error) {
	if s.client, err = smtp.NewClient(s.link.conn, account.host()); err != nil {
		return s.failure(atGreeting, err)
	}
	if err := s.client.Hello(heloDomain); err != nil {
		return s.failure(atGreeting, err)
	}
	if account.Security == StartTLS {
		if offered, _ := s.client.Extension("STARTTLS"); !offered {
			return faultError{AccountTrouble, errors.New("it does not offer STARTTLS")}
		}
		if err := s.client.StartTLS(account.tlsConfig()); err != nil {
			return s.failure(atGreeting, err)
		}
	}
	s.pipelining, _ = s.client.Extension("PIPELINING")
	return nil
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
	case account.Tokens != nil && slices.Contains(mechanisms, "XOAUTH2"):
		auth = smtp.XOAuth2Auth(account.Username, secret)
	case account.Tokens != nil:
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
	err := s.link.guardTransfer(ctx, int64(len(raw)), func() error {
		if err := s.sendEnvelope(from, to); err != nil {
			return err
		}
		return s.sendContent(raw)
	})
	if err != nil && (FaultOf(err) == Transient || s.link.guard(ctx, s.client.Reset) != nil) {
		s.link.cut()
	}
	return err
}

// sendEnvelope takes one round trip where the server allows (RFC 2920), which
// the client's own Mail, Rcpt and Data cannot do.
func (s *Sender) sendEnvelope(from, to string) error {
	commands := []command{
		{atSender, "MAIL FROM:<" + from + ">", 25},
		{atRecipient, "RCPT TO:<" + to + ">", 25},
		{atContent, "DATA", 354},
	}
	perTrip := 1
	if s.pipelining {
		perTrip = len(commands)
	}
	for trip := range slices.Chunk(commands, perTrip) {
		if err := s.exchange(trip); err != nil {
			return err
		}
	}
	return nil
}

type command struct {
	stage stage
	line  string
	want  int // the leading digits of a good reply
}

// exchange writes the commands, reads every reply and returns the first failure.
func (s *Sender) exchange(commands []command) (first error) {
	text := s.client.Text
	for _, c := range commands {
		_, _ = text.W.WriteString(c.line + "\r\n") // Flush reports any failure
	}
	if err := text.W.Flush(); err != nil {
		return s.failure(commands[0].stage, err)
	}
	for _, c := range commands {
		_, _, err := text.ReadResponse(c.want)
		if first == nil {
			first = s.failure(c.stage, err)
		} else if err == nil && c.stage == atContent {
			_ = s.exchange([]command{{atContent, ".", 25}}) // DATA began with nobody to send to
		}
	}
	return first
}

func (s *Sender) sendContent(raw []byte) error {
	s.content = appendDotted(s.content[:0], raw)
	w := s.client.Text.W
	_, _ = w.Write(s.content) // Flush reports any failure
	if err := w.Flush(); err != nil {
		return s.failure(atContent, err)
	}
	_, _, err := s.client.Text.ReadResponse(25)
	return s.failure(atContent, err)
}

// appendDotted frames a mail for DATA (RFC 5321, 4.5.2). Unlike textproto's
// DotWriter it works by lines, and lets the mail go in one write.
func appendDotted(content, raw []byte) []byte {
	for line := range bytes.Lines(raw) {
		if line[0] == '.' {
			content = append(content, '.')
		}
		line = bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r"))
		content = append(append(content, line...), "\r\n"...)
	}
	return append(content, ".\r\n"...)
}

// Close says goodbye and always frees the connection. Its error says nothing
// about mail already sent.
func (s *Sender) Close() error {
	return s.link.part(context.Background(), s.client.Quit)
}
