package scenario_test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/demo/scripted"
	"casefile/internal/order"
	"casefile/mailer"
)

// relay is an SMTP server in front of the world's own, which refuses whom it is told to.
type relay struct {
	w       *world
	replies sync.Map // of address to *smtp.SMTPError
}

type relayed struct {
	*relay
	to string
}

func (*relayed) Reset()                               {}
func (*relayed) Logout() error                        { return nil }
func (*relayed) Mail(string, *smtp.MailOptions) error { return nil }

func (r *relayed) Rcpt(to string, _ *smtp.RcptOptions) error {
	r.to = to
	if reply, refused := r.replies.Load(to); refused {
		return reply.(error)
	}
	return nil
}

func (r *relayed) Data(body io.Reader) error {
	raw, err := io.ReadAll(body)
	return errors.Join(err, r.w.post.Send(r.w.t.Context(), "casefile@example.org", r.to, raw))
}

func (r *relay) refuse(code int, words string, persons ...string) {
	for _, person := range persons {
		r.replies.Store(address(person), &smtp.SMTPError{Code: code, EnhancedCode: smtp.NoEnhancedCode, Message: words})
	}
}

// sendingThrough is a world that sends over one connection, to an SMTP server of the test's own.
func sendingThrough(t *testing.T, session func() smtp.Session) *world {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	w := newWorld(t).served()
	w.config.SMTP, w.config.Connections = config.Server{Server: listener.Addr().String(), Security: mailer.Plain}, 1
	w.restart()
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return session(), nil }))
	go server.Serve(listener) //nolint:errcheck // it ends when closed
	t.Cleanup(func() { server.Close() })
	return w
}

// relayedRound plays a round, so that Ann, Bob and Cat have all answered.
func relayedRound(t *testing.T) (*world, *relay) {
	t.Parallel()
	r := &relay{}
	r.w = sendingThrough(t, func() smtp.Session { return &relayed{relay: r} })
	r.w.start(game.Mansion, "ann, bob, cat")
	for range 3 {
		r.w.reply(r.w.awaited(), "end")
	}
	return r.w, r
}

func bounceSaying(of scripted.Letter, status, words string) []byte {
	return []byte(strings.NewReplacer("Status: 5.1.1", "Status: "+status, "550 5.1.1 no such mailbox", words).
		Replace(string(bounce(of, of.Header.Get("Message-ID"), "failed"))))
}

// expectTrouble fails unless the health has the phrase, or with "" has no trouble.
func (w *world) expectTrouble(phrase string) {
	w.t.Helper()
	health, err := w.Health(w.t.Context())
	must(w.t, err)
	if got := health.Err(); (got == nil) != (phrase == "") || got != nil && !strings.Contains(got.Error(), phrase) {
		w.t.Fatalf("the trouble is %v, want %q", got, phrase)
	}
}

func (w *world) waitInSteps(d time.Duration) bag {
	for range d / (4 * time.Hour) {
		w.wait(4 * time.Hour)
	}
	return w.mail
}

func TestABounceThatIsOursOrForNowKeepsTheLetterAndItsClock(t *testing.T) {
	for _, c := range []struct{ status, words, trouble string }{
		{"5.1.8", "550 5.1.8 Access denied, bad outbound sender AS(42004)", "Our own mail account"},
		{"5.7.233", "550 5.7.233 Your tenant exceeded its daily cap", "Our own mail account"},
		{"5.0.0", "Message rejected. See https://support.google.com/mail/answer/69585", "Our own mail account"},
		{"5.0.0", "550 Requested action not taken: mailbox unavailable. Try again later", ""},
	} {
		t.Run(c.words, func(t *testing.T) {
			w := servedMansion(t, "ann, bob, cat")
			letter := w.mail.last("ann")
			w.wait(10 * time.Minute)
			w.deliverRaw(bounceSaying(letter, c.status, c.words))
			w.deliverRaw(bounceSaying(letter, c.status, c.words))
			w.run().onlyTo()
			w.expectTrouble(c.trouble)
			w.wait(time.Hour).onlyTo("ann").asks("ann", "turn")
			w.expectTrouble("")
			w.wait(day - time.Minute).onlyTo()
			w.wait(time.Minute).says("ann", "A reminder")
		})
	}
}

func TestForgedBouncesRunOut(t *testing.T) {
	w := servedMansion(t, "ann, bob, cat")
	letter, resent := w.mail.last("ann"), 0
	for range 36 {
		w.deliverRaw(bounceSaying(letter, "5.1.8", "550 5.1.8 bad outbound sender"))
		resent += len(w.wait(time.Hour).letters["ann"])
	}
	if resent == 0 || resent > 7 || w.record().Clock.Due.IsZero() {
		t.Errorf("the letter went %d more times, and the deadline is %v", resent, w.record().Clock.Due)
	}
	w.mail.says("host", "ann@example.org", "bad outbound sender")
}

func TestAPlayerCannotBounceARivalsLetter(t *testing.T) {
	w := servedMansion(t, "ann, bob, cat")
	bobs := []byte("References: " + w.mail.last("bob").Header.Get("References") + "\r\n")
	w.deliverRaw(slices.Concat(bobs, bounce(w.mail.last("ann"), "<replaced@example.org>", "failed")))
	w.run().onlyTo()
	w.deliverRaw(slices.Concat(bobs, bounce(w.mail.last("bob"), "<replaced@example.org>", "failed")))
	w.run().onlyTo("host").says("host", "bob@example.org")
}

func TestRefusalsOfSeveralGoodAddressesAreOursWhateverTheWords(t *testing.T) {
	for _, code := range []int{550, 450} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			w, r := relayedRound(t)
			r.refuse(code, "No such user", "ann", "bob", "cat", "host")
			w.reply("ann", "end").onlyTo()
			w.unchanged(func() bag { return w.waitInSteps(7 * day) })
			w.expectTrouble("Our own mail account")
			r.replies.Clear()
			w.wait(4*time.Hour).toPlayers().onlyTo("ann", "bob").asks("bob", "turn")
			w.expectTrouble("")
			w.wait(day - time.Minute).onlyTo()
			w.wait(time.Minute).says("bob", "A reminder")
		})
	}
}

func TestAnEarlierFailureOfTheRunIsTakenBack(t *testing.T) {
	w, r := relayedRound(t)
	r.refuse(550, "No such user", "bob")
	w.reply("ann", "end").onlyTo("ann", "host")
	if w.expectTrouble(""); w.record().Clock.Due.IsZero() {
		t.Fatal("one dead address has stalled the game")
	}
	w.wait(3 * time.Hour)
	r.refuse(550, "No such user", "cat")
	w.reply("cat", "status").onlyTo()
	w.wait(4 * time.Hour).onlyTo()
	if text := w.troubledDigest().last("host").Text; !strings.HasPrefix(text, "Our own mail account") {
		t.Errorf("the digest does not lead with the trouble:\n%s", text)
	}
	r.replies.Clear()
	w.wait(time.Hour).asks("bob", "turn")
	w.wait(day - time.Minute).noneFor("bob")
	w.wait(time.Minute).says("bob", "A reminder")
}

// troubledDigest is a digest that must end in an error.
func (w *world) troubledDigest() bag {
	w.t.Helper()
	if w.SendDigests(w.t.Context()) == nil {
		w.t.Fatal("the digest reports no trouble")
	}
	return w.collect()
}

func TestTwoDeadAddressesStillFail(t *testing.T) {
	w, r := relayedRound(t)
	r.refuse(550, "5.1.1 No such user", "bob", "cat")
	w.reply("ann", "end")
	w.reply("cat", "status")
	w.wait(time.Hour)
	w.reply("ann", "status").onlyTo("ann")
	w.waitInSteps(32*time.Hour).says("host", "No such user")
	w.waitInSteps(2*day + 4*time.Hour)
	w.expectTurn(3)
}

func TestOurOutageDoesNotCountTowardGivingUp(t *testing.T) {
	for _, triedBefore := range []bool{false, true} {
		t.Run(fmt.Sprint(triedBefore), func(t *testing.T) {
			t.Parallel()
			w := newWorld(t).served()
			var err error
			w.id, err = w.NewGame(t.Context(), planFor(t, game.Mansion, "busy, bob, cat"))
			if must(t, err); triedBefore {
				w.run()
			}
			w.now = w.now.Add(6 * day)
			w.run()
			w.wait(4 * day).onlyTo()
			w.wait(day).onlyTo("host").says("host", "busy@example.org")
		})
	}
}

func TestAnAddressThatAlwaysPutsMailOffHasAStandInWithinSixDays(t *testing.T) {
	for _, seats := range []string{"busy, bob, cat", "ann, busy, cat"} {
		t.Run(seats, func(t *testing.T) {
			w, seat := servedMansion(t, seats), game.Seat(1)
			if w.awaited() == "ann" {
				w.reply("ann", "end")
				seat = 2
			}
			w.waitInSteps(5 * day)
			w.expectControl(seat, game.Person)
			w.waitInSteps(day)
			w.expectControl(seat, game.StandIn)
		})
	}
}

func TestOneRecipientsRefusalHoldsUpNobodyWhateverItsWords(t *testing.T) {
	for words, code := range map[string]int{
		"4.7.1 Recipient address rejected: too many messages, try again later": 450,
		"5.2.1 The user is receiving too many messages":                        550,
		"5.7.1 Sender not allowed by this recipient":                           550,
		"4.7.0 Try again later":                                                421,
	} {
		t.Run(words, func(t *testing.T) {
			w, r := relayedRound(t)
			first := w.id
			r.refuse(code, words, "bob")
			w.reply("ann", "end")
			w.start(game.Mansion, "dev, eve, fay").asks("dev", "turn")
			w.id = first
			w.waitInSteps(6 * day)
			w.expectControl(2, game.StandIn)
		})
	}
}

func TestAServerThatHangsUpOnEveryLetterIsNotHammered(t *testing.T) {
	t.Parallel()
	r, connections := &relay{}, new(atomic.Int32)
	r.refuse(421, "4.7.0 Try again later", "ann", "bob", "cat", "host")
	r.w = sendingThrough(t, func() smtp.Session { connections.Add(1); return &relayed{relay: r} })
	_, err := r.w.NewGame(t.Context(), planFor(t, game.Mansion, "ann, bob, cat"))
	must(t, err)
	if err := r.w.Once(t.Context()); err == nil || connections.Load() != 4 {
		t.Errorf("got %v after %d connections, want a refusal after 4", err, connections.Load())
	}
}

func TestWordsThatCouldBeEithersAreOursOnceEverybodyGetsThem(t *testing.T) {
	w, r := relayedRound(t)
	r.refuse(450, "4.7.1 Recipient address rejected: too many messages", "ann", "bob", "cat", "host")
	w.reply("ann", "end").onlyTo()
	w.unchanged(func() bag { return w.waitInSteps(7 * day) })
	w.expectTrouble("Our own mail account")
	r.replies.Clear()
	w.wait(4*time.Hour).asks("bob", "turn")
}

func TestNoClockRunsWhileOnlyTheHostCanBeReached(t *testing.T) {
	w := servedMansion(t, "ann, bob, cat")
	for range 3 {
		w.reply(w.awaited(), "end")
	}
	w.wait(2 * time.Hour)
	fresh := w.reply("ann", "end")
	for step := range 5 * 6 {
		for _, letter := range slices.Concat(fresh.letters["ann"], fresh.letters["bob"], fresh.letters["cat"]) {
			w.deliverRaw(bounceSaying(letter, "5.7.233", "550 5.7.233 Your tenant exceeded its daily limit for external recipients"))
		}
		if w.run(); step > 0 {
			w.expectTrouble("Our own mail account")
		}
		w.reply("host", "status").onlyTo("host")
		fresh = w.wait(4 * time.Hour)
	}
	w.expectTurn(2)
}

func TestTheHostsOwnAddressFailingIsTrouble(t *testing.T) {
	w, r := relayedRound(t)
	w.deliverRaw(bounceSaying(w.mail.last("host"), "5.1.1", "550 5.1.1 gone away"))
	w.run()
	w.troubledDigest().says("host", "gone away") // the server's taking this one proves nothing yet
	w.wait(2 * time.Hour)
	w.expectTrouble("")

	r.refuse(550, "5.1.1 No such user", "host")
	w.wait(12 * time.Hour)
	w.reply("host", "status")
	w.expectTrouble("the host's own address, host@example.org")
	r.replies.Clear()
	w.wait(13 * time.Hour)
	w.digest()
}

func TestAFloodInOneGameLeavesTheOthersTheirShare(t *testing.T) {
	t.Parallel()
	w := newWorld(t, func(c *config.Config) { c.DailyLimit = 60 }).served()
	w.start(game.Mansion, "dev, eve, fay")
	w.start(game.Mansion, "ann, bob, cat")
	for range 30 {
		for _, person := range []string{"ann", "bob", "cat"} {
			w.deliver(w.mail.last(person).Reply("status"))
		}
		w.do(order.Order{Verb: order.Announce, Text: "Hello"})
		if health, _ := w.Health(t.Context()); health.Queued > 20 {
			break
		}
	}
	w.expectTrouble(w.id + " has used its share")
	for _, person := range []string{"dev", "eve", "fay", "dev", "eve"} {
		w.reply(person, "end").asks(map[string]string{"dev": "eve", "eve": "fay", "fay": "dev"}[person], "turn")
	}
	w.start(game.Mansion, "gil, hal, ivy").asks("gil", "turn")
}

func TestGamesTakeTurnsWhenTheRateIsShort(t *testing.T) {
	t.Parallel()
	w := newWorld(t, func(c *config.Config) { c.PerMinute = 1 }).served()
	w.start(game.Mansion, "ann, bob, cat")
	for range 5 {
		w.do(order.Order{Verb: order.Pause})
		w.do(order.Order{Verb: order.Resume})
	}
	w.start(game.Mansion, "dev, eve, fay").onlyTo()
	w.wait(time.Minute).onlyTo("dev")
	w.wait(time.Minute).onlyTo("ann")
}

func TestUnderAWriteLockTheDaemonIsNotSaidToBeStopped(t *testing.T) {
	w := servedMansion(t, "ann, bob, cat")
	w.now = w.now.Add(3 * time.Hour)
	w.expectTrouble("does not seem to be running")
	db, err := w.sql().Conn(t.Context())
	must(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), "BEGIN IMMEDIATE")
	must(t, err)
	done := make(chan error)
	go func() { done <- w.Once(t.Context()) }()
	for !w.Running() {
		time.Sleep(10 * time.Millisecond)
	}
	w.expectTrouble("the daemon is running but")
	_, err = db.ExecContext(t.Context(), "ROLLBACK")
	must(t, errors.Join(err, <-done))
}

func TestEachBounceOfARenamedLetterKeepsOneLetter(t *testing.T) {
	w := servedMansion(t, "ann, bob, cat")
	w.wait(2 * time.Hour)
	letters := []scripted.Letter{w.reply("ann", "status").last("ann"), w.reply("ann", "help").last("ann")}
	for _, letter := range append(letters, letters...) {
		renamed := strings.Replace(string(bounceSaying(letter, "5.1.8", "550 5.1.8 bad outbound sender")),
			letter.Header.Get("Message-ID"), "<replaced@example.org>\r\nReferences: "+letter.Header.Get("References"), 1)
		w.deliverRaw([]byte(renamed))
	}
	w.run().onlyTo()
	w.wait(time.Hour).onlyTo("ann", "ann")
}

func TestTheDigestDoesNotCallARunningDaemonStopped(t *testing.T) {
	w := servedMansion(t, "ann, bob, cat")
	w.now = w.now.Add(3 * time.Hour)
	lock, err := os.Open(w.config.Database + ".serve-lock")
	must(t, err)
	defer lock.Close()
	must(t, syscall.Flock(int(lock.Fd()), syscall.LOCK_EX))
	w.troubledDigest().says("host", "the daemon is running but")
}
