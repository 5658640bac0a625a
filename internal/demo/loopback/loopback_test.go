package loopback_test

import (
	"context"
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"casefile/internal/demo/loopback"
	"casefile/mailer"
)

func start(t *testing.T) *loopback.Servers {
	t.Helper()
	servers, err := loopback.Start("Clue@example.org")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = servers.Close() })
	return servers
}

func send(t *testing.T, account mailer.Account, to string) error {
	sender, err := mailer.Dial(t.Context(), account, "example.org")
	if err != nil {
		return err
	}
	defer sender.Close()
	return sender.Send(t.Context(), "anyone@example.net", to, []byte("Subject: hello\r\n\r\n"+to+"\r\n"))
}

type collector []mailer.Delivery

func (*collector) Cursor(context.Context, mailer.Folder) (mailer.Cursor, error) {
	return mailer.Cursor{}, nil
}

func (c *collector) Handle(_ context.Context, batch ...mailer.Delivery) ([]uint32, error) {
	*c = append(*c, batch...)
	return nil, nil
}

func (*collector) CaughtUp(context.Context, time.Time) error { return nil }

func TestRouting(t *testing.T) {
	servers := start(t)
	for _, to := range []string{"ann@example.org", "CLUE+tag@example.org", "clue@example.net", "bob@example.org"} {
		if err := send(t, servers.SMTP(), to); err != nil {
			t.Fatal(err)
		}
	}
	var inbox collector
	if err := (mailer.Inbox{Account: servers.IMAP()}).ReadOnce(t.Context(), &inbox); err != nil || len(inbox) != 1 || !strings.HasSuffix(string(inbox[0].Raw), "\r\nCLUE+tag@example.org\r\n") {
		t.Errorf("inbox %v, %v", inbox, err)
	}
	if first, err := servers.Next(t.Context()); err != nil || first.To != "ann@example.org" {
		t.Errorf("first %q, %v", first, err)
	}
	if rest := servers.Drain(); len(rest) != 2 || rest[0].To != "clue@example.net" || len(servers.Drain()) > 0 {
		t.Errorf("rest %q", rest)
	}
}

func TestRefusals(t *testing.T) {
	servers := start(t)
	for to, want := range map[string]mailer.Fault{"nobody@example.org": mailer.Rejected, "busy@example.org": mailer.Deferred} {
		if err := send(t, servers.SMTP(), to); mailer.FaultOf(err) != want {
			t.Errorf("%s: %v, want %v", to, err, want)
		}
	}
	for _, username := range []string{"", "stranger"} {
		account := servers.SMTP()
		account.Username = username
		if err := send(t, account, "ann@example.org"); mailer.FaultOf(err) != mailer.AccountTrouble {
			t.Errorf("as %q: %v", username, err)
		}
	}
}

func TestNextWaits(t *testing.T) {
	servers := start(t)
	sent := make(chan error, 1)
	go func() { sent <- send(t, servers.SMTP(), "ann@example.org") }()
	if _, err := servers.Next(t.Context()); errors.Join(err, <-sent) != nil {
		t.Fatal("the mail did not come: ", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := servers.Next(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("when cancelled: %v", err)
	}
	if err := servers.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := servers.Next(t.Context()); !errors.Is(err, net.ErrClosed) {
		t.Errorf("when closed: %v", err)
	}
}
