package mailer_test

import (
	"bytes"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"casefile/mailer"
)

// withholding has three mails, and fails each fetch of the second while it is stubborn.
func withholding(fail func(peer, string)) (server *scriptedIMAP, stubborn *atomic.Bool) {
	server, stubborn = &scriptedIMAP{}, new(atomic.Bool)
	stubborn.Store(true)
	server.add("one", "two", "three")
	server.intercept = func(p peer, tag, command string) bool {
		fails := stubborn.Load() && strings.Contains(command, "BODY") && inSet(strings.Fields(strings.TrimPrefix(command, "UID "))[1], 2)
		if fails {
			fail(p, tag)
		}
		return fails
	}
	return server, stubborn
}

func TestAWithheldMailIsPassedAndReadOnALaterRun(t *testing.T) {
	for name, fail := range map[string]func(peer, string){
		"nothing": func(p peer, tag string) { p.say("%s OK", tag) },
		"refusal": func(p peer, tag string) { p.say("%s NO [SERVERBUG] cannot read it", tag) },
		"goodbye": func(p peer, _ string) { p.say("* BYE"); _ = p.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			server, stubborn := withholding(fail)
			var log bytes.Buffer
			h, in := newRecorder(), mailer.Inbox{Account: listen(t, server.serve), Log: slog.New(slog.NewTextHandler(&log, nil))}
			check(t, in.ReadOnce(t.Context(), h))
			h.expect(t, "one", "three")
			receive(t, h.caughtUp)
			if strings.Count(log.String(), "level=ERROR") != 1 || !strings.Contains(log.String(), "uid=2") {
				t.Errorf("log: %s", &log)
			}
			stubborn.Store(false)
			check(t, in.ReadOnce(t.Context(), h))
			h.expect(t, "two", "three")
		})
	}
}

func TestWatchKeepsTryingAWithheldMail(t *testing.T) {
	t.Parallel()
	server, stubborn := withholding(func(p peer, _ string) { _ = p.Close() })
	h := newRecorder()
	stop := watch(t, mailer.Inbox{Account: listen(t, server.serve), Poll: time.Millisecond}, h)
	h.expect(t, "one", "three")
	server.add("four")
	h.expect(t, "four")
	stubborn.Store(false)
	h.expect(t, "two")
	stop()
	if got := h.cursors[mailer.InboxFolder].UID; got != 4 {
		t.Errorf("the cursor is at %d, want 4", got)
	}
}
