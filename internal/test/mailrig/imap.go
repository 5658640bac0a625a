package mailrig

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"os"
	"testing"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"casefile/internal/test/server"
)

// A Session is a mailbox as its owner sees it over IMAP.
type Session struct {
	t      testing.TB
	client *imapclient.Client
}

// Login opens a session, which lasts until the test ends.
func (r Rig) Login(t testing.TB, address string) Session {
	t.Helper()
	authority, err := os.ReadFile(r.CAFile)
	must(t, err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(authority)
	client, err := imapclient.DialTLS(server.Loopback(r.IMAPSPort), &imapclient.Options{TLSConfig: &tls.Config{RootCAs: roots}})
	must(t, err)
	t.Cleanup(func() { client.Close() })
	must(t, client.Login(address, Password).Wait())
	return Session{t, client}
}

// File puts a mail straight into a folder, as a spam filter does.
func (s Session) File(folder string, raw []byte) {
	s.t.Helper()
	command := s.client.Append(folder, int64(len(raw)), nil)
	_, err := command.Write(raw)
	must(s.t, errors.Join(err, command.Close()))
	_, err = command.Wait()
	must(s.t, err)
}

// Count says how many mails a folder holds. One that does not exist holds none.
func (s Session) Count(folder string) int {
	s.t.Helper()
	status, err := s.client.Status(folder, &imap.StatusOptions{NumMessages: true}).Wait()
	if refusal, ok := errors.AsType[*imap.Error](err); ok && refusal.Type == imap.StatusResponseTypeNo {
		return 0
	}
	must(s.t, err)
	return int(*status.NumMessages)
}
