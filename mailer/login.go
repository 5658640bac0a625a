package mailer

import (
	"context"
	"errors"
	"strings"
)

// ErrLogin marks a login that was refused, or that cannot be tried until a
// person acts. Test with errors.Is. Its Fault is AccountTrouble.
var ErrLogin = errors.New("the login failed")

// A TokenSource supplies OAuth2 access tokens, to any number of goroutines.
type TokenSource interface {
	// Token is called for each new connection. An error that waiting will not
	// mend wraps ErrLogin.
	Token(ctx context.Context) (string, error)
	// Refused reports that a server would not take a token.
	Refused(ctx context.Context, token string)
}

// loginError is ErrLogin in the server's own words.
type loginError struct{ error }

func (e loginError) Unwrap() []error { return []error{e.error, ErrLogin} }

// connect dials, and runs logIn under the watchdog with the password or a fresh
// token. It leaves no socket open on failure.
func connect(ctx context.Context, account Account, logIn func(c connection, secret string) error) (err error) {
	secret := account.Password
	if account.Tokens != nil {
		if secret, err = account.Tokens.Token(ctx); err != nil {
			return err
		}
	}
	c, err := dialConnection(ctx, account)
	if err != nil {
		return err
	}
	if err = c.withTimeout(ctx, func() error { return logIn(c, secret) }); err != nil {
		c.abort()
	}
	if account.Tokens != nil && errors.Is(err, ErrLogin) {
		account.Tokens.Refused(ctx, secret)
	}
	if err != nil && secret != "" {
		return redactedError{err, secret}
	}
	return err
}

// A redactedError keeps a secret out of the logs if the server echoes it.
type redactedError struct {
	cause  error
	secret string
}

func (e redactedError) Error() string {
	return strings.ReplaceAll(e.cause.Error(), e.secret, "[hidden]")
}
func (e redactedError) Unwrap() error { return e.cause }

// xoauth2 is the SASL mechanism that go-sasl lacks, and the only one for tokens that Microsoft takes.
type xoauth2 struct{ username, token string }

func (x xoauth2) Start() (mechanism string, initial []byte, err error) {
	return "XOAUTH2", []byte("user=" + x.username + "\x01auth=Bearer " + x.token + "\x01\x01"), nil
}

// Next acknowledges an error challenge, after which the server gives its refusal.
func (xoauth2) Next([]byte) ([]byte, error) { return []byte{}, nil }
