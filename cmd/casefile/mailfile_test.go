package main

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/letter"
	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
)

// resultMail is a seat's last letter of a game with a known case file.
func resultMail(t *testing.T) (mailer.Outgoing, *game.View) {
	t.Helper()
	ok := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	box, err := game.StandardBox(game.Mansion)
	ok(err)
	plan := table.Plan{Box: box, Terms: table.DefaultTerms(), Host: "host@example.org", Seed: "seed",
		Seats: []table.SeatPlan{{Number: 1, Members: []mailer.Address{{Email: "ann@example.org"}}}, {Number: 2}, {Number: 3}}}
	var closing notice.Notice
	var view *game.View
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "casefile.db"), time.Now(), nil)
	ok(err)
	defer db.Close()
	ok(db.Update(t.Context(), func(tx *store.Tx) error {
		played, err := table.Start("k7m2pq", plan, table.Site{Own: "clue@example.org", Now: time.Now(), Directory: tx})
		ok(err)
		notice.MarkTold(notice.OfTable(played, false)...)
		ok(played.Do(order.Typed{Order: order.Order{Verb: order.Abort}}))
		closing, view = notice.OfTable(played, false)[1], played.Play.PublicView().Untyped()
		return nil
	}))
	writer, err := letter.NewWriter(letter.Settings{From: mailer.Address{Email: "clue@example.org"}}, slog.New(slog.DiscardHandler))
	ok(err)
	mail, err := writer.Write(closing, token.New(), time.Now())
	ok(err)
	return mail, view
}

func TestVerifyReadsBothPartsOfAResult(t *testing.T) {
	genuine, view := resultMail(t)
	change := func(text, label string, card game.Card) string {
		at := strings.Index(text, label)
		return text[:at] + strings.Replace(text[at:], string(card), string(view.Player(3).Hand[0]), 1)
	}
	for name, c := range map[string]struct {
		text, html string
		exit       int
	}{
		"as sent":             {genuine.Text, genuine.HTML, 0},
		"plain alone":         {genuine.Text, "", 0},
		"HTML alone":          {"", genuine.HTML, 0},
		"plain changed":       {change(genuine.Text, "Case file:", view.CaseFile[game.Weapon]), genuine.HTML, failed},
		"HTML's file changed": {genuine.Text, change(genuine.HTML, "Case file:", view.CaseFile[game.Weapon]), failed},
		"HTML's hand changed": {genuine.Text, change(genuine.HTML, "Hand 2", view.Player(2).Hand[1]), failed},
	} {
		mail, path := genuine, filepath.Join(t.TempDir(), "result.eml")
		mail.Text, mail.HTML = c.text, c.html
		raw, err := mail.Render()
		if err == nil {
			err = os.WriteFile(path, raw, 0o600)
		}
		var out strings.Builder
		if exit := run(t.Context(), []string{"verify", path}, &out, &out); err != nil || exit != c.exit {
			t.Errorf("%s: exit %d, %v: %s", name, exit, err, out.String())
		}
	}
}
