package mailer

import (
	"bufio"
	"cmp"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"strings"
)

// startTLS secures an IMAP connection. The client's own STARTTLS would put a tokenWire
// beneath the TLS, and would not say whether the server had greeted us.
func startTLS(conn net.Conn, account Account) (net.Conn, error) {
	lines := bufio.NewScanner(conn) // whatever it reads ahead is plain text, and is dropped
	if !lines.Scan() {
		return nil, AtGreeting.failed(cmp.Or(lines.Err(), io.ErrUnexpectedEOF))
	}
	if err := expectOK(lines.Text(), "*"); err != nil {
		return nil, err
	}
	if err := askForTLS(conn, lines); err != nil {
		return nil, AtStartTLS.failed(err)
	}
	secured := tls.Client(conn, account.tlsConfig())
	if err := secured.Handshake(); err != nil { //nolint:noctx // the watchdog bounds it
		return nil, AtStartTLS.failed(err)
	}
	return greetedConn{secured, io.MultiReader(strings.NewReader("* OK greeted\r\n"), secured)}, nil
}

func askForTLS(conn net.Conn, lines *bufio.Scanner) error {
	if _, err := io.WriteString(conn, "S STARTTLS\r\n"); err != nil {
		return err
	}
	for lines.Scan() {
		if strings.HasPrefix(lines.Text(), "S ") {
			return expectOK(lines.Text(), "S")
		}
	}
	return cmp.Or(lines.Err(), io.ErrUnexpectedEOF)
}

func expectOK(line, tag string) error {
	if !strings.HasPrefix(strings.ToUpper(line), tag+" OK") {
		return fmt.Errorf("the server said %.200q", line)
	}
	return nil
}

// A greetedConn gives the IMAP client the greeting that it waits for, since startTLS has read the real one.
type greetedConn struct {
	net.Conn
	incoming io.Reader
}

func (c greetedConn) Read(data []byte) (int, error) { return c.incoming.Read(data) }
