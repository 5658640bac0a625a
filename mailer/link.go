package mailer

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"os"
	"time"
)

// bytesPerTimeout is how much mail earns a call one more timeout.
const bytesPerTimeout = 2 << 20

// A link is a connection with a watchdog. Neither protocol library takes a
// context, and closing the socket is the only thing that frees their calls.
type link struct {
	conn    net.Conn // what the protocol speaks on
	socket  net.Conn // beneath any TLS, whose own Close can block
	timeout time.Duration
}

func dialLink(ctx context.Context, account Account) (link, error) {
	dialer := net.Dialer{Timeout: account.timeout()}
	socket, err := dialer.DialContext(ctx, "tcp", account.Server)
	if err != nil {
		return link{}, err
	}
	l := link{conn: socket, socket: socket, timeout: account.timeout()}
	if account.Security != TLS {
		return l, nil
	}
	secured := tls.Client(socket, account.tlsConfig())
	if err := l.guard(ctx, func() error { return secured.HandshakeContext(ctx) }); err != nil {
		l.cut()
		return link{}, err
	}
	l.conn = secured
	return l, nil
}

func (l link) cut() { _ = l.socket.Close() }

// guard runs call, and cuts the link if ctx ends or the timeout passes first.
func (l link) guard(ctx context.Context, call func() error) error {
	return l.guardTransfer(ctx, 0, call)
}

// guardTransfer is guard for a call that moves size bytes of mail.
func (l link) guardTransfer(ctx context.Context, size int64, call func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	limit := l.timeout * time.Duration(1+size/bytesPerTimeout)
	watchdog := time.AfterFunc(limit, l.cut)
	release := context.AfterFunc(ctx, l.cut)
	err := call()
	expired, cancelled := !watchdog.Stop(), !release()
	switch {
	case err == nil:
		return nil
	case cancelled:
		return ctx.Err()
	case expired:
		return fmt.Errorf("no answer within %s: %w", limit, os.ErrDeadlineExceeded)
	}
	return err
}

// part says goodbye, without waiting long for an answer that changes nothing,
// and cuts the link.
func (l link) part(ctx context.Context, goodbye func() error) error {
	defer l.cut()
	l.timeout = min(l.timeout, time.Second)
	return l.guard(ctx, goodbye)
}
