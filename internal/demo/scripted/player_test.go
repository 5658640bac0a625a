package scripted_test

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net/mail"
	"slices"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/demo/scripted"
	"casefile/internal/letter"
	"casefile/internal/letter/draw"
	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/table"
	"casefile/internal/test/directory"
	"casefile/internal/token"
	"casefile/mailer"
	"casefile/parser"
	"casefile/parser/language"
)

var games = flag.Int("games", 2, "how many seeded games to play of each kind")

// maxReplies is several times what a game takes.
const maxReplies = 400

func TestPlayersWinFromTheirLettersAlone(t *testing.T) {
	writer, err := letter.NewWriter(letter.Settings{From: mailer.Address{Email: "casefile@example.org"},
		Board: func(*game.View) (draw.Picture, error) { return draw.Picture{}, nil }}, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	for _, variant := range []game.Variant{game.Mansion, game.Showcase} {
		for _, notebook := range []string{table.FactsNotebook, table.DeduceNotebook} {
			t.Run(string(variant)+"/"+notebook, func(t *testing.T) {
				var replies []int
				for seed := range *games {
					replies = append(replies, play(t, writer, plan(t, variant, notebook, seed)))
				}
				longest := slices.Index(replies, slices.Max(replies))
				slices.Sort(replies)
				t.Logf("replies: median %d, most %d with seed %d", replies[len(replies)/2], slices.Max(replies), longest)
			})
		}
	}
}

func plan(t *testing.T, variant game.Variant, notebook string, seed int) table.Plan {
	box, err := game.StandardBox(variant)
	if err != nil {
		t.Fatal(err)
	}
	plan := table.Plan{Box: box, Seed: fmt.Sprint(seed), Terms: table.DefaultTerms(), Host: "host@example.org"}
	plan.Terms.Notebook = notebook
	for i, name := range []string{"ann", "bob", "cat"} {
		plan.Seats = append(plan.Seats, table.SeatPlan{Number: game.Seat(i + 1), Members: []mailer.Address{{Email: name + "@example.org"}}})
	}
	return plan
}

// play runs a game with no mail servers, and returns how many replies it took.
func play(t *testing.T, writer *letter.Writer, plan table.Plan) (replies int) {
	now := time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)
	site := table.Site{Own: "casefile@example.org", Now: now, Directory: directory.People{}}
	at, err := table.Start("abcdef", plan, site)
	if err != nil {
		t.Fatal(err)
	}
	reader := parser.New(language.English(), plan.Box.Theme(), order.Player)
	for ; at.Play.PublicView().Winner == 0; replies++ {
		notices := notice.OfTable(at, false)
		notice.MarkTold(notices...)
		asked := slices.IndexFunc(notices, func(n notice.Notice) bool { return n.Asks() != notice.Nothing })
		if asked < 0 || replies == maxReplies {
			t.Fatalf("seed %s: no winner after %d replies", plan.Seed, replies)
		}
		n := notices[asked]
		written, err := writer.Write(n, token.New(), now)
		if err != nil {
			t.Fatal(err)
		}
		words := scripted.Answer(scripted.Letter{Header: mail.Header{"X-Casefile-Asks": {n.Asks()}}, HTML: written.HTML})
		at = table.Open(at.Game, site)
		if err := obey(at, n.Person(), reader.Orders(words)); err != nil {
			t.Fatalf("seed %s: %q was refused (%v), in reply to:\n%s", plan.Seed, words, err, written.Text)
		}
	}
	return replies
}

func obey(at *table.Table, from *people.Person, orders order.List) error {
	typed, err := orders.Typed(at.Now)
	if err != nil || typed == nil {
		return cmp.Or(err, errors.New("it has no order"))
	}
	answer := table.Answer{Direct: true, Played: orders}
	_, err = at.Receive(table.Mail{From: from, Orders: orders, Own: typed, Written: at.Now}, &answer)
	at.Tell(from, answer)
	return err
}
