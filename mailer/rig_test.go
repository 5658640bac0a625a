package mailer_test

import (
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/internal/test/mailrig"
	"casefile/mailer"
)

// onRig runs test with a new mailbox on Dovecot and Postfix, once for each kind of TLS.
func onRig(t *testing.T, test func(t *testing.T, rig mailrig.Rig, imap, smtp mailer.Account)) {
	rig := mailrig.Start(t)
	pem, err := os.ReadFile(rig.CAFile)
	check(t, err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(pem)
	for security, ports := range map[mailer.Security][2]string{
		mailer.TLS:      {rig.IMAPSPort, rig.SMTPSPort},
		mailer.StartTLS: {rig.IMAPPort, rig.SMTPPort},
	} {
		t.Run(string(security), func(t *testing.T) {
			t.Parallel()
			imap := mailer.Account{Security: security, Username: strings.ToLower(rand.Text()) + "@example.org", Password: "secret", RootCAs: roots}
			smtp := imap
			imap.Server, smtp.Server = "127.0.0.1:"+ports[0], "127.0.0.1:"+ports[1]
			test(t, rig, imap, smtp)
		})
	}
}

func TestRigRoundTrip(t *testing.T) {
	onRig(t, func(t *testing.T, rig mailrig.Rig, imap, smtp mailer.Account) {
		me, h := imap.Username, newRecorder()
		in := mailer.Inbox{Account: imap, Poll: time.Hour, Since: time.Now().Add(-time.Minute)}
		stop := watch(t, in, h)
		receive(t, h.caughtUp)
		sender := dial(t, smtp)
		for to, want := range map[string]mailer.Fault{"nobody@example.org": mailer.Rejected, "busy@example.org": mailer.Deferred} {
			if err := sender.Send(t.Context(), me, to, note("refused")); mailer.FaultOf(err) != want {
				t.Errorf("to %s: %v, want %v", to, err, want)
			}
		}
		check(t, sender.Send(t.Context(), me, me, note("submitted")))
		h.expect(t, "submitted")
		check(t, rig.Deliver(ann, strings.Replace(me, "@", "+tag@", 1), note("from outside")))
		h.expect(t, "from outside")
		stop()

		fresh := newRecorder()
		check(t, in.ReadOnce(t.Context(), fresh))
		fresh.expect(t, "submitted", "from outside")
		stored, err := rig.Mailbox(me)
		check(t, err)
		seen, err := filepath.Glob(filepath.Join(rig.MailRoot, me, "cur", "*:2,*S*"))
		check(t, err)
		if len(stored) != 2 || len(seen) > 0 {
			t.Errorf("stored %q, marked as seen %q", slices.Collect(maps.Keys(stored)), seen)
		}
	})
}

func TestRigTokenLogin(t *testing.T) {
	onRig(t, func(t *testing.T, _ mailrig.Rig, imap, smtp mailer.Account) {
		tokens, h := &heldToken{token: "stale-token"}, newRecorder()
		imap.Password, imap.Secrets, imap.OAuth = "", tokens, true
		smtp.Password, smtp.Secrets, smtp.OAuth = "", tokens, true
		_, sendErr := mailer.Dial(t.Context(), smtp, "example.org")
		for _, err := range []error{sendErr, mailer.Inbox{Account: imap}.ReadOnce(t.Context(), h)} {
			if mailer.FaultOf(err) != mailer.AccountTrouble {
				t.Errorf("a stale token: %v", err)
			}
		}
		if tokens.refusals != 2 {
			t.Errorf("told of %d refusals, want 2", tokens.refusals)
		}
		tokens.token = "secret"
		check(t, dial(t, smtp).Send(t.Context(), imap.Username, imap.Username, note("by token")))
		watch(t, mailer.Inbox{Account: imap}, h)
		h.expect(t, "by token")
	})
}

func TestRigJunkAndMove(t *testing.T) {
	onRig(t, func(t *testing.T, _ mailrig.Rig, imap, _ mailer.Account) {
		person, h := asPerson(t, imap), newRecorder()
		person.file("INBOX", "stranger", "ours")
		person.file("Spam", "ours too", "stranger")
		check(t, mailer.Inbox{Account: imap, MoveTo: "Handled"}.ReadOnce(t.Context(), h))
		h.expect(t, "stranger", "ours", "ours too", "stranger")
		person.expect("INBOX", "stranger")
		person.expect("Spam", "stranger")
		person.expect("Handled", "ours too", "ours")
	})
}

func TestRigBounce(t *testing.T) {
	onRig(t, func(t *testing.T, _ mailrig.Rig, imap, smtp mailer.Account) {
		h := newRecorder()
		watch(t, mailer.Inbox{Account: imap}, h)
		letter := letter()
		raw, err := letter.Render()
		check(t, err)
		check(t, dial(t, smtp).Send(t.Context(), imap.Username, "gone@example.org", raw))
		m := read(t, string(receive(t, h.deliveries).Raw))
		if r := m.Report; m.Kind != mailer.Bounce || slices.Index(r.MessageIDs, letter.MessageID) != 0 ||
			r.Recipient != "gone@example.org" || r.Status != "5.1.1" || r.Diagnostic != "mailbox is gone" || r.Delayed {
			t.Errorf("%s: %+v", m.Kind, r)
		}
	})
}

func TestRigRefusesBadLoginsAndUnknownCertificates(t *testing.T) {
	onRig(t, func(t *testing.T, _ mailrig.Rig, imap, smtp mailer.Account) {
		smtp.Password = "wrong"
		if _, err := mailer.Dial(t.Context(), smtp, "example.org"); mailer.FaultOf(err) != mailer.AccountTrouble {
			t.Errorf("wrong password: %v", err)
		}
		imap.RootCAs, smtp.RootCAs = x509.NewCertPool(), x509.NewCertPool()
		_, sendErr := mailer.Dial(t.Context(), smtp, "example.org")
		for _, err := range []error{sendErr, mailer.Inbox{Account: imap}.ReadOnce(t.Context(), newRecorder())} {
			if _, ok := errors.AsType[*tls.CertificateVerificationError](err); !ok {
				t.Errorf("unknown certificate: %v", err)
			}
		}
	})
}
