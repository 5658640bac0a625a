package mailer

import (
	"io"
	"net"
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
	acknowledging atomic.Bool
}

func (w *tokenWire) Write(data []byte) (int, error) {
	if w.acknowledging.Swap(false) {
		_, err := io.WriteString(w.Conn, "\r\n")
		return len(data), err
	}
	return w.Conn.Write(data)
}
