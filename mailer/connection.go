package mailer

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"time"
)

// bytesPerTimeout is how much mail earns a call one more timeout.
const bytesPerTimeout = 2 << 20

// A connection is a socket whose calls time out. Neither protocol library takes a
// context, and closing the socket is the only thing that frees their calls.
type connection struct {
	conn    net.Conn // what the protocol speaks on
	socket  net.Conn // beneath any TLS, whose own Close can block
	timeout time.Duration
}

func dialConnection(ctx context.Context, account Account) (connection, error) {
	dialer := net.Dialer{Timeout: account.timeout()}
	socket, err := dialer.DialContext(ctx, "tcp", account.Server)
	if err != nil {
		return connection{}, err
	}
	c := connection{conn: socket, socket: socket, timeout: account.timeout()}
	if account.Security != TLS {
		return c, nil
	}
	secured := tls.Client(socket, account.tlsConfig())
	if err := c.withTimeout(ctx, func() error { return secured.HandshakeContext(ctx) }); err != nil {
		c.abort()
		return connection{}, err
	}
	c.conn = secured
	return c, nil
}

func (c connection) abort() { _ = c.socket.Close() }

// withTimeout runs call, and aborts the connection if ctx ends or the timeout passes first.
func (c connection) withTimeout(ctx context.Context, call func() error) error {
	return c.withTransferTimeout(ctx, 0, call)
}

// withTransferTimeout is withTimeout for a call that moves size bytes of mail.
func (c connection) withTransferTimeout(ctx context.Context, size int64, call func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	limit := c.timeout * time.Duration(1+size/bytesPerTimeout)
	watchdog := time.AfterFunc(limit, c.abort)
	release := context.AfterFunc(ctx, c.abort)
	err := call()
	expired, cancelled := !watchdog.Stop(), !release()
	switch {
	case err == nil:
		return nil
	case cancelled:
		return ctx.Err()
	case expired:
		silence := fmt.Errorf("no answer within %s: %w", limit, os.ErrDeadlineExceeded)
		if at, known := errors.AsType[Stage](err); known {
			return at.failed(silence)
		}
		return silence
	}
	return err
}

// closeWith runs quit, without waiting long for an answer that changes nothing,
// and closes the socket.
func (c connection) closeWith(ctx context.Context, quit func() error) error {
	defer c.abort()
	c.timeout = min(c.timeout, time.Second)
	return c.withTimeout(ctx, quit)
}
