package mailer_test

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"casefile/mailer"
)

const watchdog = 300 * time.Millisecond

func TestReadOnceReadsInOrderFromTheCursor(t *testing.T) {
	servers, h := startLoopback(t), newRecorder()
	sender := dial(t, servers.SMTP())
	var backlog []string
	for i := range 250 {
		backlog = append(backlog, strconv.Itoa(i))
		check(t, sender.Send(t.Context(), ann, host, note(backlog[i])))
	}
	now := time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC)
	in := mailer.Inbox{Account: servers.IMAP(), Now: func() time.Time { return now }}
	check(t, in.ReadOnce(t.Context(), h))
	h.expect(t, backlog...)
	if asOf := receive(t, h.caughtUp); !asOf.Equal(now) {
		t.Errorf("caught up as of %v, want %v", asOf, now)
	}
	check(t, in.ReadOnce(t.Context(), h))
	h.expect(t)
	check(t, sender.Send(t.Context(), ann, host, note("later")))
	check(t, in.ReadOnce(t.Context(), h))
	h.expect(t, "later")
}

func TestARefusedMailIsOfferedAgain(t *testing.T) {
	server, h := &scriptedIMAP{}, newRecorder()
	server.add("one", "two", "three")
	full, refusals := errors.New("disk full"), 2
	h.refuse = func([]mailer.Delivery) error {
		if refusals > 0 {
			refusals--
			return full
		}
		return nil
	}
	in := mailer.Inbox{Account: listen(t, server.serve)}
	if err := in.ReadOnce(t.Context(), h); !errors.Is(err, full) || len(h.caughtUp) > 0 {
		t.Fatalf("error %v, caught up %d times", err, len(h.caughtUp))
	}
	h.expect(t)
	watch(t, in, h)
	h.expect(t, "one", "two", "three")
}

func TestABacklogComesInGrowingBatchesOfBoundedSize(t *testing.T) {
	server, h := &scriptedIMAP{}, newRecorder()
	server.add(slices.Repeat([]string{"waiting"}, 325)...)
	server.mails[321].size = 3 << 20
	var lengths []int
	h.refuse = func(batch []mailer.Delivery) error {
		lengths = append(lengths, len(batch))
		return nil
	}
	check(t, mailer.Inbox{Account: listen(t, server.serve)}.ReadOnce(t.Context(), h))
	if want := []int{8, 16, 32, 64, 100, 100, 1, 1, 3}; !slices.Equal(lengths, want) || server.sent("FETCH") != len(want)+1 {
		t.Errorf("batches of %v in %d fetches, want %v", lengths, server.sent("FETCH"), want)
	}
}

func TestWatchKeepsUpWithAStream(t *testing.T) {
	servers, h := startLoopback(t), newRecorder()
	watch(t, mailer.Inbox{Account: servers.IMAP(), Poll: time.Hour}, h)
	sender := dial(t, servers.SMTP())
	for range 100 {
		for _, subject := range []string{"a", "b", "c"} {
			check(t, sender.Send(t.Context(), ann, host, note(subject)))
		}
		h.expect(t, "a", "b", "c")
	}
}

func TestWatchFindsMailThatIsNeverAnnounced(t *testing.T) {
	refuseIdle := once("IDLE", func(p peer, tag string) { p.say("%s BAD not today", tag) })
	for name, c := range map[string]struct {
		server *scriptedIMAP
		poll   time.Duration
		nudge  chan struct{}
		idles  bool
	}{
		"by polling":           {server: &scriptedIMAP{}, poll: time.Millisecond},
		"on a nudge":           {server: &scriptedIMAP{}, poll: time.Hour, nudge: make(chan struct{}, 1)},
		"soon after IDLE":      {server: &scriptedIMAP{capabilities: "IDLE"}, poll: time.Hour, idles: true},
		"when IDLE is refused": {server: &scriptedIMAP{capabilities: "IDLE", intercept: refuseIdle}, poll: time.Millisecond, idles: true},
	} {
		t.Run(name, func(t *testing.T) {
			h := newRecorder()
			watch(t, mailer.Inbox{Account: listen(t, c.server.serve), Poll: c.poll, Nudge: c.nudge}, h)
			receive(t, h.caughtUp)
			c.server.add("quiet")
			if c.nudge != nil {
				c.nudge <- struct{}{}
			}
			h.expect(t, "quiet")
			if idles, logins := c.server.sent("IDLE"), c.server.sent("LOGIN"); idles > 0 != c.idles || logins != 1 {
				t.Errorf("%d IDLEs and %d logins", idles, logins)
			}
		})
	}
}

func TestWatchRecovers(t *testing.T) {
	hang := func(p peer, _ string) { p.hang() }
	halfAMail := func(p peer) { p.say("* 1 FETCH (UID 1 BODY[]<0> {500}\r\nSubject: half\r\n") }
	for name, intercept := range map[string]func(peer, string, string) bool{
		"hung login":    once("LOGIN", hang),
		"hung select":   once("EXAMINE", hang),
		"hung NOOP":     once("NOOP", hang),
		"hung listing":  once("RFC822.SIZE", hang),
		"hung IDLE":     once("IDLE", hang),
		"hung in IDLE":  once("IDLE", func(p peer, _ string) { p.say("+ idling"); p.hang() }),
		"hung in mail":  once("BODY", func(p peer, _ string) { halfAMail(p); p.hang() }),
		"cut in mail":   once("BODY", func(p peer, _ string) { halfAMail(p); _ = p.Close() }),
		"cut in IDLE":   once("IDLE", func(p peer, _ string) { p.say("+ idling\r\n* BYE"); _ = p.Close() }),
		"refused login": once("LOGIN", func(p peer, tag string) { p.say("%s NO [UNAVAILABLE] later", tag) }),
		"refused fetch": once("BODY", func(p peer, tag string) { p.say("%s NO later", tag) }),
		"empty fetch":   once("BODY", func(p peer, tag string) { p.say("%s OK", tag) }),
		"no body":       once("BODY", func(p peer, tag string) { p.say("* 1 FETCH (UID 1 BODY[]<0> NIL)\r\n%s OK", tag) }),
		"only flags":    once("BODY", func(p peer, tag string) { p.say("* 1 FETCH (UID 1 FLAGS ())\r\n%s OK", tag) }),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server, h := &scriptedIMAP{capabilities: "IDLE", intercept: intercept}, newRecorder()
			server.add("one")
			account := listen(t, server.serve)
			account.Timeout = watchdog
			watch(t, mailer.Inbox{Account: account, Poll: 10 * time.Millisecond}, h)
			h.expect(t, "one")
			server.add("two")
			h.expect(t, "two")
		})
	}
}

func TestWatchStopsAgainstAHungServer(t *testing.T) {
	for _, command := range []string{"LOGIN", "NOOP", "BODY", "IDLE"} {
		t.Run(command, func(t *testing.T) {
			hung := make(chan struct{})
			server := &scriptedIMAP{capabilities: "IDLE", intercept: once(command, func(p peer, _ string) { close(hung); p.hang() })}
			server.add("one")
			account := listen(t, server.serve)
			account.Timeout = time.Hour
			stop := watch(t, mailer.Inbox{Account: account}, newRecorder())
			receive(t, hung)
			stop()
		})
	}
}

func TestASilentServerTimesOut(t *testing.T) {
	for _, security := range []mailer.Security{mailer.Plain, mailer.TLS, mailer.StartTLS} {
		account := listen(t, peer.hang)
		account.Security, account.Timeout = security, 20*time.Millisecond
		if err := (mailer.Inbox{Account: account}).ReadOnce(t.Context(), newRecorder()); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("IMAP, %s: %v", security, err)
		}
		if _, err := mailer.Dial(t.Context(), account, "example.org"); !errors.Is(err, os.ErrDeadlineExceeded) || mailer.FaultOf(err) != mailer.Transient {
			t.Errorf("SMTP, %s: %v", security, err)
		}
	}
}

func TestARenumberedMailboxIsReadAgain(t *testing.T) {
	server, h := &scriptedIMAP{}, newRecorder()
	server.add("one", "two")
	in := mailer.Inbox{Account: listen(t, server.serve)}
	check(t, in.ReadOnce(t.Context(), h))
	h.expect(t, "one", "two")
	server.change(func() { server.validity, server.mails = 6, server.mails[1:] })
	server.add("three")
	check(t, in.ReadOnce(t.Context(), h))
	h.expect(t, "two", "three")
	if want := (mailer.Cursor{Validity: 7, UID: 2}); h.cursors[mailer.InboxFolder] != want {
		t.Errorf("cursor %v, want %v", h.cursors, want)
	}
}

func TestOldMailIsNeverDownloaded(t *testing.T) {
	server, h := &scriptedIMAP{}, newRecorder()
	server.add("old", "same second", "old too")
	since := time.Date(2030, 1, 2, 3, 4, 5, 9e8, time.UTC)
	server.mails[0].arrived, server.mails[1].arrived, server.mails[2].arrived = since.Add(-time.Second), since, since.Add(-time.Hour)
	check(t, mailer.Inbox{Account: listen(t, server.serve), Since: since}.ReadOnce(t.Context(), h))
	h.expect(t, "same second")
	if server.sent("BODY") != 1 || server.sent("FETCH 2 (") != 1 {
		t.Errorf("commands: %q", server.commands)
	}
}

func TestOddFetches(t *testing.T) {
	t.Run("UID after the body", func(t *testing.T) {
		server, h := &scriptedIMAP{uidLast: true}, newRecorder()
		server.add("one", "two")
		check(t, mailer.Inbox{Account: listen(t, server.serve)}.ReadOnce(t.Context(), h))
		h.expect(t, "one", "two")
	})
	t.Run("deleted since it was listed", func(t *testing.T) {
		server, h := &scriptedIMAP{}, newRecorder()
		server.add("one", "two")
		server.intercept = func(_ peer, _, command string) bool {
			server.change(func() { server.mails[0].deleted = server.mails[0].deleted || strings.Contains(command, "BODY") })
			return false
		}
		check(t, mailer.Inbox{Account: listen(t, server.serve)}.ReadOnce(t.Context(), h))
		h.expect(t, "two")
	})
}

func TestTooLargeAMailComesAsItsHeader(t *testing.T) {
	for name, enlarge := range map[string]func(*scriptedMail){
		"as listed":    func(m *scriptedMail) { m.size = mailer.MaxSize + 1 },
		"unexpectedly": func(m *scriptedMail) { m.raw = append(m.raw, make([]byte, mailer.MaxSize)...) },
	} {
		t.Run(name, func(t *testing.T) {
			server, h := &scriptedIMAP{}, newRecorder()
			server.add("before", "huge", "after")
			enlarge(&server.mails[1])
			check(t, mailer.Inbox{Account: listen(t, server.serve)}.ReadOnce(t.Context(), h))
			before, huge := receive(t, h.deliveries), receive(t, h.deliveries)
			if before.TooLarge || !huge.TooLarge || !strings.HasSuffix(string(huge.Raw), "Subject: huge\r\n\r\n") {
				t.Errorf("before: %v; huge: %v, %.100q", before.TooLarge, huge.TooLarge, huge.Raw)
			}
			h.expect(t, "after")
		})
	}
}
