package outbox

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"testing"
	"time"

	"casefile/internal/demo/loopback"
	"casefile/mailer"
)

func TestARefusedLoginIsTriedThreeTimesInItsFirstHour(t *testing.T) {
	var wait backoff
	logins := 0
	for elapsed := time.Duration(0); elapsed <= time.Hour; logins++ {
		elapsed += wait.after(mailer.ErrLogin) + wait.after(io.EOF)
	}
	if logins != 3 {
		t.Errorf("there were %d logins in the first hour", logins)
	}
}

type wrongPassword struct{ refusals atomic.Int32 }

func (*wrongPassword) Current(context.Context) (string, error) { return "wrong", nil }
func (p *wrongPassword) Refused(context.Context, string)       { p.refusals.Add(1) }

func TestAWrongPasswordIsTriedOnceForAllConnections(t *testing.T) {
	servers, err := loopback.Start("casefile@example.org")
	if err != nil {
		t.Fatal(err)
	}
	defer servers.Close()
	account, password := servers.SMTP(), &wrongPassword{}
	account.Secrets = password
	var d dialer
	for range 8 {
		if _, err := d.dial(t.Context(), account, "example.org"); !errors.Is(err, mailer.ErrLogin) {
			t.Errorf("got %v", err)
		}
	}
	if got := password.refusals.Load(); got != 1 {
		t.Errorf("the password was tried %d times", got)
	}
}
