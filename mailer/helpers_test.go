package mailer_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"casefile/internal/demo/loopback"
	"casefile/mailer"
)

const (
	host = "clue@example.org"
	ann  = "ann@example.org"
	// patience only keeps a broken test from hanging.
	patience = 30 * time.Second
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func receive[T any](t *testing.T, from <-chan T) T {
	t.Helper()
	select {
	case value := <-from:
		return value
	case <-time.After(patience):
		t.Fatal("waited in vain")
		panic("unreachable")
	}
}

// fromAnn is a mail with more header lines, a blank line and a body in rest.
func fromAnn(rest string) string {
	return "From: Ann <ann@example.org>\nTo: clue+tok@example.org\nSubject: Re: [game 1] Your turn\n" + rest
}

func multipart(subtype string, parts ...string) string {
	boundary := fmt.Sprintf("%s-%d", subtype, len(strings.Join(parts, "")))
	return fmt.Sprintf("Content-Type: multipart/%s; boundary=%q\n\n--%[2]s\n%s\n--%[2]s--\n",
		subtype, boundary, strings.Join(parts, "\n--"+boundary+"\n"))
}

func plain(text string) string { return "Content-Type: text/plain; charset=utf-8\n\n" + text }
func rich(text string) string  { return "Content-Type: text/html; charset=utf-8\n\n" + text }

func read(t *testing.T, raw string) mailer.Incoming {
	t.Helper()
	m, err := mailer.Read([]byte(raw))
	check(t, err)
	return m
}

func startLoopback(t *testing.T) *loopback.Servers {
	t.Helper()
	servers, err := loopback.Start(host)
	check(t, err)
	t.Cleanup(func() { check(t, servers.Close()) })
	return servers
}

func dial(t *testing.T, account mailer.Account) *mailer.Sender {
	t.Helper()
	sender, err := mailer.Dial(t.Context(), account, "example.org")
	check(t, err)
	t.Cleanup(func() { _ = sender.Close() })
	return sender
}

func note(subject string) []byte {
	return []byte("From: ann@example.org\r\nSubject: " + subject + "\r\n\r\nHello\r\n")
}

// A recorder is a Handler that passes on what it is given.
type recorder struct {
	cursors    [2]mailer.Cursor              // by folder
	refuse     func([]mailer.Delivery) error // optional
	deliveries chan mailer.Delivery
	caughtUp   chan time.Time // the first time not yet taken
}

func newRecorder() *recorder {
	return &recorder{deliveries: make(chan mailer.Delivery, 1000), caughtUp: make(chan time.Time, 1)}
}

func (r *recorder) Cursor(_ context.Context, folder mailer.Folder) (mailer.Cursor, error) {
	return r.cursors[folder], nil
}

// Handle claims all mail but that with the subject "stranger".
func (r *recorder) Handle(_ context.Context, batch ...mailer.Delivery) (ours []uint32, err error) {
	if r.refuse != nil {
		if err := r.refuse(batch); err != nil {
			return nil, err
		}
	}
	for _, d := range batch {
		if !strings.Contains(string(d.Raw), "Subject: stranger") {
			ours = append(ours, d.UID)
		}
		r.cursors[d.Folder] = d.Cursor
		r.deliveries <- d
	}
	return ours, nil
}

func (r *recorder) CaughtUp(_ context.Context, asOf time.Time) error {
	select {
	case r.caughtUp <- asOf:
	default:
	}
	return nil
}

// expect waits for mails with these subjects, in order, and no others so far.
func (r *recorder) expect(t *testing.T, subjects ...string) {
	t.Helper()
	for _, want := range subjects {
		if got := read(t, string(receive(t, r.deliveries).Raw)).Subject; got != want {
			t.Fatalf("got mail %q, want %q", got, want)
		}
	}
	if len(r.deliveries) > 0 {
		t.Fatalf("unexpected mail: %s", (<-r.deliveries).Raw)
	}
}

// watch runs Watch until stop is called or the test ends.
func watch(t *testing.T, in mailer.Inbox, h mailer.Handler) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error, 1)
	go func() {
		done <- in.Watch(ctx, h)
		close(done)
	}()
	stop = func() {
		cancel()
		check(t, receive(t, done))
	}
	t.Cleanup(stop)
	return stop
}
