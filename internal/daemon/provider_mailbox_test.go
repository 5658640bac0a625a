package daemon_test

import (
	"bytes"
	"testing"
	"time"
)

const cutShortBody = "Content-Transfer-Encoding: base64\r\n\r\nZW5kIG"

func TestOnlyATokenCountsInJunk(t *testing.T) {
	s := newMailSite(t, "")
	o := s.briefed("ann").Reply("end").Bytes()
	s.file("Spam", s.tokenless("ann@example.org", "\r\nend"), s.tokenless("ann@example.org", cutShortBody), []byte("no mail at all"))
	s.must(s.Once(t.Context()))
	s.expectStored()
	s.expectSilence()

	s.file("Spam", o)
	s.must(s.Once(t.Context()))
	s.letterTo("ann")
	s.servers.Drain()
	s.file("INBOX", o) // "not spam"
	s.must(s.Once(t.Context()))
	s.expectStored("ann played")
	s.expectSilence()
}

func TestUnreadableMailIsKeptOnlyIfItMayBeOurs(t *testing.T) {
	s := newMailSite(t, "Handled")
	replyTo := s.briefed("ann").Reply("").To
	s.file("INBOX", s.tokenless("stranger@example.org", cutShortBody), s.tokenless("bob@example.org", cutShortBody),
		s.tokenless("zed@example.org", "Cc: "+replyTo+"\r\n"+cutShortBody), []byte("no mail at all"))
	s.must(s.Once(t.Context()))
	s.expectStored("bob set-aside", "zed set-aside", " set-aside")
	if left := s.servers.Count("INBOX"); left != 2 {
		t.Errorf("%d mails are left, want the stranger's and the nameless one", left)
	}
}

func TestHandledMailMovesOnAServerWithoutMOVE(t *testing.T) {
	s := newMailSite(t, "Handled")
	s.file("INBOX", s.briefed("ann").Reply("end").Bytes(), s.tokenless("stranger@example.org", "\r\nHello"))
	s.serve()
	s.await("the move", func() bool { return s.servers.Count("Handled") == 1 && s.servers.Count("INBOX") == 1 })
	s.expectStored("ann played")
}

func TestMailFromBeforeTheDatabaseNeedsAToken(t *testing.T) {
	justBefore := time.Now().Truncate(time.Second).Add(-time.Millisecond)
	s := newMailSite(t, "")
	s.must(s.servers.File("INBOX", s.tokenless("ann@example.org", "\r\nLunch?"), justBefore))
	letter := s.briefed("ann")
	s.must(s.servers.File("INBOX", s.tokenless("ann@example.org", cutShortBody), justBefore))
	s.must(s.Once(t.Context()))
	s.expectStored()
	s.expectSilence()

	s.must(s.servers.File("INBOX", letter.Reply("end").Bytes(), justBefore.Add(-time.Minute))) // the server's clock is slow
	s.file("INBOX", s.tokenless("bob@example.org", "\r\nWhose turn is it?"))
	s.must(s.Once(t.Context()))
	s.expectStored("ann played", "bob answered")
}

func TestAMailToItselfIsIgnoredWhateverItsSender(t *testing.T) {
	s := newMailSite(t, "Handled")
	s.briefed("ann")
	probe := s.tokenless(siteAddress, "Auto-Submitted: auto-generated\r\n\r\nA check")
	s.file("INBOX", probe, bytes.Replace(probe, []byte(siteAddress), []byte("host@example.org"), 1))
	s.must(s.Once(t.Context()))
	s.expectStored()
	s.expectSilence()
}
