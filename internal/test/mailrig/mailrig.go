// Package mailrig gives a test real mail servers of its own, on loopback:
// Dovecot and Postfix, or Cyrus and Exim. That needs root, and the programs
// that .ci/install fetches. No mail can leave the machine.
//
// Every user@example.org has a mailbox, which also gets the mail to user+tag.
// The exceptions are nobody@, which is refused, and gone@, which is accepted
// and then bounces.
package mailrig

import (
	"errors"
	"fmt"
	"io/fs"
	"net/smtp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"casefile/internal/test/server"
	"casefile/internal/test/tool"
)

// Password is that of every login, whose name is the whole address.
const Password = "secret"

// A Rig says where the servers listen and keep their mail.
type Rig struct {
	IMAPPort, SMTPPort   string // with STARTTLS
	IMAPSPort, SMTPSPort string // with implicit TLS
	MXPort               string // the outside world: plain SMTP with no login
	CAFile               string
	MailRoot             string // holds a maildir for each address
	// IMAP and SMTP can be stopped, for an outage.
	IMAP, SMTP *server.Server
}

// prepare picks a rig's ports and makes its folder, or ends the test if the programs cannot run here.
func prepare(t testing.TB, programs ...string) (Rig, server.Folder) {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out real mail servers")
	}
	if tool.Need(t, programs...); os.Geteuid() != 0 {
		tool.Missing(t, "root, to start mail servers")
	}
	folder := server.NewFolder(t)
	return Rig{
		IMAPPort: server.FreePort(t), IMAPSPort: server.FreePort(t),
		SMTPPort: server.FreePort(t), SMTPSPort: server.FreePort(t), MXPort: server.FreePort(t),
		CAFile: certify(t, folder), MailRoot: folder.Path("mail"),
	}, folder
}

// settings is what a config's template is given.
type settings struct {
	Rig
	Password string
	Dir      string // the rig's folder
	Name     string // of the server, and of its own folder in Dir
	// Unpacked holds the files of Cyrus and Exim.
	Unpacked string
}

func (r Rig) settings(folder server.Folder, name string) settings {
	return settings{Rig: r, Password: Password, Dir: folder.Path(), Name: name, Unpacked: unpacked}
}

// Deliver sends a mail in from the outside world. It reaches the mailbox a
// moment after Deliver returns.
func (r Rig) Deliver(from, to string, raw []byte) error {
	if err := smtp.SendMail(server.Loopback(r.MXPort), nil, from, []string{to}, raw); err != nil {
		return fmt.Errorf("delivering to %s: %w", to, err)
	}
	return nil
}

// Mailbox returns the mail in an address's INBOX, by names that stay the same
// when an IMAP client reads it. A mailbox that has had no mail is empty.
func (r Rig) Mailbox(address string) (map[string][]byte, error) {
	mails := map[string][]byte{}
	// In this order, so that a file that moves meanwhile is found in cur.
	for _, folder := range []string{"new", "cur"} {
		dir := filepath.Join(r.MailRoot, strings.ToLower(address), folder)
		files, err := os.ReadDir(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, file := range files {
			name, _, _ := strings.Cut(file.Name(), ":") // flags follow the colon
			raw, err := os.ReadFile(filepath.Join(dir, file.Name()))
			if err == nil {
				mails[name] = raw
			} else if !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		}
	}
	return mails, nil
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
