package outbox_test

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/internal/demo/loopback"
	"casefile/internal/outbox"
	"casefile/internal/store"
)

// sendWithin queues letters, and returns their indexes as they arrive, a minute's worth at a time.
func sendWithin(t *testing.T, perMinute, connections int, letters []store.Letter) (arrived []int) {
	t.Helper()
	const from = "casefile@example.org"
	now := time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)
	servers, err := loopback.Start(from)
	check(t, err)
	defer servers.Close()
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "casefile.db"), now, nil)
	check(t, err)
	defer db.Close()
	check(t, db.Update(t.Context(), func(tx *store.Tx) (err error) {
		for i, l := range letters {
			l.MessageID, l.QueuedAt, l.Raw = fmt.Sprint(i), now, fmt.Appendf(nil, "Subject: %d\r\n\r\nHello\r\n", i)
			err = errors.Join(err, tx.Queue(l))
		}
		return err
	}))
	o := outbox.Outbox{Store: db, Account: servers.SMTP(), From: from, Connections: connections, PerMinute: perMinute,
		Now: func() time.Time { return now }, Log: slog.New(slog.DiscardHandler)}
	defer o.Close()
	for range len(letters)/perMinute + 1 {
		check(t, o.Flush(t.Context()))
		now = now.Add(time.Minute)
	}
	for _, mail := range servers.Drain() {
		var index int
		_, subject, _ := strings.Cut(string(mail.Raw), "Subject: ")
		_, err := fmt.Sscan(subject, &index)
		check(t, err)
		arrived = append(arrived, index)
	}
	return arrived
}

func TestAQuestionGoesFirstAndTakesItsReadersEarlierMailAlong(t *testing.T) {
	const ann, bob, cat = "ann@example.org", "bob@example.org", "cat@example.org"
	got := sendWithin(t, 1, 1, []store.Letter{{To: cat}, {To: ann}, {To: bob, Asks: true}, {To: bob}, {To: ann, Asks: true}})
	if want := []int{2, 1, 4, 0, 3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEachPersonsMailKeepsItsOrderUnderAQuota(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	letters, want, got := make([]store.Letter, 200), map[string][]int{}, map[string][]int{}
	for i := range letters {
		letters[i] = store.Letter{To: fmt.Sprintf("player%d@example.org", random.IntN(6)), Asks: random.IntN(4) == 0}
		want[letters[i].To] = append(want[letters[i].To], i)
	}
	for _, i := range sendWithin(t, 17, 3, letters) {
		got[letters[i].To] = append(got[letters[i].To], i)
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
