package outbox_test

import (
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"casefile/internal/demo/loopback"
	"casefile/internal/outbox"
	"casefile/internal/store"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestABacklogGoesOnceAndInOrderWhileTheDatabaseIsBusy(t *testing.T) {
	const from, backlog, whileBusy = "casefile@example.org", 1000, 150
	ctx := t.Context()
	servers, err := loopback.Start(from)
	check(t, err)
	defer servers.Close()
	db, err := store.Open(ctx, filepath.Join(t.TempDir(), "casefile.db"), time.Now(), nil)
	check(t, err)
	defer db.Close()
	want, got := map[string][]string{}, map[string][]string{}
	check(t, db.Update(ctx, func(tx *store.Tx) (err error) {
		for i := range backlog {
			to, raw := fmt.Sprintf("player%d@example.org", i%5), fmt.Sprintf("Subject: %d\r\n\r\nHello\r\n", i)
			want[to] = append(want[to], fmt.Sprint(i))
			err = errors.Join(err, tx.Queue(store.Letter{MessageID: fmt.Sprint(i), To: to, QueuedAt: time.Now(), Raw: []byte(raw)}))
		}
		return err
	}))
	note := func(mail loopback.Mail) {
		_, subject, _ := strings.Cut(string(mail.Raw), "Subject: ")
		got[mail.To] = append(got[mail.To], strings.Fields(subject)[0])
	}

	o := outbox.Outbox{Store: db, Account: servers.SMTP(), From: from, Connections: 2, Now: time.Now, Log: slog.New(slog.DiscardHandler)}
	defer o.Close()
	flushed := make(chan error, 1)
	check(t, db.Update(ctx, func(*store.Tx) error {
		go func() { flushed <- o.Flush(ctx) }()
		for range whileBusy {
			mail, err := servers.Next(ctx)
			check(t, err)
			note(mail)
		}
		return nil
	}))
	check(t, <-flushed)
	for _, mail := range servers.Drain() {
		note(mail)
	}
	left, err := store.Get(ctx, db, (*store.Tx).Undelivered)
	if err != nil || len(left) > 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("%d letters are left (%v), and these went: %v", len(left), err, got)
	}
}
