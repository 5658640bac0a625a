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

func TestJunkIsReadWhenTheFoldersCannotBeListed(t *testing.T) {
	const bad, marked = `() "/" "R&D"`, `(\Junk) "/" Indesirables`
	for name, c := range map[string]struct {
		list   func(peer, string)
		junk   string
		logins int
	}{
		"a bad name first":       {listing(bad, `() "/" Spam`), "Spam", 2},
		"a name in Windows-1251": {listing("() \"/\" \"\xd1\xef\xe0\xec\"", `() "." INBOX.Junk`), "INBOX.Junk", 2},
		"a bad name last":        {listing(marked, bad), "Indesirables", 2},
		"a garbled line":         {listing(`(`), "Junk", 2},
		"a refusal":              {func(p peer, tag string) { p.say("%s NO", tag) }, "Spam", 1},
		"a server that hangs up": {func(p peer, _ string) { _ = p.Close() }, "Spam", 3},
	} {
		t.Run(name, func(t *testing.T) {
			server, h, nudge := &scriptedIMAP{intercept: junkIn(c.junk, always("LIST", c.list))}, newRecorder(), make(chan struct{})
			server.add("in each folder")
			in := mailer.Inbox{Account: listen(t, server.serve), Poll: time.Hour, Nudge: nudge}
			stop := watch(t, in, h)
			for range 3 {
				receive(t, h.caughtUp)
				nudge <- struct{}{}
			}
			stop()
			h.expect(t, "in each folder", "in each folder")
			if logins := server.sent("LOGIN"); logins != c.logins || server.sent(`EXAMINE "`+c.junk) == 0 {
				t.Errorf("%d logins, want %d, in %q", logins, c.logins, server.commands)
			}
			if found, err := in.Survey(t.Context()); err != nil || found.JunkName != c.junk {
				t.Errorf("the survey found %q, %v", found.JunkName, err)
			}
		})
	}
}

// junkIn makes a server that has only one folder beside the inbox.
func junkIn(folder string, next func(peer, string, string) bool) func(peer, string, string) bool {
	return func(p peer, tag, command string) bool {
		if strings.HasPrefix(command, "STATUS") && !strings.Contains(command, `"`+folder+`"`) {
			p.say("%s NO no such folder", tag)
			return true
		}
		return next(p, tag, command)
	}
}

func TestAMarkedJunkFolderIsFoundDespiteTrouble(t *testing.T) {
	const marked = `(\Junk) "/" Indesirables`
	for name, c := range map[string]struct {
		capabilities string
		first        func(peer, string, string) bool
		rest         func(peer, string)
	}{
		"one lost connection":         {"", once("LIST", func(p peer, _ string) { _ = p.Close() }), listing(marked)},
		"a bad name that has no mark": {"SPECIAL-USE LIST-EXTENDED", always("LIST (SPECIAL-USE)", listing(marked)), listing(`() "/" "R&D"`, marked)},
	} {
		server := &scriptedIMAP{capabilities: c.capabilities, intercept: func(p peer, tag, command string) bool {
			return c.first(p, tag, command) || always("LIST", c.rest)(p, tag, command)
		}}
		if found, err := (mailer.Inbox{Account: listen(t, server.serve)}).Survey(t.Context()); err != nil || found.JunkName != "Indesirables" {
			t.Errorf("%s: got %q, %v", name, found.JunkName, err)
		}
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
