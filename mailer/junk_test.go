package mailer_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/mailer"
)

func TestWhichFolderIsJunk(t *testing.T) {
	for want, c := range map[string]struct {
		in      mailer.Inbox
		folders []string
	}{
		"Indesirables": {folders: []string{`() "/" Spam`, `(\Junk) "/" Indesirables`}},
		"INBOX.spam":   {folders: []string{`(\Noselect) "." Junk`, `() "." Recipes.Spam`, `() "." INBOX.spam`}},
		"Mine":         {mailer.Inbox{JunkName: "Mine"}, []string{`(\Junk) "/" Junk`}},
		"":             {mailer.Inbox{SkipJunk: true}, []string{`(\Junk) "/" Junk`}},
	} {
		c.in.Account = listen(t, (&scriptedIMAP{intercept: always("LIST", listing(c.folders...))}).serve)
		if found, err := c.in.Survey(t.Context()); err != nil || found.JunkName != want {
			t.Errorf("got %q, %v; want %q", found.JunkName, err, want)
		}
	}
}

func listing(folders ...string) func(peer, string) {
	return func(p peer, tag string) {
		p.say("* LIST %s\r\n%s OK", strings.Join(folders, "\r\n* LIST "), tag)
	}
}

func TestJunkHasItsOwnCursor(t *testing.T) {
	account, h := memoryIMAP(t), newRecorder()
	person, in := asPerson(t, account), mailer.Inbox{Account: account}
	person.file("INBOX", "a", "b")
	person.file("Junk", "c")
	check(t, in.ReadOnce(t.Context(), h))
	h.expect(t, "a", "b", "c")
	person.file("Junk", "d")
	check(t, in.ReadOnce(t.Context(), h))
	if d := receive(t, h.deliveries); d.Folder != mailer.JunkFolder || d.UID != 2 || len(h.deliveries) > 0 {
		t.Errorf("got %+v, and %d more", d, len(h.deliveries))
	}
	person.expect("Junk", "c", "d")
}

func TestANudgeReadsJunkBeforeCatchingUp(t *testing.T) {
	account, h, nudge := memoryIMAP(t), newRecorder(), make(chan struct{})
	person := asPerson(t, account)
	watch(t, mailer.Inbox{Account: account, Poll: time.Hour, Nudge: nudge}, h)
	receive(t, h.caughtUp)
	for _, subject := range []string{"in a new folder", "later"} {
		person.file("Spam", subject)
		person.file("INBOX", "announced")
		h.expect(t, "announced")
		if len(h.caughtUp) > 0 {
			t.Fatal("caught up with junk unread")
		}
		nudge <- struct{}{}
		receive(t, h.caughtUp)
		if len(h.deliveries) == 0 {
			t.Fatal("caught up before the junk was handled")
		}
		h.expect(t, subject)
	}
}

func TestBrokenJunkHoldsUpNothing(t *testing.T) {
	refuse, cut := func(p peer, tag string) { p.say("%s NO", tag) }, func(p peer, _ string) { _ = p.Close() }
	for name, intercept := range map[string]func(peer, string, string) bool{
		"missing": always("STATUS", refuse), "closed": always(`EXAMINE "Junk"`, refuse), "fatal": always("STATUS", cut),
	} {
		t.Run(name, func(t *testing.T) {
			server, h := &scriptedIMAP{intercept: intercept}, newRecorder()
			server.add("one")
			check(t, mailer.Inbox{Account: listen(t, server.serve), JunkName: "Junk"}.ReadOnce(t.Context(), h))
			h.expect(t, "one")
			receive(t, h.caughtUp)
		})
	}
}

func TestAnnouncedMailTakesOneRoundTrip(t *testing.T) {
	server, h := &scriptedIMAP{capabilities: "IDLE"}, newRecorder()
	announce := once("IDLE", func(p peer, tag string) {
		server.add("new")
		p.say("+ idling\r\n* 1 EXISTS")
		p.lines.Scan()
		p.say("%s OK", tag)
	})
	list := always("LIST", listing(`(\Junk) "/" Junk`))
	server.intercept = func(p peer, tag, command string) bool { return announce(p, tag, command) || list(p, tag, command) }
	var between []string
	h.refuse = func([]mailer.Delivery) error {
		server.change(func() { between = slices.Clone(server.commands[slices.Index(server.commands, "IDLE")+1:]) })
		return nil
	}
	watch(t, mailer.Inbox{Account: listen(t, server.serve)}, h)
	h.expect(t, "new")
	if len(between) != 1 {
		t.Errorf("between the news and Handle: %q", between)
	}
}
