package mailer

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"strings"
	"time"
)

// Security says how a connection is encrypted.
type Security string

// The ways to secure a connection. Plain is refused unless the server is on loopback.
const (
	TLS      Security = "tls"
	StartTLS Security = "starttls"
	Plain    Security = "none"
)

const defaultTimeout = time.Minute

// An Account is a login on one IMAP or SMTP server.
type Account struct {
	Server             string // host:port
	Security           Security
	Username, Password string
	Secrets            SecretSource   // if set, it is asked in place of Password
	OAuth              bool           // the secret is an access token, for XOAUTH2
	RootCAs            *x509.CertPool // nil means the system's
	Timeout            time.Duration  // the watchdog on every call; 0 means a minute
}

func (a Account) validate() error {
	if _, _, err := net.SplitHostPort(a.Server); err != nil {
		return fmt.Errorf("server %q is not of the form host:port", a.Server)
	}
	switch a.Security {
	case TLS, StartTLS:
		return nil
	case Plain:
		if strings.EqualFold(a.host(), "localhost") || net.ParseIP(a.host()).IsLoopback() {
			return nil
		}
		return fmt.Errorf("security %q is allowed only on loopback, and %s is not: use %q or %q", Plain, a.Server, TLS, StartTLS)
	}
	return fmt.Errorf("security %q is not one of %q, %q and %q", a.Security, TLS, StartTLS, Plain)
}

func (a Account) host() string {
	host, _, _ := net.SplitHostPort(a.Server)
	return host
}

func (a Account) timeout() time.Duration { return cmp.Or(a.Timeout, defaultTimeout) }

func (a Account) tlsConfig() *tls.Config {
	return &tls.Config{ServerName: a.host(), RootCAs: a.RootCAs, MinVersion: tls.VersionTLS12}
}
