package checkup

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"casefile/internal/config"
	"casefile/internal/demo/loopback"
	"casefile/internal/test/mailrig"
	"casefile/mailer"
)

const self = "clue@example.org"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func section(name string, a mailer.Account) string {
	return fmt.Sprintf("[%s]\nserver = %q\nsecurity = %q\nusername = %q\npassword = %q\n", name, a.Server, a.Security, a.Username, a.Password)
}

// expect runs a checkup, whose report must hold each phrase. It must fail if and only if one says so.
func expect(t *testing.T, address, rest string, phrases ...string) (report string) {
	t.Helper()
	var out strings.Builder
	c := Checkup{ConfigPath: filepath.Join(t.TempDir(), "casefile.toml"), Timeout: 5 * time.Second, Wait: 5 * time.Second, Out: &out}
	check(t, config.Create(c.ConfigPath, fmt.Sprintf("address = %q\nhost = \"host@example.org\"\n%s", address, rest)))
	if err := c.Run(t.Context()); (err != nil) != strings.Contains(strings.Join(phrases, ""), "FAIL") {
		t.Errorf("it returned %v after:\n%s", err, &out)
	}
	for _, phrase := range phrases {
		if !strings.Contains(out.String(), phrase) {
			t.Errorf("no %q in:\n%s", phrase, &out)
		}
	}
	return out.String()
}

func startLoopback(t *testing.T) *loopback.Servers {
	servers, err := loopback.Start(self)
	check(t, err)
	t.Cleanup(func() { check(t, servers.Close()) })
	return servers
}

// A relay is an SMTP server with no login, that does as it likes with each mail.
type relay func(raw string) error

func (relay) Reset()                               {}
func (relay) Logout() error                        { return nil }
func (relay) Mail(string, *smtp.MailOptions) error { return nil }
func (relay) Rcpt(string, *smtp.RcptOptions) error { return nil }

func (r relay) Data(body io.Reader) error {
	raw, err := io.ReadAll(body)
	return errors.Join(err, r(string(raw)))
}

func (r relay) section(t *testing.T) string {
	l, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { l.Close() })
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return r, nil }))
	go func() { _ = server.Serve(l) }()
	return section("smtp", mailer.Account{Server: l.Addr().String(), Security: mailer.Plain})
}

func TestASoundMailbox(t *testing.T) {
	servers := startLoopback(t)
	sections := section("imap", servers.IMAP()) + section("smtp", servers.SMTP())
	expect(t, self, sections, "clue+check@example.org arrived in the inbox", "Unchanged: From, Message-ID, Reply-To, References",
		"IDLE: yes", "MOVE: no", "All is well.")
	expect(t, self, "plus_addressing = false\n"+sections, "clue@example.org arrived")
}

func TestAProviderThatRewritesAndJunks(t *testing.T) {
	servers := startLoopback(t)
	check(t, servers.File("Spam", []byte("Subject: old\r\n\r\n"), time.Now()))
	rewrite := strings.NewReplacer("From: <clue@", "From: <account@", "<check.", "<theirs.", "Reply-To:", "X-Was:")
	provider := relay(func(raw string) error {
		return servers.File("Spam", []byte("Authentication-Results: mx.example.org; dkim=pass\r\n"+rewrite.Replace(raw)), time.Now())
	})
	expect(t, self, section("imap", servers.IMAP())+provider.section(t), "Junk folder: Spam", "arrived in the junk folder",
		"Changed: From, from clue@example.org to account@example.org", "Changed: Message-ID", "example.org to nothing",
		"Unchanged: References", `require_auth_from = "mx.example.org"`)
}

func TestNoPlusAddressing(t *testing.T) {
	for name, cause := range map[string]string{"bounce": "it bounced: 550 5.1.1", "silence": "did not arrive within"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			servers := startLoopback(t)
			provider := relay(func(raw string) error {
				if tagged := strings.Contains(raw, "+check@"); tagged && name == "silence" {
					return nil
				} else if tagged {
					raw = "From: MAILER-DAEMON@example.org\r\nSubject: Undelivered\r\n\r\n550 5.1.1 no such user\r\n\r\n" + raw
				}
				return servers.File("INBOX", []byte(raw), time.Now())
			})
			expect(t, self, section("imap", servers.IMAP())+provider.section(t), "FAIL mail", cause, "Set plus_addressing = false")
		})
	}
}

func TestWhatIsWrongIsNamed(t *testing.T) {
	servers, closed := startLoopback(t), startLoopback(t)
	check(t, closed.Close())
	imap, sound := servers.IMAP(), section("smtp", servers.SMTP())
	expect(t, self, "colour = 1\n", "FAIL config", `unknown key "colour"`)
	expect(t, self, "database = \"no/such.db\"\n"+section("imap", imap)+sound, "FAIL database", "folder")
	expect(t, self, section("imap", imap)+"junk_folder = \"Gone\"\n"+sound, "FAIL junk", "imap.junk_folder")
	expect(t, self, section("imap", closed.IMAP())+sound, "FAIL imap", "Nothing answers there", "ok   smtp", "not tried")
	imap.Password = "hunter2"
	if report := expect(t, self, section("imap", imap)+sound, "FAIL imap", "Check imap.username and the password"); strings.Contains(report, "hunter2") {
		t.Errorf("the password is in:\n%s", report)
	}
	imap.Security = mailer.TLS
	expect(t, self, section("imap", imap)+sound, "FAIL imap", `Set imap.security = "starttls"`)
}

func TestAdviceOnProvidersRefusals(t *testing.T) {
	for _, c := range []struct{ server, refusal, advice string }{
		{"smtp.example.org:465", "534 5.7.9 Application-specific password required", "Make an app password"},
		{"smtp.example.org:465", "550 5.7.30 Basic authentication is not supported", "needs OAuth2"},
		{"smtp.gmail.com:465", "535 5.7.8 Username and Password not accepted", "apppasswords"},
		{"outlook.office365.com:993", "NO LOGIN failed.", `provider = "microsoft"`},
		{"smtp.office365.com:587", "535 5.7.139 SmtpClientAuthentication is disabled for the Tenant", "Authenticated SMTP"},
		{"smtp-mail.outlook.com:587", "535 5.7.139 SmtpClientAuthentication is disabled for the Mailbox", "there is no administrator"},
	} {
		got := advise(smtpService(config.Server{Server: c.server}), fmt.Errorf("%w: %s", mailer.ErrLogin, c.refusal))
		if !strings.Contains(got, c.advice) {
			t.Errorf("%s: got %q", c.refusal, got)
		}
	}
}

func TestOnDovecotAndPostfix(t *testing.T) {
	t.Parallel()
	rig, me := mailrig.Start(t), strings.ToLower(rand.Text())+"@example.org"
	at := func(name, port string, security mailer.Security) string {
		return section(name, mailer.Account{Server: "127.0.0.1:" + port, Security: security, Username: me, Password: "secret"})
	}
	ca := fmt.Sprintf("ca_file = %q\n", rig.CAFile)
	imaps, submission := at("imap", rig.IMAPSPort, mailer.TLS), at("smtp", rig.SMTPPort, mailer.StartTLS)
	expect(t, me, imaps+ca+submission+ca, "arrived in the inbox", "IDLE: yes", "MOVE: yes")
	expect(t, me, imaps+submission, "FAIL imap", "imap.ca_file", "smtp.ca_file")
	expect(t, me, imaps+ca+at("smtp", rig.SMTPSPort, mailer.StartTLS)+ca, "FAIL smtp", `try smtp.security = "tls"`)
	expect(t, me, imaps+ca+at("smtp", rig.SMTPPort, mailer.Plain), "FAIL smtp", `Set smtp.security = "starttls"`)
}
