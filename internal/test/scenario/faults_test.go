package scenario_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/order"
	"casefile/internal/outbox"
	"casefile/internal/table"
)

// TestAFullDiskLosesNoOrder is not parallel: it limits the file size of the whole process.
func TestAFullDiskLosesNoOrder(t *testing.T) {
	w := newWorld(t).served()
	w.start(game.Mansion, "ann, bob, cat")
	w.deliver(w.mail.last("ann").Reply("say Once only\nmove Lounge"))

	log, err := os.Stat(w.config.Database + "-wal")
	must(t, err)
	var roomy syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &roomy))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(log.Size()) + 20_000, Max: roomy.Max}))
	full := w.Once(t.Context())
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &roomy))
	if full == nil {
		t.Fatal("the disk was full, and nothing was said")
	}
	w.collect().onlyTo()
	w.expectTurn(1)

	if text := w.run().onlyTo("ann", "bob").last("bob").Text; strings.Count(text, "Once only") != 1 {
		t.Errorf("the order was not played exactly once:\n%s", text)
	}
}

func TestAPanicOnOneMailSparesTheRestOfItsBatch(t *testing.T) {
	w := servedMansion(t, "ann, bob, cat")
	_, err := w.sql().ExecContext(t.Context(),
		`INSERT INTO events (game, position, audience, kind, body) VALUES (?, 999, '*', 'revealed', '{"seat": 6}')`, w.id) // there is no such seat
	must(t, err)
	w.start(game.Mansion, "dev, eve, fay")
	w.deliver(w.mail.last("eve").Reply("say Before"))
	w.deliver(w.mail.last("ann").Reply("end"))
	w.deliver(w.mail.last("dev").Reply("end"))
	must(t, w.Once(t.Context()))
	if !strings.Contains(w.logs.String(), "panic") {
		t.Errorf("the panic was not logged:\n%s", &w.logs)
	}
	w.logs.Reset()
	w.collect().onlyTo("eve", "eve", "dev").asks("eve", "turn")

	// The broken game's deadline holds up no other.
	w.now, w.Outage = w.now.Add(day), 2*day
	must(t, w.Once(t.Context()))
	w.logs.Reset()
	w.collect().onlyTo("eve").says("eve", "A reminder")
}

// provider is an SMTP server with a quota, in front of the world's own.
type provider struct {
	w     *world
	quota atomic.Int32
}

type submission struct {
	*provider
	to string
}

func (s *submission) Reset()        {}
func (s *submission) Logout() error { return nil }

func (s *submission) Mail(string, *smtp.MailOptions) error {
	if s.quota.Add(-1) < 0 {
		return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 4, 5}, Message: "Daily user sending limit exceeded"}
	}
	return nil
}

func (s *submission) Rcpt(to string, _ *smtp.RcptOptions) error {
	if s.to = to; strings.HasPrefix(to, "poison@") {
		return &smtp.SMTPError{Code: 421, EnhancedCode: smtp.EnhancedCode{4, 3, 0}, Message: "Closing the connection"}
	}
	return nil
}

func (s *submission) Data(body io.Reader) error {
	raw, err := io.ReadAll(body)
	if err != nil {
		return err
	}
	return s.w.post.Send(s.w.t.Context(), "casefile@example.org", s.to, raw)
}

func withQuota(t *testing.T) (*world, *provider) {
	t.Parallel()
	p := &provider{}
	p.w = sendingThrough(t, func() smtp.Session { return &submission{provider: p} })
	return p.w, p
}

func TestAQuotaRefusalPausesTheOutboxAndQuestionsGoFirst(t *testing.T) {
	w, p := withQuota(t)
	plan := planFor(t, game.Mansion, "ann, bob, cat")
	plan.Seats[2].Character = "Miss Scarlet"
	var err error
	w.id, err = w.NewGame(t.Context(), plan)
	must(t, err)
	refused := func() bag {
		if err := w.Once(t.Context()); err == nil || !strings.Contains(err.Error(), "5.4.5") {
			t.Fatalf("got %v, want the quota refusal", err)
		}
		return w.collect()
	}
	refused().onlyTo()
	w.now = w.now.Add(10 * day)
	w.unchanged(refused).onlyTo()
	if err := w.SendDigests(t.Context()); err == nil || !strings.Contains(err.Error(), "The outbox has been paused") {
		t.Errorf("the digest's error is %v", err)
	}

	p.quota.Store(1)
	refused().onlyTo("cat").asks("cat", "turn").says("cat", "How to play")
	p.quota.Store(100)
	if text := w.run().says("ann", "How to play").last("host").Text; !strings.HasPrefix(text, "The outbox has been paused") {
		t.Errorf("the host's digest does not lead with the trouble:\n%s", text)
	}
	health, err := w.Health(t.Context())
	if must(t, err); health.Err() != nil || health.Queued+health.Failed != 0 {
		t.Errorf("all is sent, but the health is %+v", health)
	}
}

func TestAQuotaBounceSendsTheLetterAgainAndHoldsItsClock(t *testing.T) {
	w := servedMansion(t, "ann, bob, cat", func(plan *table.Plan) { plan.Terms.TurnTime = time.Minute })
	letter := w.mail.last("ann")
	w.deliverRaw([]byte(strings.ReplaceAll(string(bounce(letter, letter.Header.Get("Message-ID"), "failed")), "5.1.1", "5.4.5")))
	w.run().onlyTo()
	w.wait(59 * time.Minute).onlyTo()
	if again := w.wait(time.Minute).onlyTo("ann").last("ann"); string(again.Raw) != string(letter.Raw) {
		t.Error("the letter changed")
	}
	w.wait(time.Minute).says("ann", "A reminder")
}

func TestPerMinuteSpreadsTheMailOut(t *testing.T) {
	t.Parallel()
	w := newWorld(t, func(c *config.Config) { c.PerMinute = 2 }).served()
	w.start(game.Mansion, "ann, bob, cat").onlyTo("ann", "host")
	w.wait(59 * time.Second).onlyTo()
	w.wait(time.Second).onlyTo("bob", "cat")
}

func TestAnAddressThatIsBusyForDaysIsGivenUp(t *testing.T) {
	w := servedMansion(t, "busy, bob, cat")
	w.wait(5*day - time.Hour).onlyTo()
	w.expectTurn(1)
	w.wait(5*time.Hour).onlyTo("host").says("host", "busy@example.org")
	if w.record().Clock.Due.IsZero() {
		t.Error("the dead address has stalled the game")
	}
}

func TestTheDigestSaysWhyTheMailboxHasGoneUnread(t *testing.T) {
	w := servedMansion(t, "ann, bob, cat")
	w.now = w.now.Add(time.Hour)
	w.digest()
	for _, want := range []string{"does not seem to be running", "login"} {
		w.now = w.now.Add(day)
		err := w.SendDigests(t.Context())
		if text := w.collect().last("host").Text; err == nil || !strings.Contains(err.Error(), want) ||
			!strings.HasPrefix(text, "The mailbox has not been read for") || !strings.Contains(text, want) {
			t.Errorf("want %q in the error and the digest, got %v and:\n%s", want, err, text)
		}
		w.mail.neverSays("ann", "The mailbox has not")
		w.config.IMAP.Password = "wrong"
		w.restart()
		if w.Once(t.Context()) == nil {
			t.Fatal("the wrong password worked")
		}
	}
}

func TestEveryFileIsForItsOwnerOnly(t *testing.T) {
	w := servedMansion(t, "ann, bob, cat")
	files, err := filepath.Glob(w.config.Database + "*")
	if must(t, err); len(files) < 5 {
		t.Fatalf("want the database, its two side files and two locks; got %v", files)
	}
	for _, file := range files {
		info, err := os.Stat(file)
		if must(t, err); fmt.Sprint(info.Mode()) != "-rw-------" {
			t.Errorf("%s has mode %s", file, info.Mode())
		}
	}
}

func TestMailThatIsPutOffForAnHourIsTroubleUntilItsSeatIsReplaced(t *testing.T) {
	w := servedMansion(t, "busy, bob, cat")
	w.wait(61 * time.Minute)
	if err := w.SendDigests(t.Context()); err == nil || !strings.Contains(err.Error(), "first to busy@example.org") {
		t.Errorf("the digest's error is %v", err)
	}
	w.do(order.Order{Verb: order.Replace, Seat: 1, Text: "ann@example.org"})
	if health, err := w.Health(t.Context()); err != nil || health.Queued != 0 || health.Err() != nil {
		t.Errorf("the wrong address's letters are still there: %+v, %v", health, err)
	}
}

func TestALetterThatBreaksEveryConnectionHoldsUpNobody(t *testing.T) {
	w, p := withQuota(t)
	p.quota.Store(100)
	_, err := w.NewGame(t.Context(), planFor(t, game.Mansion, "poison, bob, cat"))
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- w.Serve(ctx) }()
	for _, want := range []string{"host", "bob", "cat"} {
		if got := w.next().To; got != address(want) {
			t.Errorf("a letter went to %s, want %s", got, want)
		}
	}
	stop()
	must(t, <-served)
}

func TestLettersThatCannotBeMarkedAsSentAreNotSentAgain(t *testing.T) {
	t.Parallel()
	w := newWorld(t).served()
	_, err := w.NewGame(t.Context(), planFor(t, game.Mansion, "ann, bob, cat"))
	must(t, err)
	_, err = w.sql().ExecContext(t.Context(), `CREATE TRIGGER full BEFORE UPDATE OF sent_at ON outbox BEGIN SELECT raise(FAIL, 'full'); END`)
	must(t, err)
	account, err := w.config.SMTP.Account(t.Context())
	must(t, err)
	out := &outbox.Outbox{Store: w.Store, Account: account, From: w.Address.Email, Now: w.Now, Log: w.Log}
	defer out.Close()
	for range 5 {
		if out.Flush(t.Context()) == nil {
			t.Fatal("the failure was not reported")
		}
	}
	_, err = w.sql().ExecContext(t.Context(), `DROP TRIGGER full`)
	must(t, errors.Join(err, out.Flush(t.Context())))
	w.collect().onlyTo("host", "ann", "bob", "cat")
}
