package referee_test

import (
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/demo/scripted"
	"casefile/internal/letter"
	"casefile/internal/lobby"
	"casefile/internal/referee"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/internal/work"
	"casefile/mailer"
)

const own = "casefile@example.org"

// desk is a referee with one game, in which it is Ann's turn.
type desk struct {
	*testing.T
	*referee.Referee
	uid    uint32
	latest map[string]scripted.Letter
}

func newDesk(t *testing.T) *desk {
	t.Parallel()
	now, log := time.Now().Add(-time.Minute), slog.New(slog.DiscardHandler)
	d := &desk{T: t, latest: map[string]scripted.Letter{}}
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "casefile.db"), now.Add(-time.Hour), nil)
	d.must(err)
	t.Cleanup(func() { db.Close() })
	writer, err := letter.NewWriter(letter.Settings{From: mailer.Address{Email: own}}, log)
	d.must(err)
	d.Referee = &referee.Referee{Mailbox: "inbox", Runner: &work.Runner{Store: db, Writer: writer,
		Address: mailer.Address{Email: own}, Lobby: lobby.Settings{Host: "host@example.org"}, Zone: time.UTC, Now: func() time.Time { return now }, Log: log}}
	box, err := game.StandardBox(game.Mansion)
	d.must(err)
	plan := table.Plan{Box: box, Terms: table.DefaultTerms(), Seed: "tests"}
	for i, name := range []string{"ann", "bob", "cat"} {
		plan.Seats = append(plan.Seats, table.SeatPlan{Number: game.Seat(i + 1), Members: []mailer.Address{{Email: name + "@example.org"}}})
	}
	_, err = d.NewGame(t.Context(), plan)
	d.must(err)
	d.sent()
	return d
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// sent empties the queue, and says who was written to.
func (d *desk) sent() (readers []string) {
	d.Helper()
	d.must(d.Store.Update(d.Context(), func(tx *store.Tx) error {
		queued, err := tx.DueLetters(d.Now(), 100, false)
		for _, q := range queued {
			raw, err := tx.Body(q.ID)
			d.must(err)
			name, _, _ := strings.Cut(q.To, "@")
			d.latest[name], err = scripted.Open(raw)
			d.must(err)
			d.must(tx.MarkSent(q.ID, d.Now()))
			readers = append(readers, name)
		}
		return err
	}))
	return slices.Compact(slices.Sorted(slices.Values(readers)))
}

func (d *desk) delivery(raw []byte) mailer.Delivery {
	d.uid++
	return mailer.Delivery{UID: d.uid, Cursor: mailer.Cursor{Validity: 1, UID: d.uid}, Arrived: d.Now(), Raw: raw}
}

func (d *desk) handle(batch ...mailer.Delivery) []uint32 {
	d.Helper()
	ours, err := d.Handle(d.Context(), batch...)
	d.must(err)
	return ours
}

func (d *desk) expectTurn(want int) {
	d.Helper()
	g, err := store.Get(d.Context(), d.Store, func(tx *store.Tx) (*table.Game, error) { return tx.Game(d.latest["ann"].Game()) })
	if d.must(err); g.Play.PublicView().Turn.Number != want {
		d.Errorf("it is turn %d, want %d", g.Play.PublicView().Turn.Number, want)
	}
}

func TestAnOrderNeedsBothItsTokenAndItsSender(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*scripted.Reply)
		played bool
		told   string
	}{
		"a plain reply":             {func(*scripted.Reply) {}, true, "ann bob"},
		"a token in the address":    {func(r *scripted.Reply) { r.Subject, r.References, r.InReplyTo = "Re:", "", "" }, true, "ann bob"},
		"a token in the subject":    {func(r *scripted.Reply) { r.To, r.References, r.InReplyTo = own, "", "" }, true, "ann bob"},
		"a token in the references": {func(r *scripted.Reply) { r.To, r.Subject = own, "Re:" }, true, "ann bob"},
		"the same mailbox":          {func(r *scripted.Reply) { r.From = "ANN+phone@example.org" }, true, "ann bob"},
		"no token":                  {func(r *scripted.Reply) { r.To, r.Subject, r.References, r.InReplyTo = own, "Re:", "", "" }, false, "ann"},
		"a token that is not ours": {func(r *scripted.Reply) {
			r.To, r.Subject, r.References, r.InReplyTo = own, "["+token.New()+"]", "", ""
		}, false, "ann"},
		"a rival":        {func(r *scripted.Reply) { r.From = "cat@example.org" }, false, "cat"},
		"a stranger":     {func(r *scripted.Reply) { r.From = "eve@example.org" }, false, "ann"},
		"our own mail":   {func(r *scripted.Reply) { r.From = own }, false, ""},
		"a machine":      {func(r *scripted.Reply) { r.Extra = "Auto-Submitted: auto-replied\r\n" }, false, ""},
		"a DMARC failer": {func(r *scripted.Reply) { r.Extra = "Authentication-Results: mx.example.org; dmarc=fail\r\n" }, false, "ann"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			reply := d.latest["ann"].Reply("end")
			c.change(&reply)
			d.handle(d.delivery(reply.Bytes()))
			if told := strings.Join(d.sent(), " "); told != c.told {
				t.Errorf("letters went to %q, want %q", told, c.told)
			}
			d.expectTurn(map[bool]int{false: 1, true: 2}[c.played])
		})
	}
}

func TestAMailThatComesTwiceIsHandledOnce(t *testing.T) {
	d := newDesk(t)
	raw := d.latest["ann"].Reply("end").Bytes()
	d.handle(d.delivery(raw), d.delivery(raw))
	d.sent()
	if ours := d.handle(d.delivery(append([]byte("Received: by another route\r\n"), raw...))); len(ours) != 1 || d.sent() != nil {
		t.Errorf("the third copy is ours: %v, or was answered", ours)
	}
	d.expectTurn(2)
}

func TestTheCursorPassesEveryMailAndOnlyOursIsClaimed(t *testing.T) {
	d := newDesk(t)
	other := scripted.Reply{From: "shop@example.com", To: own, Subject: "Your parcel", MessageID: "<p@example.com>", Body: "end"}
	if ours := d.handle(d.delivery(other.Bytes()), d.delivery(d.latest["ann"].Reply("end").Bytes()), d.delivery(other.Bytes())); !slices.Equal(ours, []uint32{2}) {
		t.Errorf("%v are taken for ours", ours)
	}
	inbox, err := d.Cursor(t.Context(), mailer.InboxFolder)
	d.must(err)
	junk, err := d.Cursor(t.Context(), mailer.JunkFolder)
	if d.must(err); inbox.UID != 3 || junk.UID != 0 {
		t.Errorf("the cursors are %+v and %+v", inbox, junk)
	}
}

func TestAMailThatCannotBeReadIsKeptAndHoldsUpNoOther(t *testing.T) {
	d := newDesk(t)
	tooLarge := d.delivery(d.latest["bob"].Reply("status").Bytes())
	tooLarge.TooLarge = true
	d.handle(tooLarge, d.delivery(d.latest["ann"].Reply("end").Bytes()))
	d.expectTurn(2)
	aside, err := store.Get(t.Context(), d.Store, (*store.Tx).SetAsideMail)
	if d.must(err); len(aside) != 1 || aside[0].Sender != "bob@example.org" {
		t.Errorf("%+v were set aside", aside)
	}
}

func TestJunkAndOldMailAreReadOnlyWithAToken(t *testing.T) {
	for name, change := range map[string]func(*mailer.Delivery){
		"junk": func(d *mailer.Delivery) { d.Folder = mailer.JunkFolder },
		"old":  func(d *mailer.Delivery) { d.Arrived = d.Arrived.AddDate(-1, 0, 0) },
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			bare := d.delivery(scripted.Reply{From: "ann@example.org", To: own, Subject: "Hello", MessageID: "<h@example.org>", Body: "end"}.Bytes())
			if change(&bare); d.handle(bare) != nil || d.sent() != nil {
				t.Error("a mail with no token was taken")
			}
			reply := d.delivery(d.latest["ann"].Reply("end").Bytes())
			change(&reply)
			d.handle(reply)
			d.expectTurn(2)
		})
	}
}

func TestAHostMayAskThatTheProviderVouchesForEveryOrder(t *testing.T) {
	d := newDesk(t)
	d.AuthServer = "mx.example.org"
	d.handle(d.delivery(d.latest["ann"].Reply("end").Bytes()))
	d.expectTurn(1)
	reply := d.latest["ann"].Reply("end")
	reply.Extra = "Authentication-Results: mx.example.org; dmarc=pass header.from=example.org\r\n"
	d.handle(d.delivery(reply.Bytes()))
	d.expectTurn(2)
}
