package scenario_test

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"casefile/internal/demo/scripted"
	"casefile/internal/store"
	"casefile/mailer"
)

func (w *world) number(query string) (n int) {
	w.t.Helper()
	must(w.t, w.sql().QueryRowContext(w.t.Context(), query).Scan(&n))
	return n
}

func large(reply scripted.Reply) []byte {
	reply.Body += strings.Repeat("> and so on, and so forth\n", 12000)
	return reply.Bytes()
}

// interrupt hands the referee a mail, and calls mishap once that mail's transaction has begun.
func (w *world) interrupt(ctx context.Context, raw []byte, mishap func()) (err error) {
	w.Now = func() time.Time { mishap(); return w.now }
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_, err = w.Handle(ctx, mailer.Delivery{Raw: raw, Arrived: w.now})
	}()
	<-ended
	w.restart()
	return err
}

// dieOn leaves behind what a killed process would: Goexit runs nothing but the deferred rollback.
func (w *world) dieOn(raw []byte) { _ = w.interrupt(w.t.Context(), raw, runtime.Goexit) }

// arrive delivers a mail, and returns it as the daemon will fetch it.
func (w *world) arrive(raw []byte) []byte {
	w.t.Helper()
	w.deliverRaw(raw)
	catcher := &catcher{}
	account, err := w.config.IMAP.Account(w.t.Context())
	must(w.t, err)
	must(w.t, mailer.Inbox{Account: account, SkipJunk: true}.ReadOnce(w.t.Context(), catcher))
	return catcher.raw
}

// catcher is a mailer.Handler that keeps the last mail.
type catcher struct{ raw []byte }

func (*catcher) Cursor(context.Context, mailer.Folder) (mailer.Cursor, error) {
	return mailer.Cursor{}, nil
}
func (*catcher) CaughtUp(context.Context, time.Time) error { return nil }

func (c *catcher) Handle(_ context.Context, batch ...mailer.Delivery) ([]uint32, error) {
	c.raw = batch[len(batch)-1].Raw
	return nil, nil
}

func TestALargeMailIsSetAsideOnceTheProcessHasTwiceDiedOnIt(t *testing.T) {
	w := servedMansion(t, "ann, bob, cat")
	once := w.arrive(large(w.mail.last("cat").Reply("say Unlucky")))
	w.dieOn(once)
	w.run().says("cat", "Unlucky")

	deadly := w.arrive(large(w.mail.last("bob").Reply("say Deadly")))
	w.deliver(w.mail.last("ann").Reply("end"))
	w.dieOn(deadly)
	w.dieOn(deadly)
	fresh := w.run().neverSays("bob", "Deadly").asks("bob", "turn")
	if answer := fresh.letters["bob"][0].Text; !strings.Contains(answer, "We could not read it: casefile stopped 2 times") {
		t.Errorf("Bob was not told:\n%s", answer)
	}
	w.digest().says("host", "From bob@example.org: casefile stopped 2 times")
	if left, _ := filepath.Glob(w.config.Database + ".reading-*"); left != nil {
		t.Errorf("records of attempts are left: %v", left)
	}
}

func TestAShutdownOrADatabaseOutageIsNotADeath(t *testing.T) {
	w := servedMansion(t, "ann, bob, cat")
	raw := w.arrive(large(w.mail.last("ann").Reply("end")))
	for range 3 {
		ctx, shutDown := context.WithCancel(t.Context())
		if err := w.interrupt(ctx, raw, shutDown); !store.Unavailable(err) {
			t.Fatalf("a shutdown gave %v", err)
		}
	}
	db := w.sql()
	_, err := db.ExecContext(t.Context(), `ALTER TABLE cursors RENAME TO gone`)
	must(t, err)
	for range 3 {
		if err := w.interrupt(t.Context(), raw, func() {}); !store.Unavailable(err) {
			t.Fatalf("an outage gave %v", err)
		}
	}
	_, err = db.ExecContext(t.Context(), `ALTER TABLE gone RENAME TO cursors`)
	must(t, err)
	w.run()
	w.expectTurn(2)
}

func TestOnlyTheStartOfAPlayersUnreadableMailIsKept(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	raw := append(w.mail.last("ann").Reply("end").Bytes(), strings.Repeat("x", mailer.MaxText)...)
	_, err := w.Handle(t.Context(), mailer.Delivery{Raw: raw, Arrived: time.Now()})
	must(t, err)
	w.run().says("ann", "more than 8 MB of text")
	if kept := w.number(`SELECT length(raw) FROM inbox`); kept != 256<<10 {
		t.Errorf("%d bytes are kept", kept)
	}
}

func TestLittleIsKeptOfMailThatAnybodyCouldHaveSent(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	played := w.mail.last("ann").Reply("say Remember me")
	w.send(played)
	unreadable := ""
	for depth := range 100 {
		unreadable += fmt.Sprintf("Content-Type: multipart/mixed; boundary=b%d.\r\n\r\n--b%d.\r\n", depth, depth)
	}
	withToken := "To: " + played.To + "\r\n"
	senders := []string{"From: Cheap Pills\r\n", "From: bob@example.org\r\n", "From: thief@else.example\r\n" + withToken}
	for _, header := range senders {
		w.deliverRaw([]byte(header + unreadable + strings.Repeat("Cheap pills here\r\n", 60000)))
	}
	w.run()
	if kept := w.number(`SELECT count(*) FROM inbox WHERE length(raw) = 32768`); kept != len(senders) {
		t.Errorf("%d mails were cut to 32 KB, want %d", kept, len(senders))
	}

	var flood []mailer.Delivery
	for i := range 2100 {
		raw := fmt.Sprintf("From: thief%d@else.example\r\n%sAuto-Submitted: auto-replied\r\n\r\nHello", i, withToken)
		if i >= 1950 {
			raw = fmt.Sprintf("From: Cheap Pills\r\nSubject: %d\r\n%s", i, unreadable)
		}
		flood = append(flood, mailer.Delivery{Raw: []byte(raw), Arrived: time.Now()})
	}
	_, err := w.Handle(t.Context(), flood...)
	must(t, err)
	if rows, aside := w.number(`SELECT count(*) FROM inbox`), w.number(`SELECT count(raw) FROM inbox`); rows != 2001 || aside != 100 {
		t.Errorf("%d mails are recorded and %d kept, want Ann's with the newest 2000, and 100", rows, aside)
	}
	w.unchanged(w.run) // the flood has set the cursor back, so all is read again
	w.unchanged(func() bag { return w.send(played) }).onlyTo()
}
