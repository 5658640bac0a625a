package mailer_test

import (
	"crypto/tls"
	"io"
	"log"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"

	"casefile/mailer"
)

// memoryIMAP starts a real server with just these capabilities.
func memoryIMAP(t *testing.T, capabilities ...imap.Cap) mailer.Account {
	t.Helper()
	store, user, caps := imapmemserver.New(), imapmemserver.NewUser(host, "secret"), imap.CapSet{imap.CapIMAP4rev1: {}}
	store.AddUser(user)
	check(t, user.Create("INBOX", nil))
	for _, c := range capabilities {
		caps[c] = struct{}{}
	}
	server := imapserver.New(&imapserver.Options{Caps: caps, InsecureAuth: true, Logger: log.New(io.Discard, "", 0),
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return store.NewSession(), nil, nil
		}})
	l, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	go func() { _ = server.Serve(l) }()
	t.Cleanup(func() { _ = l.Close() })
	return mailer.Account{Server: l.Addr().String(), Security: mailer.Plain, Username: host, Password: "secret"}
}

// A person uses the same mailbox from a mail program.
type person struct {
	t      *testing.T
	client *imapclient.Client
}

func asPerson(t *testing.T, account mailer.Account) person {
	t.Helper()
	dial := map[mailer.Security]func(string, *imapclient.Options) (*imapclient.Client, error){
		mailer.Plain: imapclient.DialInsecure, mailer.TLS: imapclient.DialTLS, mailer.StartTLS: imapclient.DialStartTLS}
	client, err := dial[account.Security](account.Server, &imapclient.Options{TLSConfig: &tls.Config{RootCAs: account.RootCAs}})
	check(t, err)
	t.Cleanup(func() { _ = client.Close() })
	check(t, client.Login(account.Username, account.Password).Wait())
	return person{t, client}
}

// file adds mail to a folder. A subject that ends in "(deleted)" is marked so.
func (p person) file(folder string, subjects ...string) {
	p.t.Helper()
	_ = p.client.Create(folder, nil).Wait() // it may be there already
	for _, subject := range subjects {
		subject, deleted := strings.CutSuffix(subject, " (deleted)")
		var options imap.AppendOptions
		if deleted {
			options.Flags = []imap.Flag{imap.FlagDeleted}
		}
		command := p.client.Append(folder, int64(len(note(subject))), &options)
		_, err := command.Write(note(subject))
		check(p.t, err)
		check(p.t, command.Close())
		_, err = command.Wait()
		check(p.t, err)
	}
}

// expect compares a folder's subjects, each followed by any flags that a person would notice.
func (p person) expect(folder string, want ...string) {
	p.t.Helper()
	_, err := p.client.Select(folder, &imap.SelectOptions{ReadOnly: true}).Wait()
	check(p.t, err)
	mails, err := p.client.Fetch(imap.UIDSet{{Start: 1, Stop: 1000}}, &imap.FetchOptions{Flags: true, Envelope: true}).Collect()
	check(p.t, err)
	var got []string
	for _, m := range mails {
		subject := m.Envelope.Subject
		for _, flag := range m.Flags {
			if name := strings.ToLower(string(flag[1:])); name != "recent" {
				subject += " (" + name + ")"
			}
		}
		got = append(got, subject)
	}
	if !slices.Equal(got, want) {
		p.t.Errorf("%s holds %q, want %q", folder, got, want)
	}
}
