package checkup

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"casefile/mailer"
)

// listen runs script on every connection to the address that it returns.
func listen(t *testing.T, script func(net.Conn)) string {
	l, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { l.Close() })
	go func() {
		for conn, err := l.Accept(); err == nil; conn, err = l.Accept() {
			go func() {
				defer conn.Close()
				script(conn)
			}()
		}
	}()
	return l.Addr().String()
}

// failingAtSTARTTLS greets, agrees to STARTTLS, and then answers the handshake with some bytes or with silence.
func failingAtSTARTTLS(greeting, handshake string) func(net.Conn) {
	return func(conn net.Conn) {
		fmt.Fprintf(conn, "%s\r\n", greeting)
		lines := bufio.NewScanner(conn)
		if lines.Scan(); strings.HasPrefix(lines.Text(), "EHLO") {
			fmt.Fprint(conn, "250-hello\r\n250 STARTTLS\r\n")
			lines.Scan()
			fmt.Fprint(conn, "220 go on\r\n")
		} else {
			tag, _, _ := strings.Cut(lines.Text(), " ")
			fmt.Fprintf(conn, "%s OK\r\n", tag)
		}
		_, _ = conn.Read(make([]byte, 1))
		fmt.Fprint(conn, handshake)
		_, _ = io.Copy(io.Discard, conn)
	}
}

func adviceOn(t *testing.T, s service, script func(net.Conn)) string {
	account := mailer.Account{Server: listen(t, script), Security: mailer.StartTLS, Timeout: time.Second}
	var err error
	if s.Security = account.Security; s.section == "imap" {
		_, err = mailer.Inbox{Account: account}.Survey(t.Context())
	} else {
		_, err = mailer.Dial(t.Context(), account, "example.org")
	}
	if err == nil {
		t.Fatal("it connected")
	}
	return advise(s, err)
}

func TestTLSIsAdvisedOnlyIfTheServerNeverGreets(t *testing.T) {
	const alert = "\x15\x03\x03\x00\x02\x02\x28"
	for section, greeting := range map[string]string{"imap": "* OK ready", "smtp": "220 ready"} {
		t.Run(section, func(t *testing.T) {
			t.Parallel()
			s := service{section: section}
			for _, handshake := range []string{alert, "454 no certificate\r\n", ""} {
				if got := adviceOn(t, s, failingAtSTARTTLS(greeting, handshake)); strings.Contains(got, "security =") || !strings.Contains(got, "certificate") {
					t.Errorf("after %q: %s", handshake, got)
				}
			}
			advised := "try " + section + `.security = "tls"`
			if got := adviceOn(t, s, func(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) }); !strings.Contains(got, advised) {
				t.Errorf("after silence: %s", got)
			}
			busy := map[string]string{"imap": "* BYE busy\r\n", "smtp": "421 busy\r\n"}[section]
			if got := adviceOn(t, s, func(conn net.Conn) { fmt.Fprint(conn, busy) }); strings.Contains(got, advised) {
				t.Errorf("after %q: %s", busy, got)
			}
		})
	}
}

// onlyUnderInbox stands before an IMAP server, and like Cyrus refuses to make a folder outside "INBOX.".
func onlyUnderInbox(t *testing.T, server string) func(net.Conn) {
	return func(client net.Conn) {
		behind, err := new(net.Dialer).DialContext(t.Context(), "tcp", server)
		if err != nil {
			return
		}
		defer behind.Close()
		go func() { _, _ = io.Copy(client, behind) }()
		for lines := bufio.NewScanner(client); lines.Scan(); {
			switch tag, command, _ := strings.Cut(lines.Text(), " "); {
			case strings.HasPrefix(command, "CREATE") && !strings.Contains(command, "INBOX."):
				fmt.Fprintf(client, "%s NO Permission denied\r\n", tag)
			case command == "NAMESPACE":
				fmt.Fprintf(client, "* NAMESPACE ((\"INBOX.\" \".\")) NIL NIL\r\n%s OK\r\n", tag)
			default:
				fmt.Fprintf(behind, "%s\r\n", lines.Text())
			}
		}
	}
}

func TestMoveToIsTried(t *testing.T) {
	servers := startLoopback(t)
	imap, smtp := servers.IMAP(), section("smtp", servers.SMTP())
	imap.Server = listen(t, onlyUnderInbox(t, imap.Server))
	expect(t, self, section("imap", imap)+"move_to = \"Done\"\n"+smtp, "FAIL move", "Permission denied", `imap.move_to = "INBOX.Done"`)
	for range 2 { // the second time, the folder is there
		expect(t, self, section("imap", imap)+"move_to = \"INBOX.Done\"\n"+smtp, "ok   move")
	}
}
