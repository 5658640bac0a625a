package mailer_test

import (
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"

	"casefile/mailer"
)

func TestOnlyOurMailMoves(t *testing.T) {
	for name, c := range map[string]struct {
		caps []imap.Cap
		left []string
	}{
		"with MOVE":    {[]imap.Cap{imap.CapMove, imap.CapUIDPlus}, []string{"stranger", "stranger (deleted)"}},
		"with UIDPLUS": {[]imap.Cap{imap.CapUIDPlus}, []string{"stranger", "stranger (deleted)"}},
		"with neither": {nil, []string{"stranger", "ours (deleted)", "stranger (deleted)"}},
	} {
		t.Run(name, func(t *testing.T) {
			account, h := memoryIMAP(t, c.caps...), newRecorder()
			person := asPerson(t, account)
			person.file("INBOX", "stranger", "ours", "stranger (deleted)")
			for range 2 {
				check(t, mailer.Inbox{Account: account, MoveTo: "Handled"}.ReadOnce(t.Context(), h))
			}
			h.expect(t, "stranger", "ours", "stranger")
			person.expect("INBOX", c.left...)
			person.expect("Handled", "ours")
		})
	}
}

func TestAFailedMoveDeletesNothingAndBlocksNothing(t *testing.T) {
	for name, fail := range map[string]func(peer, string){
		"refused": func(p peer, tag string) { p.say("%s NO [OVERQUOTA] full", tag) },
		"cut":     func(p peer, _ string) { _ = p.Close() },
		"hung":    func(p peer, _ string) { p.hang() },
	} {
		t.Run(name, func(t *testing.T) {
			server, h := &scriptedIMAP{capabilities: "UIDPLUS", intercept: always("COPY", fail)}, newRecorder()
			account := listen(t, server.serve)
			account.Timeout = watchdog
			watch(t, mailer.Inbox{Account: account, MoveTo: "Handled", Poll: time.Millisecond}, h)
			for _, subject := range []string{"one", "two"} {
				server.add(subject)
				h.expect(t, subject)
				receive(t, h.caughtUp)
			}
			if server.sent("COPY") == 0 || server.sent("STORE")+server.sent("EXPUNGE") > 0 {
				t.Errorf("%d COPY, %d STORE, %d EXPUNGE", server.sent("COPY"), server.sent("STORE"), server.sent("EXPUNGE"))
			}
		})
	}
}
