package daemon_test

import (
	"testing"
	"time"

	"casefile/mailer"
)

func TestAnOrderOutlastsTroubleWithEitherServer(t *testing.T) {
	for name, c := range map[string]struct {
		imap  bool
		state gateState
	}{"IMAP down": {true, gateDown}, "IMAP hung": {true, gateHung}, "SMTP down": {false, gateDown}, "SMTP hung": {false, gateHung}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newMailSite(t, "")
			order, gate := s.briefed("ann").Reply("end"), s.smtp
			if c.imap {
				gate = s.imap
			}
			stop := s.serve()
			gate.set(c.state)
			s.file("INBOX", order.Bytes())
			s.await("a try at the server", func() bool { return gate.thwarted.Load() > 0 })
			if c.imap {
				s.newGame("dev", "eve", "fay")
				s.letterTo("dev") // sending goes on
			} else {
				s.await("reading to go on", func() bool { return len(s.stored()) > 0 })
			}
			stop() // even in a hang
			before := gate.thwarted.Load()
			s.serve()
			s.await("another try", func() bool { return gate.thwarted.Load() > before })
			gate.set(gateOpen)
			if answer := s.letterTo("ann"); answer.Header.Get("In-Reply-To") != order.MessageID {
				t.Errorf("got %q", answer.Subject)
			}
			s.expectStored("ann played")
		})
	}
}

func TestRenumberingPlaysNothingTwice(t *testing.T) {
	s := newMailSite(t, "")
	letter := s.briefed("ann")
	unnamed := letter.Reply("say hello")
	unnamed.MessageID = ""
	s.file("INBOX", unnamed.Bytes())
	s.file("Junk", letter.Reply("end").Bytes())
	s.must(s.Once(t.Context()))
	s.servers.Drain()
	s.servers.Renumber()
	s.must(s.Once(t.Context()))
	s.expectSilence()
	s.file("INBOX", letter.Reply("status").Bytes())
	s.must(s.Once(t.Context()))
	s.expectStored("ann played", "ann played", "ann answered")
}

func TestABatchIsOneCommitWithALetterForEachMail(t *testing.T) {
	s := newMailSite(t, "")
	letter, commits := s.briefed("ann"), 0
	s.Queued = func() { commits++ }
	s.file("INBOX", letter.Reply("status").Bytes(), letter.Reply("end").Bytes(), letter.Reply("end").Bytes())
	s.must(s.Once(t.Context()))
	s.expectStored("ann answered", "ann played", "ann answered")
	for range 3 {
		s.letterTo("ann")
	}
	if commits != 1 {
		t.Errorf("%d commits", commits)
	}
}

func TestOneBadMailInABatchIsSetAsideAlone(t *testing.T) {
	s := newMailSite(t, "")
	ann, dev, eve := s.briefed("ann"), s.briefed("dev"), s.briefed("eve")
	_, err := s.db.ExecContext(t.Context(), `CREATE TRIGGER spoil BEFORE INSERT ON outbox
		WHEN NEW.recipient = 'dev@example.org' BEGIN SELECT RAISE(ABORT, 'spoilt'); END`)
	s.must(err)
	s.file("INBOX", ann.Reply("end").Bytes(), dev.Reply("end").Bytes(), eve.Reply("end").Bytes())
	s.must(s.Once(t.Context()))
	s.expectStored("ann played", "dev set-aside", "eve played")
	letters := map[string]int{}
	for _, mail := range s.servers.Drain() {
		letters[mail.To]++
	}
	if letters["ann@example.org"] != 1 || letters["eve@example.org"] != 1 || letters["bob@example.org"] != 2 {
		t.Errorf("letters: %v", letters)
	}
}

func TestAPanicInABatchLosesNoOrder(t *testing.T) {
	s := newMailSite(t, "")
	ann, dev, calls := s.briefed("ann"), s.briefed("dev"), 0
	s.Now = func() time.Time {
		if calls++; calls == 2 {
			panic("at the second desk")
		}
		return time.Now()
	}
	ours, err := s.Handle(t.Context(), mailer.Delivery{UID: 1, Arrived: time.Now(), Raw: ann.Reply("end").Bytes()},
		mailer.Delivery{UID: 2, Arrived: time.Now(), Raw: dev.Reply("end").Bytes()})
	if err != nil || len(ours) != 2 {
		t.Errorf("got %v, %v", ours, err)
	}
	s.expectStored("ann played", "dev played")
}

func TestAMailWithNoTimeOfArrivalIsRead(t *testing.T) {
	s := newMailSite(t, "")
	order := s.briefed("ann").Reply("end")
	_, err := s.Handle(t.Context(), mailer.Delivery{UID: 1, Raw: order.Bytes()})
	s.must(err)
	s.expectStored("ann played")
}
