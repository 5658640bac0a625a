// Package mailrig lets tests use a private Dovecot and Postfix on 127.0.0.1,
// started beforehand. Every user@example.org exists there, with the password
// "secret"; nobody@ is refused, busy@ is deferred and gone@ bounces.
package mailrig

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/smtp"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A Rig says where the servers listen and keep their mail.
type Rig struct {
	IMAPPort, SMTPPort   string // with STARTTLS
	IMAPSPort, SMTPSPort string // with implicit TLS
	MXPort               string // the outside world: plain SMTP with no login
	CAFile               string
	MailRoot             string
}

// FromEnv reads the env file in the folder named by $CASEFILE_MAILRIG. Without
// that it skips the test, or fails it if $CASEFILE_REQUIRE_MAILRIG is set.
func FromEnv(t testing.TB) Rig {
	t.Helper()
	dir := os.Getenv("CASEFILE_MAILRIG")
	if dir == "" {
		if os.Getenv("CASEFILE_REQUIRE_MAILRIG") != "" {
			t.Fatal("CASEFILE_REQUIRE_MAILRIG is set, but CASEFILE_MAILRIG names no rig")
		}
		t.Skip("needs Dovecot and Postfix: set CASEFILE_MAILRIG to the folder of a running rig")
	}
	env, err := os.ReadFile(filepath.Join(dir, "env"))
	if err != nil {
		t.Fatalf("CASEFILE_MAILRIG names no rig: %v", err)
	}
	setting := func(key string) string {
		_, rest, found := strings.Cut("\n"+string(env), "\n"+key+"=")
		if !found {
			t.Fatalf("the rig in %s does not set %s", dir, key)
		}
		value, _, _ := strings.Cut(rest, "\n")
		return value
	}
	return Rig{
		IMAPPort: setting("IMAP_PORT"), IMAPSPort: setting("IMAPS_PORT"),
		SMTPPort: setting("SMTP_PORT"), SMTPSPort: setting("SMTPS_PORT"),
		MXPort: setting("MX_PORT"), CAFile: setting("CA_FILE"), MailRoot: setting("MAIL_ROOT"),
	}
}

// Deliver sends a mail in from the outside world. It reaches the mailbox a
// moment after Deliver returns.
func (r Rig) Deliver(from, to string, raw []byte) error {
	if err := smtp.SendMail(net.JoinHostPort("127.0.0.1", r.MXPort), nil, from, []string{to}, raw); err != nil {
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
