package mailer

import (
	"bufio"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"strings"
	"sync/atomic"
)

// xoauth2 is the SASL mechanism that go-sasl lacks, and the only one for tokens that Microsoft takes.
type xoauth2 struct {
	username, token string
	wire            *tokenWire
}

func (x xoauth2) Start() (mechanism string, initial []byte, err error) {
	return "XOAUTH2", []byte("user=" + x.username + "\x01auth=Bearer " + x.token + "\x01\x01"), nil
}

// Next acknowledges an error challenge, after which the server gives its refusal.
func (x xoauth2) Next([]byte) ([]byte, error) {
	x.wire.acknowledging.Store(true)
	return []byte{}, nil
}

// A tokenWire lies between the IMAP client and any TLS. Google's specification
// answers an error challenge with an empty line, which the client would write as "=".
type tokenWire struct {
	net.Conn
	incoming      io.Reader
	acknowledging atomic.Bool
}

func (w *tokenWire) Read(data []byte) (int, error) { return w.incoming.Read(data) }

func (w *tokenWire) Write(data []byte) (int, error) {
	if w.acknowledging.Swap(false) {
		_, err := io.WriteString(w.Conn, "\r\n")
		return len(data), err
	}
	return w.Conn.Write(data)
}

// newTokenWire does STARTTLS itself, as the client's own would put the wire beneath the TLS.
func newTokenWire(conn net.Conn, account Account) (*tokenWire, error) {
	if account.Security != StartTLS {
		return &tokenWire{Conn: conn, incoming: conn}, nil
	}
	lines := bufio.NewScanner(conn) // whatever it reads ahead is plain text, and is dropped
	if err := awaitOK(lines, "*"); err != nil {
		return nil, fmt.Errorf("greeting: %w", err)
	}
	if _, err := io.WriteString(conn, "S STARTTLS\r\n"); err != nil {
		return nil, fmt.Errorf("STARTTLS: %w", err)
	}
	if err := awaitOK(lines, "S"); err != nil {
		return nil, fmt.Errorf("STARTTLS: %w", err)
	}
	secured := tls.Client(conn, account.tlsConfig())
	if err := secured.Handshake(); err != nil { //nolint:noctx // the watchdog bounds it
		return nil, fmt.Errorf("STARTTLS: %w", err)
	}
	return &tokenWire{Conn: secured, incoming: io.MultiReader(strings.NewReader("* OK greeted\r\n"), secured)}, nil
}

func awaitOK(lines *bufio.Scanner, tag string) error {
	for lines.Scan() {
		if reply, tagged := strings.CutPrefix(lines.Text(), tag+" "); tagged && strings.HasPrefix(strings.ToUpper(reply), "OK") {
			return nil
		} else if tagged {
			return fmt.Errorf("the server said %.200q", reply)
		}
	}
	if err := lines.Err(); err != nil {
		return err
	}
	return io.ErrUnexpectedEOF
}
