package mailer

import (
	"context"
	"errors"
	"strings"
)

// ErrLogin marks a login that was refused, or that cannot be tried until a
// person acts. Test with errors.Is. Its Fault is AccountTrouble.
var ErrLogin = errors.New("the login failed")

// A SecretSource supplies passwords, or OAuth2 access tokens, to any number of goroutines.
type SecretSource interface {
	// Current is called for each new connection. An error that waiting will not
	// mend wraps ErrLogin.
	Current(ctx context.Context) (string, error)
	// Refused reports that a server would not take a secret.
	Refused(ctx context.Context, secret string)
}

// loginError is ErrLogin in the server's own words.
type loginError struct{ error }

func (e loginError) Unwrap() []error { return []error{e.error, ErrLogin} }

// connect dials, and runs logIn under the watchdog with the account's secret.
// It leaves no socket open on failure.
func connect(ctx context.Context, account Account, logIn func(c connection, secret string) error) (err error) {
	if err := account.validate(); err != nil {
		return faultError{AccountTrouble, err}
	}
	secret, source := account.Password, account.Secrets
	if source != nil {
		if secret, err = source.Current(ctx); err != nil {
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
	if source != nil && errors.Is(err, ErrLogin) {
		source.Refused(ctx, secret)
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
