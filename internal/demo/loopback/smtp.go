package loopback

import (
	"bytes"
	"io"
	"log"
	"strings"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

func newSMTPServer(s *Servers) *smtp.Server {
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) {
		return &smtpSession{servers: s}, nil
	}))
	server.Domain = "localhost"
	server.AllowInsecureAuth = true
	server.MaxLineLength = 0
	server.ErrorLog = log.New(io.Discard, "", 0)
	return server
}

type smtpSession struct {
	servers    *Servers
	loggedIn   bool
	recipients []string
}

func (s *smtpSession) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *smtpSession) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, username, password string) error {
		if s.loggedIn = username == s.servers.address && password == s.servers.password; !s.loggedIn {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *smtpSession) Mail(string, *smtp.MailOptions) error {
	if !s.loggedIn {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (s *smtpSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	local, _, _ := strings.Cut(strings.ToLower(to), "@")
	switch user, _, _ := strings.Cut(local, "+"); user {
	case "nobody":
		return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: "no such user"}
	case "busy":
		return &smtp.SMTPError{Code: 450, EnhancedCode: smtp.EnhancedCode{4, 2, 1}, Message: "try again later"}
	}
	s.recipients = append(s.recipients, to)
	return nil
}

func (s *smtpSession) Data(r io.Reader) error {
	raw, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	for _, to := range s.recipients {
		if err := s.servers.deliver(to, bytes.Clone(raw)); err != nil {
			return err
		}
	}
	return nil
}

func (s *smtpSession) Reset() { s.recipients = nil }

func (s *smtpSession) Logout() error { return nil }
